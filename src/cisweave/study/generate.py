"""Derives Nextflow's defaults, its schema, the help text and the parameter page from the study model."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic.fields import FieldInfo

from cisweave.core.options import Options
from cisweave.study.model import LEVELS, SECTIONS, Study

_NOTICE = "Generated from the study model by `make generate`. Do not edit."
_LIMITS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}


def generated_files() -> dict[str, str]:
    """Give each file's text, under its path in the project."""
    return {
        "conf/defaults.config": "\n".join(_defaults()) + "\n",
        "conf/help.txt": "\n".join(_help()) + "\n",
        "docs/parameters.md": "\n".join(_page()) + "\n",
        "nextflow_schema.json": json.dumps(_schema(), indent=2) + "\n",
    }


def _sections() -> Iterator[tuple[str, type[Options], dict[str, FieldInfo]]]:
    """Give each section with its fields: its own inputs first, then the options that it inherits."""
    for section, model in LEVELS.items():
        inherited = {name for base in model.__bases__ for name in getattr(base, "model_fields", ())}
        names = sorted(model.model_fields, key=inherited.__contains__)
        yield (section, model, {name: model.model_fields[name] for name in names if section or name not in SECTIONS})


def _defaults() -> Iterator[str]:
    yield f"// {_NOTICE}"
    yield "params {"
    for section, _, fields in _sections():
        lines = [f"{name} = {json.dumps(field.default)}" for name, field in fields.items()]
        yield from (
            f"    {line}" for line in ([f"{section} {{", *(f"    {line}" for line in lines), "}"] if section else lines)
        )
    yield "}"


def _help() -> Iterator[str]:
    yield "Usage: nextflow run . -params-file study.yaml --outdir results"
    for section, model, fields in _sections():
        yield f"\n{model.__doc__}"
        for name, field in fields.items():
            flag = f"--{section}.{name}" if section else f"--{name}"
            yield f"  {flag:<33}{field.description}" + (f" [{default}]" if (default := _default(field)) else "")


def _page() -> Iterator[str]:
    yield f"<!-- {_NOTICE} -->\n# Parameters\n"
    yield "Each heading is a section of the parameter file. On the command line, write `--topics.iterations 200`."
    for section, model, fields in _sections():
        yield f"\n## {section or 'Top level'}\n\n{model.__doc__}\n"
        yield "| parameter | default | limits | meaning |\n|---|---|---|---|"
        for name, field in fields.items():
            limits = [
                f"{sign} {getattr(each, key)}"
                for each in field.metadata
                for key, sign in _LIMITS.items()
                if hasattr(each, key)
            ]
            yield f"| `{name}` | {_default(field)} | {', '.join(limits)} | {field.description} |"


def _default(field: FieldInfo) -> str:
    if field.default == list(range(1, 23)):
        return "1 to 22"
    return "" if field.default in (None, "", []) else json.dumps(field.default).strip('"[]')


def _schema() -> dict[str, Any]:
    """Write sections in place, since Nextflow's tools take `$defs` for groups of top-level parameters."""
    schema = Study.model_json_schema()
    del schema["$defs"]
    schema["properties"] |= {section: model.model_json_schema() for section, model in SECTIONS.items()}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "cisweave"}


if __name__ == "__main__":
    for path, text in generated_files().items():
        Path(path).write_text(text, "utf-8")

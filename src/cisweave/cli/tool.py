"""Makes commands of plain functions, with a flag for each field of their options."""

import inspect
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import pydantic
import typer

from cisweave.cli import TOOLS
from cisweave.core.errors import InputError
from cisweave.core.options import Options

Out = Annotated[Path, typer.Option(help="File to write.")]
OutFolder = Annotated[Path, typer.Option(help="Folder to write to.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seed of every random choice.")]
Sets = Annotated[list[Path], typer.Argument(help="BED files, or manifests of region sets (.tsv).")]
Blacklist = Annotated[Path | None, typer.Option(help="BED file; regions that touch it are left out.")]
Build = Annotated[str, typer.Option(help="Genome build, recorded with the region sets.")]


class Tool(typer.Typer):
    """A group of verbs."""

    def __init__(self, name: str, *, has_verbs: bool = True) -> None:
        super().__init__(
            help=TOOLS[name],
            callback=(lambda: None) if has_verbs else None,
            no_args_is_help=True,
            add_completion=False,
            rich_markup_mode=None,
            pretty_exceptions_enable=False,
        )

    def verb(self, function: Callable[..., None]) -> Callable[..., None]:
        """Add a function as a command, in which each parameter that is an `Options` becomes its fields.

        Every command takes --threads. A function whose work divides has a parameter of that name.
        """
        parameters = inspect.signature(function).parameters
        groups = {name: each.annotation for name, each in parameters.items() if _is_options(each.annotation)}

        def command(**values: Any) -> None:
            for name, group in groups.items():
                values[name] = _validate(group, {field: values.pop(field) for field in group.model_fields})
            _protect_inputs(values)
            function(**{name: values[name] for name in parameters})

        flags = [
            each.replace(kind=each.KEYWORD_ONLY)
            for name, each in parameters.items()
            if name not in {*groups, "threads"}
        ]
        for group in groups.values():
            for name, field in group.model_fields.items():
                flags.append(_flag(name, field.annotation, field.default, help=field.description))
        flags.append(_flag("threads", int, 1, min=1, help="Most threads to use. Results do not depend on it."))
        preset_help = "Values for this command's flags, as a JSON object."
        flags.append(_flag("preset", str, "{}", "--options", is_eager=True, callback=_preset, help=preset_help))
        command.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
        command.__annotations__ = {flag.name: flag.annotation for flag in flags}
        self.command(function.__name__.strip("_"), help=function.__doc__, no_args_is_help=True)(command)
        return function


def say(message: str) -> None:
    """Tell the user something that is no error."""
    print(message, file=sys.stderr)


@contextmanager
def blaming(*paths: Path | str) -> Iterator[None]:
    """Name the files behind an error of the library, which works on data and knows no paths."""
    try:
        yield
    except InputError as error:
        error.path = error.path or (paths[0] if len(paths) == 1 else " and ".join(map(os.path.realpath, paths)))
        raise


def spare(inputs: list[Path], output: Path) -> None:
    """Refuse to write over an input."""
    for path in inputs:
        if output.is_file() and path.exists() and path.samefile(output):
            raise InputError("is both an input and the output", "Give --out another name", path)


def _is_options(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Options)


def _flag(name: str, kind: Any, default: Any, *spellings: str, **settings: Any) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(*spellings, **settings)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _preset(context: typer.Context, text: str) -> str:
    try:
        context.default_map = {name: value for name, value in json.loads(text).items() if value is not None}
    except ValueError, AttributeError:
        raise InputError(f"--options {text!r} is not a JSON object", 'Write it as {"seed": 2}') from None
    for name in context.default_map.keys() - {parameter.name for parameter in context.command.params}:
        raise InputError(f"--options has the unknown name {name!r}", "See --help")
    return text


def _validate(group: type[Options], values: dict[str, Any]) -> Options:
    try:
        return group(**values)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        flag = "".join(f"--{str(name).replace('_', '-')} {first['input']}: " for name in first["loc"])
        raise InputError(flag + first["msg"].removeprefix("Value error, "), "See --help") from None


def _protect_inputs(values: dict[str, Any]) -> None:
    given = [
        each
        for name, value in values.items()
        if name != "out"
        for each in (value if isinstance(value, list) else [value])
    ]
    if isinstance(out := values.get("out"), Path):
        spare([path for path in given if isinstance(path, Path)], out)

"""Checks the parameters that Nextflow arrived at, and makes their addresses absolute."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pydantic

from cisweave.core.errors import InputError, InputErrors
from cisweave.io.parameter_file import Entry
from cisweave.study.addresses import address_fields, parent, resolve
from cisweave.study.conflicts import conflicts
from cisweave.study.model import SECTIONS, Study


@dataclass(frozen=True)
class Origin:
    """Where parameters came from: the parameter file, if any, and else the command line or a config."""

    launch_folder: str
    address: str | None
    entries: Mapping[str, Entry]

    def place(self, name: str) -> tuple[str | None, int | None]:
        """Give the file and line of a parameter or, failing that, of its section."""
        entry = self.entries.get(name) or self.entries.get(name.partition(".")[0])
        return self.address, entry.line if entry else None

    def folder(self, name: str, value: str) -> str:
        """Give the folder that a relative path is meant from."""
        is_in_file = name in self.entries and any(
            value in [text, *text.split(",")] for text in self.entries[name].texts
        )
        return parent(self.address) if self.address and is_in_file else self.launch_folder


def check_parameters(given: dict[str, Any], origin: Origin) -> Study:
    """Validate a study, reporting all its problems at once."""
    try:
        study = Study.model_validate({name: value for name, value in given.items() if value is not None})
    except pydantic.ValidationError as error:
        raise InputErrors([_describe(each, origin) for each in error.errors()]) from None
    if problems := [InputError(problem, remedy, *origin.place(name)) for name, problem, remedy in conflicts(study)]:
        raise InputErrors(problems)
    values = study.model_dump()
    base = study.study_dir and resolve(study.study_dir, origin.folder("study_dir", study.study_dir))
    for name, _, section, key in address_fields(values):
        is_list = isinstance(section[key], list)
        found = [
            resolve(each, base or origin.folder(name, each)) for each in (section[key] if is_list else [section[key]])
        ]
        section[key] = found if is_list else found[0]
    return Study.model_validate(values)


def _describe(error: Any, origin: Origin) -> InputError:
    name = ".".join(part for part in error["loc"] if isinstance(part, str))
    file, line = origin.place(name)
    typed = ", ".join(origin.entries[name].texts) if name in origin.entries else ""
    if error["type"] == "extra_forbidden":
        known = [*Study.model_fields, *(f"{s}.{key}" for s, model in SECTIONS.items() for key in model.model_fields)]
        elsewhere = [each for each in known if each.rpartition(".")[2] == name.rpartition(".")[2]]
        nearest = (elsewhere or difflib.get_close_matches(name, known, 1, 0))[0]
        return InputError(f"there is no parameter {name!r}", f"The nearest is {nearest!r}", file, line)
    if error["type"] == "string_type":
        return InputError(
            f"{name} is {typed or error['input']}, which is not read as text", "Put it in quotes", file, line
        )
    if error["type"] == "model_type":
        return InputError(
            f"{name} is {error['input']!r}, but is a section", "Put its parameters below it, indented", file, line
        )
    if error["type"] == "value_error":
        return InputError(f"in {name}, {error['ctx']['error']}", "Change one of them", file, line)
    return InputError(f"{name} is {error['input']!r}", error["msg"].replace("Input", "It"), file, line)

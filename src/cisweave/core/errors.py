"""The one error that a user can mend."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

#: Exit status of a command that met bad input (EX_DATAERR in sysexits.h).
BAD_INPUT = 65


class InputError(ValueError):
    """Bad input: what is wrong, what to do about it and, where known, the file and line."""

    def __init__(self, problem: str, remedy: str, path: Path | str | None = None, line: int | None = None) -> None:
        super().__init__(problem, remedy, path, line)
        self.problem, self.remedy, self.path, self.line = problem, remedy, path, line

    def __str__(self) -> str:
        # Nextflow stages inputs as links; the user knows the file by its target.
        path = self.path.resolve() if isinstance(self.path, Path) and self.path.is_symlink() else self.path
        place = f"{path}, line {self.line}: " if self.line else f"{path}: " if path else ""
        return f"{place}{self.problem}. {self.remedy}."


def examples(values: Iterable[object], most: int = 3) -> str:
    """Quote the first few of some values, for a message."""
    listed = list(values)
    return ", ".join(repr(str(value)) for value in listed[:most]) + (", ..." if len(listed) > most else "")


class InputErrors(InputError):  # noqa: N818
    """Several problems, found together."""

    def __init__(self, errors: list[InputError]) -> None:
        super().__init__(errors[0].problem, errors[0].remedy, errors[0].path, errors[0].line)
        self.errors = errors

    def __str__(self) -> str:
        more = [f"and {len(self.errors) - 20} more."] if len(self.errors) > 20 else []
        return "\nerror: ".join([*map(str, self.errors[:20]), *more])


class Problems(list[InputError]):
    """Collects input errors, so that the user learns of all at once."""

    @contextmanager
    def noted(self, path: Path | str | None = None) -> Iterator[None]:
        """Note an input error in the block and go on, blaming `path` if the error names no file."""
        try:
            yield
        except InputError as error:
            error.path = error.path or path
            self.append(error)

    def report(self) -> None:
        """Raise what was noted, if anything."""
        if self:
            raise InputErrors(self)

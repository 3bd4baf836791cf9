"""Addresses of inputs: local paths, or URLs on object storage."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from cisweave.study.model import KINDS, LEVELS

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://")


def resolve(address: str, folder: str) -> str:
    """Make an address absolute. A prefix keeps its last character, be that a dot or a slash."""
    if address.startswith("/") or _SCHEME.match(address):
        return address
    joined = f"{folder.rstrip('/')}/{address.removeprefix('./')}"
    if not (scheme := _SCHEME.match(joined)):
        return joined
    # Object storage has no folders to follow `..` through.
    return scheme[0] + posixpath.normpath(joined[scheme.end() :] + "x")[:-1]


def parent(address: str) -> str:
    """Give the folder that holds an address."""
    return address.rpartition("/")[0]


def address_fields(values: dict[str, Any]) -> Iterator[tuple[str, str, dict[str, Any], str]]:
    """Give each address parameter that a dumped study sets: its dotted name, its kind, its section and its key."""
    for section, model in LEVELS.items():
        holder = values[section] if section else values
        for key, field in model.model_fields.items():
            for kind in KINDS:
                if kind in field.metadata and holder[key]:
                    yield f"{section}.{key}".lstrip("."), kind, holder, key

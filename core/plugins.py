"""Formats and tasks that other packages add through entry points."""

from functools import cache
from typing import Any

from .model import InputError

FORMATS, TASKS = "goldsmith.formats", "goldsmith.tasks"


@cache
def _entry_points() -> dict[str, dict[str, Any]]:
    from importlib.metadata import entry_points

    found = entry_points()
    return {group: {each.name: each for each in found.select(group=group)} for group in (FORMATS, TASKS)}


def added_names(group: str) -> list[str]:
    return sorted(_entry_points()[group])


def load_added(group: str, name: str, base: type) -> Any:
    """The class that an entry point names."""
    noun = base.__name__.lower()
    if (entry := _entry_points()[group].get(name)) is None:
        raise InputError("unknown-plugin", f"There is no {noun} “{name}”. Install the package that adds it.")
    try:
        found = entry.load()
        if not (issubclass(found, base) and found.name == name):
            raise TypeError(f"it must be a subclass of {base.__name__} whose name is “{name}”")
    except Exception as error:  # Its code is not ours, and may fail in any way.
        raise InputError("bad-plugin", f"The {noun} “{name}” ({entry.value}) cannot be loaded: {error}") from None
    return found

"""The flags that hold for all files of a call or, as FILE=VALUE, for one."""

from collections.abc import Callable
from pathlib import Path

import click

from ..io.archives import archive_of
from ..io.encodings import encoding_named
from ..loading.repairs import REPAIRS


def _placed(values: tuple[str, ...], checked: Callable[[str], str]) -> list[tuple[Path | None, str]]:
    placed = []
    for place, _, value in (each.rpartition("=") for each in values):
        if place and not (Path(place).exists() or archive_of(Path(place))):
            raise click.BadParameter(f"there is no file {place}.")
        placed.append((Path(place) if place else None, checked(value)))
    return placed


def _encoding(name: str) -> str:
    try:
        return encoding_named(name)
    except LookupError:
        raise click.BadParameter(f"{name!r} is no encoding; try cp1252, latin-1 or utf-16.") from None


def _repair(code: str) -> str:
    if code not in REPAIRS:
        raise click.BadParameter(f"{code!r} is not one of {', '.join(REPAIRS)}.")
    return code


def _take_encodings(context: click.Context, _: click.Parameter, values: tuple[str, ...]) -> str | None:
    placed = _placed(values, _encoding)
    context.params["file_encodings"] = tuple((place, name) for place, name in placed if place) or None
    return next((name for place, name in reversed(placed) if place is None), None)


encoding_option = click.option(
    "--encoding",
    multiple=True,
    metavar="[FILE=]NAME",
    callback=_take_encodings,
    help="Of all files, or of one file or folder. UTF-8 by default.",
)
repair_option = click.option(
    "--repair",
    "repairs",
    multiple=True,
    metavar="[FILE=]CODE",
    callback=lambda _context, _parameter, values: tuple(_placed(values, _repair)) or None,
    help="Make a repair that `check` offers, on reading. No file is changed.",
)

"""The flags and habits that the TAC tools have in common."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from ...io.text_files import list_files
from ...io.writing import write_files
from ...model import InputError
from ..common import guard_outputs

INVALID = 255
_Command = TypeVar("_Command", bound=Callable[..., Any])

overwrite_flag = click.option("-w", "--overwrite", is_flag=True, help="Replace annotation files that are in the way.")


def _columns(context: click.Context, parameter: click.Parameter, value: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\s*", value)):
        raise click.BadParameter("expected two column numbers, such as 2,3")
    return int(match[1]), int(match[2])


def table_options(command: _Command) -> _Command:
    """Adds the arguments `offset_columns` and `extension`."""
    for option in (
        click.option("-b", "--debug", is_flag=True, expose_value=False, help="Accepted; warnings are always shown."),
        click.option("-te", "--token_table_extension", "extension", default=".tab", show_default=True),
        click.option(
            "-of",
            "--offset_field",
            "offset_columns",
            default="2,3",
            show_default=True,
            callback=_columns,
            help="From 0.",
        ),
    ):
        command = option(command)
    return command


def write_lines(path: Path, lines: Iterable[str]) -> None:
    data = "".join(f"{line}\n" for line in lines).encode("utf-8")
    if path.exists() and not (path.is_file() or path.is_dir()):  # /dev/null or a pipe must not be replaced.
        path.write_bytes(data)
    else:
        write_files({path: data})


def files_by_name(place: Path, extension: str) -> dict[str, Path]:
    """A folder's files with the extension, by their names without it. The dot may be left out."""
    ending = "." + extension.lstrip(".").lower() if extension else ""
    files = [place] if place.is_file() else list_files(place)
    found = {file.name[: len(file.name) - len(ending)]: file for file in files if file.name.lower().endswith(ending)}
    if not found:
        raise InputError("missing-file", f"there is no file ending in “{ending}” here", place)
    return found


def guard(outputs: Iterable[Path | None], inputs: Iterable[Path | None], overwrite: bool) -> None:
    """No output replaces an input. One replaces annotations only if that was asked for."""
    targets, read = list(filter(None, outputs)), {path.resolve() for path in inputs if path}
    if clash := next((path for path in targets if path.resolve() in read and path.is_file()), None):
        raise InputError("bad-target", "this is an input file; write the output somewhere else", clash)
    guard_outputs(targets, read, overwrite)

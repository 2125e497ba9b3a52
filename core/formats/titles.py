"""Wikipedia titles, as they stand in addresses, and the user's table from them to Wikidata ids."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from ..model import InputError
from ..model.problems import quoted
from .text_files import read_bytes, split_lines

QID = re.compile(r"Q[0-9]+")
# A title may itself hold a slash, as AC/DC does.
_ADDRESS = re.compile(r"\w+://[^/]*/(?:wiki|resource|page)/|\w+://.*/")


def split_address(reference: str) -> tuple[str, str]:
    """What stands before the title or id, if it is an address, and the title or id."""
    if reference.startswith("<") and "://" in reference:
        reference = reference.strip("<>")
    prefix = found[0] if (found := _ADDRESS.match(reference)) else ""
    title = (unquote(reference[len(prefix) :]) if prefix else reference).replace("_", " ")
    return prefix, title if title.isprintable() else "".join(filter(str.isprintable, title))


def read_titles(path: Path) -> Mapping[str, str]:
    """Every system of a project asks for the table, which may have millions of rows."""
    status = path.stat() if path.is_file() else None
    return _read(path, status and (status.st_mtime_ns, status.st_size))


@lru_cache(1)
def _read(path: Path, stamp: tuple[int, int] | None) -> dict[str, str]:
    lines, _ = split_lines(read_bytes(path), path)
    table: dict[str, str] = {}
    rows = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
    for place, (number, line) in enumerate(rows):
        cells = [split_address(cell.strip())[1] for cell in line.split("\t")[:2]]
        if len(cells) == 2 and (QID.fullmatch(cells[1]) or QID.fullmatch(cells[0])):
            title, entity_id = cells if QID.fullmatch(cells[1]) else reversed(cells)
            table.setdefault(title, entity_id)
        elif place or len(cells) < 2:  # The first row may be a header.
            message = f"a row needs a title or address, a tab and a Wikidata id such as Q60, not {quoted(line)}"
            raise InputError("bad-line", message, path, number)
    if not table:
        raise InputError("empty-file", "the table holds no titles", path, 1)
    return table

"""Wikipedia titles, as they stand in addresses, and the user's table from them to Wikidata ids."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from ...io.encodings import Encodings
from ...io.sheets import Sheet, sheet_of_words
from ...io.text_files import read_lines
from ...model import NIL, Corpus, InputError
from ...model.entities import NO_MAPPING
from ...text.wording import quote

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


def read_titles(path: Path, encodings: Encodings) -> Mapping[str, str]:
    """Every system of a project asks for the table, which may have millions of rows."""
    status = path.stat() if path.is_file() else None
    return _read(path, encodings, status and (status.st_mtime_ns, status.st_size))


def _title_and_id(cells: list[str]) -> tuple[str, str] | None:
    first, second = (split_address(cell.strip())[1] for cell in [*cells, ""][:2])
    if QID.fullmatch(second):
        return first, second
    return (second, first) if len(cells) > 1 and QID.fullmatch(first) else None


@lru_cache(1)
def _read(path: Path, encodings: Encodings, stamp: tuple[int, int] | None) -> dict[str, str]:
    lines, table = read_lines(path, encodings), dict[str, str]()
    sheet = sheet_of_words(lines, _title_and_id)
    for place, (number, cells) in enumerate((sheet or Sheet()).rows(lines)):
        if found := _title_and_id(cells):
            table.setdefault(*found)
        elif table or re.search(r"\bQ[0-9]", " ".join(cells)) or (not sheet and (place or len(cells) < 2)):
            row = quote(" ".join(cells))
            message = f"a row needs a title or address, a tab and a Wikidata id such as Q60, not {row}"
            raise InputError("bad-line", message, path, number)
    if not table:
        raise InputError("empty-file", "the table holds no titles", path, 1)
    return table


NUMERIC = ("QUANTITY", "DATETIME")


def has_own_ids(corpus: Corpus) -> bool:
    """Whether most of its entities are from another knowledge base than Wikidata."""
    ids = {m.entity for document in corpus.documents for m in document.mentions if m.entity} - {
        NIL,
        NO_MAPPING,
        *NUMERIC,
    }
    return 2 * sum(not QID.fullmatch(each) for each in ids) > len(ids)

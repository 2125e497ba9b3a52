"""Reading and finding token tables."""

import re
from pathlib import Path

from msgspec import Struct

from ...io.encodings import ALL_UTF8, Encodings
from ...io.sheets import Sheet, sheet_of_words
from ...io.text_files import list_files, plain_name, read_lines
from ...model import Document, InputError
from ...model.tokens import Token, TokenTable
from ...text.wording import quote

_OFFSET = re.compile(r" *[-+]?[0-9]{1,18} *")


class TableLayout(Struct, frozen=True):
    extension: str = ".tab"
    offset_columns: tuple[int, int] = (2, 3)


def read_token_table(path: Path, layout: TableLayout, encodings: Encodings = ALL_UTF8) -> TokenTable:
    def is_token(cells: list[str]) -> bool:
        offsets = [cells[column] for column in layout.offset_columns if column < len(cells)]
        return len(offsets) == 2 and all(map(_OFFSET.fullmatch, offsets))

    lines = read_lines(path, encodings)
    sheet, rows = sheet_of_words(lines, is_token), list[tuple[str, str, int, int]]()
    first, last = layout.offset_columns
    for place, (number, cells) in enumerate((sheet or Sheet(has_quoting=False)).rows(lines)):
        if is_token(cells):
            rows.append((cells[0].strip(), cells[1], int(cells[first]), int(cells[last])))
            continue
        is_heading = not rows and not re.search(r"\s[0-9]+\s+\S+\s*$", "\t".join(cells))
        if not is_heading or (sheet is None and (place or len(cells) <= max(first, last))):
            raise InputError("bad-line", "a token needs id, string, begin and end, split by tabs", path, number)
    # LDC's tables include the end and the token maker's do not; the strings' lengths tell which this is.
    gaps = [len(text) - (end - start) for _, text, start, end in rows]
    past_end = int(gaps.count(1) > gaps.count(0))
    return TokenTable(Token(token_id, text, start, end + past_end) for token_id, text, start, end in rows)


class TokenFolder:
    """Looks ids up in a listing, so that an id such as ../x never leads outside the folder."""

    def __init__(self, folder: Path, layout: TableLayout, encodings: Encodings = ALL_UTF8) -> None:
        self.folder = folder
        self._layout, self._encodings = layout, encodings
        suffix = layout.extension.lower()
        files = {plain_name(file).name: file for file in list_files(folder)}
        named = {name[: -len(suffix) or None]: file for name, file in files.items() if name.lower().endswith(suffix)}
        self._files = {Path(name).stem: file for name, file in named.items()} | named

    @classmethod
    def named_or_beside(
        cls, named: Path | None, places: list[Path], layout: TableLayout, encodings: Encodings = ALL_UTF8
    ) -> "TokenFolder | None":
        if named is not None and not named.is_dir():
            raise InputError("missing-file", "there is no such folder of token tables", named)
        folder = named or next((place / "tkn" for place in places if (place / "tkn").is_dir()), None)
        return folder and cls(folder, layout, encodings)

    def path_of(self, document_id: str) -> Path | None:
        """A document's token table, which may have a doubled extension, as in a.txt.tab."""
        return self._files.get(document_id)

    def table_of(self, document_id: str) -> TokenTable | None:
        path = self.path_of(document_id)
        return path and read_token_table(path, self._layout, self._encodings)


def require_table(document: Document, path: Path) -> None:
    if document.tokens is None and any(mention.is_event for mention in document.mentions):
        message = f"there is no token table for {quote(document.id)}; name the folder that has it"
        raise InputError("missing-tokens", message, path)

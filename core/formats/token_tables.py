"""Reading and finding token tables."""

from pathlib import Path

from msgspec import Struct

from ..model import InputError
from ..model.tokens import Token, TokenTable
from .text_files import content, list_files, read_bytes, split_lines


class TableLayout(Struct, frozen=True):
    extension: str = ".tab"
    offset_columns: tuple[int, int] = (2, 3)


def read_token_table(path: Path, layout: TableLayout) -> TokenTable:
    lines, _ = split_lines(read_bytes(path), path)
    rows: list[tuple[str, str, int, int]] = []
    filled = [(number, content(line).split("\t")) for number, line in enumerate(lines, 1) if line.strip()]
    for number, cells in filled:
        try:
            start, end = (int(cells[column]) for column in layout.offset_columns)
            rows.append((cells[0].strip(), cells[1], start, end))
        except (ValueError, IndexError):
            is_header = number == filled[0][0] and len(cells) > max(layout.offset_columns)
            if not is_header:
                raise InputError(
                    "bad-line", "a token needs id, string, begin and end, split by tabs", path, number
                ) from None
    # LDC's tables include the end and the token maker's do not; the strings' lengths tell which this is.
    gaps = [len(text) - (end - start) for _, text, start, end in rows]
    past_end = int(gaps.count(1) > gaps.count(0))
    return TokenTable(Token(token_id, text, start, end + past_end) for token_id, text, start, end in rows)


class TokenFolder:
    """Looks ids up in a listing, so that an id such as ../x never leads outside the folder."""

    def __init__(self, folder: Path, layout: TableLayout) -> None:
        self.folder = folder
        self._layout = layout
        suffix = layout.extension.lower()
        named = {
            file.name[: -len(suffix) or None]: file for file in list_files(folder) if file.name.lower().endswith(suffix)
        }
        self._files = {Path(name).stem: file for name, file in named.items()} | named

    @classmethod
    def named_or_beside(cls, named: Path | None, places: list[Path], layout: TableLayout) -> "TokenFolder | None":
        if named is not None and not named.is_dir():
            raise InputError("missing-file", "there is no such folder of token tables", named)
        folder = named or next((place / "tkn" for place in places if (place / "tkn").is_dir()), None)
        return folder and cls(folder, layout)

    def path_of(self, document_id: str) -> Path | None:
        """Also takes a doubled extension, as in a.txt.tab."""
        return self._files.get(document_id)

    def table_of(self, document_id: str) -> TokenTable | None:
        path = self.path_of(document_id)
        return path and read_token_table(path, self._layout)

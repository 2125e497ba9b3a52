"""Small side files: tables with a header, and lists with a value per line."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..model import InputError
from .encodings import ALL_UTF8, Encodings
from .sheets import TAB, column_name, sheet_of_words
from .text_files import read_lines


def read_list(path: Path, encodings: Encodings = ALL_UTF8) -> list[str]:
    return [line.strip() for line in read_lines(path, encodings) if line.strip()]


def read_table(
    path: Path, columns: Sequence[str], encodings: Encodings = ALL_UTF8, optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """The line number and the named cells of each row. The optional columns come last, and are empty if absent."""

    def is_header(cells: list[str]) -> bool:
        return set(columns) <= set(map(column_name, cells))

    lines = read_lines(path, encodings)
    sheet = sheet_of_words(lines, is_header)
    rows = sheet.rows(lines) if sheet else iter(())
    header = next((cells for _, cells in rows if is_header(cells)), None)
    if header is None:
        first = next((number for number, line in enumerate(lines, 1) if line.strip()), 1)
        raise InputError("bad-header", f"expected a header with the columns {', '.join(columns)}", path, first)
    names = list(map(column_name, header))
    places = [names.index(column) if column in names else None for column in (*columns, *optional)]
    for number, cells in rows:
        if sheet and sheet.separator != TAB and "".join(cells[len(header) :]).strip():  # A name with a bare comma.
            raise InputError("bad-line", f"the row has {len(cells)} cells, and the header {len(header)}", path, number)
        if cells != header:  # Joined files repeat it.
            yield number, [cells[place] if place is not None and place < len(cells) else "" for place in places]

"""Small side files: tables with a header, and lists with a value per line."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..model import InputError
from .text_files import content, read_bytes, split_lines


def read_list(path: Path) -> list[str]:
    lines, _ = split_lines(read_bytes(path), path)
    return [line.strip() for line in lines if line.strip()]


def read_table(path: Path, columns: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """The line number and the named cells of each row. Tab-separated, with no quoting."""
    lines, _ = split_lines(read_bytes(path), path)
    rows = csv.reader(map(content, lines), delimiter="\t", quoting=csv.QUOTE_NONE)
    try:
        header = next(([cell.strip().lower() for cell in row] for row in rows if "".join(row).strip()), [])
        if not set(columns) <= set(header):
            message = f"expected a tab-separated header with the columns {', '.join(columns)}"
            raise InputError("bad-header", message, path, max(rows.line_num, 1))
        places = [header.index(column) for column in columns]
        for row in rows:
            if "".join(row).strip():
                yield rows.line_num, [row[place] if place < len(row) else "" for place in places]
    except csv.Error as error:
        raise InputError("bad-line", str(error), path, rows.line_num) from None

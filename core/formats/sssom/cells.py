"""Tab-separated cells that may be quoted. Unlike the csv module, this keeps each cell as it is written."""

import re
from collections.abc import Iterator

_CELL = r'"(?:[^"]|"")*+"(?![^\t\r\n])|[^\t\r\n]*'
_CELLS = re.compile(rf"(?:\A|(?<=\t))(?:{_CELL})")
_RECORD = re.compile(rf"(?!\Z)(?:#[^\r\n]*|(?:{_CELL})(?:\t(?:{_CELL}))*)(?:\r\n?|\n|\Z)")


def records(text: str) -> Iterator[str]:
    """With their line ends. A quoted cell may span lines."""
    return (match[0] for match in _RECORD.finditer(text))


def cells_of(record: str) -> list[str]:
    return _CELLS.findall(record)


def value_of(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return (cell[1:-1].replace('""', '"') if is_quoted else cell).strip()


def cell_for(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if re.search(r'["\t\r\n]|^#', value) else value

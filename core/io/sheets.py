"""Tables as programs and spreadsheets save them. Unlike the csv module, this can keep each cell as it is written."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from .text_files import content

TAB = "\t"
_SEPARATORS = (TAB, ";", ",", "|")
_TITLE_ROWS = 50


class Sheet:
    def __init__(self, separator: str = TAB, has_quoting: bool = True) -> None:
        self.separator, self._has_quoting = separator, has_quoting
        between = re.escape(separator)
        cell = (rf'"(?:[^"]|"")*+"(?![^{between}\r\n])|' if has_quoting else "") + rf"[^{between}\r\n]*"
        self._cells = re.compile(rf"(?:\A|{between})({cell})")
        self._record = re.compile(rf"(?!\Z)(?:#[^\r\n]*|(?:{cell})(?:{between}(?:{cell}))*+)(?:\r\n?|\n|\Z)")

    def records(self, lines: list[str]) -> list[str]:
        """With their line ends. A quoted cell may span lines."""
        text = "".join(lines)
        return self._record.findall(text) if self._has_quoting and '"' in text else lines

    def cells(self, record: str) -> list[str]:
        """As written, without the line end."""
        return self._cells.findall(content(record)) if '"' in record else content(record).split(self.separator)

    def unquoted(self, cell: str) -> str:
        return cell[1:-1].replace('""', '"') if self._has_quoting and _is_quoted(cell) else cell

    def values(self, record: str) -> list[str]:
        return [self.unquoted(cell).strip() for cell in self.cells(record)]

    def cell_for(self, value: str) -> str:
        needs_quotes = self._has_quoting and (self.separator in value or re.search(r'["\r\n]|^#', value))
        return '"' + value.replace('"', '""') + '"' if needs_quotes else value

    def rows(self, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
        """The line number and the cells of each row that is not empty."""
        number = 1
        for record in self.records(lines):
            cells = self.cells(record)
            cells = list(map(self.unquoted, cells)) if '"' in record else cells
            if "".join(cells).strip():
                yield number, cells
            number += max(1, record.count("\n"))


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"'


def sheet_of(lines: Sequence[str], is_first_row: Callable[[list[str]], object]) -> Sheet | None:
    """The one whose separator makes a header or a row of one of the first lines. Any before it are a title."""
    sheets = list(map(Sheet, _SEPARATORS))
    filled = islice((line for line in lines if line.strip() and not line.startswith(("#", '"#'))), _TITLE_ROWS)
    return next((sheet for line in filled for sheet in sheets if is_first_row(sheet.values(line))), None)


def sheet_of_words(lines: Sequence[str], is_first_row: Callable[[list[str]], object]) -> Sheet | None:
    """For cells of running text. Between tabs, programs write quotes as they are, and spreadsheets escape them."""
    sheet = sheet_of(lines, is_first_row)
    if sheet is None or sheet.separator != TAB:
        return sheet
    cells = [cell for line in lines if '"' in line for cell in content(line).split(TAB) if '"' in cell]
    are_well_formed = all(_is_quoted(cell) and '"' not in cell[1:-1].replace('""', "") for cell in cells)
    quotes_all = all(line.startswith('"') for line in lines if line.strip())
    are_needed = all(re.search('[",;]', cell[1:-1]) for cell in cells)
    return Sheet(TAB, bool(cells) and are_well_formed and (quotes_all or are_needed))


def column_name(cell: str) -> str:
    return "_".join(cell.lower().split())


def written_like(number: float, others: Iterable[str]) -> str:
    return str(number).replace(".", ",") if any("," in other for other in others) else str(number)


def plain_number(written: str) -> str:
    """A decimal comma as a point, and a percentage as a share."""
    number = written.replace(",", ".", 1)
    return f"{number[:-1].rstrip()}e-2" if number.endswith("%") else number

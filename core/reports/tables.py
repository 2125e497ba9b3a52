"""Tables as TSV, CSV, LaTeX and Markdown."""

import csv
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from io import StringIO
from itertools import groupby

from msgspec import Struct

from .cells import Cell, written
from .escaping import for_latex, for_markdown, for_spreadsheet
from .leaderboard import Heading, Leaderboard, Line
from .table_view import Grouping


class _Head(Struct, frozen=True):
    title: str
    group: str = ""
    is_number: bool = False

    @property
    def name(self) -> str:
        return f"{self.group} {self.title}".strip()


class _Sheet(Struct, frozen=True):
    """A table on its way into a format. Its cells and notes are escaped, and its heads are not."""

    heads: list[_Head]
    rows: list[list[str]]
    notes: Sequence[str] = ()


def _separated(separator: str, sheet: _Sheet) -> str:
    writer = csv.writer(text := StringIO(), delimiter=separator, lineterminator="\n")
    writer.writerows([[for_spreadsheet(head.name) for head in sheet.heads], *sheet.rows])
    return text.getvalue()


def _markdown(sheet: _Sheet) -> str:
    from tabulate import tabulate  # It would delay the window.

    sides = ["right" if head.is_number else "left" for head in sheet.heads] if sheet.rows else None
    header = [for_markdown(head.name) for head in sheet.heads]
    return (
        "\n\n".join((tabulate(sheet.rows, header, "pipe", disable_numparse=True, colalign=sides), *sheet.notes)) + "\n"
    )


def _latex(sheet: _Sheet) -> str:
    def line(cells: Iterable[str]) -> str:
        return " & ".join(cells) + r" \\"

    sizes = [(for_latex(name), len(list(heads))) for name, heads in groupby(head.group for head in sheet.heads)]
    groups = (name if size == 1 else rf"\multicolumn{{{size}}}{{c}}{{{name}}}" for name, size in sizes)
    lines = (
        r"% Needs \usepackage{booktabs}",
        rf"\begin{{tabular}}{{{''.join('r' if head.is_number else 'l' for head in sheet.heads)}}}",
        r"\toprule",
        *([line(groups)] if any(head.group for head in sheet.heads) else []),
        line(for_latex(head.title) for head in sheet.heads),
        r"\midrule",
        *map(line, sheet.rows),
        r"\bottomrule",
        r"\end{tabular}",
        *(rf"\par{{\footnotesize {note}}}" for note in sheet.notes),
    )
    return "\n".join(lines) + "\n"


class TableFormat(Struct, frozen=True):
    title: str
    suffix: str
    escape: Callable[[str], str]
    write: Callable[[_Sheet], str]
    bold: str = ""
    """A template. Empty for a spreadsheet, whose figures stay bare numbers."""


TABLE_FORMATS = {
    "tsv": TableFormat("TSV", ".tsv", for_spreadsheet, partial(_separated, "\t")),
    "csv": TableFormat("CSV", ".csv", for_spreadsheet, partial(_separated, ",")),
    "latex": TableFormat("LaTeX", ".tex", for_latex, _latex, "\\textbf{{{}}}"),
    "markdown": TableFormat("Markdown", ".md", for_markdown, _markdown, "**{}**"),
}


def rows_text(header: Sequence[str], rows: Sequence[Sequence[object]], format_name: str) -> str:
    """None is an empty cell. A column of numbers is set flush right."""
    style = TABLE_FORMATS[format_name]
    heads = [
        _Head(title, is_number=all(isinstance(row[place], int | float | None) for row in rows))
        for place, title in enumerate(header)
    ]

    def text(value: object) -> str:
        return "" if value is None else str(value) if isinstance(value, int | float) else style.escape(str(value))

    return style.write(_Sheet(heads, [[text(value) for value in row] for row in rows]))


def table_text(table: Leaderboard, format_name: str, with_names: bool = True) -> str:
    style, lines = TABLE_FORMATS[format_name], table.lines
    headings = [each for each in table.headings if not each.is_change or _has_moved(lines, each)]
    cells = [[line.cell(heading) for heading in headings] for line in lines]
    before = _names(table) if with_names else {}
    after = {_Head("Coverage"): [_coverage(line) for line in lines]}
    if not style.bold:
        after[_Head("Approximate")] = [_approximate(headings, row) for row in cells]
    after = {head: texts for head, texts in after.items() if any(texts)}
    rows = [
        [
            *(style.escape(texts[place]) for texts in before.values()),
            *(_typeset(cell, style) if style.bold else _bare(cell) for cell in row),
            *(style.escape(texts[place]) for texts in after.values()),
        ]
        for place, row in enumerate(cells)
    ]
    heads = [*before, *(_Head(each.title, each.group, is_number=True) for each in headings), *after]
    notes = dict.fromkeys(f"{_mark(cell)} {cell.remark}" for row in cells for cell in row if cell and _mark(cell))
    return style.write(_Sheet(heads, rows, [style.escape(note) for note in notes]))


def _has_moved(lines: list[Line], heading: Heading) -> bool:
    return any(cell and cell.value for cell in (line.cell(heading) for line in lines))


def _names(table: Leaderboard) -> dict[_Head, list[str]]:
    systems = {_Head("System"): [line.system for line in table.lines]}
    if table.grouping is Grouping.MATRIX:
        return systems
    names = {_Head("Rank", is_number=True): [str(line.standing.rank or "") for line in table.lines]} | systems
    if len(table.session.projects) > 1:
        names[_Head("Benchmark")] = [line.benchmark for line in table.lines]
    return names


def _coverage(line: Line) -> str:
    return "; ".join(
        each.coverage_text if line.benchmark else f"{project.name}: {each.coverage_text}"
        for project, each in line.standings.items()
        if each.coverage_text
    )


def _approximate(headings: list[Heading], row: list[Cell | None]) -> str:
    marked = (heading for heading, cell in zip(headings, row, strict=True) if cell and cell.mark == "~")
    return "; ".join(" ".join(heading.name) for heading in marked)


def _mark(cell: Cell) -> str:
    return "" if cell.value is None else cell.mark.replace("~", "≈")


def _bare(cell: Cell | None) -> str:
    return "" if cell is None or cell.value is None else written(cell.value, cell.column).replace(",", "")


def _typeset(cell: Cell | None, style: TableFormat) -> str:
    text = style.escape(cell.text.replace("~", "≈") if cell else "–")
    return style.bold.format(text) if cell and cell.is_best else text

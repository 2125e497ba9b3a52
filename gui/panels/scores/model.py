"""The leaderboard as a Qt model, with a row of its own for the name of each group of lines."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, Qt

from ....core.project import Project
from ....core.reports.cells import Cell, SummaryCell, written
from ....core.reports.leaderboard import Heading, Line
from ....core.reports.table_view import Grouping
from ....core.text.wording import plural
from ...state.leaderboard import LeaderboardState
from ...state.selection import Selection
from ...widgets import theme
from ...widgets.flags import without_flags
from ..table import Index

_ROLE = Qt.ItemDataRole


class Look(Struct, frozen=True):
    text: str
    ink: str
    ground: str
    is_bold: bool = False


class ScoreModel(QAbstractTableModel):
    def __init__(self, leaderboard: LeaderboardState, selection: Selection) -> None:
        super().__init__(selection)
        self._leaderboard, self._selection = leaderboard, selection
        self.table = leaderboard.table
        self.is_pending = False
        self.rows: list[Line | str] = []
        self.headings: list[Heading] = []

    def refresh(self) -> None:
        table, rows = self._leaderboard.table, []
        for section, lines in groupby(table.lines, table.section_of):
            rows += [*filter(None, [section]), *lines]
        is_same_shape = (len(rows), len(table.headings)) == (len(self.rows), len(self.headings)) and bool(rows)
        if not is_same_shape:
            self.beginResetModel()
        self.table, self.rows, self.headings, self.is_pending = table, rows, table.headings, False
        if is_same_shape:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(self.headings) - 1))
        else:
            self.endResetModel()

    def cell(self, row: int, column: int) -> Cell | None:
        line = self.rows[row]
        return None if isinstance(line, str) else line.cell(self.headings[column])

    def is_current(self, line: Line | str) -> bool:
        return not isinstance(line, str) and any(each.run is self._selection.run for each in line.standings.values())

    def is_chosen(self, cell: Cell) -> bool:
        """Whether the cell's cases are the ones that stand out."""
        query = self._selection.query
        is_own_run = cell.standing.run is self._selection.run
        is_own_run &= not isinstance(cell, SummaryCell)
        return is_own_run and not cell.is_change and query is not None and query.column == cell.column

    def sort_mark(self, heading: Heading) -> str:
        table = self.table
        if table.sorted_by:
            return "" if heading != table.sorted_by else "▴ " if table.view.worst_first else "▾ "
        is_by_rank = table.grouping is Grouping.BENCHMARK and heading.column.key == table.ranking_key
        return "▾ " if is_by_rank and not heading.is_change else ""

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        is_top = orientation is Qt.Orientation.Horizontal
        if not 0 <= section < len(self.headings if is_top else self.rows):
            return None
        if role == _ROLE.ToolTipRole:
            return theme.plain_tooltip(self._explain(self.headings[section]) if is_top else self._introduce(section))
        if role != _ROLE.DisplayRole:
            return None
        if is_top:
            return " ".join(self.headings[section].name)
        return line if isinstance(line := self.rows[section], str) else f"{line.system} {line.benchmark}"

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        line, cell = self.rows[index.row()], self.cell(index.row(), index.column())
        if role == _ROLE.ToolTipRole and not isinstance(line, str):
            return theme.plain_tooltip(_details(cell)) if cell else "This system has no result on this benchmark."
        return self._text(cell) if cell and role == _ROLE.DisplayRole else None

    def _text(self, cell: Cell) -> str:
        is_unranked = (
            bool(cell.why_unranked and cell.value) if isinstance(cell, SummaryCell) else cell.standing.rank is None
        )
        return f"({cell.text})" if self.table.grouping is Grouping.MATRIX and is_unranked else cell.text

    def look(self, row: int, column: int, colours: theme.Theme) -> Look:
        if (cell := self.cell(row, column)) is None:
            return Look("", colours.ink, colours.window if isinstance(self.rows[row], str) else "")
        ink, ground = colours.ink, colours.selected if cell.standing.run is self._selection.run else ""
        if self.is_chosen(cell):
            ink, ground = colours.paper, colours.ink
        elif (value := cell.value) is None or cell.is_change:
            is_gain = value is not None and (value > 0) != cell.column.lower_is_better
            ink = colours.muted if not value else colours.good if is_gain else colours.bad
        return Look(self._text(cell), colours.line if self.is_pending else ink, ground, cell.is_best)

    @staticmethod
    def _explain(heading: Heading) -> str:
        if heading.project:
            return _about_benchmark(heading.project)
        return (
            "The change since the gold was opened, or since the edition that you chose."
            if heading.is_change
            else heading.column.help
        )

    def _introduce(self, row: int) -> str:
        line, is_by_system = self.rows[row], self.table.grouping is Grouping.SYSTEM
        first = self.rows[row + 1] if isinstance(line, str) else line
        assert not isinstance(first, str)
        standing, run = first.standing, first.standing.run
        if isinstance(line, str) != is_by_system:
            return _about_benchmark(standing.project)
        lines = [run.name, *_facts(run.about)]
        if line is first and self.table.grouping is not Grouping.MATRIX:
            lines += [str(run.path), f"Answers {run.answered:,} of {run.expected:,} documents."]
            lines += [f"It is not ranked: {standing.remark}."] if standing.rank is None else []
        return "\n".join(lines)


def _facts(about: Mapping[str, str]) -> list[str]:
    return [text if heading == "Description" else f"{heading}: {text}" for heading, text in about.items()]


def _about_benchmark(project: Project) -> str:
    documents = project.gold.documents
    size = f"{plural(len(documents), 'document')}, {project.size}"
    return "\n".join((project.name, *_facts(project.gold.about), size))


def _details(cell: Cell) -> str:
    standing, column, reference = cell.standing, cell.column, cell.standing.project.reference
    if isinstance(cell, SummaryCell):
        return cell.remark or "Over all test sets that are shown."
    now, then = (each.figure(column.key) for each in (standing.totals.scores, standing.totals_before))
    lines = [
        f"{standing.run.name} on {standing.project.name}: {column.name}",
        *(f"{title[:1].upper()}{title[1:]}: {number:,}" for number, title in cell.counts),
        f"{f'On edition {reference[0]}' if reference else 'When the gold was opened'}: {written(then, column)}"
        if then is not None and then != now
        else "",
        f"Scored on {standing.coverage_text}." if standing.coverage_text else "",
        without_flags(cell.remark),
    ]
    return "\n".join(filter(None, lines))

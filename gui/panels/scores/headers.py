"""The score table's headers: grouped figures on top, and systems with their ranks at the side."""

from itertools import groupby

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from ....core.reports.leaderboard import Heading, Line
from ....core.reports.table_view import Grouping
from ....core.text.names import short_names
from ...widgets import theme
from .model import ScoreModel

_GROUP_GAP, _PADDING, _WIDEST_NAME, _WIDEST_BENCHMARK = 10, 5, 220, 104
_MIDDLE, _RIGHT = Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignRight
_WIDEST_FIGURE = "~100.00"


def _bold(font: QFont) -> QFont:
    bold = QFont(font)
    bold.setBold(True)
    return bold


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, model: ScoreModel) -> None:
        super().__init__(orientation)
        self._model = model
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)

    @property
    def _is_matrix(self) -> bool:
        return self._model.table.grouping is Grouping.MATRIX

    def _shortened(self, name: str, width: int) -> str:
        metrics = self.fontMetrics()
        if metrics.horizontalAdvance(name) > width:
            lines = self._model.table.lines
            alike = next(
                (own for own in ({each.system for each in lines}, {each.benchmark for each in lines}) if name in own),
                {name},
            )
            name = short_names(alike, width // metrics.horizontalAdvance("n"))[name]
        return metrics.elidedText(" ".join(name.split()), Qt.TextElideMode.ElideMiddle, width)


class FigureHeader(_Header):
    def __init__(self, model: ScoreModel) -> None:
        super().__init__(Qt.Orientation.Horizontal, model)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 6)

    def _groups(self) -> list[tuple[str, list[int]]]:
        headings = self._model.headings
        return [(name, list(places)) for name, places in groupby(range(len(headings)), lambda i: headings[i].group)]

    def _title_lines(self, heading: Heading) -> list[str]:
        """A benchmark's name has both lines of the header to itself."""
        names = (
            short_names((each.title for each in self._model.headings), 15)
            if heading.project and " " not in heading.title
            else {}
        )
        title = self._model.sort_mark(heading) + names.get(heading.title, heading.title)
        if not self._is_matrix:
            return [title]
        words, width = title.split(), self.fontMetrics().horizontalAdvance
        splits = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(len(words) or 1))
        return [self._shortened(line, _WIDEST_BENCHMARK) for line in min(splits, key=lambda s: max(map(width, s)))]

    def fit(self) -> None:
        metrics, bold = self.fontMetrics(), QFontMetrics(_bold(self.font()))
        figure = bold.horizontalAdvance(_WIDEST_FIGURE) - _PADDING
        for name, places in self._groups():
            titles = (self._title_lines(self._model.headings[place]) for place in places)
            widths = [max(figure, *map(metrics.horizontalAdvance, lines)) + 2 * _PADDING for lines in titles]
            needed = 0 if self._is_matrix else bold.horizontalAdvance(name) + 2 * _PADDING
            widths[0] += _GROUP_GAP + max(0, needed - sum(widths))
            for place, width in zip(places, widths, strict=True):
                self.resizeSection(place, width)

    def paintEvent(self, e: QPaintEvent) -> None:
        colours, half, table = theme.current(), self.height() // 2, self._model.table
        several = len({heading.column.matching for heading in self._model.headings}) > 1
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colours.paper))
            for name, places in self._groups():
                left = self.sectionViewportPosition(places[0]) + _GROUP_GAP
                right = self.sectionViewportPosition(places[-1]) + self.sectionSize(places[-1]) - 2
                if right < 0 or left > self.width():
                    continue
                if not self._is_matrix:
                    is_drawn = several and self._model.headings[places[0]].column.matching == table.matching
                    rule = QRect(left, half, right - left, 2 if is_drawn else 1)
                    painter.fillRect(rule, QColor(colours.accent if is_drawn else colours.line))
                    painter.setFont(_bold(self.font()))
                    painter.setPen(QColor(colours.ink))
                    painter.drawText(QRect(left, 0, right - left, half), Qt.AlignmentFlag.AlignCenter, name)
                painter.setFont(self.font())
                painter.setPen(QColor(colours.ink if self._is_matrix else colours.muted))
                for place in places:
                    area = QRect(self.sectionViewportPosition(place), 0, self.sectionSize(place) - 3, self.height() - 1)
                    lines = "\n".join(self._title_lines(self._model.headings[place]))
                    painter.drawText(area, _RIGHT | Qt.AlignmentFlag.AlignBottom, lines)


class SystemHeader(_Header):
    def __init__(self, model: ScoreModel) -> None:
        super().__init__(Qt.Orientation.Vertical, model)
        self.setDefaultSectionSize(self.fontMetrics().height() + 6)

    def _parts(self, line: Line) -> list[tuple[str, str]]:
        """What follows the rank, with its colours."""
        colours, standing, grouping = theme.current(), line.standing, self._model.table.grouping
        parts = [
            (self._shortened(line.benchmark if grouping is Grouping.SYSTEM else line.system, _WIDEST_NAME), colours.ink)
        ]
        if grouping is Grouping.NONE:
            parts.append((self._shortened(line.benchmark, _WIDEST_NAME), colours.muted))
        if self._is_matrix:
            return parts
        if standing.remark:
            parts.append((standing.remark, colours.muted if standing.is_complete else colours.bad))
        if movement := standing.movement:
            parts.append((f"▲{movement}", colours.good) if movement > 0 else (f"▼{-movement}", colours.bad))
        return parts

    def fit(self) -> None:
        def text(line: Line | str) -> str:
            if isinstance(line, str):
                return f"{self._shortened(line, _WIDEST_NAME)}0000"
            # Room for an arrow, so that the table does not jump when a rank changes.
            spare = "" if line.standing.coverage_text or self._is_matrix else "  ▲0"
            return "00  " + "  ".join(part for part, _ in self._parts(line) if part[:1] not in "▲▼") + spare

        widths = map(self.fontMetrics().horizontalAdvance, set(map(text, self._model.rows)))
        self.setFixedWidth(max(widths, default=0) + 2 * _PADDING)

    def paintEvent(self, e: QPaintEvent) -> None:
        colours, advance = theme.current(), self.fontMetrics().horizontalAdvance
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colours.paper))
            for row in range(max(0, self.logicalIndexAt(0)), len(self._model.rows)):
                line = self._model.rows[row]
                area = QRect(0, self.sectionViewportPosition(row), self.width(), self.sectionSize(row))
                if area.top() > self.height():
                    break
                painter.setFont(_bold(self.font()) if isinstance(line, str) else self.font())
                if isinstance(line, str):
                    painter.fillRect(area, QColor(colours.window))
                    painter.setPen(QColor(colours.ink))
                    painter.drawText(area.adjusted(_PADDING, 0, 0, 0), _MIDDLE, self._shortened(line, _WIDEST_NAME))
                    continue
                if self._model.is_current(line):
                    painter.fillRect(area, QColor(colours.selected))
                left = _PADDING
                if not self._is_matrix:
                    painter.setPen(QColor(colours.muted))
                    painter.drawText(area.adjusted(left, 0, 0, 0), _MIDDLE, str(line.standing.rank or "–"))
                    left += advance("00  ")
                for text, ink in self._parts(line):
                    painter.setPen(QColor(ink))
                    painter.drawText(area.adjusted(left, 0, 0, 0), _MIDDLE, text)
                    left += advance(f"{text}  ")

"""The table of the current document's statements, with a column for each shown system."""

from bisect import bisect_left
from functools import lru_cache

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QColor, QResizeEvent

from ....core.project.statement_rows import Row
from ...state.selection import Selection
from ...widgets import theme
from ..table import LazyTable
from .listing import GOLD, RIVAL, SUBJECT, SYSTEM, VOTES, Listing, focus_of

_FADED = 0.45


class StatementTable(LazyTable):
    def __init__(self, selection: Selection, listing: Listing) -> None:
        self._selection, self._listing, self._adapter = selection, listing, selection.project.adapter
        self._described = lru_cache(256)(lambda row: listing.cells(self.row(row)))
        self.places: list[int] = []
        """Of the listed rows among all: those that the filter keeps, and the selected one."""
        titles = ("Gold", *(part.title for part in self._adapter.parts), "System", "Rival", "Votes")
        name = f"{self._adapter.noun.capitalize()}s"
        super().__init__(name, dict.fromkeys(titles, 60), self._described, self._colour)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicator(GOLD, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        self.picked.connect(lambda row: selection.select(selection.document_index, focus_of(self.row(row))))

    def row(self, row: int) -> Row:
        return self._listing.rows[self.places[row]]

    def refresh(self) -> None:
        selection = self._selection
        self._listing.refresh()
        self.titles[SYSTEM : RIVAL + 1] = [run.name if run else "" for run in (selection.run, selection.compared_run)]
        self._list(self._listing.focused())
        hidden = {SYSTEM: not selection.run, RIVAL: not selection.compared_run, VOTES: len(selection.runs) < 2}
        if any(self.isColumnHidden(column) != is_hidden for column, is_hidden in hidden.items()):
            for column, is_hidden in hidden.items():
                self.setColumnHidden(column, is_hidden)
            self._share_width()
        self.show_focus()

    def show_focus(self) -> None:
        place = self._listing.focused()
        if place is not None and place not in self.places:
            self._list(place)
        self.show_row(None if place is None else self.places.index(place))
        if place is None and (row := bisect_left(self.places, self._listing.position(1))):
            # The arrow keys go on from where a deleted row was.
            flag, bar = QItemSelectionModel.SelectionFlag.NoUpdate, self.verticalScrollBar()
            position = bar.value()
            self.selectionModel().setCurrentIndex(self.model().index(row - 1, 0), flag)
            bar.setValue(position)

    def focus_point(self) -> QPoint:
        rect = self.visualRect(self.currentIndex().siblingAtColumn(SUBJECT))
        return self.viewport().mapToGlobal(rect.bottomLeft() if rect.isValid() else QPoint(40, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width()

    def _list(self, focused: int | None) -> None:
        self.places = sorted(self._listing.kept | ({focused} if focused is not None else set()))
        self._described.cache_clear()
        self.set_count(len(self.places))

    def _share_width(self) -> None:
        advance = self.fontMetrics().horizontalAdvance
        fixed = {GOLD: advance("Gold") + 14, VOTES: 0 if self.isColumnHidden(VOTES) else advance("10 of 12") + 10}
        shares = {SUBJECT + place: part.share for place, part in enumerate(self._adapter.parts)}
        shares |= {column: self._adapter.verdict_share for column in (SYSTEM, RIVAL) if not self.isColumnHidden(column)}
        room = (self.viewport().width() - sum(fixed.values())) / sum(shares.values())
        for column, width in (fixed | {column: int(room * share) for column, share in shares.items()}).items():
            if not self.isColumnHidden(column):
                self.setColumnWidth(column, width)

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        self._listing.order = column, order is Qt.SortOrder.DescendingOrder
        self.horizontalHeader().setSortIndicatorShown(column != GOLD)
        self.refresh()

    def _colour(self, row: int, column: int) -> QColor:
        colours, listed = theme.current(), self.row(row)
        if column in (SYSTEM, RIVAL) and (case := (*listed.cases, None)[column - SYSTEM]):
            colour = colours.text(case.verdict)
        elif column in (GOLD, VOTES):
            colour = QColor(colours.accent if column == GOLD else colours.muted)
        else:
            colour = colours.text(next(filter(None, listed.cases)).verdict) if listed.run else QColor(colours.ink)
        colour.setAlphaF(1 if self.places[row] in self._listing.kept else _FADED)
        return colour

"""The tabbed panels below the text, and how much of the window they get."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from ..commands.registry import CommandRegistry
from ..state.selection import Selection
from ..state.view_state import TabsPlace
from ..widgets import action_button, card

_LEAST_TEXT = 130
_LARGEST_SHARE = 0.4
"""Of the height, unless the user or a plot asks for more."""


class _Tab(Struct):
    title: str
    panel: QWidget
    controls: QWidget | None
    count: Callable[[], int]
    least_rows: int


class PanelTabs(QSplitter):
    def __init__(self, selection: Selection, actions: CommandRegistry, wanted_rows: Callable[[], int]) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=5)
        self._wanted_rows, self._enlarge = wanted_rows, actions["enlarge"]
        self._tabs: list[_Tab] = []
        self._height, self._is_sized_by_user = 0, False
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setProperty("role", "tabs")
        self.bar.setAccessibleName("Panels")
        self._pages = QStackedWidget()
        self._pages.setMinimumHeight(self.fontMetrics().height() + 28)
        actions.add("enlarge", self.refresh)
        for word, step in (("next", 1), ("previous", -1)):
            actions.add(f"{word}_panel", partial(self._step, step))
        self.enlarge_button = action_button("", self._enlarge, "link")
        self.enlarge_button.setAccessibleName("Enlarge the panels")
        self.enlarge_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._top_row = QHBoxLayout()
        self._top_row.addWidget(self.bar)
        self._top_row.addStretch(1)
        self._top_row.addWidget(self.enlarge_button)
        frame = card()
        layout = QVBoxLayout(frame)
        layout.setContentsMargins(6, 3, 6, 4)
        layout.setSpacing(2)
        layout.addLayout(self._top_row)
        layout.addWidget(self._pages)
        self.addWidget(frame)
        self.splitterMoved.connect(self._keep_size)

    def add(
        self,
        title: str,
        panel: QWidget,
        controls: QWidget | None = None,
        count: Callable[[], int] = int,
        least_rows: int = 0,
    ) -> None:
        """A panel that needs more room than a table has `least_rows` for as long as it shows."""
        self._tabs.append(_Tab(title, panel, controls, count, least_rows))
        self._pages.addWidget(panel)
        self.bar.addTab(title)
        if controls:
            controls.hide()  # Or the window would start as wide as all of them together.
            self._top_row.insertWidget(self._top_row.count() - 1, controls, 100 if controls.layout() else 0)

    def put_below(self, upper: QWidget) -> None:
        upper.setMinimumHeight(_LEAST_TEXT)
        self.insertWidget(0, upper)
        self.setStretchFactor(0, 1)
        self.setCollapsible(0, False)
        self.bar.currentChanged.connect(self.refresh)

    @property
    def current(self) -> QWidget:
        return self._tabs[self.bar.currentIndex()].panel

    def show_panel(self, panel: QWidget) -> None:
        if self.bar.isTabVisible(place := [tab.panel for tab in self._tabs].index(panel)):
            self.bar.setCurrentIndex(place)

    def show_only(self, panel: QWidget | None) -> None:
        """With None, all tabs are back."""
        if panel:
            self.show_panel(panel)
        for place, tab in enumerate(self._tabs):
            if self.bar.isTabVisible(place) != (is_wanted := panel in (None, tab.panel)):
                self.bar.setTabVisible(place, is_wanted)

    def uncover_text(self) -> None:
        if self._enlarge.isChecked():
            self._enlarge.trigger()

    def place(self) -> TabsPlace:
        return TabsPlace(self.bar.currentIndex(), self._height, self._is_sized_by_user, self._enlarge.isChecked())

    def return_to(self, place: TabsPlace) -> None:
        self._height, self._is_sized_by_user = place.height, place.is_sized_by_user
        self._enlarge.setChecked(place.is_enlarged)
        self.show_panel(self._tabs[place.tab].panel)
        self.refresh()

    def refresh(self) -> None:
        for place, tab in enumerate(self._tabs):
            text = f"{tab.title} ({count:,})" if (count := tab.count()) else tab.title
            if text != self.bar.tabText(place):
                self.bar.setTabText(place, text)
            if tab.controls and tab.panel is not self.current:
                tab.controls.hide()
        if controls := self._tabs[self.bar.currentIndex()].controls:
            controls.show()
        self._pages.setCurrentWidget(self.current)
        self.enlarge_button.setText("▼" if self._enlarge.isChecked() else "▲")
        self._share_height()

    def resizeEvent(self, arg__1: QResizeEvent) -> None:
        super().resizeEvent(arg__1)
        self._share_height()

    def _share_height(self) -> None:
        """The panels grow with what they have to show, until the user sizes them."""
        room, row, least = self.height() - self.handleWidth(), self.fontMetrics().height() + 6, 0
        most = room
        if not self._is_sized_by_user:
            self._height = max(self._height, self._wanted_rows() * row)
            most = round(_LARGEST_SHARE * room)
            least = self._tabs[self.bar.currentIndex()].least_rows * row
        height = room - _LEAST_TEXT if self._enlarge.isChecked() else max(min(self._height, most), least)
        if self.sizes() != (sizes := [max(1, room - height), height]):
            self.setSizes(sizes)

    def _keep_size(self) -> None:
        self._height, self._is_sized_by_user = self.sizes()[1], True
        self.uncover_text()

    def _step(self, step: int) -> None:
        self.show_panel(self._tabs[(self.bar.currentIndex() + step) % self.bar.count()].panel)
        self.current.setFocus()

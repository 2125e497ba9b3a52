"""The tabbed panels beside the text: which of them each workspace has, and how much of the window they get."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from ..commands.registry import CommandRegistry
from ..state.selection import Selection
from ..state.view_state import TabsPlace
from ..state.workspace import Workspace
from ..widgets import button, card, link_button

_LEAST_TEXT = 170
_LARGEST_SHARE = 0.56
"""Of the height, unless the user or a plot asks for more."""
EVERYWHERE, ONLY_COMPARE = tuple(Workspace)[::-1], (Workspace.COMPARE,)


_Panel = TypeVar("_Panel", bound=QWidget, covariant=True)


class Tab(Generic[_Panel]):
    """Its panel is built when it is first asked for. The panel's `controls`, if it has any, stand above it."""

    def __init__(
        self,
        title: str,
        build: Callable[[], _Panel],
        count: Callable[[], int],
        least_rows: int,
        workspaces: tuple[Workspace, ...],
    ) -> None:
        self.title, self._build, self.count, self.least_rows, self.workspaces = (
            title,
            build,
            count,
            least_rows,
            workspaces,
        )
        self.built: _Panel | None = None

    @property
    def panel(self) -> _Panel:
        if self.built is None:
            self.built = self._build()
        return self.built

    @property
    def controls(self) -> QWidget | None:
        return getattr(self.built, "controls", None)


class PanelTabs(QSplitter):
    """In Compare they stand above the text. Elsewhere they are folded away below it until a tab is clicked."""

    def __init__(self, selection: Selection, actions: CommandRegistry, wanted_rows: Callable[[], int]) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=5, childrenCollapsible=False)
        self._selection, self._wanted_rows, self._enlarge = selection, wanted_rows, actions["enlarge"]
        self._tabs: list[Tab[QWidget]] = []
        self._height, self._is_sized_by_user, self._is_folded = 0, False, True
        self._last_tab: dict[Workspace, int] = {}
        self._arranged_for: Workspace | None = None
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setProperty("role", "tabs")
        self.bar.setAccessibleName("Panels")
        self._pages = QStackedWidget()
        self._pages.setMinimumHeight(self.fontMetrics().height() + 28)
        actions.add("enlarge", self._unfold, self._needs_sight)
        for word, step in (("next", 1), ("previous", -1)):
            actions.add(f"{word}_panel", partial(self._step, step), self._needs_sight)
        self.enlarge_button, self.fold_button = link_button("", self._enlarge), button("Hide", self._fold)
        self.enlarge_button.setAccessibleName("Enlarge the panels")
        self.fold_button.setProperty("role", "link")
        top_row, self._controls, self._frame = QHBoxLayout(), QHBoxLayout(), card()
        top_row.addWidget(self.bar)
        top_row.addStretch(1)
        top_row.addWidget(self.fold_button)
        top_row.addWidget(self.enlarge_button)
        layout = QVBoxLayout(self._frame)
        layout.setContentsMargins(6, 3, 6, 4)
        layout.setSpacing(3)
        layout.addLayout(top_row)
        layout.addLayout(self._controls)
        layout.addWidget(self._pages, 1)
        self.addWidget(self._frame)
        self.splitterMoved.connect(self._keep_size)
        self.bar.tabBarClicked.connect(self._click)

    def _needs_sight(self) -> str:
        return "The panels are hidden in a blind review" if self._selection.is_blind else ""

    def add(
        self,
        title: str,
        build: Callable[[], _Panel],
        count: Callable[[], int] = int,
        least_rows: int = 0,
        workspaces: tuple[Workspace, ...] = ONLY_COMPARE,
    ) -> Tab[_Panel]:
        """A panel that needs more room than a table has `least_rows` for as long as it shows."""

        def built() -> _Panel:
            self._pages.addWidget(panel := build())
            if controls := getattr(panel, "controls", None):
                controls.hide()  # Or the window would be as wide as all of them together.
                self._controls.addWidget(controls, 1)
            return panel

        self._tabs.append(tab := Tab(title, built, count, least_rows, workspaces))
        self.bar.addTab(title)
        return tab

    def start_at(self, workspace: Workspace, tab: Tab[QWidget]) -> None:
        self._last_tab[workspace] = self._tabs.index(tab)

    def put_beside(self, text: QWidget) -> None:
        text.setMinimumHeight(_LEAST_TEXT)
        self.addWidget(text)
        self.bar.currentChanged.connect(self.refresh)

    def arrange(self) -> None:
        """For the selection's workspace."""
        workspace, is_above = self._selection.workspace, self._selection.workspace is Workspace.COMPARE
        if self._arranged_for:
            self._last_tab[self._arranged_for] = self.bar.currentIndex()
        self._arranged_for, self._is_folded, self._is_sized_by_user, self._height = workspace, not is_above, False, 0
        self._enlarge.setChecked(False)
        self.insertWidget(int(not is_above), self._frame)
        for place in range(2):
            self.setStretchFactor(place, int(self.widget(place) is not self._frame))
        self.bar.blockSignals(True)
        for place, tab in enumerate(self._tabs):
            # For a tab that stays as it is, Qt would forget that the bar needs a new layout.
            if self.bar.isTabVisible(place) != (workspace in tab.workspaces):
                self.bar.setTabVisible(place, workspace in tab.workspaces)
        self.bar.updateGeometry()
        self.bar.setCurrentIndex(self._last_tab.get(workspace, self._offered[0]))
        self.bar.blockSignals(False)
        self.refresh()

    @property
    def _offered(self) -> list[int]:
        return [place for place, tab in enumerate(self._tabs) if self._selection.workspace in tab.workspaces]

    @property
    def current(self) -> QWidget | None:
        """None while they are folded away."""
        return None if self._is_folded or self._selection.is_blind else self._tabs[self.bar.currentIndex()].panel

    def show_panel(self, panel: QWidget) -> None:
        """Goes to a workspace that has it, if this one does not."""
        place = [tab.built for tab in self._tabs].index(panel)
        if not self._selection.is_blind:
            if place not in self._offered:
                self._selection.set_workspace(self._tabs[place].workspaces[0])
            self.bar.setCurrentIndex(place)
            self._unfold()

    def _click(self, place: int) -> None:
        if (
            place == self.bar.currentIndex()
            and not self._is_folded
            and self._selection.workspace is not Workspace.COMPARE
        ):
            self._fold()
        elif place >= 0:
            self.show_panel(self._tabs[place].panel)

    def _fold(self) -> None:
        self._is_folded = True
        self._enlarge.setChecked(False)
        self.refresh()

    def _unfold(self) -> None:
        self._is_folded = False
        self.refresh()

    def uncover_text(self) -> None:
        if self._enlarge.isChecked():
            self._enlarge.trigger()

    def place(self) -> TabsPlace:
        title = self._tabs[self.bar.currentIndex()].title
        return TabsPlace(title, self._height, self._is_sized_by_user, self._enlarge.isChecked(), self._is_folded)

    def return_to(self, place: TabsPlace) -> None:
        self._height, self._is_sized_by_user, self._is_folded = place.height, place.is_sized_by_user, place.is_folded
        self._enlarge.setChecked(place.is_enlarged)
        self.bar.setCurrentIndex(
            next((each for each in self._offered if self._tabs[each].title == place.tab), self._offered[0])
        )
        self.refresh()

    def refresh(self) -> None:
        current = self.current
        for place, tab in enumerate(self._tabs):
            text = f"{tab.title} ({count:,})" if (count := tab.count()) else tab.title
            if text != self.bar.tabText(place):
                self.bar.setTabText(place, text)
            if tab.controls and tab.built is not current:
                tab.controls.hide()
        if current and (controls := self._tabs[self.bar.currentIndex()].controls):
            controls.show()
        if current:
            self._pages.setCurrentWidget(current)
        self._pages.setVisible(current is not None)
        self._frame.setVisible(not self._selection.is_blind)
        if self.bar.property("folded") != self._is_folded:
            self.bar.setProperty("folded", self._is_folded)
            self.bar.style().polish(self.bar)
        is_above = self._selection.workspace is Workspace.COMPARE
        self.fold_button.setVisible(not (is_above or self._is_folded))
        self.enlarge_button.setText("▼" if self._enlarge.isChecked() != is_above else "▲")
        self._share_height()

    def resizeEvent(self, arg__1: QResizeEvent) -> None:
        super().resizeEvent(arg__1)
        self._share_height()

    def _share_height(self) -> None:
        """The panels grow with what they have to show, until the user sizes them."""
        room, row, least = self.height() - self.handleWidth(), self.fontMetrics().height() + 6, 0
        most, folded = room, self.bar.sizeHint().height() + 10
        self._frame.setMinimumHeight(folded if self._is_folded else folded + 3 * row)
        self._frame.setMaximumHeight(folded if self._is_folded else max(room, folded + 3 * row))
        if not self._is_sized_by_user:
            self._height = max(self._height, self._wanted_rows() * row)
            most, least = round(_LARGEST_SHARE * room), self._tabs[self.bar.currentIndex()].least_rows * row
        height = room - _LEAST_TEXT if self._enlarge.isChecked() else max(min(self._height, most), least)
        height = folded if self._is_folded else height
        if self.sizes() != (sizes := [max(1, room - height), height][:: 1 if self.indexOf(self._frame) else -1]):
            self.setSizes(sizes)

    def _keep_size(self) -> None:
        self._height, self._is_sized_by_user = self._frame.height(), True
        self.uncover_text()

    def _step(self, step: int) -> None:
        offered = self._offered
        place = offered[(offered.index(self.bar.currentIndex()) + step * (not self._is_folded)) % len(offered)]
        self.show_panel(self._tabs[place].panel)
        self._tabs[place].panel.setFocus()

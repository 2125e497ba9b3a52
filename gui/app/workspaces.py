"""Arranges one project's panels for Annotate, Review or Compare. The text and the selection are the same in all."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from ..commands.registry import CommandRegistry
from ..panels.annotate.hints import HintBar
from ..panels.annotate.labels import LabelsPanel
from ..panels.documents import DocumentsPanel
from ..panels.inspector import Inspector
from ..panels.live_scores import LiveScores
from ..panels.review import ReviewPanel
from ..panels.tabs import PanelTabs
from ..state.selection import Focus, Selection
from ..state.workspace import Workspace
from ..widgets import card


class Parts(Struct, frozen=True):
    """The panels that the workspaces are made of."""

    centre: QWidget
    tabs: PanelTabs
    benchmarks: QWidget
    documents: DocumentsPanel
    inspector: Inspector
    live_scores: LiveScores
    hints: HintBar
    labels: LabelsPanel | None
    review: ReviewPanel
    gap: QWidget


def _splitter(orientation: Qt.Orientation = Qt.Orientation.Vertical) -> QSplitter:
    return QSplitter(orientation, childrenCollapsible=False, handleWidth=5)


class Workspaces(QSplitter):
    """Three columns. In Compare the inspector stands beside the text, so that the tables get the whole width."""

    def __init__(self, selection: Selection, actions: CommandRegistry, parts: Parts) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=5)
        self._selection, self._actions, self._parts = selection, actions, parts
        self._left, self._right, self._beside_text = _splitter(), _splitter(), _splitter(Qt.Orientation.Horizontal)
        self._sizes: dict[Workspace, list[list[int]]] = {}
        """As the user has left the splitters."""
        self._shown: Workspace | None = None
        self._lay_out()
        for workspace in Workspace:
            actions.add(workspace, partial(self._switch, workspace), partial(self._refusal, workspace))
        actions.add(
            "why",
            self._switch_gap,
            lambda: "" if len(selection.runs) > 1 or actions["why"].isChecked() else "This needs two systems",
        )
        actions["why"].setChecked(len(selection.project.system_paths) > 1)
        selection.workspace_changed.connect(self._arrange)
        self._arrange()

    def _lay_out(self) -> None:
        parts, middle, left = self._parts, card(), QWidget()
        for holder, widgets, margin in (
            (middle, (parts.hints, parts.centre, parts.review.elsewhere), 2),
            (left, (parts.benchmarks, self._left), 0),
        ):
            column = QVBoxLayout(holder)
            column.setContentsMargins(margin, margin, margin, margin)
            column.setSpacing(0 if margin else 4)
            column.addWidget(widgets[0])
            column.addWidget(widgets[1], 1)
            for widget in widgets[2:]:
                column.addWidget(widget)
        self._beside_text.addWidget(middle)
        self._beside_text.setStretchFactor(0, 1)
        parts.tabs.put_beside(self._beside_text)
        parts.inspector.setMinimumSize(240, 90)
        for widget in (left, parts.tabs, self._right):
            self.addWidget(widget)
        self.setStretchFactor(1, 1)
        for panel in filter(None, (parts.documents, parts.review, parts.review.card, parts.labels, parts.gap)):
            self._left.addWidget(panel)  # Without a parent, it would be shown as a window.
            panel.hide()

    def _refusal(self, workspace: Workspace) -> str:
        is_barred = self._selection.is_blind and workspace is Workspace.COMPARE
        return "The systems are hidden in a blind review" if is_barred else ""

    def _switch(self, workspace: Workspace) -> None:
        """Review goes to a suspect only if the user has no place in the text yet, or is in Review already."""
        selection = self._selection
        if workspace is Workspace.REVIEW:
            has_place = selection.document_index > 0 or selection.focus != Focus()
            self._parts.review.queue.enter(keeps_place=has_place and selection.workspace is not workspace)
        selection.set_workspace(workspace)
        self._actions.page.setFocus()

    def _switch_gap(self) -> None:
        """From another workspace, the command leads to the gap."""
        if self._selection.workspace is not Workspace.COMPARE and not self._selection.is_blind:
            self._actions["why"].setChecked(True)
            self._selection.set_workspace(Workspace.COMPARE)
        else:
            self._shown = None
            self._sizes.pop(Workspace.COMPARE, None)
            self._arrange()

    def _columns(self, workspace: Workspace) -> tuple[list[tuple[QWidget, int]], list[tuple[QWidget, int]]]:
        """The panels at the left and at the right, each with its height. The one with 0 gets the rest."""
        parts, scores = self._parts, (self._parts.live_scores, self._parts.live_scores.wanted_height)
        if workspace is Workspace.ANNOTATE:
            labels = [(parts.labels, parts.labels.wanted_height)] if parts.labels else []
            return [(parts.documents, 0)], [*labels, (parts.inspector, 0), scores]
        if workspace is Workspace.REVIEW:
            return [(parts.review, 0)], [(parts.review.card, 0), (parts.inspector, 130), scores]
        rows = min(len(self._selection.project.system_paths), 12)
        return [
            (parts.live_scores, max(scores[1], (rows + 1) * parts.live_scores.list.row_height + 22)),
            (parts.gap if self._actions["why"].isChecked() else parts.documents, 0),
        ], []

    def _arrange(self) -> None:
        workspace, parts = self._selection.workspace, self._parts
        if self._shown and self.isVisible():
            self._sizes[self._shown] = [each.sizes() for each in self._splitters]
        self._shown, (left, right) = workspace, self._columns(workspace)
        wanted = [panel for panel, _ in (*left, *right)]
        for panel in filter(None, (parts.documents, parts.review, parts.review.card, parts.labels, parts.gap)):
            if panel not in wanted:
                panel.hide()
        for column, panels in ((self._left, left), (self._right, right)):
            for place, (panel, height) in enumerate(panels):
                column.insertWidget(place, panel)
                column.setStretchFactor(place, int(not height))
                panel.show()
        if not right:
            self._beside_text.addWidget(parts.inspector)
            self._beside_text.setStretchFactor(1, 0)
        self._right.setVisible(bool(right))
        parts.hints.setVisible(workspace is Workspace.ANNOTATE)
        parts.review.elsewhere.setVisible(workspace is Workspace.REVIEW and parts.review.elsewhere.applies)
        parts.tabs.arrange()
        self._actions[workspace].setChecked(True)
        self._share_room()
        self._actions.refresh()
        if self.isVisible() and self._selection.focus != Focus():
            QTimer.singleShot(0, self, self._selection.reveal_requested.emit)  # Once the text has its new size.

    @property
    def _splitters(self) -> tuple[QSplitter, ...]:
        return self, self._left, self._right, self._beside_text

    def _share_room(self) -> None:
        workspace, width, height = self._selection.workspace, self.width(), self.height()
        left, right = {Workspace.ANNOTATE: 215, Workspace.REVIEW: 255, Workspace.COMPARE: 285}[workspace], 285
        columns = [
            [each or height - sum(own for _, own in panels) - 5 * (len(panels) - 1) for _, each in panels]
            for panels in self._columns(workspace)
        ]
        own = 0 if workspace is Workspace.COMPARE else right
        usual = [[left, width - left - own, own], *columns, [width - left - right, right]]
        for splitter, sizes in zip(self._splitters, self._sizes.get(workspace, usual), strict=True):
            splitter.setSizes([*sizes, *[0] * splitter.count()][: splitter.count()])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous() and not self._sizes:
            self._share_room()

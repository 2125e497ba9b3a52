"""An open project's panels, laid out and wired to the commands."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QMenu,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from ..core.project import Project
from ..core.project.safekeeping import Safekeeping
from .command import Actions
from .editing.agreeing import Agreeing
from .editing.alternatives import Alternatives
from .editing.attributes import Attributes
from .editing.bulk import Bulk
from .editing.editor import Editor
from .editing.label_pickers import LabelPickers
from .editing.labelling import Labelling
from .editing.linking import Linking
from .editing.spanning import Spanning
from .editing.undoing import Undoing
from .link_stepping import LinkStepping
from .lookup import Lookup
from .navigation import Navigation
from .panels.clusters import ClustersPanel
from .panels.documents import DocumentsPanel
from .panels.history import HistoryPanel
from .panels.inspector import Inspector
from .panels.problems import ProblemsPanel
from .panels.scores import ScoresPanel
from .panels.text import TextPanel
from .selection import Selection
from .widgets import Banner, card

_CONTEXT_MENU = (
    *("add", "repeat", "take", "both_fine", "type", "entity", "nil", "attribute", "optional", "note", "reverse"),
    *("add_fragment", "split", "merge", "link", "join", "leave", "everywhere", "copy", "delete"),
)


class Workspace(QWidget):
    said = Signal(str)

    def __init__(self, project: Project, keeper: Safekeeping, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self.project = project
        self.keeper = keeper
        self._actions = actions
        self.selection = selection = Selection(project, self)
        self.text = TextPanel(selection, actions)
        self.lookup = Lookup(project, actions, self)
        # The commands come before the inspector, which shows whether they are enabled.
        self.editor = editor = Editor(selection, actions, self, self.text.focus_point)
        self._linking = Linking(editor)
        pickers = LabelPickers(editor, self.lookup)
        self._labelling = Labelling(editor, pickers, self._linking)
        self._attributes = Attributes(editor)
        self._spanning = Spanning(editor)
        self._undoing = Undoing(editor)
        self._others = (
            Agreeing(editor),
            Alternatives(editor, pickers),
            Bulk(editor),
            LinkStepping(editor),
            Navigation(editor),
        )
        editor.refresh()
        self.banner = Banner()
        self.documents = DocumentsPanel(selection, keeper.files)
        self.inspector = Inspector(selection, actions)
        self.scores = ScoresPanel(selection, actions)
        self.clusters = ClustersPanel(selection) if project.task.scores_clusters else None
        self.problems = ProblemsPanel(selection)
        self.history = HistoryPanel(selection)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self._lay_out()
        self._wire()
        self.setFocusProxy(self.text)

    def _lay_out(self) -> None:
        middle = card()
        QVBoxLayout(middle).addWidget(self.text)
        if inner := middle.layout():
            inner.setContentsMargins(2, 2, 2, 2)
        top = QSplitter(childrenCollapsible=False, handleWidth=5)
        for panel, stretch in ((self.documents, 0), (middle, 1), (self.inspector, 0)):
            top.addWidget(panel)
            top.setStretchFactor(top.count() - 1, stretch)
        self.inspector.setMinimumWidth(240)
        top.setSizes([215, 760, 295])
        both = QSplitter(Qt.Orientation.Vertical, handleWidth=5)
        both.addWidget(top)
        both.addWidget(self._bottom())
        both.setStretchFactor(0, 1)
        both.setCollapsible(0, False)
        both.setSizes([470, self._bottom_height()])
        self._splitter, self._is_sized_by_user = both, False
        both.splitterMoved.connect(lambda: setattr(self, "_is_sized_by_user", True))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(5, 3, 5, 0)
        layout.setSpacing(4)
        layout.addWidget(self.banner)
        layout.addWidget(both, 1)

    def _bottom(self) -> QFrame:
        frame, pages, bar = card(), QStackedWidget(), QHBoxLayout()
        self.tabs.setProperty("role", "tabs")
        self.tabs.setAccessibleName("Panels")
        self._pages: list[QWidget] = list(filter(None, (self.scores, self.clusters, self.problems, self.history)))
        for page in self._pages:
            pages.addWidget(page)
            self.tabs.addTab("")
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        bar.addWidget(self.tabs)
        bar.addSpacing(16)
        bar.addStretch()
        bar.addWidget(self.scores.controls, 100)
        bar.addWidget(self.history.controls)
        layout = QVBoxLayout(frame)
        layout.setContentsMargins(6, 3, 6, 4)
        layout.setSpacing(2)
        layout.addLayout(bar)
        pages.setMinimumHeight(self.fontMetrics().height() + 28)
        layout.addWidget(pages)
        return frame

    def _wire(self) -> None:
        editor, text = self.editor, self.text
        editor.said.connect(self.said)
        self.lookup.said.connect(self.said)
        text.resize_requested.connect(lambda key, span: editor.guarded(self._spanning.resize, key, span))
        text.link_requested.connect(lambda source, target: editor.guarded(self._linking.connect, source, target))
        text.edit_requested.connect(self._labelling.edit_main_label)
        text.context_menu_requested.connect(self._show_context_menu)
        text.locate_texts_requested.connect(self._actions["change_files"].trigger)
        for key in ("Return", "Enter"):
            for view in (text.canvas, text.mention_list.table):
                shortcut = QShortcut(QKeySequence(key), view, context=Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(self._labelling.edit_main_label)
        self.inspector.attribute_requested.connect(lambda name: editor.guarded(self._attributes.pick_attribute, name))
        self.history.show_requested.connect(self._undoing.show)
        self.history.revert_requested.connect(lambda edit: editor.guarded(self._undoing.revert, edit))
        for panel in (self.history, self.documents):
            panel.installEventFilter(self)
        self.selection.project_changed.connect(self._make_room)
        self.selection.project_changed.connect(lambda: QToolTip.hideText())
        self.tabs.currentChanged.connect(self._make_room)
        self.tabs.currentChanged.connect(self.refresh_tabs)
        self.selection.project_changed.connect(self.refresh_tabs)
        self.refresh_tabs()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In a list of edits or documents, Del would seem to be about the row, so it must not delete a mention."""
        is_shortcut = event.type() is QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            event.accept()
            return True
        return False

    def _bottom_height(self) -> int:
        is_empty = not self.project.runs and self.tabs.currentIndex() == 0
        return (3 if is_empty else 4 + min(max(len(self.project.runs), 3), 6)) * (self.fontMetrics().height() + 6)

    def _make_room(self) -> None:
        """The panels grow with what they have to show, until the user sizes them."""
        sizes = self._splitter.sizes()
        if not self._is_sized_by_user and self._bottom_height() > sizes[1]:
            self._splitter.setSizes([sum(sizes) - self._bottom_height(), self._bottom_height()])

    def show_panel(self, panel: QWidget) -> None:
        self.tabs.setCurrentIndex(self._pages.index(panel))

    def refresh_tabs(self) -> None:
        titles: dict[QWidget | None, tuple[str, int]] = {
            self.scores: ("Scores", 0),
            self.clusters: ("Clusters", 0),
            self.problems: ("Problems", len(self.project.problems)),
            self.history: ("History", self.project.log.done),
        }
        for place, (title, count) in enumerate(map(titles.__getitem__, self._pages)):
            self.tabs.setTabText(place, f"{title} ({count:,})" if count else title)
        for panel in (self.scores, self.history):
            panel.controls.setVisible(panel is self._pages[self.tabs.currentIndex()])

    def _show_context_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self._actions[name] for name in _CONTEXT_MENU if self._actions[name].isEnabled()])
        if not menu.isEmpty():
            menu.popup(point)

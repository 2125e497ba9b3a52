"""The centre of the window: the text with its caption, its legend and the search's hits."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QStackedWidget, QVBoxLayout, QWidget

from ..canvas.view import Canvas
from ..commands.registry import CommandRegistry
from ..state.selection import Selection
from ..state.suggestions import Suggestions
from .legend import Legend
from .search_box import SearchBox
from .search_results import SearchResults, lay_out_with_hits
from .text_caption import Caption
from .text_commands import TextCommands, remembered_options
from .text_list import MentionList


class TextPanel(QWidget):
    resize_requested = Signal(int, object)
    """The key of a gold mention in the current document, and its new span."""
    link_requested = Signal(int, int)
    """The keys of two gold mentions in the current document: source, then target."""
    edit_requested = Signal()
    context_menu_requested = Signal(QPoint)
    locate_texts_requested = Signal()

    def __init__(
        self,
        selection: Selection,
        actions: CommandRegistry,
        suggestions: Suggestions | None = None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._selection = selection
        self.shares: Callable[[int], Mapping[int, float]] | None = None
        self.canvas = canvas = Canvas(
            selection, replace(remembered_options(selection.project), suggestions=suggestions)
        )
        self.search_box = SearchBox(actions.key_text("find"))
        """The window gives it a place."""
        self.search = SearchResults(self.search_box, selection, canvas)
        self.caption, self.legend, self.mention_list = Caption(canvas), Legend(canvas), MentionList(selection)
        self._commands = TextCommands(self, actions)
        self._stack = QStackedWidget()
        self._build()
        for source in (canvas, self.mention_list):
            source.edit_requested.connect(self.edit_requested)
            source.context_menu_requested.connect(self.context_menu_requested)
        canvas.resize_requested.connect(self.resize_requested)
        canvas.link_requested.connect(self.link_requested)
        canvas.zoom_requested.connect(self._commands.zoom)
        self.mention_list.locate_requested.connect(self.locate_texts_requested)
        self.legend.type_clicked.connect(self._commands.toggle_type)
        self.legend.more_clicked.connect(self._commands.choose_types)
        self.search.ended.connect(self.setFocus)
        for signal in (canvas.rebuilt, selection.document_changed, selection.project_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _build(self) -> None:
        self._stack.addWidget(self.canvas)
        self._stack.addWidget(self.mention_list)
        page = QWidget()
        page.setBackgroundRole(QPalette.ColorRole.Base)
        page.setAutoFillBackground(True)
        column = QVBoxLayout(page)
        column.addWidget(self.caption)
        column.addWidget(self._stack, 1)
        column.addWidget(self.legend)
        lay_out_with_hits(self, page, self.search)

    def focus_point(self) -> QPoint:
        """A global point just below the focus, for a picker."""
        return self.mention_list.focus_point() if self._selection.document.text is None else self.canvas.focus_point()

    def _refresh(self) -> None:
        shown = self.mention_list if self._selection.document.text is None else self.canvas
        had_focus = self._stack.isAncestorOf(QApplication.focusWidget() or self)
        if shown is not self.focusProxy():
            self._stack.setCurrentWidget(shown)
            self.setFocusProxy(shown)
            if had_focus:
                shown.setFocus()
        self.legend.setVisible(shown is self.canvas)
        for part in (self.caption, self.legend, self.mention_list, self._commands):
            part.refresh()

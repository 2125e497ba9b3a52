"""The canvas: a scroll area that paints the visible rows and follows the selection."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QFrame, QToolTip, QWidget

from ...core.model import Fragment
from ...core.project import ProjectEvent
from ..state.selection import Focus, Selection
from ..widgets import theme
from .bar import BarKeeper
from .document_layout import HEADING, DocumentLayout
from .emphasis import NOTHING, Emphasis
from .error_strip import WIDTH, ErrorStrip
from .focusing import focus_offsets, focused_groups, pin_focus
from .hits import Hit, hit_at
from .keyboard import Keys
from .mouse import Mouse
from .options import ViewOptions
from .painting import RowPainter
from .pens import Pens
from .scroller import Scroller
from .shapes import Row
from .tooltips import tooltip

_WHEEL_NOTCH = 120
_LINES_PER_NOTCH = 3
_RESTYLED = (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.Show)


class Canvas(QAbstractScrollArea):
    """Draws documents with their mentions and links, and turns mouse and keys into requests."""

    resize_requested = Signal(int, object)
    link_requested = Signal(int, int)
    retarget_requested = Signal(int)
    """The selected link is to lead to the mention with this key."""
    text_selected = Signal()
    """The user has finished selecting words with the mouse."""
    edit_requested = Signal()
    context_menu_requested = Signal(QPoint)
    zoom_requested = Signal(int)
    """By so many steps."""
    rebuilt = Signal()
    """The options, the systems or the theme have changed."""

    def __init__(self, selection: Selection, options: ViewOptions, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.selection = selection
        self.sheet = DocumentLayout(
            selection, options, Pens(selection.project, theme.current()), self.viewport().width()
        )
        self.scroller = Scroller(self.sheet, selection.document_index)
        self.emphasis = Emphasis()
        self.labels_at_once: Callable[[], bool] = bool
        """Whether a sticky label waits for words to be selected."""
        self.keys, self._mouse = Keys(self), Mouse(self)
        self.strip = ErrorStrip(self)
        self.setViewportMargins(0, 0, WIDTH, 0)
        self._bar = BarKeeper(self.verticalScrollBar(), self.scroller)
        self._is_following = False
        self._wheel_rest = 0.0
        self.setAccessibleName("Text")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would rewrap the text.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().setAccessibleName("Position in the text")
        self.verticalScrollBar().actionTriggered.connect(self._step_bar)
        self.verticalScrollBar().sliderReleased.connect(self._refresh)
        selection.documents_changed.connect(self._forget_documents)
        selection.view_changed.connect(self._rebuild)
        selection.document_changed.connect(self._show_document)
        selection.focus_changed.connect(self._show_focus)
        selection.reveal_requested.connect(self.reveal_focus)
        selection.project_changed.connect(self._follow_project)
        if options.suggestions:
            options.suggestions.changed.connect(self._redraw_suggestions)
            options.suggestions.sources_changed.connect(self._rebuild)
            selection.workspace_changed.connect(self._rebuild)
        self.keys.start_document(self._start_of_scope())
        self._show_start()
        self._show_focus()

    # Where things are

    def rows(self) -> list[tuple[Row, int]]:
        """The rows on screen, with their tops."""
        if self.sheet.width != self.viewport().width():
            self.sheet.resize(self.viewport().width())
        self.scroller.height = self.viewport().height()
        return self.scroller.visible()

    def hit(self, point: QPointF, column: int | None = None) -> Hit:
        return hit_at(self.sheet, self.rows(), point, column)

    def _on_screen(self, index: int, offset: int) -> tuple[Row, int] | None:
        return next(((row, y) for row, y in self.rows() if row.index == index and row.start <= offset < row.stop), None)

    def point_of(self, index: int, offset: int, column: int = 0) -> QPoint:
        """Inside the leading half of the character; (-1, -1) if it is not on screen."""
        row, top = self._on_screen(index, offset) or (None, 0)
        if row is None or row.line is None:
            return QPoint(-1, -1)
        leading, trailing = row.line.edges(offset)
        x = self.sheet.left(column) + leading + (trailing - leading) / 4
        return QPointF(x, top + row.above + self.sheet.metrics.band / 2).toPoint()

    def text_rect(self, fragment: Fragment) -> QRect | None:
        """Of a fragment of the current document, as far as it lies on its first line. None if that is off screen."""
        row, top = self._on_screen(self.selection.document_index, fragment[0]) or (None, 0)
        if row is None or row.line is None:
            return None
        edges = [x for pair in row.line.intervals(*fragment) for x in pair] or [row.line.edges(fragment[0])[0]]
        return QRectF(
            self.sheet.left(0) + min(edges), top + row.above, max(edges) - min(edges), self.sheet.metrics.band
        ).toRect()

    def label_rect(self, index: int, gold_key: int) -> QRect | None:
        for row, top in self.rows():
            for label in row.drawings[0].labels if row.index == index and row.drawings else ():
                if label.is_head and label.piece.mark.is_gold and label.piece.mark.mention.key == gold_key:
                    return label.rect.translated(self.sheet.left(0), top + row.above).toRect()
        return None

    def focus_point(self) -> QPoint:
        """A global point just below the focus, or in the middle of the canvas if that is off screen."""
        selection, point = self.selection, self.viewport().rect().center()
        column = int(selection.focus.answer is not None and selection.focus.answer[0] is selection.compared_run)
        for offset in reversed(focus_offsets(selection) or [self.keys.caret]):
            if (found := self.point_of(selection.document_index, offset, column)).x() >= 0:
                point = found + QPoint(0, self.sheet.metrics.band // 2 + 2 * self.sheet.metrics.underline_step)
        return self.viewport().mapToGlobal(point)

    # Following the selection

    def set_options(self, options: ViewOptions) -> None:
        """Keeps the focus where it is on screen."""
        index = self.selection.document_index
        shown = [
            (offset, found) for offset in focus_offsets(self.selection) if (found := self._on_screen(index, offset))
        ]
        self.sheet = self.scroller.sheet = DocumentLayout(
            self.selection, options, self.sheet.pens, self.viewport().width()
        )
        self.emphasis.hovered = NOTHING
        self._bar.measure_again()
        self.strip.restart()
        self._show_focus()
        if shown:
            offset, (row, top) = shown[0]
            if not self.scroller.is_at_start(self.rows()):
                self.scroller.put(index, offset, top + row.above - self.sheet.row_at(index, offset).above)
            self.reveal(index, offset, gently=True)
        elif not options.continuous and self.scroller.index != index:
            self._show_start()
        self._refresh()
        self.rebuilt.emit()

    def show_found(self, found: Mapping[int, Sequence[Fragment]]) -> None:
        self.emphasis.found = found
        self.strip.restart()
        self.viewport().update()

    def _rebuild(self) -> None:
        self.set_options(self.sheet.options)

    def _redraw_suggestions(self) -> None:
        """Nothing is laid out yet, as the edit that has changed them may still be on its way here."""
        self.sheet.forget_rows()
        self.viewport().update()

    def _forget_documents(self) -> None:
        self.sheet = self.scroller.sheet = DocumentLayout(
            self.selection, self.sheet.options, self.sheet.pens, self.sheet.width
        )
        self.scroller.measure()
        self.emphasis, self.strip.ticks = Emphasis(), {}
        self.keys.start_document(0)

    def _follow_project(self, event: ProjectEvent) -> None:
        if event.edit and event.edit.changes_text:
            self.sheet.forget_texts()
            self.scroller.measure()
            self._bar.measure_again()
            self.emphasis.found = {}
            self.keys.place_caret(min(self.keys.caret, len(self.selection.document.text or "")))
        if event.kind is ProjectEvent.Kind.EDITED:
            self.sheet.forget(list(event.items))
            self.emphasis.hovered = NOTHING
            self._show_focus()
            self._refresh()
        elif event.kind in (ProjectEvent.Kind.NAMES_CHANGED, ProjectEvent.Kind.LABELS_CHANGED):
            self.sheet.pens = Pens(self.selection.project, theme.current())
            self._rebuild()

    def _show_document(self) -> None:
        self.keys.start_document(self._start_of_scope())
        if not self.sheet.options.continuous:
            self._bar.measure_again()
        if not self._is_following and all(row.index != self.selection.document_index for row, _ in self.rows()):
            self._show_start()
            self._refresh()

    def _start_of_scope(self) -> int:
        document = self.selection.document
        return max(0, min(document.scope[0], len(document.text or ""))) if document.scope else 0

    def _show_start(self) -> None:
        """The start of what is evaluated, which may be far down."""
        if start := self._start_of_scope():
            self.scroller.put(self.selection.document_index, start, 3 * self.sheet.metrics.band)
        else:
            self.scroller.put(self.selection.document_index, HEADING)

    def _show_focus(self) -> None:
        selection, emphasis = self.selection, self.emphasis
        emphasis.index, emphasis.focus, emphasis.extra_text = (
            selection.document_index,
            selection.focus,
            selection.extra_text,
        )
        emphasis.focused, emphasis.cluster = focused_groups(selection)
        pin_focus(self.sheet)
        self.keys.follow_focus()
        self.viewport().update()

    # Scrolling

    def reveal_focus(self) -> None:
        if offsets := focus_offsets(self.selection):
            self.reveal(self.selection.document_index, offsets[0])
        else:
            self._show_start()
            self._refresh()

    def reveal(self, index: int, offset: int, gently: bool = False) -> None:
        """Scrolls only if the line is not in full view: gently by the least that shows it, or else to show context."""
        height, shown = self.viewport().height(), self._on_screen(index, offset)
        row = self.sheet.row_at(index, offset)
        if shown is None or shown[1] < 0 or shown[1] + row.height > height:
            first = self.rows()[0][0]
            is_above = (index, row.start) <= (first.index, first.start)
            y = (0 if is_above else height - row.height) if gently else (height - row.height) // 3
            # The words matter more than the top of a tall stack of labels.
            self.scroller.put(index, offset, min(max(y, 0), height - row.above - 2 * self.sheet.metrics.band))
        self._refresh()

    def scroll_by(self, pixels: int) -> None:
        self.scroller.scroll_by(pixels)
        self._scrolled()

    def _scrolled(self) -> None:
        """In continuous scroll, the document at the top becomes the current one."""
        self.emphasis.hovered = NOTHING
        self._refresh()
        selection, rows = self.selection, self.rows()
        reading_line = 0 if self.scroller.is_at_start(rows) else self.viewport().height() // 5
        index = next((row.index for row, top in rows if top + row.height > reading_line), rows[-1][0].index)
        if index == selection.document_index or self._mouse.is_dragging or not self.sheet.text(index):
            return
        if not any(self._on_screen(selection.document_index, offset) for offset in focus_offsets(selection)):
            self._is_following = True
            selection.select(index, Focus())
            self._is_following = False

    def _refresh(self) -> None:
        self.viewport().update()
        if self.isVisible() and not self.verticalScrollBar().isSliderDown():
            self._bar.follow(self.rows())

    def _step_bar(self, action: int) -> None:
        """The bar counts characters, but its arrows and its groove should move by pixels."""
        kind = QAbstractSlider.SliderAction
        line, page = self.line_step, self.page_step
        steps = {
            kind.SliderSingleStepAdd: line,
            kind.SliderSingleStepSub: -line,
            kind.SliderPageStepAdd: page,
            kind.SliderPageStepSub: -page,
        }
        if pixels := steps.get(kind(action)):
            bar = self.verticalScrollBar()
            bar.setSliderPosition(bar.value())
            self.scroll_by(pixels)

    @property
    def line_step(self) -> int:
        return round(1.4 * self.sheet.metrics.band)

    @property
    def page_step(self) -> int:
        return max(self.line_step, self.viewport().height() - 2 * self.line_step)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._bar.is_moving:
            self._bar.lead()
            self._scrolled()

    # Qt's events

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = self.rows()
        self.emphasis.caret = (
            self.keys.caret if self.hasFocus() and self.keys.has_been_used and self.keys.shows_caret else None
        )
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.sheet.pens.paper)
            row_painter = RowPainter(painter, self.sheet, self.emphasis)
            for row, top in rows:
                row_painter.paint(row, top)
            row_painter.divide(0, self.viewport().height())
            self._mouse.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.strip.setGeometry(self.viewport().geometry().right() + 1, 0, WIDTH, self.viewport().height())
        self._bar.measure_again()
        self._refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() in _RESTYLED and self.sheet.pens.theme is not theme.current():
            self.sheet.pens = Pens(self.selection.project, theme.current())
            self._rebuild()
        if event.type() == QEvent.Type.Show:
            self._refresh()
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            near = QRectF(event.pos(), event.pos()).adjusted(-6, -6, 6, 6).toRect()
            QToolTip.showText(event.globalPos(), tooltip(self.hit(QPointF(event.pos()))), self.viewport(), near)
            return True
        if event.type() == QEvent.Type.Leave:
            self._mouse.leave()
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / _WHEEL_NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            steps = int(self._wheel_rest + notches)
            self._wheel_rest += notches - steps
            if steps:
                self.zoom_requested.emit(steps)
        else:
            self.scroll_by(-(event.pixelDelta().y() or round(notches * _LINES_PER_NOTCH * self.line_step)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_cancelled = event.key() == Qt.Key.Key_Escape and self._mouse.cancel()
        event.setAccepted(is_cancelled or self.keys.press(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._mouse.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._mouse.release(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._mouse.double_click(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._mouse.select_for_menu(QPointF(event.pos()))
            self.context_menu_requested.emit(event.globalPos())
        else:
            self.context_menu_requested.emit(self.focus_point())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

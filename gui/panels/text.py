"""The centre of the window."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from ..canvas.options import ViewOptions
from ..canvas.view import Canvas
from ..command import Actions
from ..selection import Selection


class TextPanel(QWidget):
    resize_requested = Signal(int, object)
    link_requested = Signal(int, int)
    edit_requested = Signal()
    context_menu_requested = Signal(QPoint)
    locate_texts_requested = Signal()

    def __init__(self, selection: Selection, actions: Actions, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.canvas = canvas = Canvas(selection, ViewOptions())
        self.search_box = QLineEdit(enabled=False)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(canvas)
        self.setFocusProxy(canvas)
        canvas.resize_requested.connect(self.resize_requested)
        canvas.link_requested.connect(self.link_requested)
        canvas.edit_requested.connect(self.edit_requested)
        canvas.context_menu_requested.connect(self.context_menu_requested)
        actions.bind("overlay", lambda: canvas.set_options(replace(canvas.sheet.options, labels=False))).setChecked(
            True
        )
        actions.bind("labels", lambda: canvas.set_options(replace(canvas.sheet.options, labels=True)))

    def focus_point(self) -> QPoint:
        return self.canvas.focus_point()

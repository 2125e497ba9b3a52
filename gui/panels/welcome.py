"""What the window shows while no gold is open, and while one loads."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from ...core.loading.demos import DEMOS
from ..commands.registry import CommandRegistry
from ..state.recent import Recent
from ..widgets import RowButton, action_button, button, label

_START = {
    "first_steps": "First steps: correct a gold in five minutes",
    "new_gold": "Label new texts…",
    "settings": "Your name, theme and font…",
}


def _centred_column(page: QWidget, width: int = 560) -> QVBoxLayout:
    column, grid = QWidget(maximumWidth=width), QGridLayout(page)
    grid.addWidget(column, 1, 1)
    for place, stretch in enumerate((1, 0, 1)):
        grid.setRowStretch(place, stretch)
        grid.setColumnStretch(place, stretch or 1000)
    return QVBoxLayout(column)


def _drop_place(actions: CommandRegistry) -> QFrame:
    """The whole window takes drops; this says so."""
    frame = QFrame()
    frame.setProperty("role", "drop")
    layout = QVBoxLayout(frame)
    layout.setContentsMargins(12, 18, 12, 18)
    for widget in (
        label("Drop a gold and its systems here, or a folder of them", "title"),
        label("brat, TBF, ELEVANT, CoNLL, NIF, alignments and more are recognised.", "muted"),
        action_button("Choose files…", actions["open"]),
    ):
        layout.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
    return frame


def _add_section(column: QVBoxLayout, heading: str, rows: Iterable[tuple[str, str, Callable[[], object]]]) -> None:
    column.addSpacing(10)
    column.addWidget(label(heading, "heading"))
    for left, right, handler in rows:
        row = RowButton(left, right)
        row.clicked.connect(lambda _=False, handler=handler: handler())
        column.addWidget(row)


class WelcomePage(QWidget):
    def __init__(self, actions: CommandRegistry, recent: list[Recent], reopen: Callable[[Recent], None]) -> None:
        super().__init__()

        def commands(titles: dict[str, str]) -> Iterable[tuple[str, str, Callable[[], object]]]:
            return ((title, actions.key_text(name), actions[name].trigger) for name, title in titles.items())

        layout, columns, left, right = _centred_column(self, 1000), QHBoxLayout(), QVBoxLayout(), QVBoxLayout()
        layout.addWidget(label("Goldsmith", "name"))
        layout.addWidget(_drop_place(actions))
        layout.addLayout(columns)
        columns.setSpacing(20)
        _add_section(left, "Start", commands(_START))
        _add_section(left, "Recent", ((each.title, str(each.folder), partial(reopen, each)) for each in recent[:5]))
        if not recent:
            left.addWidget(label("What you open will be listed here.", "muted"))
        _add_section(right, "Try a demo", commands({f"demo_{name}": demo.summary for name, demo in DEMOS.items()}))
        for column in (left, right):
            column.setSpacing(5)
            column.addStretch()
            columns.addLayout(column, 1)


class LoadingPage(QWidget):
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._doing = label("Loading…", wraps=True)
        self._bar = QProgressBar(maximum=100)
        self.cancel_button = button("Cancel", self.cancelled.emit)
        self.cancel_button.setShortcut("Esc")
        layout = _centred_column(self)
        layout.addWidget(self._doing)
        layout.addWidget(self._bar)
        layout.addWidget(self.cancel_button, alignment=Qt.AlignmentFlag.AlignRight)

    def show_progress(self, doing: str, share: float) -> None:
        self._doing.setText(f"{doing}…")
        self._bar.setValue(round(share * 100))

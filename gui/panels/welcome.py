"""What the window shows while no gold is open, and while one loads."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QProgressBar, QVBoxLayout, QWidget

from ...core.project.demos import DEMOS
from ..command import Actions
from ..recent import Recent
from ..widgets import RowButton, button, label


def _centred_column(page: QWidget) -> QVBoxLayout:
    column = QWidget()
    column.setFixedWidth(560)
    QGridLayout(page).addWidget(column, 0, 0, Qt.AlignmentFlag.AlignCenter)
    return QVBoxLayout(column)


class WelcomePage(QWidget):
    def __init__(self, actions: Actions, recent: list[Recent], reopen: Callable[[Recent], None]) -> None:
        super().__init__()
        layout = _centred_column(self)
        layout.addWidget(label("Goldsmith", "name"))
        layout.addWidget(
            label("Drop a gold file and its systems here, or a folder of them. Formats are recognised.", "muted")
        )
        sections = {
            "Start": {"open": "Open gold and systems…", "new_gold": "New gold from texts or a system's output…"},
            "Try it": {f"demo_{name}": title for name, title in DEMOS.items()},
        }
        for heading, titles in sections.items():
            layout.addSpacing(10)
            layout.addWidget(label(heading, "heading"))
            for name, title in titles.items():
                row = RowButton(title, actions.key_text(name))
                row.clicked.connect(actions[name].trigger)
                layout.addWidget(row)
        if recent:
            layout.addSpacing(10)
            layout.addWidget(label("Recent", "heading"))
        for entry in recent[:6]:
            row = RowButton(entry.title, str(entry.folder))
            row.clicked.connect(lambda _=False, entry=entry: reopen(entry))
            layout.addWidget(row)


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

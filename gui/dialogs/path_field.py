from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QWidget

from ...core.loading.submissions import visible_in
from ..widgets import button
from .messages import choose_paths

FILE, FOLDER, NEW_FILE = QFileDialog.FileMode.ExistingFile, QFileDialog.FileMode.Directory, QFileDialog.FileMode.AnyFile


class PathField(QWidget):
    """A path that is typed, pasted or browsed for."""

    changed = Signal()
    browsed = Signal()

    def __init__(self, name: str, hint: str, *modes: QFileDialog.FileMode) -> None:
        super().__init__()
        self.edit = QLineEdit(placeholderText=hint)
        self.edit.setAccessibleName(name)
        self.edit.textChanged.connect(self.changed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # A label passes its key on only to a widget that takes focus.
        self.setFocusProxy(self.edit)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.edit, 1)
        for mode in modes:
            browse = button("Folder…" if mode is FOLDER else "File…", lambda mode=mode: self._browse(name, mode))
            browse.setAccessibleName(f"{name}: {browse.text()}")
            row.addWidget(browse)

    def path(self) -> Path | None:
        text = self.edit.text().strip().strip('"')
        try:
            return Path(text).expanduser() if text else None
        except RuntimeError:  # ~name of no user, as while typing
            return Path(text)

    def unless_free_folder(self) -> str:
        """Why it cannot take a set of new files; empty if it can."""
        path = self.path()
        is_free = path and (not path.exists() or (path.is_dir() and not visible_in(path)))
        return "" if is_free else "Name a new or empty folder."

    def set_path(self, path: Path | None) -> None:
        self.edit.setText(str(path or ""))

    def _take(self, paths: list[Path]) -> None:
        self.set_path(paths[0])
        self.browsed.emit()

    def _browse(self, name: str, mode: QFileDialog.FileMode) -> None:
        dialog = choose_paths(self, name, mode, self._take)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # Asked when the files are written.

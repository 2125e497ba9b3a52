"""The status bar and the window's title."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStatusBar

from ..core.model import FACTS
from ..core.model.problems import counted
from . import theme
from .command import in_native_keys
from .gold_files import GoldCommands
from .widgets import label
from .workspace import Workspace

_MESSAGE_MS = 12_000


def window_title(workspace: Workspace | None) -> str:
    if workspace is None:
        return "Goldsmith"
    name, folder = workspace.keeper.files.path.resolve().name, workspace.keeping.desk.folder
    within = f" – {folder.gold.resolve().name}" if folder else ""
    return f"{name}{' •' if workspace.keeping.unsaved() else ''}{within} – Goldsmith"


class StatusLine(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.summary = label(role="muted")
        self.addPermanentWidget(self.summary)
        self.setContentsMargins(4, 0, 8, 0)
        self.messageChanged.connect(self._colour_message)

    def say(self, text: str) -> None:
        self.showMessage(text, _MESSAGE_MS)

    def describe(self, workspace: Workspace | None, gold: GoldCommands | None) -> None:
        if not (workspace and gold):
            self.summary.clear()
            return
        project, files = workspace.project, workspace.keeper.files
        edited = files.unsaved_documents()
        documents = len(set(edited) - {FACTS})
        unsaved = f"unsaved edits in {counted(documents, 'document')}" if documents else "unsaved edits"
        name = self.fontMetrics().elidedText(files.path.resolve().name, Qt.TextElideMode.ElideMiddle, 200)
        parts = [
            f"{'Editing' if project.format.abilities.edits else 'Viewing'} {name} ({project.format.title})",
            project.size,
            unsaved if edited else "saved",
        ]
        if others := len(workspace.keeping.unsaved().keys() - {project}):
            parts.append(f"{counted(others, 'other benchmark')} unsaved")
        if gold.export:
            state = in_native_keys("outdated (Ctrl+E exports again)") if gold.export_is_outdated else "up to date"
            parts.append(f"{gold.export.target.name} is {state}")
        self.summary.setText(" · ".join(parts))

    def _colour_message(self, message: str) -> None:
        is_refusal = message.startswith("Not done") or "Warning:" in message
        sheet = f"QStatusBar {{ color: {theme.current().bad}; font-weight: 600; }}" if is_refusal else ""
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)

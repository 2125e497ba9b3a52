"""The status bar and the window's title."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStatusBar

from ...core.model import FACTS
from ...core.text.wording import plural
from ..controllers.host import OpenGold
from ..widgets import in_native_keys, label, theme

_MESSAGE_MS = 12_000


def window_title(opened: OpenGold | None) -> str:
    if opened is None:
        return "Goldsmith"
    name, folder = opened.journal.files.path.resolve().name, opened.store.session.folder
    within = f" – {folder.gold.resolve().name}" if folder else ""
    return f"{name}{' •' if opened.store.unsaved() else ''}{within} – Goldsmith"


class StatusLine(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.summary = label(role="muted")
        self.addPermanentWidget(self.summary)
        self.setContentsMargins(4, 0, 8, 0)
        self._warning = ""
        self.messageChanged.connect(self._colour_message)

    def say(self, text: str) -> None:
        self.showMessage(text, _MESSAGE_MS)

    def warn(self, text: str) -> None:
        self._warning = text
        self.say(text)

    def describe(self, opened: OpenGold | None) -> None:
        if opened is None:
            self.summary.clear()
            return
        project, files = opened.project, opened.journal.files
        edited = files.unsaved_documents()
        documents = len(set(edited) - {FACTS})
        unsaved = f"unsaved edits in {plural(documents, 'document')}" if documents else "unsaved edits"
        name = self.fontMetrics().elidedText(files.path.resolve().name, Qt.TextElideMode.ElideMiddle, 200)
        parts = [
            f"{'Editing' if project.format.capabilities.edits else 'Viewing'} {name} ({project.format.title})",
            project.size,
            unsaved if edited else "saved",
        ]
        if project.reference:
            parts.append(f"Δ from edition {project.reference[0][:20]}")
        if others := len(opened.store.unsaved().keys() - {project}):
            parts.append(f"{plural(others, 'other benchmark')} unsaved")
        if opened.saving.export:
            state = (
                in_native_keys("outdated (Ctrl+E exports again)") if opened.saving.export_is_outdated else "up to date"
            )
            parts.append(f"{opened.saving.export.target.name} is {state}")
        self.summary.setText(" · ".join(parts))

    def _colour_message(self, message: str) -> None:
        is_refusal = bool(message) and message == self._warning
        sheet = f"QStatusBar {{ color: {theme.current().bad}; font-weight: 600; }}" if is_refusal else ""
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)

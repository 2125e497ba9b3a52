"""The line above the text that names the document and the keys for going on."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from ...commands.registry import CommandRegistry
from ...state.selection import Selection
from ...widgets import ElidedLabel, link_button, menu_button

_HINTS = {
    "next_suggestion": "Next",
    "accept_suggestion": "Accept",
    "reject_suggestion": "Reject",
    "done_next": "Done, next",
}


class HintBar(QWidget):
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._selection = selection
        self.title = ElidedLabel("The document")
        row = QHBoxLayout(self)
        row.setContentsMargins(22, 4, 6, 0)
        row.setSpacing(0)
        row.addWidget(self.title, 1)
        has_text = not selection.project.task.adapter
        if has_text:
            row.addWidget(
                menu_button("Suggestions", (actions["suggest_repeats"], actions["suggest_answers"], actions["encoder"]))
            )
        for name, words in _HINTS.items():
            if has_text or name == "done_next":
                row.addWidget(link_button(f"{words} ({actions.key_text(name)})", actions[name]))
        for signal in (selection.document_changed, selection.project_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.title.set_text("", lead=" ".join(self._selection.document.label.split()))

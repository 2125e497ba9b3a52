"""The current suspect: what is proposed, why, and the verdicts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QVBoxLayout, QWidget

from ....core.review.suspects import Proposal, Suspect
from ....core.text.wording import quote
from ...commands.registry import CommandRegistry
from ...state.selection import Selection
from ...widgets import RowButton, follow_action, label
from .queue import Queue

_BUTTONS = {
    "review_right": "Gold is right",
    "review_take": "Take it",
    "review_both": "Both are fine",
    "review_unsure": "Unsure…",
    "review_next": "Skip",
}


def headline(suspect: Suspect, proposal: Proposal | None) -> str:
    return proposal.fix.title if proposal else f"Check {quote(suspect.words) if suspect.words else 'this document'}"


class Card(QFrame):
    def __init__(self, selection: Selection, actions: CommandRegistry, queue: Queue) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._queue, self._selection, self._actions = queue, selection, actions
        self.title, self.reason = label(role="heading", wraps=True), label(wraps=True)
        self.remark, self.warning = label(role="muted", wraps=True), label(role="bad", wraps=True)
        page = QWidget()
        page.setProperty("role", "paper")
        lines = QVBoxLayout(page)
        lines.setContentsMargins(2, 0, 2, 0)
        lines.setSpacing(2)
        for each in (self.title, self.warning, self.reason, self.remark):
            lines.addWidget(each)
        lines.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(page)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 8, 8)
        grid.setSpacing(3)
        grid.addWidget(scroll, 0, 0, 1, 2)
        for place, (name, title) in enumerate(_BUTTONS.items()):
            button = RowButton(title, actions.key_text(name))
            button.clicked.connect(actions[name].trigger)
            follow_action(button, actions[name])
            grid.addWidget(button, 1 + place // 2, place % 2)

    def refresh(self) -> None:
        queue, suspect, proposal = self._queue, self._queue.current, self._queue.proposal
        if queue.waits and queue.entries:
            texts = [
                "The text is where you left it",
                "",
                f"Press {self._actions.key_text('review_next')} to go to the next open suspect.",
                "",
            ]
        elif suspect is None and not queue.entries:
            texts = ["There is no suspect to judge", "", "The list on the left says why.", ""]
        elif suspect is None:
            texts = ["Nothing is left to review", "", "", "Select a row to see its verdict, or to change it."]
        else:
            reason = proposal.reason if proposal and queue.choice else suspect.reason
            texts = [
                headline(suspect, proposal),
                self._warning(suspect),
                reason,
                " ".join(self._remarks(suspect, proposal)),
            ]
        for line, text in zip((self.title, self.warning, self.reason, self.remark), texts, strict=True):
            line.setText(text)
            line.setVisible(bool(text))

    def _warning(self, suspect: Suspect) -> str:
        return "" if self._queue.review.decision_on(suspect) else suspect.obstacle(self._selection.project.gold)

    def _remarks(self, suspect: Suspect, proposal: Proposal | None) -> list[str]:
        remarks, key = [], self._actions.key_text
        if decision := self._queue.review.decision_on(suspect):
            remarks.append(f"Judged: {decision.ruling}{f', {quote(decision.note, 300)}' * bool(decision.note)}.")
        if proposal and (proposal.author or (proposal.voters and not self._selection.is_blind)):
            remarks.append(f"From {proposal.author or ', '.join(proposal.voters)}.")
        if len(suspect.proposals) > 1:
            remarks.append(
                f"Proposal {self._queue.choice + 1} of {len(suspect.proposals)}; {key('review_other')} shows the next."
            )
        return remarks

"""The current suspect as a question, with a button for each answer."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from ....core.model import Mention
from ....core.reviewing.suspects import Proposal, Suspect
from ....core.text.wording import plural, quote
from ...commands.registry import CommandRegistry
from ...state.selection import Selection
from ...widgets import RowButton, follow_action, label, theme
from .choice import ChoiceButton
from .queue import Queue
from .verdicts import TAKING, Verdicts

_BUTTONS = {"review_both": "Both fine", "review_unsure": "Unsure", "review_next": "Skip"}


def headline(suspect: Suspect, proposal: Proposal | None) -> str:
    return proposal.fix.title if proposal else f"Check {quote(suspect.words) if suspect.words else 'this document'}"


class Card(QFrame):
    def __init__(self, selection: Selection, actions: CommandRegistry, queue: Queue, verdicts: Verdicts) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._queue, self._selection, self._actions, self._verdicts = queue, selection, actions, verdicts
        self.title, self.reason = label(role="heading", wraps=True), label(role="muted", wraps=True)
        self.remark, self.warning = label(wraps=True), label(role="bad", wraps=True)
        self.definition, self.choices = label(role="muted", wraps=True), list[ChoiceButton]()
        self.alike = RowButton("", actions.key_text("review_alike"), "row")
        self.alike.clicked.connect(actions["review_alike"].trigger)
        page, self._column, others = QWidget(), QVBoxLayout(), QHBoxLayout()
        page.setProperty("role", "paper")
        lines = QVBoxLayout(page)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(4)
        for each in (self.title, self.warning, self.reason, self.remark):
            lines.addWidget(each)
        lines.addLayout(self._column)
        lines.addWidget(self.alike)
        lines.addWidget(self.definition)
        lines.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(page)
        for name, title in _BUTTONS.items():
            button = RowButton(title, actions.key_text(name))
            button.clicked.connect(actions[name].trigger)
            follow_action(button, actions[name])
            others.addWidget(button, len(title) + 5)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 8)
        layout.setSpacing(3)
        layout.addWidget(scroll, 1)
        layout.addLayout(others)

    def refresh(self) -> None:
        queue, suspect, proposal = self._queue, self._queue.current, self._queue.proposal
        if queue.waits and queue.entries:
            key = self._actions.key_text("review_next")
            texts = ["The text is where you left it", "", f"Press {key} to go to the next open suspect."]
        elif suspect is None and not queue.entries:
            texts = ["There is no suspect to judge", "", "The list on the left says why."]
        elif suspect is None:
            texts = ["Nothing is left to review", "", "Select a row to see its verdict, or to change it."]
        else:
            question = suspect.question or ("Take this change?" if proposal else headline(suspect, None))
            texts = [
                question,
                self._warning(suspect),
                suspect.reason,
                self._remark(suspect),
                self._definitions(suspect),
            ]
        for line, text in zip_longest((self.title, self.warning, self.reason, self.remark, self.definition), texts):
            line.setText(text or "")
            line.setVisible(bool(text))
        self._show_choices(suspect)
        alike = queue.like(suspect, proposal) if suspect and proposal and not queue.review.decision_on(suspect) else ()
        self.alike.set_left(f"And at {plural(len(alike), 'place')} like this one…")
        self.alike.setVisible(bool(alike))

    def _show_choices(self, suspect: Suspect | None) -> None:
        colours, offered = theme.current(), list[tuple[str, tuple[str, ...], str]]()
        if suspect:
            offered = [(suspect.keeping, suspect.backers, "")]
            offered += ((each.choice or each.fix.title, each.voters, each.reason) for each in suspect.proposals)
        while len(self.choices) < len(offered):
            self._add_choice(len(self.choices))
        for place, button in enumerate(self.choices):
            button.setVisible(place < len(offered))
        total = max(1, len(self._selection.project.runs))
        for place, (button, (title, voters, reason)) in enumerate(zip(self.choices, offered, strict=False)):
            names = "" if self._selection.is_blind else ", ".join(voters)
            colour = colours.bad if place == 1 else colours.muted if place else "#009e73"
            button.show_choice(title, self._votes(voters), len(voters) / total, colour, f"{reason}\n{names}".strip())

    def _add_choice(self, place: int) -> None:
        name = ("review_right", *TAKING)[place] if place <= len(TAKING) else ""
        self.choices.append(button := ChoiceButton(name and self._actions.key_text(name)))
        self._column.addWidget(button)
        take = partial(self._actions.run_command, self._verdicts.take, place - 1)
        button.clicked.connect(lambda: take() if place else self._actions["review_right"].trigger())

    def _votes(self, voters: tuple[str, ...]) -> str:
        if self._selection.project.task.options.peers:
            return plural(len(voters), "annotator") if self._selection.is_blind and voters else ", ".join(voters)
        return plural(len(voters), "system") if voters else ""

    def _warning(self, suspect: Suspect) -> str:
        return "" if self._queue.review.decision_on(suspect) else suspect.obstacle(self._selection.project.gold)

    def _remark(self, suspect: Suspect) -> str:
        remarks = [f"From {each.author}." for each in suspect.proposals[:1] if each.author]
        if decision := self._queue.review.decision_on(suspect):
            remarks.append(f"Judged: {decision.ruling}{f', {quote(decision.note, 300)}' * bool(decision.note)}.")
        return " ".join(remarks)

    def _definitions(self, suspect: Suspect) -> str:
        items = (*(each.answer for each in suspect.proposals), suspect.gold)
        names = dict.fromkeys(each.type for each in items if isinstance(each, Mention))
        labels = filter(None, map(self._selection.project.labels.named, names))
        return "\n".join(f"{each.name}: {each.definition}" for each in labels if each.definition)

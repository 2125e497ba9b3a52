"""The selected statement: what the gold says, what every system says, and what can be done."""

from difflib import SequenceMatcher
from functools import partial
from html import escape

from PySide6.QtCore import Qt

from ....core.model import Statement
from ....core.project.statement_rows import Vote
from ....core.scoring import Verdict
from ....core.scoring.cases import StatementCase
from ...commands.registry import CommandRegistry
from ...state.selection import Focus, Selection
from ...widgets import label, theme
from ..inspector import MOST_NAMED, Inspector, Said
from .listing import Listing, confidence_text

_LONGEST_COMPARED = 600


class StatementInspector(Inspector):
    def __init__(self, selection: Selection, actions: CommandRegistry, listing: Listing) -> None:
        self._listing, self._adapter = listing, selection.project.adapter
        super().__init__(selection, actions)

    def _show_focus(self) -> None:
        if (case := self._selection.statement_case) is None:
            self._show_help()
            return
        if case.explanation:
            self._sentence(case.explanation, theme.current().text(case.verdict))
        if case.gold and case.system:
            self._show_difference(case.gold, case.system)
        self._section("Gold" if case.gold else "Not in the gold", "gold" if case.gold else "heading")
        words = dict(zip(self._adapter.parts, self._adapter.words(case.statement), strict=True))
        for part in self._adapter.parts_in(self._selection.document):
            shown = words.get(part) or self._adapter.shown(part, part.of(case.statement))
            if case.gold and part in self._adapter.parts:
                self._field(part.title, shown, f"change_{part.field}")
            else:
                self._pair(part.title, escape(shown))
        self._show_votes(case)

    def _take_title(self) -> str:
        case = self._selection.statement_case
        if case is None or (case.gold and case.system):
            return "Take the system's answer"
        return "Agree with the system: delete" if case.gold else "Add it to the gold"

    def _show_help(self) -> None:
        key, noun = self._actions.key_text, self._adapter.noun
        self._add(label("Nothing is selected", "title", wraps=True))
        steps = [f"Click a {noun} to see and correct it. A dot marks those that the gold has."]
        if self._selection.run:
            steps.append(f"{key('next_error')} goes to the next {noun} on which the system and the gold disagree.")
        self._add(label("\n\n".join([*steps, f"{key('keys')} lists all keys."]), "muted", wraps=True))

    def _pair(self, name: str, html: str) -> None:
        row, value = self._grid.rowCount(), label(wraps=True)
        value.setTextFormat(Qt.TextFormat.RichText)
        value.setText(f'<span style="white-space: pre-wrap">{html}</span>')
        self._grid.addWidget(label(name, "muted"), row, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(value, row, 1)

    def _show_difference(self, gold: Statement, system: Statement) -> None:
        wanted, given = self._adapter.difference(system, gold), self._adapter.difference(gold, system)
        if given:
            for name, html in zip(("Gold", "System"), _marked(wanted, given), strict=True):
                self._pair(name, html)

    def _show_votes(self, case: StatementCase) -> None:
        votes = [] if self._selection.is_blind else self._listing.votes.on(case.statement)
        if votes:
            self._section(f"Systems: {sum(vote.same is not None for vote in votes)} of {len(votes)} have it")
        adapter, topic = self._adapter, self._adapter.topic(case.statement)
        own = self._selection.document.statements if any(vote.others for vote in votes) else ()
        held = {adapter.identity(each) for each in own if adapter.topic(each) == topic}
        said = list[Said]()
        for vote in votes:
            instead = [each for each in vote.others if adapter.identity(each) not in held]
            verdict = Verdict.CORRECT if (vote.same is None) == (case.gold is None) else Verdict.WRONG
            text = "has it" if vote.same and len(votes) > MOST_NAMED else self._said(vote, case.statement, instead)
            said.append(Said(vote.run, text, theme.current().text(verdict), partial(self._choose_system, vote)))
        self._list_answers(said)

    def _said(self, vote: Vote, statement: Statement, instead: list[Statement]) -> str:
        if vote.same:
            return f"has it  {confidence_text(vote.same)}"
        others = (f"{self._adapter.difference(statement, each)} {confidence_text(each)}" for each in instead[:3])
        return f"instead {', '.join(map(str.strip, others))}" if instead else "lacks it"

    def _choose_system(self, vote: Vote) -> None:
        selection = self._selection
        selection.choose_run(vote.run)
        if selection.focus.answer and vote.same:
            selection.select(selection.document_index, Focus(answer=(vote.run, vote.same.key)))


def _marked(first: str, second: str) -> list[str]:
    """Both as HTML, with what differs marked. A long beginning that they share is cut."""
    shared = next((place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
    start = shared - 40 if shared > 80 else 0
    texts = ["…" * bool(start) + text[start : start + _LONGEST_COMPARED] for text in (first, second)]
    matcher = SequenceMatcher(None, *texts, autojunk=False)
    if matcher.ratio() < 0.6:  # Marking stray letters of unlike texts shows nothing.
        return list(map(escape, texts))
    ground = "#7a4a1c" if theme.current().is_dark else "#ffd9b8"
    marked = ["", ""]
    for kind, *ends in matcher.get_opcodes():
        for side, text in enumerate(texts):
            piece = escape(text[ends[2 * side] : ends[2 * side + 1]])
            marked[side] += piece if kind == "equal" else f'<span style="background: {ground}">{piece}</span>'
    return marked

"""One key for each verdict, and the next suspect after it."""

from collections.abc import Callable
from functools import partial

from ....core.editing import EditError
from ....core.reviewing.decisions import ReviewOutcome
from ....core.reviewing.suspects import Proposal, Suspect, revised_by
from ....core.text.wording import plural
from ...commands.context import CommandContext
from ...dialogs.alike import AlikeDialog
from .queue import Queue

TAKING = ("review_take", "review_take_2", "review_take_3", "review_take_4")
"""The command for each of a suspect's first proposals."""


class Verdicts:
    def __init__(self, context: CommandContext, queue: Queue, is_shown: Callable[[], bool]) -> None:
        self._context, self._queue, self._review, self._is_shown = context, queue, queue.review, is_shown
        judging = self._needs_panel, self._needs_suspect
        context.actions.add("review_right", self._right, *judging)
        for place, name in enumerate(TAKING):
            needs = partial(self._needs_proposal, place)
            context.actions.add(name, partial(self.take, place), *judging, context.needs_edits, needs)
        context.actions.add("review_alike", self._take_alike, *judging, context.needs_edits, self._needs_proposal)
        context.actions.add("review_both", self._both, *judging, self._needs_proposal)
        context.actions.add("review_unsure", self._unsure, *judging)
        context.actions.add("review_reopen", self._reopen, *judging, self._needs_judgement)
        context.actions.add("review_next", queue.advance, self._needs_panel, self._needs_entries)
        context.actions.add("review_previous", queue.go_back, self._needs_panel, self._needs_entries)

    def _needs_panel(self) -> str:
        return "" if self._is_shown() else f"Start the review first ({self._context.actions.key_text('review')})"

    def _needs_entries(self) -> str:
        return "" if self._queue.entries else "There are no suspects"

    def _needs_suspect(self) -> str:
        return "" if self._queue.current else "No suspect is selected"

    def _needs_proposal(self, place: int = 0) -> str:
        if self._queue.current and self._queue.current.proposals[place:]:
            return ""
        return "There are not so many proposals" if place else "There is no proposal; correct it with the usual keys"

    def _needs_judgement(self) -> str:
        return "" if self._queue.current and self._review.decision_on(self._queue.current) else "It has no verdict"

    def _open_suspect(self) -> Suspect:
        """A verdict may be replaced, unless it has changed the gold."""
        suspect = self._queue.current
        assert suspect
        if (decision := self._review.decision_on(suspect)) and decision.edit_time is not None:
            key = self._context.actions.key_text("review_next")
            raise EditError(f"This one is {decision.ruling}. Undo its edit to judge it anew, or press {key} to go on.")
        return suspect

    def _note(self, suspect: Suspect, ruling: ReviewOutcome, note: str, said: str) -> None:
        self._review.note(suspect, ruling, note)
        self._queue.advance()
        self._context.actions.status_message.emit(said)

    def _right(self) -> None:
        self._note(self._open_suspect(), ReviewOutcome.RIGHT, "", "Noted: the gold is right.")

    def _unsure(self) -> None:
        suspect = self._open_suspect()
        earlier = self._review.decision_on(suspect)

        def noted(note: str) -> None:
            self._note(suspect, ReviewOutcome.UNSURE, note, "Noted as unsure.")

        self._context.pick("Unsure, because", [], noted, text=earlier.note if earlier else "")

    def take(self, place: int, both: bool = False) -> None:
        suspect = self._open_suspect()
        gold, proposal = self._context.project.gold, suspect.proposals[place]
        fix, commit = (
            (both and proposal.both) or proposal.fix,
            partial(self._context.commit_many, author=proposal.author),
        )
        revised = {} if suspect.obstacle(gold) else fix.revise(gold)
        self._context.confirm(
            fix.title, revised, partial(self._judge, self._review.take, suspect, proposal, commit, both)
        )

    def _judge(self, make: Callable[..., None], *arguments: object) -> None:
        self._queue.is_judging = True
        try:
            make(*arguments)
        finally:
            self._queue.is_judging = False
        self._queue.advance()

    def _take_alike(self) -> None:
        context, first = self._context, (self._open_suspect(), self._proposal())
        if not (others := self._queue.like(*first)):
            raise EditError("No other open suspect is like this one.")

        def take(taken: list[tuple[Suspect, Proposal]]) -> None:
            revised, made = revised_by(context.project.gold, taken)
            name = f"{first[1].fix.title}, at {plural(len(made), 'place')}"
            context.confirm(name, revised, partial(self._judge, self._review.take_all, name, made, context.commit_many))

        dialog = AlikeDialog(context.actions.page, context.project, [first, *others])
        dialog.accepted.connect(lambda: context.actions.run_command(take, dialog.ticked()))
        dialog.open()

    def _proposal(self) -> Proposal:
        assert self._queue.proposal
        return self._queue.proposal

    def _both(self) -> None:
        proposal, can = self._proposal(), self._context.capabilities
        if proposal.both and can.edits:
            self.take(0, both=True)
        else:
            said = "Kept as a note in the project, as the gold cannot hold both here. The scores stay as they are."
            self._note(self._open_suspect(), ReviewOutcome.BOTH, f"Also fine: {proposal.fix.title}", said)

    def _reopen(self) -> None:
        self._review.reopen(self._open_suspect())
        self._queue.rerank()
        self._queue.changed.emit()

"""One key for each verdict, and the next suspect after it."""

from collections.abc import Callable
from functools import partial

from ....core.editing import EditError
from ....core.review.decisions import ReviewOutcome
from ....core.review.suspects import Proposal, Suspect
from ...commands.context import CommandContext
from .queue import Queue


class Verdicts:
    def __init__(self, context: CommandContext, queue: Queue, is_shown: Callable[[], bool]) -> None:
        self._context, self._queue, self._review, self._is_shown = context, queue, queue.review, is_shown
        judging = self._needs_panel, self._needs_suspect
        context.actions.add("review_right", self._right, *judging)
        context.actions.add("review_take", self._take, *judging, context.needs_edits, self._needs_proposal)
        context.actions.add("review_both", self._both, *judging, self._needs_proposal)
        context.actions.add("review_unsure", self._unsure, *judging)
        context.actions.add("review_other", self._other, *judging, self._needs_other_proposal)
        context.actions.add("review_reopen", self._reopen, *judging, self._needs_judgement)
        context.actions.add("review_next", queue.advance, self._needs_panel, self._needs_entries)
        context.actions.add("review_previous", queue.go_back, self._needs_panel, self._needs_entries)

    def _needs_panel(self) -> str:
        return "" if self._is_shown() else f"Start the review first ({self._context.actions.key_text('review')})"

    def _needs_entries(self) -> str:
        return "" if self._queue.entries else "There are no suspects"

    def _needs_suspect(self) -> str:
        return "" if self._queue.current else "No suspect is selected"

    def _needs_proposal(self) -> str:
        return "" if self._queue.proposal else "There is no proposal; correct it with the usual keys"

    def _needs_other_proposal(self) -> str:
        return "" if self._queue.current and self._queue.current.proposals[1:] else "There is no other proposal"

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

    def _take(self, both: bool = False) -> None:
        queue, suspect, proposal = self._queue, self._open_suspect(), self._proposal()
        gold, fix = self._context.project.gold, (both and proposal.both) or proposal.fix

        def take() -> None:
            queue.is_judging = True
            try:
                self._review.take(suspect, proposal, partial(self._context.commit_many, author=proposal.author), both)
            finally:
                queue.is_judging = False
            queue.advance()

        self._context.confirm(fix.title, {} if suspect.obstacle(gold) else fix.revise(gold), take)

    def _proposal(self) -> Proposal:
        assert self._queue.proposal
        return self._queue.proposal

    def _both(self) -> None:
        proposal, can = self._proposal(), self._context.capabilities
        if proposal.both and can.edits:
            self._take(both=True)
        else:
            said = "Kept as a note in the project, as the gold cannot hold both here. The scores stay as they are."
            self._note(self._open_suspect(), ReviewOutcome.BOTH, f"Also fine: {proposal.fix.title}", said)

    def _other(self) -> None:
        queue = self._queue
        assert queue.current
        queue.go(queue.place, (queue.choice + 1) % len(queue.current.proposals))

    def _reopen(self) -> None:
        self._review.reopen(self._open_suspect())
        self._queue.changed.emit()

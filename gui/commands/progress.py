"""Commands for a document's status and comment."""

from ...core.project.progress import DocumentState, Status
from ...core.text.wording import quote
from ..dialogs.picker import Choice
from .context import CommandContext


class ProgressCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context, self._selection, self._project = context, context.selection, context.project
        context.actions.add("done_next", self._finish)
        context.actions.add("flag_document", self._flag)
        context.actions.add("document_status", self._pick_status)
        context.actions.add("comment_document", self._comment)

    @property
    def _state(self) -> DocumentState:
        return self._project.progress.of(self._selection.document_index)

    def _set(self, status: Status) -> None:
        self._project.set_state(self._selection.document_index, status=status)
        self._context.actions.status_message.emit(f"{quote(self._selection.document.label)} is {status}.")

    def _finish(self) -> None:
        """The next document is the first one ahead that is neither done nor flagged."""
        self._set(Status.DONE)
        index, count, progress = (
            self._selection.document_index,
            len(self._project.gold.documents),
            self._project.progress,
        )
        ahead = ((index + step) % count for step in range(1, count))
        following = next((each for each in ahead if progress.of(each).status in (Status.NEW, Status.IN_PROGRESS)), None)
        if following is not None:
            self._selection.select(following, reveal=True)
        elif flagged := len(progress.having(Status.FLAGGED)):
            self._context.actions.status_message.emit(f"All documents are done but {flagged:,} flagged.")
        else:
            self._context.actions.status_message.emit("All documents are done.")

    def _flag(self) -> None:
        self._set(Status.IN_PROGRESS if self._state.status is Status.FLAGGED else Status.FLAGGED)

    def _pick_status(self) -> None:
        choices = [Choice(status.capitalize(), status) for status in Status]
        self._context.pick(f"Status of {quote(self._selection.document.label)}", choices, self._set).start_at(
            self._state.status
        )

    def _comment(self) -> None:
        index, title = self._selection.document_index, f"Comment on {quote(self._selection.document.label)}"
        self._context.pick(
            title, [], lambda comment: self._project.set_state(index, comment=comment), text=self._state.comment
        )

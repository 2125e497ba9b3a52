"""Undo, redo and revert, each shown where it happens."""

from ...core.editing import Edit, EditError
from ...core.editing.log import LogAction
from ...core.editing.replay import locate
from ...core.model import FACTS, Corpus, Mention, Statement
from ...core.model.spans import extent, fits
from ...core.text.words import snapped_in
from ..dialogs.messages import ask, tell
from ..state.selection import Focus, Selection
from .registry import CommandRegistry


class UndoCommands:
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        self._selection, self._actions = selection, actions
        self._project = selection.project
        log = self._project.log
        actions.add("undo", lambda: self._step(LogAction.UNDO), lambda: "" if log.next_undo else "Nothing to undo")
        actions.add("redo", lambda: self._step(LogAction.REDO), lambda: "" if log.next_redo else "Nothing to redo")

    def _step(self, step: LogAction) -> None:
        project = self._project
        try:
            edit = project.undo() if step is LogAction.UNDO else project.redo()
        except EditError as error:
            choices = {"Skip this edit": lambda: self._actions.run_command(project.skip, step), "Cancel": None}
            ask(
                self._actions.page,
                f"Cannot {step} this edit: the file has been changed elsewhere.",
                str(error),
                choices,
            )
            return
        if edit:
            self.show(edit)
            self._actions.status_message.emit(f"{'Undone' if step is LogAction.UNDO else 'Redone'}: {edit.name}.")

    def revert(self, edit: Edit) -> None:
        try:
            reverted = self._project.revert(edit)
        except EditError as error:
            tell(
                self._actions.page,
                "This edit cannot be reverted on its own.",
                f"{error} Revert the later edit first.",
            )
            return
        self.show(reverted)
        self._actions.status_message.emit(f"{reverted.name}.")

    def show(self, edit: Edit) -> None:
        """Selects the edit's mention, or the text where it was."""
        selection, documents = self._selection, self._project.gold.documents
        if edit.changes_text:
            self._show_text(edit)
            return
        located = [
            (index, part) for part in edit.parts if (index := locate(part, documents)) is not None and index != FACTS
        ]
        if not located:
            self._show_facts(edit)
            return
        index, part = next((each for each in located if each[0] == selection.document_index), located[0])
        document, focus = documents[index], Focus()
        if touched := part.mentions():
            present = (
                m
                for was in touched
                for m in document.mentions
                if m.id == was.id and (m.key == was.key or m.span == was.span)
            )
            if mention := next(present, None):
                focus = Focus(mention.key)
            elif document.text and fits(document.text, touched[0].span):
                focus = Focus(text=extent(touched[0].span))
        for was in filter(None, (change.after or change.before for change in part.statements[:1])):
            focus = self._statement_focus(index, was)
        selection.select(index, focus, reveal=True)

    def _show_text(self, edit: Edit) -> None:
        """The words that its last step has left, if they are still there."""
        documents, part = (
            self._project.gold.documents,
            [each for each in edit.parts if each.changes_text][-1].reversed(),
        )
        found = None if part.adds_document else self._project.places.index_of(part)
        index = min(part.index, len(documents) - 1) if found is None else found
        is_there = found is not None and part.splices and self._project.places.has_same_text(part, index)
        words = (
            snapped_in(documents[index], (max(0, part.splices[0].at - 1), part.splices[0].end + 1))
            if is_there
            else (0, 0)
        )
        self._selection.select(index, Focus(text=words) if words[0] < words[1] else None, reveal=True)

    def _show_facts(self, edit: Edit) -> None:
        """A mention that they are about, the nearest to the selection."""
        changes = (change for part in edit.parts if part.index == FACTS for change in part.statements)
        selection, facts = self._selection, list(filter(None, (each.after or each.before for each in changes)))
        if facts and (places := _concerned(self._project.gold, {fact.subject for fact in facts})):
            index, mention = min(
                places, key=lambda at: (abs(at[0] - selection.document_index), at[1] != selection.mention)
            )
            selection.select(index, Focus(mention.key), reveal=True)

    def _statement_focus(self, index: int, was: Statement) -> Focus:
        """The statement, or what it was changed to since, or else the system's that it agreed with."""
        run, document, identity = (
            self._selection.run,
            self._project.gold.documents[index],
            self._project.adapter.identity,
        )
        same = [each for each in document.statements if each.triple == was.triple]
        if held := next(
            (each for each in same if each.key == was.key), same[0] if same else document.statement(was.key)
        ):
            return Focus(held.key)
        answer = run and run.predictions[index]
        said = (each for each in (answer.statements if answer else ()) if identity(each) == identity(was))
        return next((Focus(answer=(run, each.key)) for each in said if run), Focus())


def _concerned(gold: Corpus, subjects: set[str]) -> list[tuple[int, Mention]]:
    """The mentions whose entities or classes are among the subjects, each with its document."""
    mentions = ((index, each) for index, document in enumerate(gold.documents) for each in document.mentions)
    return [(i, m) for i, m in mentions if m.meaning and not subjects.isdisjoint((*m.meaning.uris, *m.meaning.types))]

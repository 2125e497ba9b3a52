"""Commands that add, change and delete statements, or take a system's."""

from collections.abc import Callable, Sequence
from functools import partial

from ...core.editing import EditError, statements
from ...core.model import Document, Statement
from ...core.model.problems import counted, quoted
from ...core.scoring import Verdict
from ...core.scoring.phrasing import Part
from ..dialogs.picker import Choice
from ..selection import Focus
from .editor import Editor


class StatementEditing:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._selection, self._phrasing = editor, editor.selection, editor.project.phrasing
        editor.command("add", self._add, editor.needs_edits)
        editor.command("take", self._take, editor.needs_edits, self._needs_disagreement)
        editor.command("delete", self._delete, editor.needs_edits, self._needs_statement)
        for part in self._phrasing.parts:
            editor.command(
                f"change_{part.field}", partial(self._change, part), editor.needs_edits, self._needs_statement
            )

    def _needs_statement(self) -> str:
        if self._selection.focus.answer:
            return f"The gold lacks this {self._phrasing.noun}; {self._editor.actions.key_text('take')} adds it"
        return "" if self._selection.statement else f"Select a gold {self._phrasing.noun} first"

    def _needs_disagreement(self) -> str:
        if self._selection.run is None:
            return "There is no system"
        if (case := self._selection.statement_case) is None:
            return f"Select a {self._phrasing.noun} first"
        if case.verdict is Verdict.CORRECT:
            return "The system agrees with the gold"
        return "" if self._phrasing.can_be_taken(case) else "The system has no answer to take here"

    def _named(self, statement: Statement) -> str:
        return quoted(" ".join(self._phrasing.words(statement)), 70)

    def _commit_new(self, name: str, document: Document) -> None:
        self._editor.commit(name, document, Focus(document.statements[-1].key))

    def _take(self) -> None:
        selection, editor = self._selection, self._editor
        case, run = selection.statement_case, selection.focus.answer[0] if selection.focus.answer else selection.run
        if case is None or run is None:
            raise EditError(f"Select a {self._phrasing.noun} first.")
        cases = editor.project.statement_cases(run, selection.index, selection.matching)
        document, what = statements.take(editor.document, case, cases, self._phrasing), self._named(case.statement)
        if case.gold is None:
            self._commit_new(f"Add {what} from {run.name}", document)
            return
        if repeats := len(statements.alike(editor.document, case.gold, self._phrasing)) - 1:
            what += f" and {counted(repeats, 'repeat')}"
        name = f"Take {run.name}'s answer for {what}" if case.system else f"Delete {what}, as {run.name} lacks it"
        editor.commit(name, document)

    def _delete(self) -> None:
        if case := self._selection.statement_case:
            run = self._selection.run
            focus = Focus(answer=(run, case.system.key)) if run and case.system else None
            document = statements.remove(self._editor.document, case.statement)
            self._editor.commit(f"Delete {self._named(case.statement)}", document, focus)

    def _change(self, part: Part) -> None:
        if (statement := self._selection.statement) is None:
            return

        def change(value: str) -> None:
            name = f"Change {self._named(statement)} to {quoted(self._phrasing.shown(part, value), 40)}"
            self._editor.commit(name, statements.change(self._editor.document, part.set(statement, value)))

        self._ask(part, part.title, part.of(statement), change)

    def _add(self) -> None:
        self._fill(Statement(0, "", "", ""), self._phrasing.parts_in(self._editor.document), [])

    def _fill(self, draft: Statement, open_parts: Sequence[Part], so_far: list[str]) -> None:
        """Asks for one part after the other. The selected statement's are proposed."""
        if not open_parts:
            document = statements.add_new(self._editor.document, draft, self._phrasing)
            self._commit_new(f"Add {self._named(draft)}", document)
            return
        (part, *rest), case = open_parts, self._selection.statement_case

        def go_on(value: str) -> None:
            self._fill(part.set(draft, value), rest, [*so_far, self._phrasing.shown(part, value)])

        title = f"New {self._phrasing.noun} {' '.join(so_far)}".rstrip() + f" – {part.title.lower()}"
        self._ask(part, title, part.of(case.statement) if case and not part.hint else None, go_on)

    def _ask(self, part: Part, title: str, current: str | None, then: Callable[[str], object]) -> None:
        editor, phrasing, index = self._editor, self._phrasing, self._selection.index
        documents = [editor.document, *filter(None, (run.answers[index] for run in editor.project.runs))]

        def take_text(text: str) -> None:
            if not text:
                raise EditError(f"The {part.title.lower()} cannot be empty.")
            then(current if current and text == shown else phrasing.typed(part, text, documents))

        def typed(text: str) -> list[Choice]:
            value = phrasing.typed(part, text, documents)
            is_offered = any(value == offer.value for offer in offers)
            return [Choice(phrasing.shown(part, value), value, "" if is_offered else "new")] if value else []

        if part.hint:
            shown = phrasing.shown(part, current) if current else ""
            editor.pick(f"{title}: {part.hint}", [], take_text, text=shown)
        else:
            offers = phrasing.offers(part, documents)
            choices = [Choice(offer.title, offer.value, offer.detail, offer.alias) for offer in offers]
            editor.pick(title, choices, then, typed).start_at(current)

"""Commands that add, change and delete statements, or take a system's."""

from collections.abc import Callable, Sequence
from functools import partial

from ...core.editing import EditError, statements
from ...core.model import Document, Statement
from ...core.scoring import Verdict
from ...core.scoring.statement_adapter import Part
from ...core.text.wording import plural, quote
from ..dialogs.picker import Choice
from ..state.selection import Focus
from .context import CommandContext


class StatementCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context, self._selection, self._adapter = context, context.selection, context.project.adapter
        context.actions.add("add", self._add, context.needs_edits)
        context.actions.add("take", self._take, context.needs_edits, self._needs_disagreement)
        context.actions.add("delete", self._delete, context.needs_edits, self._needs_statement)
        for part in self._adapter.parts:
            context.actions.add(
                f"change_{part.field}", partial(self._change, part), context.needs_edits, self._needs_statement
            )

    def _needs_statement(self) -> str:
        if self._selection.focus.answer:
            return f"The gold lacks this {self._adapter.noun}; {self._context.actions.key_text('take')} adds it"
        return "" if self._selection.statement else f"Select a gold {self._adapter.noun} first"

    def _needs_disagreement(self) -> str:
        if self._selection.run is None:
            return "There is no system"
        if (case := self._selection.statement_case) is None:
            return f"Select a {self._adapter.noun} first"
        if case.verdict is Verdict.CORRECT:
            return "The system agrees with the gold"
        return "" if self._adapter.can_be_taken(case) else "The system has no answer to take here"

    def _named(self, statement: Statement) -> str:
        return quote(" ".join(self._adapter.words(statement)), 70)

    def _commit_new(self, name: str, document: Document) -> None:
        self._context.commit(name, document, Focus(document.statements[-1].key))

    def _take(self) -> None:
        selection, context = self._selection, self._context
        case, run = selection.statement_case, selection.focus.answer[0] if selection.focus.answer else selection.run
        if case is None or run is None:
            raise EditError(f"Select a {self._adapter.noun} first.")
        cases = context.project.statement_cases(run, selection.document_index, selection.matching)
        document, what = statements.take(context.document, case, cases, self._adapter), self._named(case.statement)
        if case.gold is None:
            self._commit_new(f"Add {what} from {run.name}", document)
            return
        if repeats := len(statements.alike(context.document, case.gold, self._adapter)) - 1:
            what += f" and {plural(repeats, 'repeat')}"
        name = f"Take {run.name}'s answer for {what}" if case.system else f"Delete {what}, as {run.name} lacks it"
        context.commit(name, document)

    def _delete(self) -> None:
        if case := self._selection.statement_case:
            run = self._selection.run
            focus = Focus(answer=(run, case.system.key)) if run and case.system else None
            document = statements.remove(self._context.document, case.statement)
            self._context.commit(f"Delete {self._named(case.statement)}", document, focus)

    def _change(self, part: Part) -> None:
        if (statement := self._selection.statement) is None:
            return

        def change(value: str) -> None:
            name = f"Change {self._named(statement)} to {quote(self._adapter.shown(part, value), 40)}"
            self._context.commit(name, statements.change(self._context.document, part.set(statement, value)))

        self._ask(part, part.title, part.of(statement), change)

    def _add(self) -> None:
        self._fill(Statement(0, "", "", ""), self._adapter.parts_in(self._context.document), [])

    def _fill(self, draft: Statement, open_parts: Sequence[Part], so_far: list[str]) -> None:
        """Asks for one part after the other. The selected statement's are proposed."""
        if not open_parts:
            document = statements.add_new(self._context.document, draft, self._adapter)
            self._commit_new(f"Add {self._named(draft)}", document)
            return
        (part, *rest), case = open_parts, self._selection.statement_case

        def go_on(value: str) -> None:
            self._fill(part.set(draft, value), rest, [*so_far, self._adapter.shown(part, value)])

        title = f"New {self._adapter.noun} {' '.join(so_far)}".rstrip() + f" – {part.title.lower()}"
        self._ask(part, title, part.of(case.statement) if case and not part.hint else None, go_on)

    def _ask(self, part: Part, title: str, current: str | None, then: Callable[[str], object]) -> None:
        context, adapter, index = self._context, self._adapter, self._selection.document_index
        documents = [context.document, *filter(None, (run.predictions[index] for run in context.project.runs))]

        def take_text(text: str) -> None:
            if not text:
                raise EditError(f"The {part.title.lower()} cannot be empty.")
            then(current if current and text == shown else adapter.typed(part, text, documents))

        def typed(text: str) -> list[Choice]:
            value = adapter.typed(part, text, documents)
            is_offered = any(value == offer.value for offer in offers)
            return [Choice(adapter.shown(part, value), value, "" if is_offered else "new")] if value else []

        if part.hint:
            shown = adapter.shown(part, current) if current else ""
            context.pick(f"{title}: {part.hint}", [], take_text, text=shown)
        else:
            offers = adapter.offers(part, documents)
            choices = [Choice(offer.title, offer.value, offer.detail, offer.alias) for offer in offers]
            context.pick(title, choices, then, typed).start_at(current)

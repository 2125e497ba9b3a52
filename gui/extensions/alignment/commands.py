"""Commands on a mapping's relation, and on the mappings that compete with it."""

from functools import partial

from msgspec.structs import replace

from ....core.editing import EditError, statements
from ....core.formats.mappings import RELATIONS
from ....core.model import Statement
from ....core.tasks.alignment.adapter import MappingAdapter, as_accepted, in_direction_of
from ....core.tasks.alignment.competing import competing
from ....core.text.wording import plural, quote
from ...commands.context import CommandContext
from ...state.selection import Focus, Selection
from .competing import CompetingDialog


def competitors(selection: Selection) -> list[Statement]:
    """The selected mapping first, among those of the reference and of all systems. Empty if it stands alone."""
    if (case := selection.statement_case) is None:
        return []
    documents = (
        selection.document,
        *filter(None, (run.predictions[selection.document_index] for run in selection.project.runs)),
    )
    found = competing(case.statement, (each for document in documents for each in document.statements))
    return [found[0], *(in_direction_of(each, found[:1]) for each in found[1:])] if len(found) > 1 else []


class MappingCommands:
    def __init__(self, context: CommandContext) -> None:
        assert isinstance(context.project.adapter, MappingAdapter)
        self._context, self._selection, self._adapter = context, context.selection, context.project.adapter
        for relation, name in RELATIONS.items():
            context.actions.add(f"relation_{name}", partial(self._relate, relation), self._needs_mapping)
        context.actions.add("competing", self._ask, self._needs_mapping)

    def _needs_mapping(self) -> str:
        return "" if self._selection.statement_case else "Select a mapping first"

    def _named(self, mapping: Statement) -> str:
        return quote(" ".join(self._adapter.words(mapping)), 70)

    def _relate(self, relation: str) -> None:
        """A mapping that only a system has is added with that relation."""
        context, case = self._context, self._selection.statement_case
        if case and case.gold:
            document = statements.with_relation(context.document, case.gold, relation, self._adapter)
            context.commit(f"Change {self._named(case.gold)} to “{relation}”", document)
        elif case:
            new = as_accepted(replace(case.statement, predicate=relation), context.document.statements)
            document = statements.add_new(context.document, new, self._adapter)
            context.commit(f"Add {self._named(new)}", document, Focus(document.statements[-1].key))

    def _ask(self) -> None:
        if not (rivals := competitors(self._selection)):
            raise EditError("No other mapping has one of these two entities.")
        dialog = CompetingDialog(self._context.actions.page, self._selection, rivals)
        dialog.accepted.connect(lambda: self._context.actions.run_command(self._decide, dialog.answers()))
        dialog.open()

    def _decide(self, answers: list[tuple[Statement, bool]]) -> None:
        name = f"Decide {self._named(answers[0][0])} and {plural(len(answers) - 1, 'competing mapping')}"
        self._context.commit(name, statements.decided(self._context.document, answers, self._adapter))

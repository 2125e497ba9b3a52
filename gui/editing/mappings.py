"""Commands on a mapping's relation, and on the mappings that compete with it."""

from functools import partial

from msgspec.structs import replace

from ...core.editing import EditError, mappings, statements
from ...core.formats.mappings import RELATIONS
from ...core.model import Statement
from ...core.model.problems import counted, quoted
from ...core.scoring.alignment.competing import competing
from ...core.scoring.alignment.phrasing import MappingPhrasing, as_accepted, in_direction_of
from ..dialogs.competing import CompetingDialog
from ..selection import Focus, Selection
from .editor import Editor


def competitors(selection: Selection) -> list[Statement]:
    """The selected mapping first, among those of the reference and of all systems. Empty if it stands alone."""
    if (case := selection.statement_case) is None:
        return []
    documents = (selection.document, *filter(None, (run.answers[selection.index] for run in selection.project.runs)))
    found = competing(case.statement, (each for document in documents for each in document.statements))
    return [found[0], *(in_direction_of(each, found[:1]) for each in found[1:])] if len(found) > 1 else []


class MappingEditing:
    def __init__(self, editor: Editor) -> None:
        assert isinstance(editor.project.phrasing, MappingPhrasing)
        self._editor, self._selection, self._phrasing = editor, editor.selection, editor.project.phrasing
        for relation, name in RELATIONS.items():
            editor.command(f"relation_{name}", partial(self._relate, relation), self._needs_mapping)
        editor.command("competing", self._ask, self._needs_mapping)

    def _needs_mapping(self) -> str:
        return "" if self._selection.statement_case else "Select a mapping first"

    def _named(self, mapping: Statement) -> str:
        return quoted(" ".join(self._phrasing.words(mapping)), 70)

    def _relate(self, relation: str) -> None:
        """A mapping that only a system has is added with that relation."""
        editor, case = self._editor, self._selection.statement_case
        if case and case.gold:
            document = mappings.with_relation(editor.document, case.gold, relation, self._phrasing)
            editor.commit(f"Change {self._named(case.gold)} to “{relation}”", document)
        elif case:
            new = as_accepted(replace(case.statement, predicate=relation), editor.document.statements)
            document = statements.add_new(editor.document, new, self._phrasing)
            editor.commit(f"Add {self._named(new)}", document, Focus(document.statements[-1].key))

    def _ask(self) -> None:
        if not (rivals := competitors(self._selection)):
            raise EditError("No other mapping has one of these two entities.")
        dialog = CompetingDialog(self._editor.widget, self._selection, rivals)
        dialog.accepted.connect(lambda: self._editor.guarded(self._decide, dialog.answers()))
        dialog.open()

    def _decide(self, answers: list[tuple[Statement, bool]]) -> None:
        name = f"Decide {self._named(answers[0][0])} and {counted(len(answers) - 1, 'competing mapping')}"
        self._editor.commit(name, mappings.decided(self._editor.document, answers, self._phrasing))

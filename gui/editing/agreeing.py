"""Commands that bring a system's answer into the gold."""

from ...core.editing import EditError, answers
from ...core.editing.groups import GroupTaking
from ...core.editing.mentions import labels_of
from ...core.formats.nif.knowledge import links_of
from ...core.model import Document, Mention
from ...core.model.clusters import is_cluster_link
from ...core.model.problems import counted
from ...core.project import Run
from ...core.scoring import Case, Verdict
from .editor import Editor
from .label_pickers import Fields


class Agreeing:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._selection = editor.selection
        editor.command("take", self._take, editor.needs_edits, self._needs_answer)
        editor.command(
            "both_fine", self._both_fine, editor.needs("alternatives", "alternative readings"), self._needs_disagreement
        )

    def _needs_answer(self) -> str:
        if group := self._selection.pointed_group:
            return "" if group.verdict.is_error else "The system agrees with the gold"
        if self._selection.link and self._selection.run:
            return "This link is not compared with the system's"
        return self._needs_disagreement()

    def _needs_disagreement(self) -> str:
        case = self._selection.case
        if self._selection.run is None:
            return "There is no system"
        if case is None:
            return "Select a mention first"
        if case.verdict is Verdict.UNJUDGED or (case.system is None and not case.verdict.is_error):
            return "The system has no answer to take here"
        return "The system agrees with the gold" if case.gold and case.system and not _differ(case) else ""

    def _answer(self) -> tuple[Case, str, Fields]:
        case = self._selection.case
        run = self._selection.focus.answer[0] if self._selection.focus.answer else self._selection.run
        if case is None or run is None:
            raise EditError("Select a mention first.")
        case = answers.with_counterpart(case, self._selection.cases(run, self._selection.index))
        if case.system is None:
            return case, run.name, {}
        return case, run.name, self._fields(case.system, case.gold)

    def _fields(self, answer: Mention, gold: Mention | None) -> Fields:
        editor = self._editor
        fields = answers.answer_fields(answer, gold, editor.vocabulary(), editor.can, editor.project.entity)
        if editor.project.task.options.peers and not answer.node:  # What an annotator leaves out is meant too.
            fields |= editor.vocabulary().respelled(labels_of(answer))
        return fields

    def _take_group(self, case: Case, run: Run, answer: Document) -> None:
        editor, selection = self._editor, self._selection
        mentions = editor.project.cases(run, selection.index, next(iter(editor.project.task.matchings)))
        taking = GroupTaking(editor.document, answer, mentions, editor.vocabulary(), self._fields)
        document = taking.take(case, selection.link_cases)
        name = f"Take {run.name}'s {case.link.type if case.link else 'cluster'} for {editor.named(case.mention)}"
        if case.link and len(document.links) < len(editor.document.links) and not is_cluster_link(case.link):
            name = f"Delete the {case.link.kind} {case.link.type}, as {run.name} lacks it"
        if changed := len(set(document.mentions) - set(editor.document.mentions)):
            name += f", with {counted(changed, 'mention')} of it"
        editor.commit(name, document)

    def _take(self) -> None:
        run = self._selection.run
        if run and (group := self._selection.pointed_group):
            self._take_group(group, run, run.answers[self._selection.index] or Document(""))
            return
        case, system, fields = self._answer()
        document = answers.take(self._editor.document, case, fields)
        if case.system is None:
            self._editor.commit(f"Delete {self._editor.named(case.mention)}, as {system} has nothing there", document)
        elif case.gold:
            self._editor.commit(f"Take {system}'s answer for {self._editor.named(case.gold)}", document)
        else:
            self._editor.commit_new(f"Add {self._editor.named(case.system)} from {system}", document)

    def _both_fine(self) -> None:
        case, system, fields = self._answer()
        document, what = self._editor.document, self._editor.named(case.mention)
        revised = answers.accept_too(document, case, fields)
        if case.system is None:
            self._editor.commit(f"Mark {what} as optional", revised)
        elif parent := answers.main_reading(document, case):
            self._editor.commit_new(f"Add {system}'s answer as an alternative of {self._editor.named(parent)}", revised)
        else:
            self._editor.commit_new(f"Add {what} from {system} as optional", revised)


def _differ(case: Case) -> bool:
    """A correct answer may still differ in what the current matching does not look at."""
    gold, system = case.gold, case.system
    if case.look is not Verdict.CORRECT or gold is None or system is None:
        return True
    if gold.meaning and system.meaning and links_of(gold) != links_of(system):
        return True
    return (
        gold.span != system.span
        or system.type not in ("", gold.type)
        or not set(system.attributes) <= set(gold.attributes)
    )

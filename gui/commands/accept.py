"""Commands that bring a system's answer into the gold."""

from ...core.editing import EditError, accept_prediction
from ...core.editing.groups import GroupTaking
from ...core.editing.mentions import labels_of
from ...core.model import Document, Mention
from ...core.model.clusters import is_cluster_link
from ...core.model.rdf_terms import links_of
from ...core.project import Run
from ...core.scoring import Case, Verdict
from ...core.text.wording import plural
from .context import CommandContext
from .label_pickers import Fields


class AcceptCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context = context
        self._selection = context.selection
        context.actions.add("take", self._take, context.needs_edits, self._needs_answer)
        context.actions.add(
            "both_fine",
            self._both_fine,
            context.needs("alternatives", "alternative readings"),
            self._needs_disagreement,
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
        case = accept_prediction.with_counterpart(case, self._selection.cases(run, self._selection.document_index))
        if case.system is None:
            return case, run.name, {}
        return case, run.name, self._fields(case.system, case.gold)

    def _fields(self, answer: Mention, gold: Mention | None) -> Fields:
        context = self._context
        fields = accept_prediction.answer_fields(
            answer, gold, context.vocabulary(), context.capabilities, context.project.entity
        )
        if context.project.task.options.peers and not answer.node:  # What an annotator leaves out is meant too.
            fields |= context.vocabulary().respelled(labels_of(answer))
        return fields

    def _take_group(self, case: Case, run: Run, answer: Document) -> None:
        context, selection = self._context, self._selection
        mentions = context.project.cases(run, selection.document_index, next(iter(context.project.task.matchings)))
        taking = GroupTaking(context.document, answer, mentions, context.vocabulary(), self._fields)
        document = taking.take(case, selection.link_cases)
        name = f"Take {run.name}'s {case.link.type if case.link else 'cluster'} for {context.named(case.mention)}"
        if case.link and len(document.links) < len(context.document.links) and not is_cluster_link(case.link):
            name = f"Delete the {case.link.kind} {case.link.type}, as {run.name} lacks it"
        if changed := len(set(document.mentions) - set(context.document.mentions)):
            name += f", with {plural(changed, 'mention')} of it"
        context.commit(name, document)

    def _take(self) -> None:
        run = self._selection.run
        if run and (group := self._selection.pointed_group):
            self._take_group(group, run, run.predictions[self._selection.document_index] or Document(""))
            return
        case, system, fields = self._answer()
        document = accept_prediction.take(self._context.document, case, fields)
        if case.system is None:
            self._context.commit(f"Delete {self._context.named(case.mention)}, as {system} has nothing there", document)
        elif case.gold:
            self._context.commit(f"Take {system}'s answer for {self._context.named(case.gold)}", document)
        else:
            self._context.commit_new(f"Add {self._context.named(case.system)} from {system}", document)

    def _both_fine(self) -> None:
        case, system, fields = self._answer()
        document, what = self._context.document, self._context.named(case.mention)
        revised = accept_prediction.accept_too(document, case, fields)
        if case.system is None:
            self._context.commit(f"Mark {what} as optional", revised)
        elif parent := accept_prediction.main_reading(document, case):
            self._context.commit_new(
                f"Add {system}'s answer as an alternative of {self._context.named(parent)}", revised
            )
        else:
            self._context.commit_new(f"Add {what} from {system} as optional", revised)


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

"""Which cases the user wants to see: those of a cell or mark, narrowed to errors or to avoided errors."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

from ...core.project import Project, Run
from ...core.project.case_query import CaseQuery, group_cases
from ...core.scoring import Case, Verdict
from ...core.scoring.cases import AnyCase, StatementCase
from ...core.scoring.columns import Unit


class Show(Enum):
    ALL = "All"
    ERRORS = "Errors"
    AVOIDED = "Avoided errors"
    DIFFERENCES = "Differences"
    """Where the two systems that stand side by side do not give the same answer."""


class CaseFilter(Struct, frozen=True):
    project: Project
    matching: str
    show: Show
    query: CaseQuery | None
    run: Run | None
    other: Run | None
    """The system on the other side."""

    def standing_out(self, index: int) -> list[bool]:
        """For each of the run's cases, whether it stays strong in the text."""
        cases = self.project.any_cases(self.run, index, self.matching)
        if not self._may_hold(index):
            return [False] * len(cases)
        if not self._unit.is_group:
            return self._kept(cases, index)
        groups = [case.members for case in self.listed(index) if isinstance(case, Case) and case.members]
        gold, system = ({mention.key for group in groups for mention in group[side]} for side in (0, 1))
        return [bool((c.gold and c.gold.key in gold) or (c.system and c.system.key in system)) for c in cases]

    def listed(self, index: int) -> list[AnyCase]:
        """In text order. A cell about links or clusters lists those, and not their mentions."""
        if not self._may_hold(index):
            return []
        cases = self._cases(self.run, index)
        kept = (case for case, is_kept in zip(cases, self._kept(cases, index), strict=True) if is_kept)
        return [case for case in kept if self.query or case.verdict is not Verdict.UNUSED]

    def stops(self, index: int) -> list[AnyCase]:
        """What stepping visits: the cases that stand out, or with no filter the errors."""
        is_unfiltered = self.query is None and self.show in (Show.ALL, Show.ERRORS)
        if not self._may_hold(index) or (is_unfiltered and not (self.errors(index) or self.attributes_differ(index))):
            return []
        cases = self.project.any_cases(self.run, index, self.matching)
        if is_unfiltered:
            return [case for case in cases if case.look.is_error]
        return [case for case, is_strong in zip(cases, self.standing_out(index), strict=True) if is_strong]

    def is_error(self, case: AnyCase) -> bool:
        return self.query.is_error(case) if self.query else case.look.is_error

    def errors(self, index: int) -> int:
        """Under the matching, whatever the filter keeps. No tally counts all that annotators disagree on."""
        if self.project.task.options.peers:
            return sum(case.verdict.is_error for case in self.project.any_cases(self.run, index, self.matching))
        return self.run.errors(index, self.matching) if self.run else 0

    def attributes_differ(self, index: int) -> bool:
        return bool(self.run and not self.project.task.options.peers and self.run.attributes_differ(index))

    def links_differ(self, index: int) -> bool:
        if self.project.task.options.peers:
            return self.project.link_cases(self.run, index, self.matching).have_errors
        return bool(self.run and self.run.links_differ(index))

    def stricter_matching(self, index: int) -> str:
        """The title of a matching that finds errors in the document, if there is one."""
        matchings = {} if self.project.task.options.peers else self.project.task.matchings
        return next((title for name, title in matchings.items() if self.run and self.run.errors(index, name)), "")

    @property
    def _unit(self) -> Unit:
        return self.query.unit if self.query else Unit.MENTION

    def _may_hold(self, index: int) -> bool:
        return self.query is None or self.query.may_hold(index, self.run and self.run.tallies[index])

    def _cases(self, run: Run | None, index: int) -> Sequence[AnyCase]:
        if not self._unit.is_group:
            return self.project.any_cases(run, index, self.matching)
        judged, answer = self.project.link_cases(run, index, self.matching), run and run.predictions[index]
        return group_cases(judged, self.project.gold.documents[index], answer, self._unit)

    def _kept(self, cases: Sequence[AnyCase], index: int) -> list[bool]:
        query = self.query
        if self.show is Show.ALL or self.run is None:
            shown = [True] * len(cases)
        elif self.show is Show.DIFFERENCES:
            others = set(map(self._outcome, self._cases(self.other, index)))
            shown = [case.verdict is not Verdict.UNUSED and self._outcome(case) not in others for case in cases]
        elif self.show is Show.ERRORS:
            shown = list(map(self.is_error, cases))
        else:
            shown = [not query.is_error(case) if query else case.look is Verdict.CORRECT for case in cases]
        return [is_shown and query.holds(case) for case, is_shown in zip(cases, shown, strict=True)] if query else shown

    def _outcome(self, case: AnyCase) -> tuple[object, ...]:
        if isinstance(case, StatementCase):
            answer = case.system and self.project.adapter.identity(case.system)
        elif said := case.system:
            comparable = self.project.task.comparable_type
            values = tuple((name, comparable(value)) for name, value in said.attributes)
            answer = said.span, said.tokens, comparable(said.type), said.entity, values
        else:
            answer = None
        return case.gold and case.gold.key, case.look, None if case.look is Verdict.CORRECT else answer

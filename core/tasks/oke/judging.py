"""One document's cases: which mentions a sub-task takes, why it leaves the others, and all sub-tasks in one view."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...formats.nif.knowledge import is_class
from ...model import Document, Mention
from ...model.rdf_terms import meaning_of
from ...scoring.cases import Case, Tally, Verdict
from ...scoring.columns import verdict_key
from .figures import with_document_counts
from .keys import GLOBAL, ONE, TITLES, TYPING
from .matching import in_order, paired
from .rules import Rules
from .subtasks import typing_credit


class SubTask(Struct, frozen=True):
    judge: Callable[[Sequence[Mention], Sequence[Mention], Rules], Iterable[Case]]
    of_type_strings: bool | None = None
    """Whether it takes only type strings, or only the other mentions. None for both."""

    def takes(self, mention: Mention) -> bool:
        return self.of_type_strings in (None, is_class(mention))


class Judge(Struct, frozen=True):
    rules: Rules
    parts: Mapping[str, SubTask]
    needs_types: bool

    def why_unscored(self, mention: Mention) -> str:
        """Empty if it takes part in the task."""
        meaning = meaning_of(mention)
        if not meaning.uris:
            return "Not scored: it names no entity (itsrdf:taIdentRef)."
        if self.needs_types and not meaning.types:
            return "Not scored: its entity has no type."
        if self.rules.is_doubted(mention):
            return f"Not scored: its confidence of {meaning.confidence:g} is not above the threshold."
        return ""

    def scored_cases(self, gold: Document, system: Document | None, part: str) -> list[Case]:
        sub_task = self.parts[part]
        labels, answers = (
            in_order(mention for mention in mentions if sub_task.takes(mention) and not self.why_unscored(mention))
            for mentions in (gold.mentions, system.mentions if system else ())
        )
        return [_counted(case, part) for case in sub_task.judge(labels, answers, self.rules)]

    def tally(self, gold: Document, system: Document | None) -> Tally:
        cases = {part: self.scored_cases(gold, system, part) for part in self.parts}
        combined = _combined(cases) if TYPING in cases else ()
        tally = Tally(key for each in (*cases.values(), combined) for case in each for key in case.counts)
        for case in cases.get(TYPING, ()):
            if case.gold and case.system:
                precision, recall = typing_credit(case.gold, case.system, self.rules)
                tally.update({f"{TYPING}.precision": round(precision * ONE), f"{TYPING}.recall": round(recall * ONE)})
        return with_document_counts(tally, self.parts)

    def cases(self, gold: Document, system: Document | None, part: str) -> list[Case]:
        if part == GLOBAL:
            scored = list(_combined({each: self.scored_cases(gold, system, each) for each in self.parts}))
        else:
            scored = self.scored_cases(gold, system, part)
        judged = {case.gold.key for case in scored if case.gold}, {case.system.key for case in scored if case.system}
        labels = [mention for mention in gold.mentions if mention.key not in judged[0]]
        answers = [mention for mention in (system.mentions if system else ()) if mention.key not in judged[1]]
        unscored = {answer.span: why for answer in answers if (why := self.why_unscored(answer))}
        for place, case in enumerate(scored):
            if case.verdict is Verdict.MISSED and (why := unscored.get(case.span)):
                scored[place] = replace(case, explanation=f"Missed. The system's mention here is n{why[1:]}")
        pairs, labels, answers = paired(in_order(labels), answers, False)
        return [
            *scored,
            *(self._left_out(label, answer, part) for label, answer in pairs),
            *(self._left_out(label, None, part) for label in labels),
            *(self._left_out(None, answer, part) for answer in answers),
        ]

    def _left_out(self, label: Mention | None, answer: Mention | None, part: str) -> Case:
        case = Case(label, answer, Verdict.IGNORED)
        mention, merges = case.mention, any(each.of_type_strings for each in self.parts.values())
        if why := self.why_unscored(mention):
            return replace(case, explanation=why)
        if part != GLOBAL and not self.parts[part].takes(mention):
            what = "a type string" if is_class(mention) else "the entity that the sentence defines"
            return replace(case, explanation=f"Not scored for {part}: it is {what}.")
        if merges and is_class(mention):
            why = "Nested type strings are alternatives and count as one."
            return replace(case, verdict=Verdict.UNUSED if label and not answer else Verdict.IGNORED, explanation=why)
        return replace(case, explanation="Not scored here: no scored gold mention has exactly this span.")


def _counted(case: Case, part: str) -> Case:
    return replace(case, counts=(*case.counts, verdict_key(part, case.verdict)))


def _combined(by_part: Mapping[str, list[Case]]) -> Iterator[Case]:
    """A gold mention is right if it is right in each sub-task that takes it."""
    of_gold: dict[int, dict[str, Case]] = defaultdict(dict)
    spurious: dict[int, Case] = {}
    for part, cases in by_part.items():
        for case in cases:
            if case.gold:
                of_gold[case.gold.key][part] = case
            else:
                spurious.setdefault(case.mention.key, case)
    for cases in of_gold.values():
        first = next((case for case in cases.values() if case.system), None) or next(iter(cases.values()))
        errors = {part: case for part, case in cases.items() if case.verdict.is_error}
        if first.system is None:
            verdict, why = Verdict.MISSED, first.explanation
        else:
            is_partial = all(case.verdict is Verdict.PARTIAL for case in errors.values())
            verdict = Verdict.CORRECT if not errors else Verdict.PARTIAL if is_partial else Verdict.WRONG
            told = [f"{TITLES[part]}: {case.explanation}" for part, case in errors.items()]
            why = " ".join(told or (case.explanation for case in cases.values()))
        credit = sum(case.credit for case in cases.values()) / len(cases)
        yield _counted(Case(first.gold, first.system, verdict, why, credit), GLOBAL)
    yield from (_counted(replace(case, counts=()), GLOBAL) for case in spurious.values())

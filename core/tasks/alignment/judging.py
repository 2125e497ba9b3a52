"""Cases and tallies from one comparison."""

from functools import cache

from ...formats.mappings import BROADER, EQUIVALENT, NARROWER, RELATIONS, REVERSED, Identity, confidence_of
from ...model import Document, Statement
from ...scoring.cases import StatementCase, Tally, Verdict
from ...scoring.columns import verdict_key
from .comparison import Comparison

MAPPINGS = "mappings"
TP, FP, FN = "tp", "fp", "fn"
KINDS = {"equivalence": "Equivalence (=)", "subsumption": "Subsumption (<, >)", "other": "Other relations"}
_KIND_OF = {EQUIVALENT: "equivalence", NARROWER: "subsumption", BROADER: "subsumption"}


def kind_key(kind: str, name: str) -> str:
    return f"relations.{kind}.{name}"


@cache
def _judged(wanted: str | None, given: str | None, is_unknown: bool) -> tuple[Verdict, tuple[str, ...]]:
    """For the relations that the two sides give a pair of entities."""
    if is_unknown:
        verdict, outcomes = Verdict.UNKNOWN, []
    elif wanted and wanted == given:
        verdict, outcomes = Verdict.CORRECT, [(TP, wanted)]
    else:
        verdict = Verdict.WRONG if wanted and given else Verdict.MISSED if wanted else Verdict.SPURIOUS
        outcomes = [(outcome, relation) for outcome, relation in ((FN, wanted), (FP, given)) if relation]
    by_kind = (kind_key(_KIND_OF.get(relation, "other"), outcome) for outcome, relation in outcomes)
    return verdict, (verdict_key(MAPPINGS, verdict), *(outcome for outcome, _ in outcomes), *by_kind)


def judged(gold: Identity | None, system: Identity | None, is_unknown: bool) -> tuple[Verdict, tuple[str, ...]]:
    return _judged(gold[2] if gold else None, system[2] if system else None, is_unknown)


def tally_of(comparison: Comparison) -> Tally:
    tally = Tally(key for other in comparison.others() for key in judged(*other)[1])
    for relation, number in Tally(key[2] for key in comparison.correct).items():
        tally.update(dict.fromkeys(_judged(relation, relation, False)[1], number))
    return tally


def cases_of(comparison: Comparison) -> list[StatementCase]:
    """In the order of the reference, then of the system."""
    wanted, given = comparison.gold.mappings, comparison.system.mappings
    cases = []
    for gold_key, system_key, is_unknown in comparison.all():
        gold, system = wanted[gold_key] if gold_key else None, given[system_key] if system_key else None
        verdict, counts = judged(gold_key, system_key, is_unknown)
        explanation = _explanation(verdict, gold, system)
        if verdict is Verdict.MISSED and gold_key in given:
            explanation = f"The system has it, but with a confidence of {confidence_of(given[gold_key]):g}."
        cases.append(StatementCase(gold, system, verdict, explanation, counts))
    repeated = "The file already has this mapping or its reverse, and it counts once."
    cases += (StatementCase(each, None, Verdict.IGNORED, repeated) for each in comparison.gold.repeats)
    cases += (StatementCase(None, each, Verdict.IGNORED, repeated) for each in comparison.system.repeats)
    doubted = (each for key, each in given.items() if key not in comparison.given)
    cases += (StatementCase(None, each, Verdict.IGNORED, "Its confidence is below the threshold.") for each in doubted)
    return sorted(cases, key=lambda case: (0, case.gold.key) if case.gold else (1, case.system and case.system.key))


def unjudged(gold: Document) -> list[StatementCase]:
    return [StatementCase(each, None, Verdict.UNJUDGED) for each in gold.statements]


def _explanation(verdict: Verdict, gold: Statement | None, system: Statement | None) -> str:
    if verdict is Verdict.WRONG and gold and system:
        is_reversed = system.subject != gold.subject
        given = REVERSED.get(system.predicate, system.predicate) if is_reversed else system.predicate
        if given == gold.predicate:
            return f"The system has “{given}” in the other direction."
        return f"The system has {_worded(given)} where the reference has {_worded(gold.predicate)}."
    return _EXPLANATIONS[verdict]


def _worded(relation: str) -> str:
    return f"“{relation}” ({RELATIONS[relation]})" if relation in RELATIONS else f"“{relation}”"


_EXPLANATIONS = {
    Verdict.CORRECT: "The reference and the system both have this mapping.",
    Verdict.MISSED: "The system lacks this mapping.",
    Verdict.SPURIOUS: "The reference lacks this mapping.",
    Verdict.UNKNOWN: "The reference has “?” for these two entities, so no mapping between them is scored.",
}

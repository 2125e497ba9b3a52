"""The cases behind the mention scores."""

from msgspec.structs import replace

from ...model import Document, Mention
from ...model.nuggets import realis
from ...scoring.cases import Case, Verdict
from ...scoring.columns import verdict_key
from ...scoring.metrics import WHOLE
from ...text.likeness import canonical
from .comparison import Comparison
from .counting import FN, FP, PER_TYPE_LEVEL, type_key
from .mapping import LEVELS, Pair, agree


def mention_cases(comparison: Comparison, gold: Document, system: Document | None, level: str) -> list[Case]:
    labels, answers = comparison.gold.mentions, comparison.system.mentions
    accepted = comparison.mapping(level)
    refused = comparison.mapper.near_misses(accepted)
    # Events on one span may pair in another way where realis counts, and then nothing is wrong with them.
    strict = comparison.mapping(PER_TYPE_LEVEL)
    fine = {pair.gold for pair in strict}, {pair.system for pair in strict}
    cases = [
        _with_realis(Case(labels[p.gold], answers[p.system], *_accepted(p)), p.gold in fine[0] and p.system in fine[1])
        for p in accepted
    ]
    cases += [_refused(labels[pair.gold], answers[pair.system], pair, level) for pair in refused]

    paired_gold, paired_system = {p.gold for p in (*accepted, *refused)}, {p.system for p in (*accepted, *refused)}
    missed = "Missed: the system " + (
        "has no mention for it" if system and system.id else "did not answer this document"
    )
    cases += [Case(label, None, Verdict.MISSED, missed) for i, label in enumerate(labels) if i not in paired_gold]
    spurious = (
        (Verdict.SPURIOUS, "Spurious: the gold has no mention for it")
        if labels
        else (Verdict.IGNORED, "Not scored, except by type: the official totals skip documents with no gold mention")
    )
    cases += [
        Case(None, answer, *spurious, differs=not labels) for i, answer in enumerate(answers) if i not in paired_system
    ]
    cases = [replace(case, counts=_counts(case, level)) for case in cases]

    gold_keys, system_keys = {label.key for label in labels}, {answer.key for answer in answers}
    cases += [Case(m, None, *_left_out(m, comparison)) for m in gold.mentions if m.key not in gold_keys]
    others = (mention for mention in (system.mentions if system else ()) if mention.key not in system_keys)
    return cases + [Case(None, mention, *_left_out(mention, comparison)) for mention in others]


def _with_realis(case: Case, is_fine: bool) -> Case:
    if is_fine or not (case.gold and case.system) or agree(ours := realis(case.gold), theirs := realis(case.system)):
        return case
    explanation = f"{case.explanation} under this matching, but the realis is {theirs} where the gold has {ours}"
    return replace(case, explanation=explanation, differs=True)


def _counts(case: Case, level: str) -> tuple[str, ...]:
    counts = [] if case.verdict is Verdict.IGNORED else [verdict_key(level, case.verdict)]
    if level == PER_TYPE_LEVEL:
        label, answer, earns = case.gold, case.system, case.verdict in (Verdict.CORRECT, Verdict.PARTIAL)
        if label:
            counts.append(type_key(label.type, case.verdict if earns else FN))
        # Credit goes to the gold's type, even if that is the wildcard.
        if answer and not (earns and label and canonical(label.type) == canonical(answer.type)):
            counts.append(type_key(answer.type, FP))
    return tuple(counts)


def _accepted(pair: Pair) -> tuple[Verdict, str, float]:
    if pair.credit == WHOLE:
        return Verdict.CORRECT, "Correct", 1.0
    credit = pair.credit / WHOLE
    return Verdict.PARTIAL, f"Partial: the spans overlap, which earns {credit:.2f} of a point", credit


def _refused(label: Mention, answer: Mention, pair: Pair, level: str) -> Case:
    by_type, by_realis = LEVELS[level]
    wrong_type, wrong_realis = (
        by_type and not agree(label.type, answer.type),
        by_realis and not agree(realis(label), realis(answer)),
    )
    what = (
        "type and realis differ" if wrong_type and wrong_realis else f"the {'type' if wrong_type else 'realis'} differs"
    )
    where = "the span matches" if pair.credit == WHOLE else "the spans overlap"
    return Case(label, answer, Verdict.WRONG, f"Wrong label: {where}, {what}")


def _left_out(mention: Mention, comparison: Comparison) -> tuple[Verdict, str]:
    if not mention.is_event:
        return Verdict.UNJUDGED, "Not scored: it is not an event"
    if comparison.rules.lists(mention):
        return Verdict.IGNORED, "Not scored: it covers no whole token"
    return Verdict.IGNORED, "Not scored: its type is not on the white list"

"""The verdicts and tallies of HIPE's two regimes."""

from ...model import Document
from ...scoring.cases import Case, Tally, Verdict
from ...scoring.columns import verdict_key
from ...scoring.metrics import RATIOS, WHOLE
from ...text.wording import quote
from .matching import Entry, Pair, pairs

STRICT, FUZZY = "hipe.strict", "hipe.fuzzy"
CHANGED_TOKENS = verdict_key(STRICT, "changed_tokens")
"""Counts the pairs that would be strict hits, had the system not changed a token."""


def _judged(pair: Pair, regime: str) -> tuple[Verdict, list[str]]:
    label, answer = pair
    if not (label and answer):
        verdict = Verdict.MISSED if label else Verdict.SPURIOUS
        return verdict, [verdict_key(regime, verdict)]
    agree, is_exact = label.labels[0] in answer.labels, (label.start, label.end) == (answer.start, answer.end)
    verdict = (
        Verdict.CORRECT if agree and (regime == FUZZY or (is_exact and label.words == answer.words)) else Verdict.WRONG
    )
    return verdict, [
        verdict_key(regime, verdict),
        *[CHANGED_TOKENS] * (agree and is_exact and verdict is Verdict.WRONG),
    ]


def tally_of(gold: Document, system: Document | None, cutoff: int | None) -> Tally:
    found = list(pairs(gold, system, cutoff))
    return with_means(Tally([key for regime in (STRICT, FUZZY) for pair in found for key in _judged(pair, regime)[1]]))


def with_means(tally: Tally) -> Tally:
    """Sets what one document adds to the means over documents. Each leaves out those where it is undefined."""
    for regime in (STRICT, FUZZY):
        right, wrong, spurious, missed = (
            tally[verdict_key(regime, each)] for each in ("correct", "wrong", "spurious", "missed")
        )
        system, gold = right + wrong + spurious, right + wrong + missed
        shares = ((right, system), (right, gold), (2 * right, (system + gold) * bool(system and gold)))
        for name, (part, whole) in zip(RATIOS, shares, strict=True):
            tally[f"{regime}.sum.{name}"] = WHOLE * part // whole if whole else 0
            tally[f"{regime}.documents.{name}"] = int(bool(whole))
    return tally


def cases_of(gold: Document, system: Document | None, regime: str, cutoff: int | None) -> list[Case]:
    cases = []
    for label, answer in pairs(gold, system, cutoff):
        verdict, counts = _judged((label, answer), regime)
        why = _explanation(label, answer, verdict, "link" if cutoff else "type")
        cases.append(
            Case(
                label and label.mention,
                answer and answer.mention,
                verdict,
                why,
                float(verdict is Verdict.CORRECT),
                tuple(counts),
            )
        )
    labels, answers = (
        {each.key for each in side if each} for side in ((c.gold for c in cases), (c.system for c in cases))
    )
    why = "Not scored alone: HIPE-scorer skips tokens that start with “#”, and mentions without a link"
    cases += [Case(each, None, Verdict.IGNORED, why) for each in gold.mentions if each.key not in labels]
    return cases + [
        Case(None, each, Verdict.IGNORED, why)
        for each in (system.mentions if system else ())
        if each.key not in answers
    ]


def _explanation(label: Entry | None, answer: Entry | None, verdict: Verdict, noun: str) -> str:
    if not (label and answer):
        return (
            "Missed: no answer of the system is paired with it"
            if label
            else "Spurious: no free gold mention overlaps it"
        )
    is_exact = (label.start, label.end) == (answer.start, answer.end)
    if verdict is Verdict.CORRECT:
        return "Correct" if is_exact else f"Correct: the {noun} is right, and an overlap is enough here"
    if label.labels[0] not in answer.labels:
        said, wanted = ((each.mention.type or each.mention.entity or "none").strip("<>") for each in (answer, label))
        return f"Wrong {noun}: {said} where the gold has {wanted}"
    if is_exact:
        return f"Wrong text: the system's file has {quote(answer.words)} for {quote(label.words)}"
    return "Wrong boundaries: the first or last token differs"

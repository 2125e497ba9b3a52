"""Intervals and tests in plain words, and as rows."""

from collections.abc import Sequence

from ..text.wording import plural
from .significance import Estimate, Interval, Pair, Significance

FEW_DOCUMENTS = 30
"""Below about this many, the percentile bootstrap covers the true figure clearly less often than it claims."""
_ROUNDING = 0.0002
"""An official figure may be cut to four decimals, and a resampled one is not."""


def level(alpha: float) -> str:
    return f"{(1 - alpha) * 100:g}%"


def points(difference: float) -> str:
    return f"{round(difference * 100, 2) + 0.0:+.2f}".replace("-", "−")


def interval_text(interval: Interval | None) -> str:
    return f"{interval[0] * 100:.2f} – {interval[1] * 100:.2f}" if interval else "–"


def range_text(interval: Interval | None) -> str:
    """Of a difference."""
    return f"{points(interval[0])} to {points(interval[1])}" if interval else "–"


def p_text(p: float) -> str:
    """Three digits, and more where rounding would carry it onto a usual limit."""
    return f"{p:.5g}" if float(f"{p:.3g}") in (0.1, 0.05, 0.01) else f"{p:.3g}"


def verdict(result: Significance, pair: Pair) -> str:
    ahead, behind = pair.ahead.name, pair.behind.name
    if pair.is_significant:
        return f"{ahead} is better than {behind} on this gold."
    alpha, unit, why = result.question.settings.alpha, result.question.unit, ""
    if not pair.differing:
        why = f": they score the same in every {unit}"
    elif 2 * 0.5**pair.differing > alpha:
        why = f": they differ in only {plural(pair.differing, unit)}, too few for any test to pass"
    elif pair.p <= alpha:
        why = f", once {plural(len(result.pairs), 'comparison')} are allowed for"
    return f"{ahead} and {behind} cannot be told apart on this gold{why}."


def evidence(result: Significance, pair: Pair) -> str:
    text = f"Difference {points(pair.difference)}"
    if pair.interval:
        text += f" ({range_text(pair.interval)})"
    is_bound = not pair.is_exact and pair.p == 1 / (result.samples + 1)
    sign = "≤" if is_bound else "="
    text += f"; {'exact ' if pair.is_exact else ''}p {sign} {p_text(pair.p)}"
    return f"{text}, corrected {p_text(pair.corrected_p)}." if len(result.pairs) > 1 else f"{text}."


def summary(result: Significance, place: int) -> str:
    """How one system stands against all the others."""
    entrant = result.estimates[place].entrant
    if not entrant.is_tested:
        return f"Not tested. {why_untested(result.estimates[place])}"
    pairs = [pair for other in range(len(result.estimates)) if (pair := result.pair(place, other))]
    rivals = [(pair.behind if pair.ahead is entrant else pair.ahead).name for pair in pairs]
    groups: dict[str, list[str]] = {"cannot be told from": [], "better than": [], "worse than": []}
    for pair, name in zip(pairs, rivals, strict=True):
        side = "better than" if pair.ahead is entrant else "worse than"
        groups[side if pair.is_significant else "cannot be told from"].append(name)
    text = "; ".join(f"{words} {_some(names, len(pairs))}" for words, names in groups.items() if names)
    return text[:1].upper() + text[1:] + "." if text else ""


def why_untested(estimate: Estimate) -> str:
    entrant = estimate.entrant
    if entrant.value is None:
        return entrant.remark or "It has no such figure."
    return f"It answers only {entrant.run.answered:,} of {entrant.run.expected:,} documents."


def cautions(result: Significance) -> list[str]:
    question, notes = result.question, []
    known = [each for each in result.estimates if each.entrant.value is not None]
    bearing = max((each.documents for each in known), default=0)
    if known and question.documents == 1 and question.unit == "document":
        notes.append(
            "There is only one document, and whole documents are what is resampled: "
            "split the gold into documents to get intervals and tests."
        )
    elif known and bearing < 2:
        notes.append(f"{'Only one' if bearing else 'No'} {question.unit} bears on this figure, so it has no interval.")
    elif known and bearing < FEW_DOCUMENTS:
        notes.append(f"Only {bearing} {question.unit}s bear on this figure, so the intervals are likely too narrow.")
    if outside := next((each for each in known if _is_outside(each)), None):
        notes.append(
            f"{outside.entrant.name}'s figure lies outside its own interval, which is therefore unreliable: "
            "the figure depends on something rare that many draws lack."
        )
    least = len(result.pairs) / (result.samples + 1)
    if least > question.settings.alpha and not all(pair.is_exact for pair in result.pairs.values()):
        notes.append(f"{plural(result.samples, 'sample')} cannot show a difference among so many pairs; take more.")
    return notes


def _is_outside(estimate: Estimate) -> bool:
    value = estimate.entrant.value or 0
    low, high = estimate.interval or (value, value)
    return not low - _ROUNDING <= value <= high + _ROUNDING


def method(result: Significance) -> str:
    question, settings = result.question, result.question.settings
    documents = plural(question.units, f"common {question.unit}" if question.is_common_part else question.unit)
    parts = [f"{level(settings.alpha)} bootstrap intervals over {documents}"]
    if result.pairs:
        correction = f", Holm's correction for {len(result.pairs):,} pairs" if len(result.pairs) > 1 else ""
        parts.append(f"paired randomisation test{correction}")
    return "; ".join((*parts, f"{plural(result.samples, 'sample')}, seed {settings.seed}."))


Rows = tuple[list[str], list[list[object]]]


def interval_rows(result: Significance) -> Rows:
    sure = level(result.question.settings.alpha)
    header = ["Rank", "System", result.question.figure_name, f"{sure} from", f"{sure} to", "In words"]
    return header, [
        [each.rank, each.entrant.name, *_percent(each.entrant.value, each.interval), summary(result, place)]
        for place, each in enumerate(result.estimates)
    ]


def pair_rows(result: Significance) -> Rows:
    sure = level(result.question.settings.alpha)
    difference = f"Difference in {result.question.figure_name}"
    header = ["Ahead", "Behind", difference, f"{sure} from", f"{sure} to", "p", "Corrected p", "In words"]
    return header, [
        [
            *(pair.ahead.name, pair.behind.name, *_percent(pair.difference, pair.interval)),
            *(float(p_text(pair.p)), float(p_text(pair.corrected_p)), verdict(result, pair)),
        ]
        for pair in result.pairs.values()
    ]


class _Percent(float):
    """A number to the table writers, which keeps its two decimals."""

    def __str__(self) -> str:
        return f"{round(self, 2) + 0.0:.2f}"


def _percent(value: float | None, interval: Interval | None) -> list[float | None]:
    return [None if each is None else _Percent(each * 100) for each in (value, *(interval or (None, None)))]


def _some(names: Sequence[str], others: int) -> str:
    if len(names) == others > 2:
        return f"the {others} others"
    if len(names) > 3:
        return f"{len(names)} systems"
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]

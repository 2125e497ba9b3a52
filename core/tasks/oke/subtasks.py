"""The cases of each sub-task, for the mentions that take part in it."""

from collections.abc import Iterable, Iterator, Sequence

from ...formats.nif.knowledge import dolce_classes
from ...model import Mention
from ...model.rdf_terms import links_of, meaning_of, shortened
from ...scoring.cases import Case, Verdict
from ...text.wording import quote
from .keys import A2KB, EMERGING, ENTRIES, FN, FP, GOLD_IN_KB, IN_KB, LINKING, RECOGNITION, TP, UNEQUAL
from .matching import is_inside, outermost, paired
from .rules import Rules

Mentions = Sequence[Mention]
_MISSED, _SPURIOUS = "The system misses it.", "The gold has no such mention."
_SURPLUS = "The system marks this span more often than the gold."
_NOT_EXACT = "The system has nothing on exactly this span."


def _span_remark(label: Mention, answer: Mention) -> str:
    return "" if label.span == answer.span else f" The system's {quote(answer.text, 30)} overlaps it, which is enough."


def recognition(gold: Mentions, system: Mentions, rules: Rules) -> Iterator[Case]:
    pairs, missed, spurious = paired(gold, system, rules.is_weak)
    for label, answer in pairs:
        yield _found(label, answer)
    yield from _left_over(missed, spurious, {label.span for label, _ in pairs})


def _found(label: Mention, answer: Mention) -> Case:
    return Case(label, answer, Verdict.CORRECT, f"Found.{_span_remark(label, answer)}", 1, (f"{RECOGNITION}.{TP}",))


def _left_over(missed: Mentions, spurious: Mentions, found: set[object]) -> Iterator[Case]:
    for label in missed:
        yield Case(label, None, Verdict.MISSED, _MISSED, 0, (f"{RECOGNITION}.{FN}",))
    for answer in spurious:
        why = _SURPLUS if answer.span in found else _SPURIOUS
        yield Case(None, answer, Verdict.SPURIOUS, why, 0, (f"{RECOGNITION}.{FP}",))


def type_strings(gold: Mentions, system: Mentions, rules: Rules) -> Iterator[Case]:
    """Task 2's recognition. Nested strings are alternatives, and count as one."""
    labels, answers = outermost(gold), outermost(system)
    if rules.is_weak or not rules.is_written:
        yield from recognition(labels, answers, rules)
        return
    missed, found = [], set[object]()
    for label in labels:
        alternatives = [each for each in gold if is_inside(each, label)]
        pairs, _, _ = paired(alternatives, answers, False)
        if pairs:
            answers.remove(pairs[0][1])
            found.add(pairs[0][1].span)
            yield _found(*pairs[0])
        else:
            missed.append(label)
    yield from _left_over(missed, answers, found)


def _agree(label: Mention, answer: Mention) -> bool:
    if not (links_of(label) and links_of(answer)):
        return not (links_of(label) or links_of(answer))
    return not set(meaning_of(label).uris).isdisjoint(meaning_of(answer).uris)


def _link(mention: Mention) -> str:
    return _listed(links_of(mention)) or "no entry of a knowledge base"


def _listed(iris: Iterable[str]) -> str:
    return ", ".join(map(shortened, sorted(iris)))


def _on_gold_spans(gold: Mentions, system: Mentions) -> list[Mention]:
    spans = {label.span for label in gold}
    return [answer for answer in system if answer.span in spans]


def linking(gold: Mentions, system: Mentions, rules: Rules) -> Iterator[Case]:
    return _annotation(LINKING, gold, _on_gold_spans(gold, system), False)


def annotation(gold: Mentions, system: Mentions, rules: Rules) -> Iterator[Case]:
    return _annotation(A2KB, gold, system, rules.is_weak)


def _annotation(part: str, gold: Mentions, system: Mentions, is_weak: bool) -> Iterator[Case]:
    spans, linked_spans = {label.span for label in gold}, {label.span for label in gold if links_of(label)}

    def counts(mention: Mention, outcome: str) -> tuple[str, ...]:
        is_linked = bool(links_of(mention))
        parts = [part, f"{part}.{IN_KB if is_linked else EMERGING}"]
        if part == LINKING and (mention.span in linked_spans if outcome == FP else is_linked):
            parts.append(f"{part}.{GOLD_IN_KB}")
        return tuple(f"{each}.{outcome}" for each in parts)

    right, labels, answers = paired(gold, system, is_weak, _agree)
    wrong, missed, spurious = paired(labels, answers, is_weak)
    for label, answer in right:
        why = f"Both link to {_link(label)}.{_span_remark(label, answer)}"
        yield Case(label, answer, Verdict.CORRECT, why, 1, counts(label, TP))
    for label, answer in wrong:
        why = f"The gold links to {_link(label)}, the system to {_link(answer)}."
        yield Case(label, answer, Verdict.WRONG, why, 0, (*counts(label, FN), *counts(answer, FP)))
    for label in missed:
        yield Case(label, None, Verdict.MISSED, _MISSED if is_weak else _NOT_EXACT, 0, counts(label, FN))
    for answer in spurious:
        why = _SURPLUS if answer.span in spans else _SPURIOUS
        yield Case(None, answer, Verdict.SPURIOUS, why, 0, counts(answer, FP))


def _types(mention: Mention) -> str:
    return _listed(meaning_of(mention).classes) or "no class"


def typing_credit(label: Mention, answer: Mention, rules: Rules) -> tuple[float, float]:
    """Precision and recall."""
    wanted, given = rules.counted_types(label), rules.counted_types(answer)
    if shared := len(wanted & given):
        return shared / len(given), shared / len(wanted)
    return (0, 0) if wanted or given else (1, 1)


def typing(gold: Mentions, system: Mentions, rules: Rules) -> Iterator[Case]:
    pairs, missed, spurious = paired(gold, _on_gold_spans(gold, system), False)
    for label, answer in pairs:
        precision, recall = typing_credit(label, answer, rules)
        why = f"The gold says {_types(label)}, the system {_types(answer)}"
        if precision == recall == 1:
            yield _full_credit(label, answer, why, rules)
        elif precision:
            why += f": with their subclasses, precision {precision:.2f} and recall {recall:.2f}."
            yield Case(label, answer, Verdict.PARTIAL, why, 2 * precision * recall / (precision + recall), (ENTRIES,))
        else:
            yield Case(label, answer, Verdict.WRONG, f"{why}.", 0, (ENTRIES,))
    yield from (Case(label, None, Verdict.MISSED, _NOT_EXACT, 0, (ENTRIES,)) for label in missed)
    yield from (Case(None, answer, Verdict.SPURIOUS, _SURPLUS, 0, (ENTRIES,)) for answer in spurious)


def _full_credit(label: Mention, answer: Mention, both: str, rules: Rules) -> Case:
    wanted, given = dolce_classes(label), dolce_classes(answer)
    if wanted == given:
        return Case(label, answer, Verdict.CORRECT, f"Both say {_listed(wanted) or 'no DOLCE class'}.", 1, (ENTRIES,))
    plural = _listed(rules.counted_types(label))
    why = f"of the counted classes, both come to {plural}" if plural else "neither is a counted class"
    return Case(label, answer, Verdict.CORRECT, f"{both}; {why}, so that earns full credit.", 1, (ENTRIES, UNEQUAL))

"""WNUT-17's surface-form F1, in which a form counts once however often it occurs."""

from collections import Counter

from ...model import Document
from ...model.spans import covered_text
from ...scoring.cases import Tally
from ...scoring.metrics import named, pooled
from .comparison import Comparison
from .matching import Marked

SURFACE = "surface"
IS_COUNTED = "surface-is-counted"
_SIDES = ("+", "s", "g")
"""A form's key starts with one of these, for a strict hit, a system's mention or the gold's, and a zero character."""


def surface_tally(gold: Document, system: Document | None) -> Tally:
    """A form is the gold's words at a span, with a type."""
    comparison = Comparison(gold, system)

    def form(marked: Marked) -> str:
        words = covered_text(gold.text, marked.mention.span) if gold.text else marked.mention.text or str(marked.span)
        return f"\0{marked.type}\0{' '.join(words.split())}"

    sides = ([label for label, _ in comparison.same], comparison.answers, comparison.labels)
    return Tally([IS_COUNTED, *(side + form(each) for side, held in zip(_SIDES, sides, strict=True) for each in held)])


def without_forms(total: Tally) -> Tally:
    return Tally({key: number for key, number in total.items() if key[1:2] != "\0"}) if total[IS_COUNTED] else total


def surface_values(total: Tally) -> dict[str, float | None]:
    """Empty until the forms are counted."""
    forms = Counter(key[0] for key, number in total.items() if number and key[1:2] == "\0")
    right, system, gold = (forms[side] for side in _SIDES)
    values = named(f"{SURFACE}.", pooled(right, system, gold))
    values |= {f"{SURFACE}.gold": gold, f"{SURFACE}.system": system}
    return values if total[IS_COUNTED] else {}

"""Making a gold's label set, adding to it, and finding the label that a new name may be a slip for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from ..formats import format_named
from ..model import Corpus
from ..model.labels import Label, LabelSet
from ..scoring import Task
from ..text.wording import quote
from . import spelling

DIGITS = "123456789"


def has_label_set(gold: Corpus, task: Task) -> bool:
    """Not where a mention has no type of its own, or only that of its entity."""
    can = format_named(gold.format).capabilities_in(gold)
    return can.types and not (task.adapter or can.entity_types or can.facts)


def label_set_for(gold: Corpus, stored: LabelSet) -> LabelSet:
    """The declared labels or, if there are none, the stored ones and the types in use. Stored keys stay."""
    mentions = [mention for document in gold.documents for mention in document.mentions]
    uses, events = Counter(each.type for each in mentions), {each.type for each in mentions if each.is_event}
    if gold.schema.declares_types:
        found = gold.schema.label_set
        keys = {each.name: each.key for each in stored.labels if not found.with_key(each.key)}
        labels = [replace(each, key=each.key or keys.get(each.name, "")) for each in found.labels]
        found = replace(found, is_edited=stored.is_edited)
    else:
        found, labels = stored, [each for each in stored.labels if stored.is_edited or uses[each.name]]
        known = {"", *(each.name for each in labels)}
        labels += [Label(name, is_event=name in events) for name, _ in uses.most_common() if name not in known]
    settled = set(stored.names if stored.is_edited else ())
    waiting = sorted((each.name for each in labels if each.name not in settled), key=lambda name: -uses[name])
    return found.with_labels(_with_free_digits(labels, waiting))


def extended(labels: LabelSet, new: Sequence[Label]) -> LabelSet:
    return labels.with_labels(_with_free_digits([*labels.labels, *new], [each.name for each in new]))


def _with_free_digits(labels: list[Label], waiting: Iterable[str]) -> list[Label]:
    keys = {each.name: each.key for each in labels}
    free = [digit for digit in DIGITS if digit not in keys.values()]
    keys |= zip([name for name in waiting if not keys[name]], free, strict=False)
    return [replace(each, key=keys[each.name]) for each in labels]


def near_miss(name: str, known: Sequence[str]) -> str:
    """The known name that this one differs from only in spelling, length or a slip of the hand. Empty if none."""
    plain, by_words = spelling.words(name), {spelling.words(each): each for each in reversed(known) if each != name}
    if plain in by_words:
        return by_words[plain]
    abridged = (
        each
        for each in by_words
        if min(len(each), len(plain)) > 2 and (each.startswith(plain) or plain.startswith(each))
    )
    found = next(abridged, None) or next(iter(get_close_matches(plain, by_words, 1, 0.8)), None)
    return by_words[found] if found else ""


def fault_of(labels: LabelSet, needs_single_words: bool) -> str:
    """Why the set cannot be used as it is; empty if it can."""
    if not all(labels.names):
        return "Each label needs a name."
    if needs_single_words and (spaced := [name for name in labels.names if len(name.split()) > 1]):
        return f"In this format a label is one word, unlike {quote(spaced[0])}."
    for what, values in (("name", labels.names), ("key", [each.key for each in labels.labels if each.key])):
        if twice := [value for value, number in Counter(values).items() if number > 1]:
            return f"Two labels have the {what} {quote(twice[0])}."
    odd = (each.key for each in labels.labels if each.key and not (len(each.key) == 1 and each.key.isalnum()))
    return next((f"A key is one letter or digit, unlike {quote(key)}." for key in odd), "")

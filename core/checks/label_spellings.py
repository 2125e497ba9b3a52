"""Types in one gold that differ only in case, white space or the encoding of accents."""

from collections import Counter
from collections.abc import Iterator

from ..formats import format_named
from ..model import Corpus, Document
from ..text.likeness import composed, squeezed
from ..text.wording import plural, quote
from .findings import Finding, Fix
from .mentions import finding_at

LABEL_SPELLING = "label-spelling"


def types_in(document: Document) -> list[str]:
    return [mention.type for mention in document.mentions]


def stray_spellings(gold: Corpus, types: Counter[str]) -> Iterator[Finding]:
    """One for each mention whose type has a more common spelling. `types` counts the gold's."""
    capabilities, usual = format_named(gold.format).capabilities, dict[str, str]()
    if capabilities.entity_types or capabilities.facts:  # There, types are ids.
        return
    ranked = sorted(types, key=lambda name: (-types[name], name != composed(name.strip()), name))
    strays = {
        name: own for name in ranked if (own := usual.setdefault(squeezed(composed(name)).casefold(), name)) != name
    }
    for index, document in enumerate(gold.documents if strays else ()):
        for mention in document.mentions:
            if own := strays.get(mention.type):
                message = (
                    f"the type {quote(mention.type)} differs only in {_difference(mention.type, own)} from "
                    f"{quote(own)} ({plural(types[own], 'mention')}), and is a type of its own"
                )
                fix = Fix.of_mention(f"Change it to {quote(own)}", index, mention.key, type=own)
                yield finding_at(gold, index, mention, LABEL_SPELLING, message, fix)


def _difference(name: str, other: str) -> str:
    if composed(name) == composed(other):
        return "how its accents are encoded"
    return "white space" if squeezed(name) == squeezed(other) else "case"

"""What the options decide: when spans match, and which classes count."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct

from ...io.encodings import Encodings
from ...io.tables import read_table
from ...model import InputError, Mention
from ...model.rdf_terms import expanded, is_absolute, meaning_of
from ...text.wording import quote


class Rules(Struct, frozen=True):
    is_weak: bool
    is_written: bool
    is_counted: Callable[[str], bool]
    subclasses: Mapping[str, frozenset[str]]
    threshold: float | None

    def counted_types(self, mention: Mention) -> set[str]:
        """The mention's types with their direct subclasses, as far as the task counts them."""
        types = meaning_of(mention).types
        return set(filter(self.is_counted, set(types).union(*(self.subclasses.get(each, ()) for each in types))))

    def is_doubted(self, mention: Mention) -> bool:
        confidence = meaning_of(mention).confidence
        return self.threshold is not None and confidence is not None and confidence <= self.threshold


def read_hierarchy(path: Path, encodings: Encodings) -> dict[str, frozenset[str]]:
    below: dict[str, set[str]] = defaultdict(set)
    for line, cells in read_table(path, ("subclass", "superclass"), encodings):
        child, parent = map(expanded, cells)
        for cell in (child, parent):
            if not is_absolute(cell):
                message = f"a class is a full IRI or starts with dul: or d0:, and {quote(cell)} does neither"
                raise InputError("bad-line", message, path, line)
        below[parent].add(child)
    return {parent: frozenset(children) for parent, children in below.items()}

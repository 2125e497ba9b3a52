"""What a file's facts say about entities and classes, as GERBIL derives it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ...model import Meaning, Mention, Statement
from ...model.rdf_terms import (
    CLASS_MARKS,
    EQUIVALENT,
    LABEL,
    OWL,
    RDFS,
    SAME_AS,
    SUBCLASS,
    TYPE,
    is_dolce,
    local_name,
    meaning_of,
    text_of,
)

_SHARED = (SAME_AS, EQUIVALENT)


def _reached(starts: Iterable[str], step: Callable[[str], Iterable[str]]) -> list[str]:
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in step(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def is_telling(iri: str) -> bool:
    """Whether a class says more than that something is an individual or a class."""
    return bool(iri) and not iri.startswith((OWL, RDFS, '"', "_:"))


def is_class(mention: Mention) -> bool:
    """In OKE's task 2, such a mention is a type string."""
    return not CLASS_MARKS.isdisjoint(meaning_of(mention).types)


def dolce_classes(mention: Mention) -> list[str]:
    return list(filter(is_dolce, meaning_of(mention).classes))


class Knowledge:
    def __init__(self, facts: Sequence[Statement]) -> None:
        self.facts = facts
        self._objects: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._classes: set[str] = set()
        self._meanings: dict[tuple[Sequence[str], Sequence[str]], tuple[Meaning, str, str]] = {}
        for fact in facts:
            subject, predicate, value = fact.subject, fact.predicate, fact.object
            self._objects[subject, predicate].append(value)
            if predicate == TYPE:
                self._classes.add(value)
            elif predicate in (SUBCLASS, EQUIVALENT):
                self._classes.update((subject, value))
            if predicate in _SHARED and not value.startswith('"'):
                self._objects[value, predicate].append(subject)

    def values(self, subjects: Iterable[str], predicate: str) -> list[str]:
        return [value for subject in subjects for value in self._objects.get((subject, predicate), ())]

    def same(self, iris: Iterable[str]) -> list[str]:
        """The given IRIs, and all that sameAs joins to them."""
        joined = _reached(iris, lambda iri: self._objects.get((iri, SAME_AS), ()))
        return [iri for iri in joined if not iri.startswith('"')]

    def with_ancestors(self, classes: Iterable[str]) -> list[str]:
        return _reached(classes, self._parents)

    def _parents(self, iri: str) -> list[str]:
        if iri not in self._classes:
            return []
        alike = _reached((iri,), lambda each: [*self.values((each,), SAME_AS), *self.values((each,), EQUIVALENT)])
        return self.values(alike, SUBCLASS)

    def has_class(self, iris: Sequence[str]) -> bool:
        return not self._classes.isdisjoint(iris) or not CLASS_MARKS.isdisjoint(self.values(iris, TYPE))

    def name_of(self, iris: Sequence[str]) -> str:
        labels = self.values(iris, LABEL)
        return text_of(min(labels)) if labels else local_name(iris[0]).replace("_", " ") if iris else ""

    def derive(self, entities: tuple[str, ...], class_refs: tuple[str, ...]) -> tuple[Meaning, str, str]:
        """A mention's meaning, the type to show and the name to show."""
        if (known := self._meanings.get((entities, class_refs))) is None:
            uris = self.same(entities)
            own = self.values(uris, TYPE)
            types = {*self.with_ancestors(own), *class_refs}
            above: list[str] = []
            if not self._classes.isdisjoint(uris):
                types |= CLASS_MARKS
                above = self.with_ancestors(uris)
            shown = sorted(filter(is_dolce, {*types, *above})) or sorted(filter(is_telling, {*own, *class_refs}))
            meaning = Meaning(tuple(sorted(uris)), tuple(sorted(types)), tuple(shown))
            name = self.name_of(entities if self.values(entities, LABEL) or not self.values(uris, LABEL) else uris)
            known = self._meanings[entities, class_refs] = meaning, type_label(shown), name
        return known


def type_label(classes: Iterable[str]) -> str:
    return "|".join(sorted(set(map(local_name, classes))))

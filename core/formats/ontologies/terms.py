"""Entities as a person reads them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from heapq import nsmallest
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct

from ...model import Document, Problem
from ..mappings import namespace_of


class Term(Struct, frozen=True, gc=False):
    iri: str
    label: str = ""
    """Empty if the ontology gives none."""
    kind: str = ""
    """class, property, concept, individual or empty."""
    definitions: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    """IRIs; an individual's classes are among them."""


def local_name(iri: str) -> str:
    return unquote(re.split("[#/]", iri.rstrip("#/"))[-1]) or iri


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


class Ontologies:
    """Without any terms it still names each entity, by its IRI."""

    def __init__(
        self, terms: Iterable[Term] = (), problems: Iterable[Problem] = (), files: Mapping[str, Path] | None = None
    ) -> None:
        self._files = files or {}
        """By namespace, the file that describes most of it."""
        self.terms = {term.iri: term for term in terms}
        self.problems = tuple(problems)
        self._names: dict[str, list[tuple[Term, list[str]]]] = {}
        for term in self.terms.values():
            names = [_words(name) for name in (term.label, local_name(term.iri), *term.synonyms) if name]
            self._names.setdefault(namespace_of(term.iri), []).append((term, names))

    @property
    def namespaces(self) -> Collection[str]:
        return self._names.keys()

    def files_for(self, pair: Document) -> tuple[Path | None, Path | None]:
        """The ontologies of most of the first entities, and of most of the second."""
        first, second = (
            Counter(filter(None, (self._files.get(namespace_of(each.triple[side])) for each in pair.statements)))
            for side in (0, 2)
        )
        return max(first, key=first.__getitem__, default=None), max(second, key=second.__getitem__, default=None)

    def term(self, iri: str) -> Term:
        return self.terms.get(iri) or Term(iri)

    def label(self, iri: str, written: str = "") -> str:
        """`written` is the label that the alignment's own file gives."""
        return self.term(iri).label or written or local_name(iri)

    def search(self, text: str, namespaces: Iterable[str] | None = None, limit: int = 50) -> list[Term]:
        """Those with all the words in one name or synonym: equal names first, then those that start so."""
        if text.strip() in self.terms:
            return [self.terms[text.strip()]]
        wanted = _words(text)
        words, found = wanted.split(), []
        for namespace in self._names if namespaces is None else set(namespaces):
            for term, names in self._names.get(namespace, ()):
                fitting = [(place, name) for place, name in enumerate(names) if all(word in name for word in words)]
                if fitting:
                    rank = min((n != wanted, not n.startswith(wanted), place > 0, len(n), n) for place, n in fitting)
                    found.append((rank if wanted else (names[0],), term.iri))
        return [self.terms[iri] for _, iri in nsmallest(limit, found)]

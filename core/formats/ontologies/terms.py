"""Entities as a person reads them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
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


class Ontologies:
    """Without any terms it still names each entity, by its IRI."""

    def __init__(
        self, terms: Iterable[Term] = (), problems: Iterable[Problem] = (), files: Mapping[str, Path] | None = None
    ) -> None:
        self._files = files or {}
        """By namespace, the file that describes most of it."""
        self.terms = {term.iri: term for term in terms}
        self.problems = tuple(problems)
        self.namespaces = set(map(namespace_of, self.terms))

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

"""The ontologies behind an alignment. They are optional, and change no score."""

import locale
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from ...io.text_files import read_stored
from ...model import Document, InputError, Problem
from ..mappings import namespace_of
from .finding import may_describe, ontology_files
from .terms import Ontologies, Term, local_name

__all__ = ["Ontologies", "Term", "load_ontologies", "local_name", "namespaces_in"]


def namespaces_in(documents: Iterable[Document]) -> tuple[set[str], set[str]]:
    """Of the first entities, and of the second."""
    statements = [statement for document in documents for statement in document.statements]
    return {namespace_of(each.subject) for each in statements}, {namespace_of(each.object) for each in statements}


def load_ontologies(
    folder: Path,
    documents: Iterable[Document],
    report: Callable[[str, float], None] = lambda doing, share: None,
    language: str | None = None,
) -> Ontologies:
    """Reads the folder's ontologies that describe the documents' entities. `report` may raise to cancel."""
    from .reading import read_terms  # rdflib takes a fifth of a second to import.

    language = language or (locale.getlocale()[0] or "en")[:2].lower()
    wanted, files = set[str]().union(*namespaces_in(documents)) - {""}, ontology_files(folder)
    terms: dict[str, Term] = {}
    problems: list[Problem] = []
    homes: list[tuple[int, str, Path]] = []
    for done, file in enumerate(files):

        def progress(share: float, done: int = done, name: str = file.name) -> None:
            report(f"Reading {name}", (done + share) / len(files))

        progress(0)
        try:
            data = read_stored(file)
            read = read_terms(data, file, language, progress) if not wanted or may_describe(data, wanted) else {}
        except InputError as error:
            problems.append(error.problem)
            continue
        homes += ((size, namespace, file) for namespace, size in Counter(map(namespace_of, read)).items())
        # An ontology often declares another's entities, with less to say about them.
        terms |= {iri: term for iri, term in read.items() if iri not in terms or _detail(term) > _detail(terms[iri])}
    if lacking := sorted(wanted - set(map(namespace_of, terms))):
        problems.append(Problem("no-ontology", f"no ontology here describes {', '.join(lacking[:5])}", folder))
    return Ontologies(terms.values(), problems, {namespace: file for _, namespace, file in sorted(homes)})


def _detail(term: Term) -> int:
    return bool(term.label) + len(term.definitions) + len(term.synonyms) + len(term.parents)

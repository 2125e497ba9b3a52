"""The few kinds of triple that describe an entity to a person. Nothing is fetched: no import, DTD or entity."""

import io
import logging
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from xml.sax import SAXParseException

from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, URIRef
from rdflib.exceptions import Error as RdfError
from rdflib.plugins.parsers.notation3 import BadSyntax

from ...io.xml_tree import check_prolog
from ...model import InputError
from .terms import Term

_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_LABELS = (SKOS.prefLabel, RDFS.label)
_DEFINITIONS = (
    SKOS.definition,
    URIRef("http://purl.obolibrary.org/obo/IAO_0000115"),
    URIRef(f"{_OBO}hasDefinition"),
    RDFS.comment,
)
_SYNONYMS = (
    SKOS.altLabel,
    *(URIRef(f"{_OBO}has{kind}Synonym") for kind in ("Exact", "", "Related", "Narrow", "Broad")),
)
_PARENTS = (RDFS.subClassOf, RDFS.subPropertyOf, SKOS.broader)
_KEPT = frozenset((*_LABELS, *_DEFINITIONS, *_SYNONYMS, *_PARENTS, RDF.type))
_VOCABULARY = "http://www.w3.org/"
_TRIPLES_PER_REPORT = 500

# rdflib logs a traceback for each odd literal or IRI, and none of them matters for a label.
logging.getLogger("rdflib").setLevel(logging.ERROR)


class _StoppedError(Exception):
    """Carries what the caller's `progress` raised past the handling of the parser's errors."""


class _Sieve(Graph):
    """Takes the parser's triples and stores only those that are shown, outside rdflib's slow indexes."""

    def __init__(self, tick: Callable[[], None]) -> None:
        super().__init__()
        self.facts: defaultdict[Any, dict[Any, list[Any]]] = defaultdict(dict)
        self._tick, self._seen = tick, 0

    def add(self, triple: Any) -> "_Sieve":
        subject, predicate, value = triple
        if predicate in _KEPT:
            self.facts[subject].setdefault(predicate, []).append(value)
        self._seen += 1
        if self._seen % _TRIPLES_PER_REPORT == 0:
            try:
                self._tick()
            except Exception as error:
                raise _StoppedError from error
        return self


def read_terms(data: bytes, path: Path, language: str, progress: Callable[[float], None]) -> dict[str, Term]:
    stream = io.BytesIO(data)
    is_xml = re.match(rb"(\xef\xbb\xbf)?\s*<([?!]|[\w:.-]+\s)", data) is not None
    if is_xml and check_prolog(data, path) == "Ontology":
        raise InputError("unknown-format", "this is OWL/XML; save the ontology as RDF/XML or Turtle", path, 1)
    graph = _Sieve(lambda: progress(stream.tell() / len(data) if is_xml else 0.5))
    try:
        graph.parse(stream, format="xml" if is_xml else "turtle", publicID=path.resolve().as_uri())
    except _StoppedError as stopped:
        raise stopped.__cause__ or stopped from None
    except SAXParseException as error:
        raise InputError("bad-xml", f"not valid XML ({error.getMessage()})", path, error.getLineNumber()) from None
    except BadSyntax as error:
        raise InputError("bad-rdf", "not valid Turtle", path, error.lines + 1) from None
    except (RdfError, ValueError, LookupError, AssertionError, RecursionError) as error:
        raise InputError("bad-rdf", f"not valid RDF ({error})", path) from None
    return _Describer(graph.facts, language).terms()


class _Describer:
    def __init__(self, facts: dict[Any, dict[Any, list[Any]]], language: str) -> None:
        self._facts, self._languages = facts, (language, "", "en")

    def terms(self) -> dict[str, Term]:
        """Nodes that only hold a synonym's text are no entities."""
        holders = {node for facts in self._facts.values() for node in self._values(facts, (*_SYNONYMS, *_DEFINITIONS))}
        return {
            str(node): self._term(str(node), facts)
            for node, facts in self._facts.items()
            if isinstance(node, URIRef) and node not in holders and OWL.Ontology not in facts.get(RDF.type, ())
        }

    def _term(self, iri: str, facts: dict[Any, list[Any]]) -> Term:
        labels = [text for predicate in _LABELS for text in self._texts(facts, (predicate,))]
        types = [str(each) for each in facts.get(RDF.type, ()) if isinstance(each, URIRef)]
        classes = [each for each in types if not each.startswith(_VOCABULARY)]
        parents = [
            str(each) for each in self._values(facts, _PARENTS) if isinstance(each, URIRef) and each != OWL.Thing
        ]
        synonyms = dict.fromkeys((*labels, *self._texts(facts, _SYNONYMS)))
        return Term(
            iri,
            labels[0] if labels else "",
            _kind(types, bool(classes)),
            tuple(self._texts(facts, _DEFINITIONS)),
            tuple(synonyms)[bool(labels) :],
            tuple(dict.fromkeys((*parents, *classes))),
        )

    def _values(self, facts: dict[Any, list[Any]], predicates: Sequence[Any]) -> list[Any]:
        return [value for predicate in predicates for value in facts.get(predicate, ())]

    def _texts(self, facts: dict[Any, list[Any]], predicates: Sequence[Any]) -> list[str]:
        """The preferred language first. In the OAEI's anatomy a value is a node whose label holds the text."""
        literals: list[Literal] = []
        for value in self._values(facts, predicates):
            held = self._facts.get(value, {}).get(RDFS.label, ()) if isinstance(value, URIRef | BNode) else (value,)
            literals += (each for each in held if isinstance(each, Literal) and each.strip())
        return list(dict.fromkeys(" ".join(each.split()) for each in sorted(literals, key=self._rank)))

    def _rank(self, text: Literal) -> int:
        language = (text.language or "").lower().partition("-")[0]
        return (*self._languages, language).index(language)


def _kind(types: list[str], has_class: bool) -> str:
    for ending, kind in (("Class", "class"), ("Property", "property"), ("#Concept", "concept")):
        if any(each.startswith(_VOCABULARY) and each.endswith(ending) for each in types):
            return kind
    return "individual" if has_class or str(OWL.NamedIndividual) in types else ""

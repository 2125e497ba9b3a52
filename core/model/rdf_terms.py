"""RDF terms as strings, and the vocabulary of NIF.

An IRI stands bare, a blank node starts with `_:`, and a literal is `"text"`, `"text"@en` or `"text"^^IRI`, unescaped.
"""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from . import Meaning, Mention

Triple = tuple[str, str, str]
Property = tuple[str, str]

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
ITSRDF = "http://www.w3.org/2005/11/its/rdf#"
DUL = "http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#"
D0 = "http://www.ontologydesignpatterns.org/ont/d0.owl#"
DBPEDIA = "http://dbpedia.org/resource/"
WIKIDATA = "http://www.wikidata.org/entity/"
PREFIXES = {"rdfs": RDFS, "owl": OWL, "xsd": XSD, "nif": NIF, "itsrdf": ITSRDF, "dul": DUL, "d0": D0}
PREFIXES |= {"dbpedia": DBPEDIA, "wd": WIKIDATA}

TYPE, LABEL, SUBCLASS = RDF + "type", RDFS + "label", RDFS + "subClassOf"
SAME_AS, EQUIVALENT = OWL + "sameAs", OWL + "equivalentClass"
CLASS, INDIVIDUAL = OWL + "Class", OWL + "Individual"
CLASS_MARKS = frozenset({CLASS, RDFS + "Class"})
CONTEXT, IS_STRING, IN_CONTEXT = NIF + "Context", NIF + "isString", NIF + "referenceContext"
BEGIN, END, ANCHOR = NIF + "beginIndex", NIF + "endIndex", NIF + "anchorOf"
IDENT, CLASS_REF, CONFIDENCE = ITSRDF + "taIdentRef", ITSRDF + "taClassRef", ITSRDF + "taConfidence"

_KNOWLEDGE_BASES = (
    DBPEDIA,
    "http://dbpedia.org/ontology/",
    WIKIDATA,
    "http://d-nb.info/",
    "http://www.ontologydesignpatterns.org/ont/dul/",
    "http://ontologydesignpatterns.org/ont/dul/",
    "http://www.ontologydesignpatterns.org/ont/d0.owl",
)
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\\x7f]|%(?![0-9A-Fa-f]{2})')


def in_knowledge_base(iris: Iterable[str]) -> list[str]:
    """The IRIs that GERBIL takes for known entities. A mention with none is an emerging entity."""
    return [iri for iri in iris if iri.startswith(_KNOWLEDGE_BASES)]


def is_dolce(iri: str) -> bool:
    return "ontologydesignpatterns.org/ont/" in iri


def is_absolute(term: str) -> bool:
    return _SCHEME.match(term) is not None


def is_address(text: str) -> bool:
    """Stricter than `is_absolute`, so that an id such as MESH:D003 is none."""
    return is_absolute(text) and ("://" in text or text.startswith("urn:"))


def storable(iri: str) -> str:
    return _NOT_IN_IRI.sub(lambda found: f"%{ord(found[0]):02X}", iri)


def text_of(term: str) -> str:
    return term[1 : term.rindex('"')] if term.startswith('"') else term


def literal(text: str, like: str = '""') -> str:
    """With the language or datatype of another."""
    return '"' + text + like[like.rindex('"') :] if like.startswith('"') else f'"{text}"'


def objects(properties: Iterable[Property], predicate: str) -> list[str]:
    return [value for name, value in properties if name == predicate]


def without_fragment(iri: str) -> str:
    return iri.rpartition("#")[0] if "#" in iri else iri


def namespace(iri: str) -> str:
    """A DBpedia title may hold a slash, as AC/DC does."""
    return DBPEDIA if iri.startswith(DBPEDIA) else iri[: max(iri.rfind("#"), iri.rfind("/")) + 1]


def local_name(iri: str) -> str:
    return unquote(iri[len(namespace(iri)) :]) or iri


def shortened(iri: str) -> str:
    """For people, with the usual prefixes. A file's own may mislead: OKE binds d0 in two ways."""
    return next((f"{name}:{iri[len(start) :]}" for name, start in PREFIXES.items() if iri.startswith(start)), iri)


def expanded(name: str) -> str:
    prefix, colon, rest = name.strip("<> ").partition(":")
    return PREFIXES[prefix] + rest if colon and prefix in PREFIXES else name.strip("<> ")


_NO_MEANING = Meaning()


def meaning_of(mention: Mention) -> Meaning:
    return mention.meaning or _NO_MEANING


def links_of(mention: Mention) -> list[str]:
    return in_knowledge_base(meaning_of(mention).uris)

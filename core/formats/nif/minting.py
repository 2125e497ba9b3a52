"""IRIs for what other formats name by plain ids, and the statements of a file converted from them."""

from collections import Counter
from urllib.parse import quote

from msgspec.structs import replace

from ...model import NIL, UNKNOWN_ENTITIES, Corpus, Document, Mention
from ...model.rdf_terms import (
    BEGIN,
    CLASS_REF,
    CONTEXT,
    DBPEDIA,
    END,
    IDENT,
    IS_STRING,
    LABEL,
    TYPE,
    WIKIDATA,
    Property,
    is_address,
    literal,
    storable,
    without_fragment,
)
from ..linking.titles import QID
from .nodes import INDEX, STRING_TYPES, free_iri, moved, new_node, with_objects

_NOT_IN_WIKI = "http://aksw.org/notInWiki/"
_UNNAMED = ("", "Unknown", "UnknownNoMapping")


def as_part(name: str) -> str:
    """A name as the last part of an IRI."""
    return "".join(c if c.isalnum() else quote(c, safe="(),'!*") for c in "_".join(name.split()))


def iri_for(written: str, home: str) -> str:
    """For an id or a type. One that belongs to no known namespace is put into `home`."""
    if is_address(written):
        return storable(written)
    return WIKIDATA + written if QID.fullmatch(written) else home + quote(written, safe=":")


def entity_iri(mention: Mention, home: str) -> str:
    if mention.entity not in UNKNOWN_ENTITIES:
        return iri_for(mention.entity or "", home)
    if mention.entity != NIL and mention.name not in _UNNAMED:
        return DBPEDIA + as_part(mention.name)
    return _NOT_IN_WIKI + as_part(mention.text)


def _context_iri(document: Document, home: str, used: Counter[str]) -> str:
    given = next(filter(is_address, (document.id, document.title)), None)
    base = storable(without_fragment(given)) if given else home + quote(document.id, safe="")
    iri = f"{base}#char=0,{len(document.text or '')}"
    used[iri] += 1
    return iri if used[iri] == 1 else iri.replace("#", f"-{used[iri]}#")


def subjects_of_new_file(corpus: Corpus) -> dict[str, list[Property]]:
    home = f"http://example.org/{as_part(corpus.path.name.partition('.')[0]) or 'corpus'}/"
    subjects: dict[str, list[Property]] = {}
    used: Counter[str] = Counter()
    contexts = [_context_iri(document, home, used) for document in corpus.documents]
    taken = set(contexts)
    for document, context in zip(corpus.documents, contexts, strict=True):
        text = document.text or ""
        indices = [(BEGIN, literal("0", INDEX)), (END, literal(str(len(text)), INDEX))]
        subjects[context] = [*STRING_TYPES, (TYPE, CONTEXT), *indices, (IS_STRING, literal(text))]
        for mention in document.mentions:
            node = moved(new_node(context, ""), mention.span[0], text)
            names = (name for name in mention.type.split("|") if name not in ("", "OTHER"))
            node = with_objects(node, CLASS_REF, (iri_for(name, f"{home}class/") for name in names))
            entity = "" if mention.entity is None else entity_iri(mention, f"{home}entity/")
            node = replace(
                with_objects(node, IDENT, filter(None, [entity])), iri=free_iri(context, mention.span[0], taken)
            )
            taken.add(node.iri)
            subjects[node.iri] = list(node.properties)
            if entity and mention.name not in _UNNAMED:
                subjects.setdefault(entity, [(LABEL, literal(mention.name))])
    return subjects

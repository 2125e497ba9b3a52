"""NIF as the other formats and the linking task see it: entities by id, not by IRI."""

import re
from collections import defaultdict, deque

from msgspec.structs import replace

from ...model import Corpus, Document, Mention
from ...model.rdf_terms import WIKIDATA, links_of, local_name, without_fragment
from ..linking.base import nested
from ..linking.references import References

_COMPARED_CHARACTERS = 100
_MINTED = re.compile(r"http://example\.org/[^/]+/entity/")


def reference_of(mention: Mention) -> str | None:
    """A local entity is named by what it is the same as."""
    links = links_of(mention)
    iri = min(links, key=lambda link: (not link.startswith(WIKIDATA), link != mention.entity), default=mention.entity)
    return local_name(iri) if iri and _MINTED.match(iri) else iri


def with_id(mention: Mention, references: References, line: int | None = None) -> Mention:
    read = references.mention(mention.key, mention.span[0], "", reference_of(mention) or "", line)
    has_label = mention.meaning and all(
        mention.name != local_name(iri).replace("_", " ") for iri in mention.meaning.uris
    )
    name = mention.name if has_label and not read.name else read.name
    return replace(mention, entity=read.entity, name=name, type=mention.type or read.type, candidates=read.candidates)


def for_linking(corpus: Corpus, references: References, as_system: bool) -> Corpus:
    """As ELEVANT imports it: in the order of the IRIs, without empty texts, and with inner labels as children."""
    documents = []
    for document in sorted(corpus.documents, key=lambda document: document.id):
        mentions = [with_id(mention, references) for mention in document.mentions]
        if document.text or mentions:
            documents.append(replace(document, mentions=tuple(mentions if as_system else nested(mentions))))
    return replace(corpus, documents=tuple(documents), problems=(*corpus.problems, *references.problems(corpus.path)))


def paired_by_text(system: Corpus, gold: Corpus) -> Corpus:
    """A context takes the id of the gold's document that starts as it does."""
    same = {(document.id, document.text) for document in gold.documents}
    # Where texts repeat, only a context's short name tells which document it is.
    named = (replace(d, id=d.title) if (d.title, d.text) in same else d for d in system.documents)
    if len({each.title for each in system.documents}) == len(system.documents):
        system = replace(system, documents=tuple(named))
    own = {(document.id, document.text) for document in system.documents}
    ids: dict[str, deque[str]] = defaultdict(deque)
    for document in gold.documents:
        if (document.id, document.text) in own:
            continue
        ids[_start(document)].append(document.id)
    documents = [
        replace(answer, id=free.popleft())
        if (answer.id, answer.text) not in same and (free := ids[_start(answer)])
        else answer
        for answer in system.documents
    ]
    return replace(system, documents=tuple(documents))


def _start(document: Document) -> str:
    return (document.text or "")[:_COMPARED_CHARACTERS]


def for_conversion(corpus: Corpus, references: References | None) -> Corpus:
    """With no references, entities keep their IRIs. A document's short name is its id, as it may name a file."""
    if references:
        corpus = for_linking(replace(corpus, problems=()), references, False)
    documents = []
    for document in corpus.documents:
        plain = (replace(m, entity=_bare(reference_of(m))) for m in document.mentions)
        mentions = document.mentions if references else tuple(plain)
        documents.append(replace(document, id=document.title, title=without_fragment(document.id), mentions=mentions))
    return replace(corpus, documents=tuple(documents), problems=corpus.problems if references else ())


def _bare(reference: str | None) -> str | None:
    return reference and reference.removeprefix(WIKIDATA)

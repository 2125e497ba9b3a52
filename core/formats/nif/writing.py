"""A corpus as the bytes of an RDF file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.parsers import expat

import msgspec
from pyoxigraph import RdfFormat, parse, serialize

from ...io.text_files import BOM, suffix_of
from ...model import Corpus, InputError
from ...model.rdf_terms import IS_STRING, PREFIXES, Property, Triple
from .documents import literals_of
from .minting import subjects_of_new_file
from .parsing import Parsed, repaired, triples_in
from .source import Source
from .spelling import Speller
from .splicing import Subjects, splice

SYNTAXES = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".rdf": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
}


def write_nif(corpus: Corpus, target: Path) -> bytes:
    """In the syntax that it was read in, unless the target's name asks for another."""
    source: Source | None = corpus.source
    if source is None:
        return new_file(subjects_of_new_file(corpus), target)
    syntax = SYNTAXES.get(suffix_of(target))
    wanted, parsed = subjects_of(corpus), source.parsed
    if syntax and syntax != parsed.syntax and suffix_of(target) != suffix_of(corpus.path):
        return _whole(wanted, syntax, parsed.prefixes or PREFIXES)
    if set(_triples(wanted)) == set(parsed.triples):
        return source.data
    if parsed.syntax != RdfFormat.TURTLE:
        return _with_comments(_whole(wanted, parsed.syntax, parsed.prefixes), parsed)
    renamed = {
        was.node.iri: mention.node.iri
        for document in corpus.documents
        for mention in document.mentions
        if mention.node and (was := document.source.mentions.get(mention.key)) and was.node
        if was.node.iri not in (mention.node.iri, document.id)
    }
    text = splice(source, wanted, renamed)
    if not _says(text, wanted):
        message = "the edits cannot be fitted into this file's Turtle; save it under a name that ends in .nt"
        raise InputError("not-storable", message, target)
    return (BOM * source.data.startswith(BOM.encode()) + text).encode()


def new_file(subjects: Subjects, target: Path) -> bytes:
    return _whole(subjects, SYNTAXES.get(suffix_of(target), RdfFormat.TURTLE), PREFIXES)


def subjects_of(corpus: Corpus) -> dict[str, list[Property]]:
    """All that a gold corpus says now, by subject."""
    subjects: dict[str, dict[Property, None]] = defaultdict(dict)
    for fact in corpus.facts.statements:
        subjects[fact.subject][fact.predicate, fact.object] = None
    for document in corpus.documents:
        subjects[document.id].update(dict.fromkeys((IS_STRING, text) for text in literals_of(document)))
        for node in filter(None, (mention.node for mention in document.mentions)):
            subjects[node.iri].update(dict.fromkeys(node.properties))
    return {subject: list(properties) for subject, properties in subjects.items()}


def _triples(subjects: Subjects) -> Iterable[Triple]:
    return ((subject, *pair) for subject, properties in subjects.items() for pair in properties)


def _says(text: str, wanted: Subjects) -> bool:
    """A save must not rest on the splice alone. Anonymous nodes may be numbered otherwise now."""

    def unlabelled(triples: Iterable[Triple]) -> Counter[tuple[str, ...]]:
        return Counter(tuple("_:" if term.startswith("_:") else term for term in triple) for triple in set(triples))

    try:
        return unlabelled(triples_in(repaired(text), RdfFormat.TURTLE)[0]) == unlabelled(_triples(wanted))
    except SyntaxError:
        return False


def _whole(subjects: Subjects, syntax: RdfFormat, prefixes: Mapping[str, str]) -> bytes:
    if syntax == RdfFormat.TURTLE:
        return Speller(prefixes).file(subjects).encode()
    lines = Speller({}, is_flat=True).file(subjects).encode()
    if syntax == RdfFormat.N_TRIPLES:
        return lines
    data = serialize(parse(lines, RdfFormat.N_TRIPLES, lenient=True), format=syntax, prefixes=dict(prefixes)) or b""
    return msgspec.json.format(data) + b"\n" if syntax == RdfFormat.JSON_LD else data


def _with_comments(data: bytes, parsed: Parsed) -> bytes:
    """Puts the comments of an RDF/XML file, such as its licence, at the top."""
    comments: list[str] = []
    if parsed.syntax == RdfFormat.RDF_XML:
        parser = expat.ParserCreate()
        parser.CommentHandler = comments.append
        parser.Parse(parsed.text, True)
    declaration, end, rest = data.partition(b"?>\n")
    return declaration + end + "".join(f"<!--{comment}-->\n" for comment in comments).encode() + rest

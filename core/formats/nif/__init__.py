"""NIF, the RDF format of OKE and GERBIL: in Turtle, N-Triples, RDF/XML or JSON-LD.

A mention keeps its statements in `Mention.node`, and all other statements but the texts are `Corpus.facts`.
A mention's type, entity, name and meaning follow from those two.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from ...model import FACTS, Corpus, Document, Item, Mention, Statement
from ...model.rdf_terms import ANCHOR, BEGIN, CLASS_REF, END, IDENT, IN_CONTEXT, LABEL, TYPE, shortened
from ..base import Capabilities, Format, ReadOptions
from ..linking.base import nested
from ..linking.options import OPTIONS
from ..linking.references import References
from ..parts.line_files import with_mentions
from ..text_editing import Record
from . import documents as texts
from . import nodes, plain_ids
from .questions import questions
from .reading import described, read_nif
from .source import Source
from .sync_facts import granted
from .writing import SYNTAXES, write_nif

_CONVERTED = frozenset({TYPE, LABEL, ANCHOR, BEGIN, END, IN_CONTEXT, IDENT, CLASS_REF})
_LOST_ON_SAVING = {
    SYNTAXES[".rdf"]: "its layout and the places of its comments",
    SYNTAXES[".jsonld"]: "its layout and its @context, as all names are written in full",
}


class Nif(Format):
    name = "nif"
    title = "NIF"
    suffix = ".ttl"
    other_suffixes = (*SYNTAXES, ".nif")
    capabilities = Capabilities(text=True, plain_mentions=True, entities=True, attributes={}, facts=True)
    declared_options = OPTIONS
    checks = "nif"
    edits_texts = edits_documents = True

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        return read_nif(path, reading)

    def for_task(self, corpus: Corpus, task: str, reading: ReadOptions) -> Corpus:
        if task != "linking":
            return corpus
        references = References(reading)
        if corpus.source:
            corpus.source.references = references
        corpus = plain_ids.for_linking(corpus, references, reading.as_system)
        return plain_ids.paired_by_text(corpus, reading.gold) if reading.gold else corpus

    def for_conversion(self, corpus: Corpus, target: Format) -> Corpus:
        source: Source | None = corpus.source
        if source and source.references:
            corpus = corpus.with_documents(_derived(corpus, range(len(corpus.documents)), None))
        references = References(source.reading if source else ReadOptions()) if target.usual_task == "linking" else None
        return plain_ids.for_conversion(corpus, references)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {target: write_nif(corpus, target)}

    def stripped(self, gold: Corpus, given: str, target: Path) -> dict[Path, bytes] | None:
        return {target: questions(gold, gold.documents, given, target)}

    def lost_on_saving(self, corpus: Corpus) -> str:
        return _LOST_ON_SAVING.get(corpus.source.parsed.syntax, "") if corpus.source else ""

    def before_edit(self, corpus: Corpus, revised: Mapping[int, Document]) -> Mapping[int, Document]:
        return granted(corpus, revised)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        if document.source is None:
            return list(mentions)
        mentions = nodes.placed(document, mentions)
        if document.source.file.references is None:
            return list(mentions)
        unchanged = set(document.mentions) - set(mentions)
        return [mention for mention in nested(with_mentions(document, mentions)) if mention not in unchanged]

    def normalize_statement(self, statement: Statement) -> Statement:
        return statement

    def after_edit(
        self, corpus: Corpus, edited: Collection[int], changed_facts: Sequence[Statement] = ()
    ) -> dict[int, Document]:
        reached = corpus.source.documents_about(corpus, changed_facts) if FACTS in edited else ()
        return _derived(corpus, sorted({*edited, *reached} - {FACTS}), corpus.source.references)

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        return texts.record_of(document)

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        alone = replace(corpus, documents=(texts.from_record(corpus, record),))
        return _derived(alone, [0], corpus.source.references).get(0, alone.documents[0])

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        return texts.new_record(corpus, name, text)

    def renamed(self, corpus: Corpus, document: Document, name: str) -> Document:
        return texts.renamed(corpus, document, name)

    def place_for(self, documents: Sequence[Document], document: Document, wanted: int) -> int:
        return texts.place_for(documents, document)

    def after_regrouping(self, earlier: Corpus, now: Corpus) -> Mapping[int, Document]:
        return {FACTS: texts.facts_after(earlier, now)}

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        if document.source is None:
            return None
        read = document.source.mentions.get(item.key) if item else None
        return document.source.file.line_of(read.node.iri if read else document.id)

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        held = [m.node.properties for document in corpus.documents for m in document.mentions if m.node]
        predicates = [*(name for each in held for name, _ in each), *(f.predicate for f in corpus.facts.statements)]
        lost = Counter(f"{shortened(name)} statements" for name in predicates if name not in _CONVERTED)
        lost["further entities of a mention"] = sum(max(0, sum(p[0] == IDENT for p in each) - 1) for each in held)
        lost["mentions that have no place in a text"] = predicates.count(IN_CONTEXT) - len(held)
        return lost


def _derived(corpus: Corpus, indices: Iterable[int], references: References | None) -> dict[int, Document]:
    knowledge, revised = corpus.source.knowledge(corpus.facts.statements), {}
    for index in indices:
        document = corpus.documents[index]
        mentions = tuple(described(m, m.node, knowledge) if m.node else m for m in document.mentions)
        if references:
            mentions = tuple(plain_ids.with_id(mention, references) for mention in mentions)
        if mentions != document.mentions:  # What is unchanged stays the same object, and so is not judged again.
            pairs = zip(document.mentions, mentions, strict=True)
            revised[index] = replace(document, mentions=tuple(old if old == new else new for old, new in pairs))
    return revised


FORMAT = Nif()

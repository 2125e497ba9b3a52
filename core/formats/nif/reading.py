"""From triples to documents, mentions and facts."""

import math
from collections import Counter, defaultdict
from pathlib import Path

from msgspec.structs import replace

from ...io.limits import refuse_long_spans
from ...io.text_files import digest, read_bytes, stem_of
from ...model import Corpus, Document, Fragment, InputError, Mention, Node, Problem, Statement
from ...model.ordering import natural_order
from ...model.rdf_terms import (
    ANCHOR,
    BEGIN,
    CLASS_REF,
    CONFIDENCE,
    CONTEXT,
    END,
    IDENT,
    IN_CONTEXT,
    IS_STRING,
    ITSRDF,
    NIF,
    TYPE,
    Property,
    local_name,
    objects,
    text_of,
    without_fragment,
)
from ...text.wording import plural, quote
from ..base import ReadOptions
from ..parts.text_fit import with_words
from .knowledge import Knowledge
from .parsing import parse_rdf
from .source import Context, Source

_STRUCTURE = frozenset(NIF + name for name in ("Context", "Section", "Paragraph", "Title", "Sentence", "Word"))
_Placed = tuple[Node, Fragment]


def read_nif(path: Path, reading: ReadOptions) -> Corpus:
    data = read_bytes(path, reading.encodings)
    return _Reader(path, Source(data, parse_rdf(data, path), reading)).corpus()


def described(mention: Mention, node: Node, knowledge: Knowledge) -> Mention:
    """With all that follows from its node and the facts."""
    entities = tuple([value for name, value in node.properties if name == IDENT and not value.startswith('"')])
    meaning, kind, name = knowledge.derive(entities, tuple(objects(node.properties, CLASS_REF)))
    return replace(mention, type=kind, entity=min(entities, default=None), name=name, meaning=meaning)


class _Reader:
    def __init__(self, path: Path, source: Source) -> None:
        self._path, self._source, self._as_system = path, source, source.reading.as_system
        self._problems = list(source.parsed.problems)
        self._left_out = 0
        self._twins: Counter[str] = Counter()
        self._titles: Counter[str] = Counter()
        self._texts = {
            subject: texts
            for subject, properties in source.subjects.items()
            if (TYPE, CONTEXT) in properties and (texts := objects(properties, IS_STRING))
        }

    def corpus(self) -> Corpus:
        if not (self._texts or self._as_system):
            message = "it holds no document: no node is a nif:Context with a nif:isString"
            raise InputError("empty-file", message, self._path, 1)
        placed, facts = self._sorted_out()
        knowledge, documents = self._source.knowledge(facts), []
        for iri in sorted(self._texts, key=natural_order):
            self._source.reading.progress(len(documents), len(self._texts))
            documents.append(self._document(iri, placed[iri], knowledge))
        left_out = f"{plural(self._left_out, 'mention')} could not be placed in a text and cannot be scored"
        return Corpus(
            self._path,
            "nif",
            stem_of(self._path),
            tuple(documents),
            problems=tuple(self._problems),
            digests={self._path: digest(self._source.data)},
            source=None if self._as_system else self._source,
            left_out=left_out if self._left_out else "",
            facts=Document("", first_new_key=len(facts), statements=() if self._as_system else facts),
        )

    def _sorted_out(self) -> tuple[dict[str, list[_Placed]], tuple[Statement, ...]]:
        """The mentions of each context. All else but the texts is a fact."""
        placed: dict[str, list[_Placed]] = defaultdict(list)
        facts: list[Statement] = []
        for subject, properties in self._source.subjects.items():
            said, rest = dict(reversed(properties)), properties
            is_context = subject in self._texts
            if IN_CONTEXT in said and (fragment := self._fragment(subject, properties, said)):
                # A mention of the whole text may have fallen into one node with its context.
                own = [pair for pair in properties if _is_of_mention(pair[0])] if is_context else properties
                rest = [pair for pair in properties if pair not in own or pair[0] in (BEGIN, END)] if is_context else []
                placed[said[IN_CONTEXT]].append((Node(subject, tuple(own)), fragment))
            for predicate, value in rest:
                if not (is_context and predicate == IS_STRING):
                    facts.append(Statement(len(facts), subject, predicate, value))
        return placed, tuple(facts)

    def _fragment(self, subject: str, properties: list[Property], said: dict[str, str]) -> Fragment | None:
        is_labelled = IDENT in said or CLASS_REF in said
        if not is_labelled and not _STRUCTURE.isdisjoint(objects(properties, TYPE)):
            return None
        begin, end = text_of(said.get(BEGIN, "")).strip(), text_of(said.get(END, "")).strip()
        if said[IN_CONTEXT] not in self._texts:
            code, fault = "dangling-context", f"names the context <{said[IN_CONTEXT]}>, which the file does not have"
        elif not (begin.isdecimal() and end.isdecimal() and len(begin + end) < 30 and int(begin) <= int(end)):
            given = f"{quote(begin)} and {quote(end)}"
            code, fault = "bad-offsets", f"needs a nif:beginIndex and a later nif:endIndex, and has {given}"
        else:
            return int(begin), int(end)
        self._left_out += 1
        self._warn(code, f"{_named(subject, said)} {fault}; it is not scored", subject)
        return None

    def _document(self, iri: str, placed: list[_Placed], knowledge: Knowledge) -> Document:
        text, base = text_of(self._texts[iri][0]), without_fragment(iri)
        if len(self._texts[iri]) > 1:
            self._warn("several-texts", f"<{iri}> has several texts; the first counts", iri, iri)
        mentions = []
        for key, (node, (start, end)) in enumerate(placed):
            if end > len(text):
                refuse_long_spans([Mention(key, ((start, end),))], self._path, self._source.line_of(node.iri))
                message = f"the span {start}–{end} lies outside the text, which has {plural(len(text), 'character')}"
                self._warn("span-outside-text", message, node.iri, iri)
            mentions.append(described(Mention(key, ((start, end),), text=text[start:end], node=node), node, knowledge))
        name = local_name(base.rstrip("/")) or iri
        self._titles[name] += 1
        title = name if self._titles[name] == 1 else f"{name} ({self._titles[name]})"
        document = Document(iri, text, tuple(mentions), title=title, first_new_key=len(mentions))
        if self._as_system:
            return self._answer(document, [node for node, _ in placed])
        self._twins[base] += 1
        context = Context(self._source, self._texts[iri], dict(enumerate(mentions)), self._twins[base] - 1)
        said = (
            (mention.span, objects(node.properties, ANCHOR))
            for mention, (node, _) in zip(mentions, placed, strict=True)
        )
        return replace(
            document, source=context, written_spans=tuple((span, text_of(words[0])) for span, words in said if words)
        )

    def _answer(self, document: Document, nodes: list[Node]) -> Document:
        """Nodes are not kept, so their anchors are checked now."""
        mentions, anchors = [], []
        for mention, node in zip(document.mentions, nodes, strict=True):
            said, meaning = dict(node.properties), mention.meaning
            if meaning and CONFIDENCE in said:
                meaning = replace(meaning, confidence=self._confidence(node.iri, text_of(said[CONFIDENCE])))
            mentions.append(replace(mention, node=None, meaning=meaning))
            anchors += [(mention, text_of(said[ANCHOR]))] if ANCHOR in said else []
        problems: list[Problem] = []
        document = with_words(document, anchors, self._path, 1, problems)
        for problem in problems:
            wrong = next(mention for mention, anchor in anchors if mention.text.split() != anchor.split())
            self._problems.append(replace(problem, line=self._source.line_of(nodes[wrong.key].iri)))
        return replace(document, mentions=tuple(mentions))

    def _confidence(self, subject: str, written: str) -> float | None:
        try:
            return None if math.isnan(number := float(written)) else number
        except ValueError:
            self._warn("bad-confidence", f"the confidence {quote(written)} is no number, so it is ignored", subject)
            return None

    def _warn(self, code: str, message: str, subject: str, document_id: str | None = None) -> None:
        self._problems.append(Problem(code, message, self._path, self._source.line_of(subject), document_id))


def _is_of_mention(predicate: str) -> bool:
    return predicate in (IN_CONTEXT, ANCHOR, BEGIN, END) or predicate.startswith(ITSRDF)


def _named(subject: str, said: dict[str, str]) -> str:
    return f"the mention {quote(text_of(said[ANCHOR]))}" if ANCHOR in said else f"the mention <{subject}>"

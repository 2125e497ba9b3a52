"""Making and changing the node of a mention."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from ...model import Document, Fragment, Mention, Node
from ...model.rdf_terms import (
    ANCHOR,
    BEGIN,
    END,
    IN_CONTEXT,
    NIF,
    TYPE,
    XSD,
    Property,
    literal,
    objects,
    text_of,
    without_fragment,
)
from .source import Context

STRING_TYPES = ((TYPE, NIF + "RFC5147String"), (TYPE, NIF + "String"))
INDEX = f'""^^{XSD}nonNegativeInteger'
_SPAN_IN_IRI = re.compile(r"char=[0-9]+,[0-9]+|offset_[0-9]+_[0-9]+")


def with_objects(node: Node, predicate: str, values: Iterable[str]) -> Node:
    """The node with these objects of the predicate in place of its old ones."""
    place = next((n for n, pair in enumerate(node.properties) if pair[0] == predicate), len(node.properties))
    kept = [pair for pair in node.properties if pair[0] != predicate]
    kept[place:place] = [(predicate, value) for value in dict.fromkeys(values)]
    return replace(node, properties=tuple(kept))


def new_node(context_iri: str, text: str, like: Sequence[Property] = ()) -> Node:
    """Not yet placed. It has the classes and datatypes of `like`, and the language of the literal `text`."""
    said = dict(like)
    kinds = [pair for pair in like if pair[0] == TYPE and pair[1].startswith(NIF)] or STRING_TYPES
    indices = [(name, literal("", said.get(name, INDEX))) for name in (BEGIN, END)]
    return Node("", (*kinds, (ANCHOR, literal("", said.get(ANCHOR, text))), *indices, (IN_CONTEXT, context_iri)))


def first_node(document: Document) -> Node:
    context: Context = document.source
    like = next((m.node.properties for m in context.mentions.values() if m.node), ())
    return new_node(document.id, context.texts[0], like)


def _is_at(node: Node, fragment: Fragment) -> bool:
    written = (text_of(next(iter(objects(node.properties, name)), "")).strip() for name in (BEGIN, END))
    return tuple(int(each) if each.isdecimal() else -1 for each in written) == fragment


def moved(node: Node, fragment: Fragment, text: str) -> Node:
    said = dict(node.properties)
    for name, value in ((BEGIN, str(fragment[0])), (END, str(fragment[1])), (ANCHOR, text[slice(*fragment)])):
        if name in said:
            node = with_objects(node, name, [literal(value, said[name])])
    return node


def free_iri(context_iri: str, fragment: Fragment, taken: Container[str], twin: int = 0) -> str:
    """An IRI names its span, so a second mention there needs an addition."""
    span = "offset_{}_{}" if "#offset_" in context_iri else "char={},{}"
    iri = f"{without_fragment(context_iri)}#{span.format(*fragment)}" + (f";text={twin + 1}" if twin else "")
    choices = (f"{iri};n={number}" if number else iri for number in count())
    return next(each for each in choices if each != context_iri and each not in taken)


def addition_of(mention: Mention) -> str:
    return mention.node.iri.partition(";n=")[2] if mention.node else ""


class _Taken:
    """The IRIs that are not free for a mention of this document."""

    def __init__(self, document: Document, changing: Container[int]) -> None:
        context: Context = document.source
        self._file = context.file.subjects
        self._released = {m.node.iri for m in context.mentions.values() if m.node}
        self.now = {m.node.iri for m in document.mentions if m.node and m.key not in changing}

    def __contains__(self, iri: object) -> bool:
        return iri in self.now or (iri in self._file and iri not in self._released)


def placed(document: Document, mentions: Sequence[Mention]) -> list[Mention]:
    """New or changed mentions, with indices, anchor and IRI that agree with their spans."""
    taken, done = _Taken(document, {mention.key for mention in mentions}), {}
    nodes = [(mention, mention.node or first_node(document)) for mention in mentions]
    # Those that stay where they are keep their IRIs.
    for mention, node in sorted(nodes, key=lambda pair: not _is_at(pair[1], pair[0].span[0])):
        fragment, iri = mention.span[0], node.iri
        if not _is_at(node, fragment):
            node = moved(node, fragment, document.text or "")
            iri = "" if iri == document.id or _SPAN_IN_IRI.search(iri) else iri
        if not iri or iri in taken:
            iri = free_iri(document.id, fragment, taken, document.source.twin)
        taken.now.add(iri)
        done[mention.key] = replace(mention, id="", node=replace(node, iri=iri))
    return [done[mention.key] for mention in mentions]

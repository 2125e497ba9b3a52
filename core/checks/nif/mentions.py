"""Where a NIF mention's anchor or IRI says something else than its indices, which are what counts."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ...formats.nif.nodes import moved
from ...model import Corpus, Fragment, Mention, Node, Severity
from ...model.rdf_terms import ANCHOR, IDENT, local_name, objects, text_of, without_fragment
from ...text.wording import quote
from ...text.words import cuts_a_word
from ..findings import Finding, Fix
from ..mentions import finding_at

_SPAN_IN_IRI = re.compile(r"#(?:char=|offset_)([0-9]+)[,_]([0-9]+)")
_NEAR = 3
"""An anchor this close to its span is meant, even if the text has it elsewhere too."""


def check_nodes(gold: Corpus, index: int) -> Iterator[Finding]:
    for mention in gold.documents[index].mentions:
        if node := mention.node:
            yield from _check_anchors(gold, index, mention, node)
            yield from _check_iri(gold, index, mention, node)
            if len(entities := objects(node.properties, IDENT)) > 1:
                names = " and ".join(quote(local_name(entity)) for entity in entities)
                message = f"{quote(mention.text)} points at {names}; two mentions may have been given one IRI"
                yield finding_at(gold, index, mention, "several-entities", message)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _check_anchors(gold: Corpus, index: int, mention: Mention, node: Node) -> Iterator[Finding]:
    text, (start, end) = gold.documents[index].text or "", mention.span[0]
    anchors, covered = list(map(text_of, objects(node.properties, ANCHOR))), text[start:end]
    if len(anchors) > 1:
        message = f"one node has the anchors {' and '.join(map(quote, anchors))}; its indices give {quote(covered)}"
        yield finding_at(gold, index, mention, "several-anchors", message)
    elif anchors and (anchor := anchors[0]) != covered:
        if _squeezed(anchor) == _squeezed(covered) and covered == covered.strip():
            fix = Fix.of_mention(
                "Copy the anchor from the text", index, mention.key, node=moved(node, (start, end), text)
            )
            message = f"the anchor “{anchor}” differs from the text {quote(covered)} in case or spaces"
            yield finding_at(gold, index, mention, "anchor-spelling-differs", message, fix, Severity.NOTE)
            return
        # If the indices mark whole words too, either of the two may be the wrong one.
        is_ragged = covered != covered.strip() or not covered or cuts_a_word(text, start) or cuts_a_word(text, end)
        place = certain_place(text, anchor, start) if is_ragged else None
        fix = place and Fix.of_mention(f"Move the span to {quote(anchor, 30)}", index, mention.key, span=(place,))
        message = f"the anchor says {quote(anchor)}, but the indices, which count, give {quote(covered)}"
        yield finding_at(gold, index, mention, "anchor-mismatch", message, fix)


def certain_place(text: str, anchor: str, start: int) -> Fragment | None:
    found = (each.span() for each in re.finditer(re.escape(anchor), text) if anchor)
    places = [place for place in found if not any(cuts_a_word(text, end) for end in place)]
    places = [place for place in places if abs(place[0] - start) <= _NEAR] or places
    return places[0] if len(places) == 1 else None


def _check_iri(gold: Corpus, index: int, mention: Mention, node: Node) -> Iterator[Finding]:
    context, written = gold.documents[index].id, _SPAN_IN_IRI.search(node.iri)
    if written is None or node.iri == context:
        return
    if written.groups() != tuple(map(str, mention.span[0])):
        said = "its IRI says {},{} and its indices, which count, say {},{}".format(*written.groups(), *mention.span[0])
        code = "uri-offsets-differ"
    elif without_fragment(node.iri) != without_fragment(context):
        code, said = "uri-base-differs", f"its IRI <{node.iri}> has another base than its context"
    else:
        return
    fix = Fix.of_mention("Rename the node", index, mention.key, node=replace(node, iri=""))
    yield finding_at(gold, index, mention, code, f"{quote(mention.text)}: {said}", fix)

"""Layers that are at odds: a fine type or a link whose mention the base layer lacks."""

from collections.abc import Iterator
from functools import partial

from ..editing import mentions
from ..editing.layers import refines
from ..model import Corpus, Document, Mention
from ..model.layers import by_layer
from ..model.spans import overlap
from ..text.wording import quote
from .findings import Finding, Fix
from .mentions import finding_at

AT_ODDS = "layers-at-odds"


def check_layers(gold: Corpus, index: int) -> Iterator[Finding]:
    document = gold.documents[index]
    held = by_layer(document.flattened().mentions) if any(each.base for each in gold.layers) else {}
    for layer in (each for each in gold.layers if each.base and each.name in held):
        bases = {each.span: each for each in held.get(layer.base, ())}
        for mention in held[layer.name]:
            words, base = quote(document.text_of(mention)), bases.get(mention.span)
            if base is None:
                near = [each for each in bases.values() if overlap(each.span, mention.span)]
                lack = f"which marks {quote(document.text_of(near[0]))}" if near else "which marks nothing there"
                message = f"{words} is in {layer.name} but not in {layer.base}, {lack}"
                fix = None if near else Fix(f"Delete {words} from {layer.name}", partial(_deleted, index, mention))
            elif "." in mention.type and not refines(mention.type, base.type):
                message = f"{words} is {mention.type} in {layer.name}, but {base.type} in {layer.base}"
                fix = None
            else:
                continue
            shown = next((each for each in (mention, base) if each and each.layer in document.shown), None)
            yield finding_at(gold, index, shown, AT_ODDS, message, fix)


def _deleted(index: int, mention: Mention, gold: Corpus) -> dict[int, Document]:
    document = gold.documents[index]
    return {index: mentions.delete(document.flattened(), mention.key).showing(document.shown)}

"""A column of links has no boundaries of its own: it takes those of the mentions in a column of tags."""

from itertools import count

from msgspec.structs import replace

from ...model import Document, Layer, Mention
from ...model.layers import by_layer
from ...model.spans import covered_text
from ...text.wording import quote
from ..base import NotStorableError
from ..parts.token_rows import rows_of, token_range


def settled(old: Document, new: Document, layer: Layer) -> Document:
    """With the layer's links as they will be read back: on whole mentions of its base, or else on single tokens."""
    whole, rows = new.flattened(), rows_of(new)
    held, known = by_layer(whole.mentions), {each.key: each for each in old.flattened().mentions}
    links = [*held.get(layer.name, ()), *(held.get("", ()) if new.shown == (layer.name,) else ())]
    bases = {n: tokens for each in held.get(layer.base, ()) for tokens in [token_range(whole, each)] for n in tokens}
    has_same_base = old.text == new.text and held.get(layer.base) == by_layer(known.values()).get(layer.base)
    found: dict[range, Mention] = {}
    keys = count(whole.free_key())
    for link in sorted(links, key=lambda each: each.span):
        places = list(dict.fromkeys(bases.get(n, range(n, n + 1)) for n in token_range(whole, link)))
        spans = [((rows[each[0]].start, rows[each[-1]].end),) for each in places]
        if has_same_base and link != known.get(link.key) and (spans != [link.span] or places[0] in found):
            words = quote(whole.text_of(link), 30)
            raise NotStorableError(f"a link lies on one mention of {layer.base} or on one token, and {words} does not")
        free = [(place, span) for place, span in zip(places, spans, strict=True) if place not in found]
        for number, (place, span) in enumerate(free):
            key = next(keys) if number else link.key
            found[place] = replace(link, key=key, span=span, text=covered_text(whole.text or "", span))
    now, old_keys = {each.key: each for each in found.values()}, {each.key for each in links}
    kept = [now.pop(each.key, each) for each in whole.mentions if each.key in now or each.key not in old_keys]
    return replace(whole, mentions=(*kept, *now.values())).showing(new.shown)


def on_their_mentions(document: Document, layer: Layer) -> Document:
    """For a format that has no layers: the layer's links become the entities of the base's mentions in view."""
    links = {each.span: each for each in document.others if isinstance(each, Mention) and each.layer == layer.name}
    found = {
        each.key: links[each.span] for each in document.mentions if each.layer == layer.base and each.span in links
    }
    mentions = (replace(m, entity=found[m.key].entity) if m.key in found else m for m in document.mentions)
    taken = set(found.values())
    return replace(
        document, mentions=tuple(mentions), others=tuple(each for each in document.others if each not in taken)
    )

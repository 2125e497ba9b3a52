"""Layers: the sets of mentions that one file holds side by side, such as its columns of tags."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from .items import Mention
from .problems import InputError

ALL_LAYERS = "all"


class Layer(Struct, frozen=True):
    name: str
    aliases: tuple[str, ...] = ()
    """Other ways to name it, such as its column's number."""
    base: str = ""
    """The layer whose mentions it marks again, with finer types or with links."""
    holds_links: bool = False
    """Its mentions have an entity and no type."""


ONLY_LAYER = Layer("main")
"""That of a format which knows no layers."""


def layers_named(layers: tuple[Layer, ...], wanted: str | None, path: Path) -> tuple[Layer, ...]:
    """The first by default. `all` gives those of spans, as a layer of links only repeats its base's."""
    if wanted is None:
        return layers[:1]
    if found := next((each for each in layers if each.name == wanted), None) or next(
        (each for each in layers if wanted.casefold() in map(str.casefold, (each.name, *each.aliases))), None
    ):
        return (found,)
    if wanted == ALL_LAYERS:
        return tuple(each for each in layers if not each.holds_links)
    names = ", ".join(f"“{each.name}”" for each in layers)
    raise InputError("bad-layer", f"it has no layer “{wanted}”; its layers are {names}", path)


def by_layer(mentions: Iterable[Mention]) -> dict[str, list[Mention]]:
    found: dict[str, list[Mention]] = {}
    for mention in mentions:
        found.setdefault(mention.layer, []).append(mention)
    return found

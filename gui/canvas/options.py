"""How the user has chosen to see the text."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from msgspec import Struct

from ..state.suggestions import Suggestions


class Part(StrEnum):
    """What can be left out of the drawing."""

    GOLD = "gold"
    SYSTEM = "system"
    ARCS = "arcs"
    CLUSTERS = "clusters"
    ATTRIBUTES = "attributes"
    UNUSED = "unused"
    OTHER_LAYERS = "other layers"


class ViewOptions(Struct, frozen=True):
    labels: bool = False
    by_type: bool = False
    continuous: bool = False
    zoom: float = 1.0
    hidden_layers: frozenset[Part] = frozenset({Part.UNUSED})
    hidden_types: frozenset[str] = frozenset()
    """Of mentions and of links."""
    by_sentence: bool = False
    """Each sentence starts a line."""
    shares: Callable[[int], Mapping[int, float]] | None = None
    """If set, the gold alone is drawn, coloured by the share of systems that get each mention of a document right."""
    suggestions: Suggestions | None = None
    """Only the window draws them, and no exported picture."""

    def shows(self, layer: Part) -> bool:
        return layer not in self.hidden_layers

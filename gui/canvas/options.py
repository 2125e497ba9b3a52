"""How the user has chosen to see the text."""

from enum import StrEnum

from msgspec import Struct


class Layer(StrEnum):
    GOLD = "gold"
    SYSTEM = "system"
    ARCS = "arcs"
    CLUSTERS = "clusters"
    ATTRIBUTES = "attributes"
    UNUSED = "unused"


class ViewOptions(Struct, frozen=True):
    labels: bool = False
    by_type: bool = False
    continuous: bool = False
    zoom: float = 1.0
    hidden_layers: frozenset[Layer] = frozenset({Layer.UNUSED})
    hidden_types: frozenset[str] = frozenset()
    """Of mentions and of links."""

    def shows(self, layer: Layer) -> bool:
        return layer not in self.hidden_layers

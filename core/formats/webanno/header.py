"""The header of a WebAnno TSV file, which says what each column holds."""

from collections.abc import Iterable

from msgspec import Struct

from ..inception.layers import Layers, RelationLayer, SpanLayer, is_annotated, short_name

CHAIN_RELATION = "referenceRelation"
_FIRST_COLUMN = 3


class Columns(Struct):
    """Those of one layer."""

    layer: SpanLayer | RelationLayer
    features: dict[str, int] = {}
    """A layer with no feature has a column under the empty name. A slot has the next one too, for its targets."""
    source: int | None = None
    """Of a relation."""


class Header(Struct):
    layers: Layers
    columns: list[Columns]
    type_names: list[str]
    """All, in order: a slot that takes any type names its target's by number."""
    width: int


def header_in(lines: Iterable[str]) -> Header:
    header = Header(Layers(), [], [], _FIRST_COLUMN)
    for line in (each.rstrip() for each in lines if each.startswith(("#T_SP=", "#T_CH=", "#T_RL="))):
        kind, (type_name, *names) = line[3:5], line[6:].split("|")
        own, slots, base, rest = dict[str, int](), dict[str, str](), "", iter(list(filter(None, names)) or [""])
        source = None
        for name in rest:
            if name.startswith("ROLE_"):
                feature = name.partition(":")[2].rpartition("_")[0]
                own[feature], slots[feature] = header.width, next(rest, "")
                header.width += 1
            elif name.startswith("BT_") and kind == "RL":
                source, base = header.width, short_name(name)
            else:
                own[name] = header.width
            header.width += 1
        header.type_names.append(type_name)
        if not is_annotated(type_name):
            continue
        features = dict.fromkeys((name for name in own if name and name not in slots), "String")
        if kind == "RL":
            header.layers.relations.append(layer := RelationLayer(type_name, features, base))
        else:
            layer = SpanLayer(type_name, features, slots, kind == "CH")
            if header.layers.spans.setdefault(layer.name, layer) is not layer:
                continue
        header.columns.append(Columns(layer, own, source))
    return header

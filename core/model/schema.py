"""Which labels a corpus may use and how they look."""

from collections.abc import Mapping

from msgspec import Struct

from .labels import LabelSet


class RoleRule(Struct, frozen=True):
    name: str
    targets: frozenset[str]
    """The types that may fill the role."""
    at_most: int | None = 1
    at_least: int = 1


class OverlapRule(Struct, frozen=True):
    """Lets the spans of two entities overlap."""

    inner: frozenset[str]
    outer: frozenset[str]
    ways: frozenset[str]
    """Any of "contain", "equal" and "cross"."""


class AttributeRule(Struct, frozen=True):
    targets: frozenset[str]
    values: tuple[str, ...] = ()
    """Empty for a flag."""


class Schema(Struct, frozen=True):
    """The types, roles and attributes that a corpus declares. Empty if it declares none."""

    entity_types: tuple[str, ...] = ()
    event_types: Mapping[str, tuple[RoleRule, ...]] = {}
    relations: Mapping[str, tuple[tuple[RoleRule, ...], ...]] = {}
    """For each name, every declared pair of roles."""
    equivalences: frozenset[str] = frozenset()
    """The relations that are stored as clusters."""
    attributes: Mapping[str, AttributeRule] = {}
    labels: Mapping[str, tuple[str, ...]] = {}
    """Display forms of a type or role, longest first."""
    drawing: Mapping[str, Mapping[str, str]] = {}
    """visual.conf's [drawing] section: type, then key, then value."""
    overlaps: tuple[OverlapRule, ...] = ()
    """Where types are declared, entities may overlap only as these allow."""
    label_set: LabelSet = LabelSet()

    @property
    def declares_types(self) -> bool:
        return bool(self.entity_types or self.event_types)

"""The label set: the types that annotators choose from, with their keys, colours and definitions."""

from msgspec import Struct
from msgspec.structs import replace


class Label(Struct, frozen=True, omit_defaults=True):
    """One type of mention. It is stored in the project file, so a new field needs a default."""

    name: str
    key: str = ""
    """A digit or a capital letter; empty if it has none."""
    colour: str = ""
    """As CSS writes it. Empty for the colour that goes with its place in the set."""
    definition: str = ""
    is_event: bool = False


class LabelSet(Struct, frozen=True, omit_defaults=True):
    """The labels of one layer of a gold, in the order in which they are shown."""

    labels: tuple[Label, ...] = ()
    guidelines: str = ""
    is_edited: bool = False
    """The user has set it up. Until then it only follows the gold's own types."""

    @property
    def names(self) -> list[str]:
        return [label.name for label in self.labels]

    def named(self, name: str) -> Label | None:
        return next((label for label in self.labels if label.name == name), None)

    def with_key(self, key: str) -> Label | None:
        return next((label for label in self.labels if key and label.key == key), None)

    def with_labels(self, labels: list[Label]) -> "LabelSet":
        return replace(self, labels=tuple(labels))

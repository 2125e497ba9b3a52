"""A patch: the corrections that lead from one edition of a gold to another. See docs/publishing.md for the file."""

from msgspec import Struct
from msgspec.structs import replace

from ...model.arguments import Arguments
from ..edit import DocumentEdit, Edit


class Event(Struct, frozen=True, omit_defaults=True):
    """What tells an event that a correction changes or refers to from others on its trigger."""

    key: int
    before: Arguments = ()
    after: Arguments = ()
    shares_trigger: bool = False


class Correction(Struct, frozen=True, omit_defaults=True):
    """Changes that only make sense together, such as a mention with its relations."""

    author: str = ""
    reason: str = ""
    beside: int = 0
    """How many labels on its spans it leaves alone. More than these are a conflict."""
    parts: tuple[DocumentEdit, ...] = ()
    rivals: int | None = None
    """How many overlapping mentions and competing links it leaves alone. More than these are a conflict."""
    twins: tuple[int, int] = (0, 0)
    """How many exact twins its items have before and after. With fewer, it has been made on one of them already."""
    events: tuple[Event, ...] = ()

    @property
    def changes_text(self) -> bool:
        return any(part.changes_text for part in self.parts)

    def reversed(self) -> "Correction":
        return replace(
            self,
            parts=Edit("", self.parts).reversed().parts,
            twins=self.twins[::-1],
            events=tuple(replace(each, before=each.after, after=each.before) for each in self.events),
        )


class Fingerprint(Struct, frozen=True):
    """Tells the gold that a patch is for from another one, though it may have been edited since."""

    name: str
    format: str
    texts: dict[str, str] = {}
    """A hash of the text of each document that is changed."""
    labels: tuple[str, ...] = ()
    """Hashes of some of the labels that the patch leaves alone."""
    order: str = ""
    """If the documents have no ids, a hash of all their texts."""
    neighbours: dict[str, str] = {}
    """For each of those that is changed and has another's text, a hash of the texts before and after it."""
    options: dict[str, str | int | float | bool | list[str]] | None = None
    """Those that the gold was read and scored with; of a file, its name. None if they are not known."""


class Patch(Struct, frozen=True):
    """Corrections, with the fingerprint of the gold that they are for."""

    gold: Fingerprint
    changes: tuple[Correction, ...]
    """Those of texts come first. The others count in the texts that these leave."""
    has_text: bool = True
    quoted: tuple[str, ...] | None = None
    """Hashes of the texts whose words stand as places in its strings; see `quoting`. None if no words do."""

    def reversed(self) -> "Patch":
        return replace(self, changes=tuple(change.reversed() for change in reversed(self.changes)))

"""A patch: the corrections that lead from one edition of a gold to another. See docs/publishing.md for the file."""

from msgspec import Struct
from msgspec.structs import replace

from ..edit import DocumentEdit


class Correction(Struct, frozen=True, omit_defaults=True):
    """Changes that only make sense together, such as a mention with its relations."""

    author: str = ""
    reason: str = ""
    beside: int = 0
    """How many labels on its spans it leaves alone. More than these are a conflict."""
    parts: tuple[DocumentEdit, ...] = ()

    def reversed(self) -> "Correction":
        return replace(self, parts=tuple(part.reversed() for part in self.parts))


class Fingerprint(Struct, frozen=True):
    """Tells the gold that a patch is for from another one, though it may have been edited since."""

    name: str
    format: str
    texts: dict[str, str] = {}
    """A hash of the text of each document that is changed."""
    labels: tuple[str, ...] = ()
    """Hashes of some of the labels that the patch leaves alone."""


class Patch(Struct, frozen=True):
    gold: Fingerprint
    changes: tuple[Correction, ...]
    has_text: bool = True

    def reversed(self) -> "Patch":
        return replace(self, changes=tuple(change.reversed() for change in reversed(self.changes)))

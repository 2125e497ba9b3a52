"""What to open."""

from pathlib import Path

from msgspec import Struct

from ..options import Options


class OpenRequest(Struct, frozen=True):
    """The paths and options from which a project is loaded, and loaded again."""

    gold: Path
    systems: tuple[Path, ...] = ()
    texts: Path | None = None
    task: str | None = None
    options: Options = Options()
    matching: str | None = None
    """The one to show first."""

"""Annotators and systems whose work is inside the gold's own file or folder. Each goes by the path GOLD/NAME."""

from pathlib import Path

from msgspec.structs import replace

from ..formats import reading_for
from ..io.archives import archive_of
from ..options import ALL_PEERS
from ..project.request import OpenRequest
from .submissions import format_of


def with_own_parts(request: OpenRequest) -> OpenRequest:
    """A gold that is opened alone brings its systems or, if it has none, its annotators as peers."""
    if request.systems or not (own := format_of(request.gold)):
        return request
    parts, peers = own.parts_in(request.gold, reading_for(request.options, request.texts)), request.options.peers
    if parts.systems and not peers:
        return replace(request, systems=tuple(request.gold / name for name in parts.systems))
    if len(parts.annotators) < 2:
        return request
    options = request.options.changed(peers=peers or ALL_PEERS)
    return replace(request, systems=tuple(request.gold / name for name in parts.annotators), options=options)


def is_part(path: Path) -> bool:
    if path.exists() or archive_of(path) or not (own := format_of(path.parent)):
        return False
    return own.has_parts

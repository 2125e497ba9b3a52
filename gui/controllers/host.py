"""What the controllers that open files know of the window, and of the gold that it shows."""

from typing import Protocol

from msgspec import Struct

from ...core.project import Project
from ...core.storage.journal import Journal
from ...core.storage.session_store import SessionStore
from ..commands.context import CommandContext
from ..commands.registry import CommandRegistry
from ..panels.welcome import LoadingPage
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection
from ..widgets import Banner
from .apply_patch import ApplyPatchController
from .save import SaveController
from .systems import SystemsController


class OpenGold(Struct, frozen=True):
    """The benchmark on show, with what works on it."""

    project: Project
    store: SessionStore
    journal: Journal
    selection: Selection
    leaderboard: LeaderboardState
    actions: CommandRegistry
    context: CommandContext
    banner: Banner
    saving: SaveController
    systems: SystemsController
    patches: ApplyPatchController


class Host(Protocol):
    @property
    def opened(self) -> OpenGold | None: ...

    def close_session(self) -> None: ...

    def show_session(self, store: SessionStore | None, document: int = 0) -> None: ...

    def show_loading(self) -> LoadingPage: ...

    def end_loading(self) -> None: ...

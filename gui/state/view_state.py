"""How the user has set up the panels. It outlives a change of benchmark, and the table's part is stored."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...core.project import Project
from ...core.reports.plots.kinds import Kind
from ...core.reports.significance import Settings
from ...core.reports.table_view import Grouping, TableView
from ...core.storage.session_store import SessionStore
from .workspace import Workspace, fitting_workspace


class PlotChoices(Struct, frozen=True):
    kind: Kind | None = None
    names: dict[str, str] = {}
    """By the kind's title."""
    covers_all_benchmarks: dict[str, bool] = {}


class SignificanceChoices(Struct, frozen=True):
    figure: str = ""
    """Empty for the one that ranks."""
    by_pair: bool = False
    settings: Settings = Settings()


class TabsPlace(Struct):
    tab: str
    height: int
    is_sized_by_user: bool
    is_enlarged: bool
    is_folded: bool


class ViewState(Struct):
    table: TableView
    workspace: Workspace = Workspace.COMPARE
    plots: PlotChoices = PlotChoices()
    significance: SignificanceChoices = SignificanceChoices()
    tabs: TabsPlace | None = None
    scores: tuple[int, int, int, int] = (0, 0, -1, -1)
    """The score table's two scroll positions, and its current row and column."""
    scores_have_focus: bool = False
    offers_made: set[str] = set()
    """The commands that have been offered above the text, so that each is offered once."""

    @classmethod
    def stored_in(cls, store: SessionStore, project: Project) -> "ViewState":
        try:
            view = msgspec.convert(store.recall("view") or {}, TableView)
        except msgspec.ValidationError:
            view = TableView()  # A view is not worth refusing the project for.
        if store.session.is_shared_task and store.recall("view") is None:
            view = TableView(grouping=Grouping.MATRIX)
        was_asked_for = project.first_matching != next(iter(project.task.matchings))
        workspace = next(
            (each for each in Workspace if each == store.recall("workspace")), fitting_workspace(store.session)
        )
        return cls(replace(view, matching=project.first_matching) if was_asked_for else view, workspace)

    def store_in(self, store: SessionStore) -> None:
        store.remember(view=msgspec.to_builtins(self.table, order="deterministic"))


def remembered_benchmark(store: SessionStore) -> Project:
    projects, name = store.session.projects, store.recall("benchmark")
    return next((project for project in projects if project.name == name), projects[0])

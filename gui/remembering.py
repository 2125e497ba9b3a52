"""The table's view and the benchmark on show, kept in the project file."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ..core.project import Project
from ..core.project.desk_keeping import DeskKeeping
from ..core.reports.table_view import TableView
from .board import Board
from .selection import Selection


def remembered_benchmark(keeping: DeskKeeping) -> Project:
    projects, name = keeping.desk.projects, keeping.recall("benchmark")
    return next((project for project in projects if project.name == name), projects[0])


def remembered_board(keeping: DeskKeeping, selection: Selection, memory: dict[str, Any]) -> Board:
    """The selection takes the view's matching. From then on the view follows the selection's."""
    project = selection.project
    if "view" not in memory:
        memory["view"] = _stored_view(keeping, project)
    board = Board(keeping.desk, memory["view"], selection)
    board.memory = memory
    selection.set_matching(board.table.matching)

    def store() -> None:
        memory["view"] = board.view
        keeping.remember(view=msgspec.to_builtins(board.view, order="deterministic"))

    board.view_changed.connect(store)
    selection.view_changed.connect(
        lambda: selection.matching == board.table.matching or board.set_view(matching=selection.matching)
    )
    if keeping.desk.folder:
        keeping.remember(benchmark=project.name)
    return board


def _stored_view(keeping: DeskKeeping, project: Project) -> TableView:
    try:
        view = msgspec.convert(keeping.recall("view") or {}, TableView)
    except msgspec.ValidationError:
        view = TableView()  # A view is not worth refusing the project for.
    was_asked_for = project.first_matching != next(iter(project.task.matchings))
    return replace(view, matching=project.first_matching) if was_asked_for else view

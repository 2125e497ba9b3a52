"""The three jobs that the window is arranged for."""

from enum import StrEnum

from ...core.project.session import Session


class Workspace(StrEnum):
    ANNOTATE = "annotate"
    REVIEW = "review"
    COMPARE = "compare"


def fitting_workspace(session: Session) -> Workspace:
    """Review for annotators' files, Compare for several systems, and otherwise Annotate."""
    project = session.projects[0]
    if project.task.options.peers:
        return Workspace.REVIEW
    return Workspace.COMPARE if session.folder or len(project.system_paths) > 1 else Workspace.ANNOTATE

"""A gold, its systems and their live scores: the only mutable state."""

from .project import Project, ProjectEvent
from .request import OpenRequest
from .run import Run

__all__ = ["OpenRequest", "Project", "ProjectEvent", "Run"]

"""A gold, its systems and their live scores: the only mutable state."""

from .opening import Request, open_project
from .project import Notice, Project
from .run import Run

__all__ = ["Notice", "Project", "Request", "Run", "open_project"]

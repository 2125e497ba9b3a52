"""A gold, its systems and their live scores: the only mutable state."""

from .loading_stages import Request
from .opening import open_project
from .project import Notice, Project
from .run import Run

__all__ = ["Notice", "Project", "Request", "Run", "open_project"]

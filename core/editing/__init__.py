"""The one way to change gold: operations revise documents, and an Edit records the difference."""

from .edit import Edit, EditError

__all__ = ["Edit", "EditError"]

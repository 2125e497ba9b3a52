"""The report: one HTML file that needs no network and runs no script."""

from .page import report_page
from .teams import system_names

__all__ = ["report_page", "system_names"]

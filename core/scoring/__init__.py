"""What all tasks share: their contract, cases, tallies, columns, metrics and statistics."""

from .cases import Case, Tally, Verdict
from .columns import Column
from .task import Pairing, Scores, Task

__all__ = ["Case", "Column", "Pairing", "Scores", "Tally", "Task", "Verdict"]

"""The table of tasks."""

from importlib import import_module

from ..model import Corpus
from .cases import Case, Tally, Verdict
from .columns import Column
from .options import Options
from .task import Pairing, Scores, Task

__all__ = [
    "TASK_NAMES",
    "Case",
    "Column",
    "Options",
    "Pairing",
    "Scores",
    "Tally",
    "Task",
    "Verdict",
    "recognise_task",
    "task_class",
]

# Name (also the module's), and the format that only this task uses.
_TABLE = {"linking": "elevant", "events": "tbf"}
TASK_NAMES = tuple(_TABLE)


def task_class(name: str) -> type[Task]:
    return import_module(f".{name}", __name__).TASK


def recognise_task(gold: Corpus, system_formats: list[str]) -> str:
    for format_name in (gold.format, *system_formats):
        for task, own_format in _TABLE.items():
            if own_format == format_name:
                return task
    mentions = [mention for document in gold.documents for mention in document.mentions]
    is_linked = any(mention.entity is not None for mention in mentions)
    return "linking" if is_linked and not any(mention.is_event for mention in mentions) else "events"

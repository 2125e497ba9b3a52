"""The table of tasks."""

from importlib import import_module

from ..formats import format_named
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

TASK_NAMES = ("linking", "events", "spans", "oke1", "oke2", "a2kb", "oke3", "alignment")
"""Each is also the name of a module, but for those that share one."""
_IN_OKE = ("oke1", "oke2", "a2kb")


def task_class(name: str) -> type[Task]:
    return import_module(".oke", __name__).TASKS[name] if name in _IN_OKE else import_module(f".{name}", __name__).TASK


def recognise_task(gold: Corpus, system_formats: list[str]) -> str:
    for format_name in (gold.format, *system_formats):
        if task := format_named(format_name).usual_task:
            return task
    if format_named(gold.format).abilities.facts:
        return import_module(".oke", __name__).likeliest_task(gold)
    mentions = [mention for document in gold.documents for mention in document.mentions]
    if not mentions:
        return "spans" if gold.schema.entity_types and not gold.schema.event_types else "events"
    if any(mention.is_event for mention in mentions):
        return "events"
    # Linking would leave out the mentions that have no entity.
    return "linking" if all(mention.entity is not None for mention in mentions) else "spans"

"""The registry of tasks, and the choice of one for a gold."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import plugins
from ..formats import Format, format_named, options_of_formats
from ..model import Corpus, InputError, LinkKind
from ..options import GENERAL_OPTIONS, LAYER, Option, Options
from ..scoring import Task

_MODULES = {
    "linking": "linking",
    "events": "events",
    "spans": "spans",
    **dict.fromkeys(("oke1", "oke2", "a2kb"), "oke"),
    "oke3": "oke3",
    "alignment": "alignment",
    "coref": "coref",
}


def task_names() -> list[str]:
    return list(dict.fromkeys((*_MODULES, *plugins.added_names(plugins.TASKS))))


@cache
def task_class(name: str) -> type[Task]:
    """A task's module is imported only now."""
    if name not in _MODULES:
        return plugins.load_added(plugins.TASKS, name, Task)
    return next(task for task in import_module(f".{_MODULES[name]}", __name__).TASKS if task.name == name)


def declared_options() -> dict[str, Option[Any]]:
    """The options of all tasks and formats, by name. This imports every one of them."""
    of_tasks = (option for name in task_names() for option in task_class(name).declared_options)
    return {option.name: option for option in (LAYER, *of_tasks, *options_of_formats())}


def checked_options(values: Mapping[str, Any]) -> Options:
    """From keywords or stored values. Raises KeyError for an unknown name, and ValueError for a wrong value."""
    checked = {}
    for name, value in values.items():
        if name in ("file_encodings", "repairs"):
            checked[name] = tuple((place and Path(place), own) for place, own in value or ()) or None
        elif value is not None:
            option = LAYER if name == LAYER.name else None if name in GENERAL_OPTIONS else declared_options()[name]
            checked[name] = option.checked(value) if option else value
    return Options(**checked)


def stored_options(values: Mapping[str, Any], source: Path | None) -> Options:
    """The options of a project, a patch or the settings. An unknown one is refused, as scores may depend on it."""
    try:
        return checked_options(values)
    except KeyError as error:
        message = f"it has the option “{error.args[0]}”, which no format or task here knows"
        raise InputError("unknown-option", f"{message}; update Goldsmith, or install its package", source) from None
    except (ValueError, TypeError) as error:
        raise InputError("bad-option", f"one of its options is damaged: {error}", source) from None


def likeliest_task(gold: Corpus, systems: Sequence[Format]) -> str:
    """Systems that hold nothing but spans are scored for spans, whatever else the gold holds."""
    own = format_named(gold.format)
    name = next(filter(None, (each.usual_task for each in (own, *systems))), None) or _by_content(gold)
    fits = task_class(name).fits
    have_only_spans = systems and all(each.usual_task == "spans" and not fits(each.capabilities) for each in systems)
    return name if fits(own.capabilities) and not have_only_spans else "spans"


def _by_content(gold: Corpus) -> str:
    if format_named(gold.format).capabilities.facts:
        return import_module(".oke", __name__).likeliest_task(gold)
    mentions = [mention for document in gold.documents for mention in document.mentions]
    if not mentions:
        return "spans" if gold.schema.entity_types and not gold.schema.event_types else "events"
    if any(mention.is_event for mention in mentions):
        return "events"
    kinds = {link.kind for document in gold.documents for link in document.links}
    if kinds == {LinkKind.CLUSTER} and not format_named(gold.format).capabilities.chained_clusters:
        return "coref"
    # Linking would leave out the mentions that have no entity.
    return "linking" if all(mention.entity is not None for mention in mentions) else "spans"

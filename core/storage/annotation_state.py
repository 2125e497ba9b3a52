"""What annotating leaves in the project file besides edits: label sets, the documents' states and entities' names."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote as escaped
from urllib.parse import unquote

import msgspec
from msgspec.structs import replace

from ..editing.label_sets import has_label_set, label_set_for
from ..editing.recording import storing
from ..io.writing import write_files
from ..model import Corpus, Entity, InputError
from ..model.labels import Label, LabelSet
from ..project import Project, ProjectEvent
from ..project.progress import DocumentState
from .gold_files import GoldFiles
from .project_file import ProjectFile

_LABELS, _DOCUMENT, _ENTITY = "labels/", "document/", "entity/"
_Stored = TypeVar("_Stored")


class AnnotationState:
    """Restores these in a project, and stores each change to them."""

    def __init__(self, project: Project, files: GoldFiles, file: Callable[[], ProjectFile]) -> None:
        """`file` gives the project file, which is another one after Save as."""
        self._project, self._files, self._file = project, files, file
        project.progress.states = self._recall(_DOCUMENT, DocumentState)
        project.progress.before_change = partial(self._store, _DOCUMENT)
        project.looked_up = self._recall(_ENTITY, Entity)

    def _recall(self, prefix: str, kind: type[_Stored]) -> dict[str, _Stored]:
        found: dict[str, _Stored] = {}
        for name, value in self._file().settings_under(prefix).items():
            with suppress(msgspec.ValidationError):  # A damaged row is not worth refusing the gold for.
                found[unquote(name, errors="surrogatepass")] = msgspec.convert(value, kind)
        return found

    def _store(self, prefix: str, values: Mapping[str, Any]) -> None:
        self._file().store(**_as_settings(prefix, values))

    def open_labels(self, first_keys: Mapping[str, str] = {}) -> None:
        """Gives the project the label set of the layer in view.

        `first_keys`, by type, serve a gold that has none yet.
        """
        project, gold = self._project, self._project.gold
        if not has_label_set(gold, project.task):
            project.labels = LabelSet()
            return
        stored, layer = self._recall(_LABELS, LabelSet), _layer_of(gold)
        events = (
            {each.type for document in gold.documents for each in document.mentions if each.is_event}
            if first_keys
            else ()
        )
        first = LabelSet(tuple(Label(name, key, is_event=name in events) for name, key in first_keys.items()))
        project.labels = label_set_for(gold, stored.get(layer, first))
        if project.labels != stored.get(layer):
            with suppress(InputError):  # It is made anew next time.
                self._store(_LABELS, {layer: project.labels})

    def set_labels(self, labels: LabelSet) -> list[Path]:
        """Returns the files that were written, for a format that declares its labels in files.

        A set that only follows the gold's types is no reason to start such files.
        """
        project, path, encodings = self._project, self._files.path, self._files.options.encodings
        own, gold, files = project.format, project.gold, dict[Path, bytes]()
        if own.holds_label_set and (labels.is_edited or gold.schema.declares_types):
            gold = own.with_schema_from(gold, path, encodings)
            merged = _with_changes(project.labels, labels, label_set_for(gold, project.labels))
            with storing():
                files = own.label_files(gold, path, labels := merged)
            write_files({each: encodings.as_stored(data, each) for each, data in files.items()})
            gold = own.with_schema_from(gold, path, encodings)
        self._store(_LABELS, {_layer_of(gold): labels})
        project.set_labels(labels, gold)
        return list(files)

    def learn_entities(self, entities: Mapping[str, Entity]) -> None:
        self._project.looked_up |= entities
        self._project.notify(ProjectEvent(ProjectEvent.Kind.NAMES_CHANGED))
        self._store(_ENTITY, entities)


def start_anew(file: ProjectFile, labels: LabelSet) -> None:
    """Sets the labels of the main layer, and makes every document new."""
    states = {_DOCUMENT + name: {} for name in file.settings_under(_DOCUMENT)}
    file.store(**states, **_as_settings(_LABELS, {"": labels}))


def _as_settings(prefix: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return {prefix + escaped(name, errors="surrogatepass"): msgspec.to_builtins(each) for name, each in values.items()}


def _layer_of(gold: Corpus) -> str:
    return "" if gold.shown == gold.layers[:1] else "|".join(layer.name for layer in gold.shown)


def _with_changes(before: LabelSet, after: LabelSet, on_disk: LabelSet) -> LabelSet:
    """The user's changes, with those that someone else has made to the files meanwhile."""
    own = [(on_disk.named(each.name) or each) if before.named(each.name) == each else each for each in after.labels]
    own += [each for each in on_disk.labels if not (before.named(each.name) or after.named(each.name))]
    taken = {each.key for each in own if each in after.labels}
    labels = [each if each in after.labels or each.key not in taken else replace(each, key="") for each in own]
    guidelines = on_disk.guidelines if after.guidelines == before.guidelines else after.guidelines
    return replace(after, labels=tuple(labels), guidelines=guidelines)

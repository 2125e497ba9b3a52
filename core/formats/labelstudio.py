"""Label Studio's JSON export: tasks, each with its annotators' and its models' results."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..model.corpus import Document
from ..model.items import Item, Link, LinkKind, Mention
from ..model.layers import Layer
from ..model.problems import InputError, Problem
from ..options import LAYER
from ..text.utf16 import Utf16
from ..text.wording import plural, quote
from .base import Capabilities, Parts, ReadOptions
from .parts.json_records import Record, records_in, shaped, with_records
from .parts.source_files import SourceFile
from .parts.spliced import Found, Source, SplicedFormat
from .parts.text_fit import with_words
from .text_editing import NotStorableError

ANNOTATIONS, PREDICTIONS, _OLDER = "annotations", "predictions", "completions"
_UNLABELLED = "relation"


class _Value(Struct):
    start: Any = None
    end: Any = None
    text: Any = None
    labels: list[str] | None = None


class _Result(Struct):
    type: str = ""
    id: str | int | None = None
    value: _Value | None = None
    from_name: str = ""
    to_name: str = ""
    from_id: str | int | None = None
    to_id: str | int | None = None
    direction: str = "right"
    labels: list[str] | None = None

    @property
    def span(self) -> _Value | None:
        value = self.value
        return (
            value if value and self.type.lower() == "labels" and type(value.start) is type(value.end) is int else None
        )


class _Work(Struct):
    """One annotator's or one model's."""

    result: list[_Result] = []
    completed_by: Any = None
    model_version: str | int | None = None
    was_cancelled: bool = False


class _Task(Struct):
    data: dict[str, Any]
    id: str | int | None = None
    annotations: list[_Work] = []
    completions: list[_Work] = []
    predictions: list[_Work] = []


_Place = tuple[str, int]
"""The key of a task's list, and a place in it."""


class _File(Struct, frozen=True):
    """What new results take after."""

    names: dict[str, str]
    authors: dict[str, tuple[str, dict[str, Any]]]
    """By layer, the list that its work is in and the keys that say whose it is."""


class _Details(Struct, frozen=True):
    record: Record
    habits: _File
    works: dict[str, _Place]
    results: dict[int, tuple[str, int]]
    """By an item's key, its layer and its place among that one's results."""
    in_utf16: bool


class LabelStudio(SplicedFormat):
    name = "labelstudio"
    title = "Label Studio JSON"
    suffix = ".json"
    usual_task = "spans"
    has_parts = True
    capabilities = Capabilities(text=True, plain_mentions=True, attributes={}, relations=True)

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        rows = [(f, at, shaped(value, _Task, "a task", f, at)) for f in files for at, value in records_in(f)]
        tasks = [task for _, _, task in rows]
        works, authors = _by_layer(tasks)
        results = [each for own in works for _, work in own.values() for each in work.result]
        first = next((each for each in results if each.span), _Result(from_name="label", to_name="text"))
        habits, text_key = (
            _File({"from_name": first.from_name, "to_name": first.to_name}, authors),
            _text_key(tasks, works),
        )
        names = _wanted(authors, reading)
        ids = [str(each.id) for each in tasks if each.id is not None]
        found = Found(layers=[Layer(name, (name.removeprefix("annotator "),)) for name in names])
        found.has_ids = len(set(ids)) == len(tasks)
        for number, ((file, at, task), own) in enumerate(zip(rows, works, strict=True), 1):
            if not isinstance(text := task.data.get(text_key), str):
                raise InputError("missing-text", f"the task has no text in data.{text_key}", file.path, at.line)
            own = {name: own[name] for name in names if name in own}
            if own or not reading.part:
                name = str(task.id if found.has_ids else number)
                found.documents.append(_document(Document(name, text), own, file, at, habits, found))
        shown = next((each for each in names if each == reading.options[LAYER]), names[0])
        if (
            not reading.as_system
            and not reading.part
            and 0 < (lacking := sum(shown not in own for own in works)) < len(works)
        ):
            message = (
                f"{plural(lacking, 'task has', 'tasks have')} nothing in {quote(shown)}, so the gold is empty there"
            )
            found.problems.append(Problem("unlabelled-documents", message, files[0].path))
        found.unmodelled["other keys of tasks, such as times and drafts"] = len(tasks)
        return found

    def parts_in(self, path: Path, reading: ReadOptions) -> Parts:
        authors = self.read(path, reading).documents[0].source.details.habits.authors
        models = tuple(name for name, (key, _) in authors.items() if key == PREDICTIONS)
        people = tuple(name for name in authors if name not in models)
        return Parts(people, models if people else ())

    def storable_item(self, document: Document, item: Item) -> Item:
        if isinstance(item, Mention):
            return replace(item, type="|".join(filter(None, item.type.split("|"))))
        if len({each.layer for each in document.mentions if each.key in item.members}) > 1:
            raise NotStorableError("a relation joins two mentions of one annotator")
        return replace(item, type="|".join(filter(None, item.type.split("|"))) or _UNLABELLED)

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        return with_records(file, edited, _change)

    def unlabelled(self, documents: Sequence[Document]) -> str:
        tasks = [
            {"id": int(each.id) if each.id.isdecimal() and str(int(each.id[:18])) == each.id else each.id}
            | {"data": {"text": each.text}, ANNOTATIONS: [{"result": []}]}
            for each in documents
        ]
        return json.dumps(tasks, ensure_ascii=False, indent=2) + "\n"


def _by_layer(
    tasks: list[_Task],
) -> tuple[list[dict[str, tuple[_Place, _Work]]], dict[str, tuple[str, dict[str, Any]]]]:
    """Annotators who have shared the tasks out between them make one layer. The busiest comes first."""
    is_shared = any(sum(not each.was_cancelled for each in (*t.annotations, *t.completions)) > 1 for t in tasks)
    works, authors = list[dict[str, tuple[_Place, _Work]]](), dict[str, tuple[str, dict[str, Any]]]()
    for task in tasks:
        works.append(own := {})
        for key in (ANNOTATIONS, _OLDER, PREDICTIONS):
            for place, work in (each for each in enumerate[_Work](getattr(task, key)) if not each[1].was_cancelled):
                who = work.completed_by.get("id") if isinstance(work.completed_by, dict) else work.completed_by
                if key == PREDICTIONS:
                    base, mark = str(work.model_version or PREDICTIONS), {"model_version": work.model_version}
                else:
                    base, mark = (
                        (f"annotator {who or 1}", {"completed_by": work.completed_by})
                        if is_shared
                        else (ANNOTATIONS, {})
                    )
                base = base.replace("/", "_").replace("\\", "_").strip(". ") or key  # It also serves as a file's name.
                name = next(each for n in count(1) if (each := base + f" ({n})" * (n > 1)) not in own)
                own[name] = (key, place), work
                authors.setdefault(name, (key, {name: value for name, value in mark.items() if value is not None}))
    sizes = Counter(name for own in works for name in own)
    ranked = sorted(authors, key=lambda name: (authors[name][0] == PREDICTIONS, -sizes[name]))
    return works, {name: authors[name] for name in ranked} or {ANNOTATIONS: (ANNOTATIONS, {})}


def _wanted(authors: dict[str, tuple[str, dict[str, Any]]], reading: ReadOptions) -> list[str]:
    """A file that is given as a system answers with its predictions, if it has any."""
    if reading.part:
        return [reading.part]
    models = [name for name, (key, _) in authors.items() if key == PREDICTIONS]
    return models[:1] if reading.as_system and models else list(authors)


def _text_key(tasks: list[_Task], works: list[dict[str, tuple[_Place, _Work]]]) -> str:
    """The export does not say which of a task's strings was labelled. The words of the spans do."""
    votes = Counter[str]()
    for task, own in zip(tasks, works, strict=True):
        strings = {key: value for key, value in task.data.items() if isinstance(value, str)}
        spans = [value for _, work in own.values() for each in work.result if (value := each.span)]
        votes.update({key: sum(text[e.start : e.end] == e.text for e in spans) for key, text in strings.items()})
    first = tasks[0].data if tasks else {}
    return max(votes, key=lambda key: (votes[key], key == "text", len(str(first.get(key)))), default="text")


def _document(
    blank: Document, works: dict[str, tuple[_Place, _Work]], file: SourceFile, at: Record, habits: _File, found: Found
) -> Document:
    text, units = blank.text or "", Utf16(blank.text or "")
    values = [value for _, work in works.values() for each in work.result if (value := each.span)]
    in_utf16 = units.differs and sum(text[e.start : e.end] == e.text for e in values) < sum(
        text[slice(*units.in_characters(e.start, e.end))] == e.text for e in values
    )
    mentions, links, places, said = list[Mention](), list[Link](), dict[int, tuple[str, int]](), []
    for layer, (_, work) in works.items():
        keys: dict[str | int | None, int] = {}
        for place, result in sorted(enumerate(work.result), key=lambda each: each[1].type == "relation"):
            ends = result.from_id, result.to_id
            if value := result.span:
                start, end = units.in_characters(value.start, value.end) if in_utf16 else (value.start, value.end)
                kind = "|".join(value.labels or ())
                mentions.append(Mention(len(places), ((start, end),), kind, text=text[start:end], layer=layer))
                keys.setdefault(result.id, len(places))
                said += [(mentions[-1], value.text.replace("\\n", "\n"))] if isinstance(value.text, str) else []
            elif result.type == "relation" and None not in ends and all(each in keys for each in ends):
                members = tuple(keys[each] for each in ends)[:: -1 if result.direction == "left" else 1]
                links.append(
                    Link(len(places), LinkKind.RELATION, "|".join(result.labels or ()) or _UNLABELLED, members)
                )
            else:
                found.unread[f"results of the type {quote(result.type)}"] += 1
                continue
            places[len(places)] = layer, place
    details = _Details(at, habits, {name: place for name, (place, _) in works.items()}, places, in_utf16)
    document = replace(blank, mentions=tuple(mentions), links=tuple(links), source=Source(file, at.line, details))
    return with_words(document, said, file.path, at.line, found.problems)


def _change(task: dict[str, Any], document: Document) -> None:
    source: Source = document.source
    details: _Details = source.details
    lists = {layer: task[key][place].setdefault("result", []) for layer, (key, place) in details.works.items()}
    results = {key: lists[layer][place] for key, (layer, place) in details.results.items()}
    read, layers = (
        {e.key: e for e in (*source.mentions, *source.links)},
        {m.key: source.layer_of(m) for m in document.mentions},
    )
    taken = {str(each.get("id")) for own in lists.values() for each in own}
    ids = (name for number in count(1) if (name := f"g{number}") not in taken)

    def added(layer: str, result: dict[str, Any]) -> dict[str, Any]:
        if layer not in lists:
            key, mark = details.habits.authors[layer]
            task.setdefault(key, []).append(mark | {"result": lists.setdefault(layer, [])})
        lists[layer].append(result)
        return result

    def with_region(key: int) -> list[dict[str, Any]]:
        """A region's choices and comments have its id and its offsets."""
        own, spans = results[key], {id(each) for each in results.values()}
        others = (each for each in lists[details.results[key][0]] if id(each) not in spans and each.get("value"))
        return [own, *(each for each in others if own.get("id") is not None and each.get("id") == own["id"])]

    now = {e.key for e in (*document.mentions, *document.links)}
    now -= {key for key, layer in layers.items() if key in read and details.results[key][0] != layer}
    gone = {id(each) for key in read.keys() - now for each in with_region(key)}
    for mention in (each for each in document.mentions if each != read.get(each.key)):
        if mention.key not in now & read.keys():
            result = {"id": next(ids), "type": "labels", "value": {}, **details.habits.names}
            results[mention.key], region = added(layers[mention.key], result), [result]
        else:
            region = with_region(mention.key)
        start, end = Utf16(document.text or "").in_units(*mention.span[0]) if details.in_utf16 else mention.span[0]
        for each in (each for each in region if (each["value"].get("start"), each["value"].get("end")) != (start, end)):
            each["value"] |= {"start": start, "end": end} | ({"text": mention.text} if each is region[0] else {})
        region[0]["value"]["labels"] = list(filter(None, mention.type.split("|")))
    for link in document.links:
        if link.key not in read:
            results[link.key] = added(layers[link.members[0]], {"type": "relation", "direction": "right"})
        result = results[link.key]
        ends = [results[key] for key in link.members[:: -1 if result.get("direction") == "left" else 1]]
        for name, end in zip(("from_id", "to_id"), ends, strict=True):
            result[name] = end["id"] = next(ids) if end.get("id") is None else end["id"]
        if link.type != ("|".join(result.get("labels") or ()) or _UNLABELLED):
            result["labels"] = link.type.split("|")
    for own in lists.values():
        own[:] = (each for each in own if id(each) not in gone)


FORMAT = LabelStudio()

"""Writing a label set into brat's configuration files. Only the lines that it changes are touched."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...io.text_files import BOM
from ...model import Corpus, LinkKind
from ...model.arguments import base_role
from ...model.labels import LabelSet
from ...text.wording import quote
from ..base import NotStorableError
from .config import DEFINITION, GUIDELINES, is_row, section_named

_ANNOTATION, _VISUAL, _SHORTCUTS = "annotation.conf", "visual.conf", "kb_shortcuts.conf"
_NAME = re.compile(r"[^\W][^\s|:,]*")


def changed_files(corpus: Corpus, held: Mapping[Path, bytes], labels: LabelSet) -> dict[Path, bytes]:
    """`held` are the files that the corpus's schema was read from. Both are by their places in the folder."""
    if odd := next((name for name in labels.names if not _NAME.fullmatch(name)), None):
        raise NotStorableError(f"in brat, a type is one word without “|”, “:” or “,”, unlike {quote(odd)}")
    changed: dict[Path, bytes] = {}
    for name, change in ((_ANNOTATION, _annotation), (_VISUAL, _visual), (_SHORTCUTS, _shortcuts)):
        for place, data in (
            {place: data for place, data in held.items() if place.name == name} or {Path(name): b""}
        ).items():
            text = data.decode()
            old = text.removeprefix(BOM).splitlines()
            if (new := change(list(old), corpus, labels)) != old:
                end = "\r\n" if "\r\n" in text else "\n"
                changed[place] = (BOM * text.startswith(BOM) + "".join(line + end for line in new)).encode()
    return changed


def _name_in(row: str) -> str:
    return row.split()[0].partition("|")[0]


def _rows(lines: list[str], *sections: str) -> Iterator[int]:
    section = ""
    for number, line in enumerate(lines):
        section = section_named(line) or section
        if section in sections and is_row(line):
            yield number


def _append(lines: list[str], section: str, rows: list[str]) -> None:
    """After the section's last row. brat refuses a file that lacks a section, so that is added too."""
    if section not in map(section_named, lines):
        lines += [*[""] * bool(lines), f"[{section}]"]
    last = max(_rows(lines, section), default=list(map(section_named, lines)).index(section))
    lines[last + 1 : last + 1] = rows


def _annotation(lines: list[str], corpus: Corpus, labels: LabelSet) -> list[str]:
    old, wanted = corpus.schema.label_set, {(label.name, label.is_event) for label in labels.labels}
    gone = {label.name for label in old.labels if (label.name, label.is_event) not in wanted}
    for number in _rows(lines, "entities", "events"):
        if _name_in(row := lines[number]) in gone:  # Other rows may name it or inherit from it, so it is switched off.
            lines[number] = re.sub(r"(?=\S)", "!", row, count=1)
    roles, relations, attributes = ({}, [], []) if corpus.schema.declares_types else _in_use(corpus)
    present = {(label.name, label.is_event) for label in old.labels}
    new = [label for label in labels.labels if (label.name, label.is_event) not in present]
    for label in list(new):
        rows = _rows(lines, "events" if label.is_event else "entities")
        if (number := next((each for each in rows if _name_in(lines[each]) == f"!{label.name}"), None)) is not None:
            lines[number] = lines[number].replace("!", "", 1)
            new.remove(label)
    added = {
        "entities": [label.name for label in new if not label.is_event],
        "relations": relations,
        "events": [f"{label.name}\t{roles.get(label.name, '')}".rstrip() for label in new if label.is_event],
        "attributes": attributes,
    }
    for section, rows in added.items():
        if rows or not corpus.schema.declares_types:
            _append(lines, section, rows)
    comments = [f"{GUIDELINES} {line}".rstrip() for line in labels.guidelines.splitlines()]
    comments += [
        f"{DEFINITION}{each.name}: {' '.join(each.definition.split())}" for each in labels.labels if each.definition
    ]
    if comments == [line for line in lines if line.startswith((DEFINITION, GUIDELINES))]:
        return lines
    return [*(line for line in lines if not line.startswith((DEFINITION, GUIDELINES))), *comments]


def _in_use(corpus: Corpus) -> tuple[dict[str, str], list[str], list[str]]:
    """Each event's roles, and the rows of relations and attributes, that allow all that a corpus holds so far."""
    roles: dict[str, dict[str, None]] = defaultdict(dict)
    relations = {"<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>": None}
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for document in corpus.documents:
        types = {mention.key: mention.type for mention in document.mentions}
        for name, value in (pair for mention in document.mentions for pair in mention.attributes):
            values[name][value] = None
        for link in document.links:
            first, second = link.roles or ("Arg1", "Arg2")
            if link.kind is LinkKind.ARGUMENT:
                roles[types[link.members[0]]][f"{base_role(link.type)}*:<ANY>"] = None
            else:
                is_cluster = link.kind is LinkKind.CLUSTER
                relations[
                    f"{link.type}\t{first}:<ANY>, {second}:<ANY>{', <REL-TYPE>:symmetric-transitive' * is_cluster}"
                ] = None
    attributes = [
        f"{name}\tArg:<ANY>{f', Value:{listed}' * bool(listed)}"
        for name, own in values.items()
        for listed in ["|".join(filter(None, own))]
    ]
    return {name: ", ".join(own) for name, own in roles.items()}, list(relations), attributes


def _visual(lines: list[str], corpus: Corpus, labels: LabelSet) -> list[str]:
    for label in labels.labels:
        style = dict(corpus.schema.drawing.get(label.name, {}))
        if label.colour == style.pop("bgColor", ""):
            continue
        fields = ", ".join(map(":".join, (style | {"bgColor": label.colour} if label.colour else style).items()))
        own = [number for number in _rows(lines, "drawing") if _name_in(lines[number]) == label.name]
        if own:
            lines[own[-1]] = f"{label.name}\t{fields}".rstrip()
        else:
            _append(lines, "labels", [])
            _append(lines, "drawing", [f"{label.name}\t{fields}"])
    return lines


def _shortcuts(lines: list[str], corpus: Corpus, labels: LabelSet) -> list[str]:
    """Rows for the types of arcs stay, unless a label takes their key."""
    old, new = ({(each.key, each.name) for each in own.labels if each.key} for own in (corpus.schema.label_set, labels))
    keys, names = {key for key, _ in old ^ new}, {name.casefold() for _, name in old ^ new}

    def stays(line: str) -> bool:
        key, name, *_ = (*line.split(), "", "")
        return not (is_row(line) and (key.upper() in keys or name.casefold() in names))

    return [
        *filter(stays, lines),
        *(f"{each.key}\t{each.name}" for each in labels.labels if (each.key, each.name) in new - old),
    ]

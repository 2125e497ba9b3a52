"""annotation.conf and visual.conf."""

import re
from collections import defaultdict
from pathlib import Path

from ...model import AttributeRule, InputError, RoleRule, Schema
from ..encodings import Encodings
from ..text_files import BOM, read_bytes, read_text

_ROLE = re.compile(r"(.+?)(\?|\*|\+|\{(?:[0-9]+-)?([0-9]+)\})?")
_NOT_RELATIONS = ("<OVERLAP>", "ENTITY-NESTING")
_LONGEST_LINE = 100_000

Sections = dict[str, list[str]]
Row = tuple[str, list[tuple[str, str]]]


def load(folder: Path, encodings: Encodings) -> tuple[Schema, dict[Path, bytes]]:
    """The schema, and the configuration files that apply to the folder."""
    folders = [folder.resolve(), *folder.resolve().parents]
    found = {
        name: next((place / name for place in folders if (place / name).is_file()), None)
        for name in ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")
    }
    try:
        schema = _schema(*(_sections(found[name], encodings) for name in ("annotation.conf", "visual.conf")))
    except OverflowError as error:
        message = f"the macro {error} makes a line longer than the limit of {_LONGEST_LINE:,} characters"
        raise InputError("too-large", message, found["annotation.conf"]) from None
    return schema, {path: read_bytes(path, encodings) for path in found.values() if path}


def _sections(path: Path | None, encodings: Encodings) -> Sections:
    sections: Sections = defaultdict(list)
    name = ""
    for line in map(str.strip, read_text(path, encodings).removeprefix(BOM).splitlines() if path else ()):
        if heading := re.fullmatch(r"\[(.+)\]", line):
            name = "entities" if heading[1] == "spans" else heading[1]
        elif line.strip("-") and not line.startswith("#"):
            sections[name].append(line)
    return sections


def _row(line: str) -> Row:
    name, *rest = line.split(None, 1)
    fields = (field.strip().partition(":") for field in "".join(rest).split(","))
    # Older configurations put other names of a type after a bar.
    return name.partition("|")[0], [(key, value.strip()) for key, _, value in fields if key]


def _schema(annotation: Sections, visual: Sections) -> Schema:
    macros: dict[str, str] = {}
    rows: dict[str, list[Row]] = defaultdict(list)
    for section, lines in annotation.items():
        for line in lines:
            for macro, meaning in macros.items():
                if len(line) + line.count(macro) * len(meaning) > _LONGEST_LINE:
                    raise OverflowError(macro)
                line = line.replace(macro, meaning)
            if definition := re.fullmatch(r"(<[^>]+>)\s*=\s*(.*)", line):
                macros[definition[1]] = definition[2]
            elif not line.startswith(("!", *_NOT_RELATIONS)):
                rows[section].append(_row(line))
    entities, events = [name for name, _ in rows["entities"]], [name for name, _ in rows["events"]]
    built_in = {"<ENTITY>": entities, "<EVENT>": events, "<ANY>": entities + events}

    def types(listed: str) -> frozenset[str]:
        return frozenset(kind for name in listed.split("|") for kind in built_in.get(name, [name]))

    def roles(fields: list[tuple[str, str]]) -> tuple[RoleRule, ...]:
        matches = [(_ROLE.fullmatch(key), value) for key, value in fields if not key.startswith("<")]
        return tuple(
            RoleRule(match[1], types(value), None if match[2] in ("*", "+") else int(match[3] or 1))
            for match, value in matches
            if match
        )

    relations: dict[str, tuple[tuple[RoleRule, ...], ...]] = {}
    for name, fields in rows["relations"]:
        if len(pair := roles(fields)) == 2:
            relations[name] = (*relations.get(name, ()), pair)
    labels = [[form.strip() for form in line.split("|") if form.strip()] for line in visual["labels"]]
    return Schema(
        entity_types=tuple(entities),
        event_types={name: roles(fields) for name, fields in rows["events"]},
        relations=relations,
        equivalences=frozenset(
            name
            for name, fields in rows["relations"]
            if {"symmetric", "transitive"} <= set(dict(fields).get("<REL-TYPE>", "").split("-"))
        ),
        attributes={
            name: AttributeRule(
                types(dict(fields).get("Arg", "<ANY>")), tuple(filter(None, dict(fields).get("Value", "").split("|")))
            )
            for name, fields in rows["attributes"]
        },
        labels={forms[0]: tuple(forms[1:]) for forms in labels if len(forms) > 1},
        drawing={name: dict(fields) for name, fields in map(_row, visual["drawing"])},
    )

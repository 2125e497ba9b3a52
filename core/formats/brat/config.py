"""annotation.conf and visual.conf."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ...io.encodings import Encodings
from ...io.text_files import BOM, read_bytes, read_text
from ...model import AttributeRule, InputError, RoleRule, Schema

_ROLE = re.compile(r"(.+?)(\?|\*|\+|\{(?:[0-9]+-)?([0-9]+)\})?")
_NOT_RELATIONS = ("<OVERLAP>", "ENTITY-NESTING")
_WITH_SCHEMA = ("annotation", "visual")
_LONGEST_LINE = 100_000

Sections = dict[str, list[str]]
Row = tuple[str, list[tuple[str, str]]]


def load(root: Path, folders: Iterable[Path], encodings: Encodings) -> tuple[Schema, dict[Path, bytes]]:
    """One schema for the folders in the root, and the configuration files that apply, by their places in a copy."""
    found: dict[Path, Path] = {}
    for part in dict.fromkeys(folder.relative_to(root) for folder in dict.fromkeys(folders)):
        places = [(each, root / each) for each in (part, *part.parents)]
        places += [(Path(), above) for above in root.resolve().parents]
        for name in ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"):
            found.update(islice(((copy / name, place / name) for copy, place in places if (place / name).is_file()), 1))
    annotation, visual = ([path for path in found.values() if path.name == f"{kind}.conf"] for kind in _WITH_SCHEMA)
    try:
        schema = _schema(_sections(annotation, encodings), _sections(visual, encodings))
    except OverflowError as error:
        message = f"the macro {error} makes a line longer than the limit of {_LONGEST_LINE:,} characters"
        raise InputError("too-large", message, annotation[0]) from None
    return schema, {copy: read_bytes(path, encodings) for copy, path in found.items()}


def _sections(paths: list[Path], encodings: Encodings) -> Sections:
    sections: Sections = defaultdict(list)
    for text in dict.fromkeys(read_text(path, encodings).removeprefix(BOM) for path in paths):
        name = ""
        for line in text.splitlines():
            if heading := re.fullmatch(r"\[(.+)\]", line.strip()):
                name = "entities" if heading[1] == "spans" else heading[1]
            elif line.strip().strip("-") and not line.lstrip().startswith("#"):
                sections[name].append(line.rstrip())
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
        fields_at: dict[int, list[tuple[str, str]]] = {}
        for indented in lines:
            line = indented.lstrip()
            depth = len(indented) - len(line)
            for macro, meaning in macros.items():
                if len(line) + line.count(macro) * len(meaning) > _LONGEST_LINE:
                    raise OverflowError(macro)
                line = line.replace(macro, meaning)
            if definition := re.fullmatch(r"(<[^>]+>)\s*=\s*(.*)", line):
                macros[definition[1]] = definition[2]
            elif line:
                name, own = _row(line)
                inherited = fields_at.get(depth - 1, []) if ("<INHERIT>", "") in own else []
                fields_at[depth] = list(dict.fromkeys((*inherited, *own)))
                if not line.startswith(("!", *_NOT_RELATIONS)):
                    rows[section].append((name, fields_at[depth]))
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
        entity_types=tuple(dict.fromkeys(entities)),
        event_types={name: roles(fields) for name, fields in rows["events"]},
        relations=relations,
        equivalences=frozenset(
            name
            for name, fields in rows["relations"]
            if {"symmetric", "transitive"} <= set(dict(fields).get("<REL-TYPE>", "").split("-"))
            or (name == "Equiv" and "<REL-TYPE>" not in dict(fields))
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

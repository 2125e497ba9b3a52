"""Reading annotation.conf, visual.conf and kb_shortcuts.conf."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from ...io.encodings import Encodings
from ...io.text_files import BOM, read_bytes, read_text
from ...model import AttributeRule, InputError, RoleRule, Schema
from ...model.labels import Label, LabelSet
from ...model.schema import OverlapRule

DEFINITION, GUIDELINES = "# goldsmith-definition ", "# goldsmith-guidelines:"
"""brat has no place for either, so they are comments in annotation.conf."""
_ROLE = re.compile(r"(.+?)(\?|\*|\+|\{(?:([0-9]{1,9})-)?([0-9]{1,9})\})?")
_WAYS_TO_OVERLAP = frozenset({"contain", "equal", "cross"})
_NOT_RELATIONS = ("<OVERLAP>", "ENTITY-NESTING")
_WITH_SCHEMA = ("annotation", "visual", "kb_shortcuts")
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
    paths = [[path for path in found.values() if path.name == f"{kind}.conf"] for kind in _WITH_SCHEMA]
    annotation, visual, shortcuts = (
        list(dict.fromkeys(read_text(path, encodings).removeprefix(BOM) for path in each)) for each in paths
    )
    try:
        schema = _schema(_sections(annotation), _sections(visual))
    except OverflowError as error:
        message = f"the macro {error} makes a line longer than the limit of {_LONGEST_LINE:,} characters"
        raise InputError("too-large", message, paths[0][0]) from None
    schema = replace(schema, label_set=_label_set(schema, annotation, _sections(shortcuts)[""]))
    return schema, {copy: read_bytes(path, encodings) for copy, path in found.items()}


def section_named(line: str) -> str | None:
    """None unless the line is a heading."""
    heading = re.fullmatch(r"\[(.+)\]", line.strip())
    return heading and ("entities" if heading[1] == "spans" else heading[1])


def is_row(line: str) -> bool:
    return bool(line.strip().strip("-")) and not line.lstrip().startswith("#") and not section_named(line)


def _sections(texts: list[str]) -> Sections:
    sections: Sections = defaultdict(list)
    for text in texts:
        name = ""
        for line in text.splitlines():
            name = section_named(line) or name
            if is_row(line):
                sections[name].append(line.rstrip())
    return sections


def _label_set(schema: Schema, annotation: list[str], shortcuts: list[str]) -> LabelSet:
    comments = [line for text in annotation for line in text.splitlines() if line.startswith("#")]
    defined = (line.removeprefix(DEFINITION).partition(": ") for line in comments if line.startswith(DEFINITION))
    definitions = {name: words.strip() for name, _, words in defined}
    guidelines = [line.removeprefix(GUIDELINES).removeprefix(" ") for line in comments if line.startswith(GUIDELINES)]
    types: dict[str, str] = {}
    for key, name, *_ in (line.split() for line in shortcuts if len(line.split()) > 1):
        if len(key) == 1 and key.isalnum():
            types.setdefault(key.upper(), name)  # As in brat, a key's first row counts.
    names = list(dict.fromkeys((*schema.entity_types, *schema.event_types)))
    spelled = {name.casefold(): name for name in names} | {name: name for name in names}
    keys = {spelled.get(name) or spelled.get(name.casefold()): key for key, name in reversed(types.items())}
    labels = (
        Label(
            name,
            keys.get(name, ""),
            schema.drawing.get(name, {}).get("bgColor", ""),
            definitions.get(name, ""),
            name in schema.event_types,
        )
        for name in names
    )
    return LabelSet(tuple(labels), "\n".join(guidelines))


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
                if not line.startswith("!"):
                    rows[name if name in _NOT_RELATIONS else section].append((name, fields_at[depth]))
    entities, events = [name for name, _ in rows["entities"]], [name for name, _ in rows["events"]]
    built_in = {"<ENTITY>": entities, "<EVENT>": events, "<ANY>": entities + events}

    def types(listed: str) -> frozenset[str]:
        return frozenset(kind for name in listed.split("|") for kind in built_in.get(name, [name]))

    def roles(fields: list[tuple[str, str]]) -> tuple[RoleRule, ...]:
        matches = [(_ROLE.fullmatch(key), value) for key, value in fields if not key.startswith("<")]
        return tuple(RoleRule(match[1], types(value), *_bounds(match)) for match, value in matches if match)

    def overlap_rule(fields: dict[str, str]) -> OverlapRule:
        ways = fields.get("<OVL-TYPE>", "contain").split("|")
        allowed = _WAYS_TO_OVERLAP if "<ANY>" in ways else _WAYS_TO_OVERLAP.intersection(ways)
        return OverlapRule(types(fields.get("Arg1", "")), types(fields.get("Arg2", "")), allowed)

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
        overlaps=tuple(overlap_rule(dict(fields)) for kind in _NOT_RELATIONS for _, fields in rows[kind]),
    )


def _bounds(role: re.Match[str]) -> tuple[int | None, int]:
    """How often the role may be filled at most, and must be at least."""
    _, sign, low, high = role.groups()
    return None if sign in ("*", "+") else int(high or 1), 0 if sign in ("?", "*") else int(low or high or 1)

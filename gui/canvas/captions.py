"""What a label says: its long and short forms, and the glyphs of its attributes."""

import re

from msgspec import Struct

from ...core.editing.links import base_role
from ...core.model import Mention, Schema
from ...core.project import Project
from .pens import Dashes, dashes_of

_FLAG_GLYPHS = {
    "negation": "¬",
    "negated": "¬",
    "speculation": "?",
    "speculated": "?",
    "coref": "↩",
    "optional": "opt",
    "desc": "desc",
}
_NO_GLYPH = ("", "<NONE>", "<EMPTY>")
_LONGEST = 120


class Glyph(Struct, frozen=True):
    text: str
    colour: str = ""
    is_left: bool = False


class Decoration(Struct, frozen=True):
    glyphs: tuple[Glyph, ...] = ()
    is_crossed: bool = False
    dashes: Dashes = ()


def one_line(text: str) -> str:
    return " ".join(text[:_LONGEST].split())


def type_of(project: Project, mention: Mention) -> str:
    """An entity linker names only the entity, whose types the gold or a table may know."""
    if mention.type or not mention.entity:
        return mention.type
    known = project.entity(mention.entity)
    return "|".join(known.types) if known else ""


def type_forms(schema: Schema, name: str) -> tuple[str, ...]:
    """Longest first. Without visual.conf, Life_Die shortens to Die and Positive_regulation to Pos. reg."""
    if name in schema.labels:
        return schema.labels[name]
    name = one_line(name) or "(no type)"
    if subtype := re.fullmatch(r"[A-Z][a-z]+[_.]([A-Z][a-z].*)", name):
        return name, subtype[1]
    words = re.split(r"[_ ]", name)
    if len(words) > 1 and len(name) > 12:
        first, *rest = [word if len(word) <= 4 else word[:3] + "." for word in words]
        return name, " ".join([first, *words[1:]]), " ".join([first, *rest])
    return (name,)


def role_forms(schema: Schema, role: str) -> tuple[str, ...]:
    """A repeated role is numbered, and visual.conf names it once."""
    stem = base_role(role)
    if role not in schema.labels and stem in schema.labels:
        return tuple(form + role[len(stem) :] for form in schema.labels[stem])
    return type_forms(schema, role)


def label_forms(project: Project, mention: Mention) -> tuple[str, ...]:
    if own := project.task.labels(mention):
        return tuple(map(one_line, own))
    if project.task.label_field == "entity" and mention.entity is not None:
        return (one_line(project.label_of(mention)),)
    return type_forms(project.gold.schema, mention.type)


def decoration(schema: Schema, mention: Mention) -> Decoration:
    glyphs: list[Glyph] = []
    is_crossed, dashes = False, ()
    for name, value in mention.attributes:
        style = _style(schema, name, value)
        if name not in schema.drawing and value.lower() in ("true", "false"):
            if value.lower() == "false":
                continue
            value = ""
        is_crossed |= style.get("box") == "crossed"
        dashes = dashes_of(style.get("dashArray", "")) or dashes
        own = value[:1].upper() or _FLAG_GLYPHS.get(name.lower(), name[:3])
        if (text := style.get("glyph", own)) not in _NO_GLYPH:
            glyphs.append(Glyph(one_line(text)[:8], style.get("glyphColor", ""), style.get("position") == "left"))
    return Decoration(tuple(glyphs), is_crossed, dashes)


def _style(schema: Schema, name: str, value: str) -> dict[str, str]:
    """visual.conf lists one choice for each declared value, split by a bar."""
    values = schema.attributes[name].values if name in schema.attributes else ()
    style = {}
    for key, written in {**schema.drawing.get("ATTRIBUTE_DEFAULT", {}), **schema.drawing.get(name, {})}.items():
        choices = written.split("|")
        if len(choices) == 1:
            style[key] = written
        elif value in values[: len(choices)]:
            style[key] = choices[values.index(value)]
    return style

"""Changing the text of one cell, and leaving its layout, quotes and other elements alone."""

import re
from collections.abc import Callable
from xml.sax.saxutils import escape

from ...model import Statement

_PREFIX = r"(?:[\w.-]+:)?"
_ATTRIBUTES = r"""(?:[^>"']|"[^"]*"|'[^']*')*?"""
_COMMENT = r"<!--.*?-->"
_QUOTES = {'"': "&quot;", "'": "&apos;"}
_OPENING = re.compile(rf"<({_PREFIX})Cell\b({_ATTRIBUTES})>")
_ID = re.compile(r"""\s+(?!xmlns)([\w.:-]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)


def new_cell(prefix: str = "") -> str:
    """With its `map`, as the Alignment API lays them out."""
    return (
        f"<{prefix}map>\n  <{prefix}Cell>\n"
        f'    <{prefix}entity1 rdf:resource=""/>\n    <{prefix}entity2 rdf:resource=""/>\n'
        f"    <{prefix}relation>=</{prefix}relation>\n"
        f'    <{prefix}measure rdf:datatype="http://www.w3.org/2001/XMLSchema#float">1.0</{prefix}measure>\n'
        f"  </{prefix}Cell>\n</{prefix}map>"
    )


def changed(cell: str, old: Statement | None, new: Statement) -> str:
    """Only what differs from `old` is written."""
    if old is None or old.subject != new.subject:
        cell = _with_entity(cell, "entity1", new.subject)
    if old is None or old.object != new.object:
        cell = _with_entity(cell, "entity2", new.object)
    if old is None or old.predicate != new.predicate:
        cell = _with_text(cell, "relation", escape(new.predicate))
    if old is None or old.confidence != new.confidence:
        cell = _with_text(cell, "measure", "" if new.confidence is None else str(new.confidence))
    return cell


def as_new(cell: str, number: int) -> str:
    """Without the comments and the identity of the cell that it takes after."""

    def renumbered(attribute: re.Match[str]) -> str:
        is_counted = attribute[1] == "cid" and attribute[3].isdecimal()
        return f" cid={attribute[2]}{number}{attribute[2]}" if is_counted else ""

    bare = re.sub(rf"\s*{_COMMENT}", "", cell, flags=re.DOTALL)
    return _OPENING.sub(lambda tag: f"<{tag[1]}Cell{_ID.sub(renumbered, tag[2])}>", bare, count=1)


def _replaced(cell: str, pattern: str, replacement: Callable[[re.Match[str]], str]) -> str | None:
    found = next((m for m in re.finditer(f"{_COMMENT}|{pattern}", cell, re.DOTALL) if m.lastindex), None)
    return found and cell[: found.start()] + replacement(found) + cell[found.end() :]


def _with_entity(cell: str, name: str, iri: str) -> str:
    pattern = rf"""(<{_PREFIX}{name}\b{_ATTRIBUTES}(?:\bresource|>\s*<{_ATTRIBUTES}\babout)\s*=\s*)(["']).*?\2"""
    return _replaced(cell, pattern, lambda m: m[1] + m[2] + escape(iri, {m[2]: _QUOTES[m[2]]}) + m[2]) or cell


def _with_text(cell: str, name: str, text: str) -> str:
    """An element without text is taken out, and a lacking one goes after `entity2`."""

    def filled(element: re.Match[str]) -> str:
        return f"{element[1]}<{element[2]}{element[3]}>{text}</{element[2]}>" if text else ""

    def added(entity: re.Match[str]) -> str:
        tag = entity[2].replace("entity2", name)
        return f"{entity[0]}{entity[1]}<{tag}>{text}</{tag}>" if text else entity[0]

    def element(local_name: str) -> str:
        return rf"(\s*)<({_PREFIX}{local_name})(?=[\s/>])({_ATTRIBUTES})(?:/>|>.*?</\2\s*>)"

    return _replaced(cell, element(name), filled) or _replaced(cell, element("entity2"), added) or cell

"""A correction in words, and its kind."""

from collections.abc import Callable
from typing import Any

from ...model import FACTS, Link, Mention, Statement
from ...model.rdf_terms import local_name
from ...model.spans import describe
from ...text.wording import plural, quote
from ..edit import Change, DocumentEdit
from .fingerprints import place_of

Namer = Callable[[Mention | Statement], str]


def plain_name(label: Mention | Statement) -> str:
    """Where no task is at hand to name labels."""
    if isinstance(label, Statement):
        return " ".join(local_name(term.strip("<>")) if "://" in term else term for term in label.triple)
    entity = label.name if label.entity and label.name not in ("", "Unknown") else label.entity
    return f"{entity} ({label.type})" if entity and label.type else entity or label.type


def main_change(parts: tuple[DocumentEdit, ...]) -> tuple[DocumentEdit, Change[Any] | None]:
    """The most telling one: of a mention before a link, and of either before an entity's facts."""
    changes = [(part, each) for part in parts for each in (*part.changes, *part.statements)]
    ranked = sorted(
        changes, key=lambda pair: (pair[0].index == FACTS, isinstance(pair[1].before or pair[1].after, Link))
    )
    return ranked[0] if ranked else (parts[0], None)


def _of_text(parts: tuple[DocumentEdit, ...]) -> tuple[str, str] | None:
    """The kind of a correction to the text, and its description."""
    splices, name = [each for part in parts for each in part.splices], quote(parts[0].document)
    regroupings = [part.regrouping for part in parts if part.regrouping]
    if regroupings and regroupings[0].cut is None:
        old, new = regroupings[0].ids
        verb = "Add" if old is None else "Remove" if new is None else "Rename"
        return (
            f"Document {verb.lower().removesuffix('e')}ed",
            f"{verb} the document {name}" + f" to {quote(new or '')}" * (verb == "Rename"),
        )
    if regroupings or (splices and all("\n" in each.removed + each.inserted for each in splices)):
        return "Sentences changed", f"Split or join sentences in {name}"
    if shown := [each for each in splices if (each.removed + each.inserted).strip()]:
        old, new = (quote(each.replace("\0", "·"), 30) for each in (shown[0].removed, shown[0].inserted))
        more = f", and {plural(len(splices) - 1, 'more place')}" * (len(splices) > 1)
        return "Text corrected", f"Change {old} to {new} in the text of {name}{more}"
    return ("Tokens changed", f"Split or join tokens in {name}") if any(part.changes_text for part in parts) else None


def kind_of(parts: tuple[DocumentEdit, ...]) -> str:
    if of_text := _of_text(parts):
        return of_text[0]
    part, change = main_change(parts)
    if change is None:
        return "Evaluated part changed"
    before, after = change.before, change.after
    if part.index == FACTS:
        return "Entity changed"
    if isinstance(before or after, Link):
        return f"Link {'changed' if before and after else 'added' if after else 'deleted'}"
    if not (before and after):
        return "Added" if after else "Deleted"
    if isinstance(before, Mention) and place_of(before) != place_of(after):
        return "Span changed"
    if isinstance(before, Statement) or (before.type, before.entity) != (after.type, after.entity):
        return "Label changed"
    return "Attribute or note changed"


def described(parts: tuple[DocumentEdit, ...], name: Namer = plain_name) -> str:
    if of_text := _of_text(parts):
        return of_text[1]
    part, change = main_change(parts)
    if change is None:
        return kind_of(parts)
    others = sum(len(each.changes) + len(each.statements) for each in parts) - 1
    return _described(part, change, name if part.index != FACTS else plain_name) + (
        f", with {plural(others, 'related change')}" if others else ""
    )


def _described(part: DocumentEdit, change: Change[Any], name: Namer) -> str:
    def said(item: Mention | Link | Statement) -> str:
        if isinstance(item, Statement):
            return quote(name(item), 70)
        if isinstance(item, Link):
            ends = (_words(each) for key in item.members[:3] for each in part.context if each.key == key)
            return f"the {item.kind} {item.type} of {', '.join(ends)}"
        details = (
            name(item),
            *(value or key for key, value in item.attributes if value not in name(item) or not value),
        )
        return f"{_words(item)} as {', '.join(details)}"

    old, new = (item and said(item) for item in (change.before, change.after))
    if old == new:
        return f"Change details of {old}"
    if isinstance(change.before, Mention) and isinstance(change.after, Mention) and old and new:
        start = f"{_words(change.before)} as "
        if new.startswith(start):
            return f"Change {_words(change.before)} from {old.removeprefix(start)} to {new.removeprefix(start)}"
    return f"Change {old} to {new}" if old and new else f"Add {new}" if new else f"Delete {old}"


def _words(mention: Mention) -> str:
    return quote(mention.text, 40) if mention.text else ",".join(mention.tokens) or describe(mention.span)

"""A line that says what a score was measured with, so that it can be cited after the gold has changed."""

import hashlib
import json
from typing import Any

import msgspec

from ..model import Document, Mention
from ..version import VERSION
from .project import Project
from .repairs import repairs_made


def signature(project: Project) -> str:
    options = {
        name: part if isinstance(part, str) else _hash(part) for name, part in project.task.signature_parts().items()
    }
    facts = [project.gold.facts] if project.gold.facts.statements else []
    gold = _hash([_content(document) for document in (*project.gold.documents, *facts)])
    files = (("gold", project.gold.problems), *((run.name, run.problems) for run in project.runs))
    if repairs := [f"{name}={'+'.join(made)}" for name, problems in files if (made := repairs_made(problems))]:
        options["repairs"] = ",".join(repairs).replace("|", "_")
    parts = {"goldsmith": VERSION, "task": project.task.name, **options, "gold": gold}
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(msgspec.to_builtins(value, order="deterministic")).encode()).hexdigest()[:12]


def _derived(mention: Mention) -> list[Any]:
    return [mention.meaning.uris, mention.meaning.types] if mention.meaning else []


def _content(document: Document) -> list[Any]:
    """The annotations alone: texts, ids, notes, line ends and the order of lines leave the hash as it is."""
    described = {
        m.key: json.dumps([m.tokens or m.span, m.type, m.entity, m.name, m.attributes, m.is_event, *_derived(m)])
        for m in document.mentions
    }
    mentions = sorted(
        [described[m.key], m.parent is not None, sorted(described.get(child, "") for child in m.children)]
        for m in document.mentions
    )
    links = sorted([link.kind, link.type, [described[member] for member in link.members]] for link in document.links)
    statements = sorted([*statement.triple, *map("=".join, statement.attributes)] for statement in document.statements)
    return [document.id, document.scope, mentions, links, *statements]

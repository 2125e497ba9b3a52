"""A line that says what a score was measured with, so that it can be cited after the gold has changed."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import msgspec

from ..model import Corpus, Document, Mention
from ..model.corpus import COLUMNS_READ
from ..options import PEERS
from ..project.project import Project
from ..scoring.task import signed
from ..version import VERSION
from .project import format_options
from .repairs import repairs_made


def signature(project: Project) -> str:
    described = project.task.signature_parts() | dict(_reading(project))
    options = {name: part if isinstance(part, str) else _hash(part) for name, part in described.items()}
    files = (("gold", project.gold.problems), *((run.name, run.problems) for run in project.runs))
    if repairs := [f"{name}={'+'.join(made)}" for name, problems in files if (made := repairs_made(problems))]:
        options["repairs"] = ",".join(repairs)
    parts = {"goldsmith": VERSION, "task": project.task.name, **options, "gold": gold_hash(project.gold)}
    return "|".join(f"{name}:{value}".replace("|", "_") for name, value in parts.items())


def gold_hash(gold: Corpus) -> str:
    """Of the annotations in view."""
    facts = [gold.facts] if gold.facts.statements else []
    return _hash([_content(document) for document in (*gold.documents, *facts)])


def _reading(project: Project) -> Iterator[tuple[str, object]]:
    """How the files were read, and the side files that had a part in that."""
    gold, options = project.gold, project.task.options
    of_formats = [each for each in format_options(project) if each not in project.task.declared_options]
    yield from signed([*sorted(of_formats, key=lambda each: each.name), PEERS], options).items()
    if gold.layers[1:]:
        yield "layer", "+".join(each.name for each in gold.shown)
    files = (("gold", gold.about), *((run.name, run.about) for run in project.runs))
    if layers := [f"{name}={about[COLUMNS_READ]}" for name, about in files if COLUMNS_READ in about]:
        yield "columns", ",".join(layers)
    is_mixed = any(answer.in_tokens != gold.in_tokens for run in project.runs for answer in run.predictions if answer)
    if is_mixed or project.task.reads_texts:  # Only then do texts and token tables decide which spans are equal.
        yield "texts", [[each.text, each.tokens and list(each.tokens.tokens)] for each in gold.documents]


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

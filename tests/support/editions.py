"""A sample in each format that can be edited, and what its annotations say."""

from collections import Counter

from msgspec.structs import replace

from goldsmith.core.model import LinkKind

from .more_formats import GOLDS, request_for
from .random_edits import random_edit
from .samples import oke_demo, sample
from .statements import alignment_demo, quads_demo, random_statement_edit
from .tool_exports import NAMES, export_sample

_ALIGNMENTS = {"alignment": "reference.rdf", "sssom": "bridge.sssom.tsv", "alignment_tsv": "canal.tsv"}
FORMATS = ("brat", "tbf", "elevant", *GOLDS, "nif", "nif classes", "nquads", *_ALIGNMENTS, *NAMES)


def request_in(folder, name):
    if name in NAMES:
        return export_sample(folder, name)
    if name in GOLDS:
        return request_for(folder, name)
    if name in _ALIGNMENTS:
        request = alignment_demo(folder)
        return replace(request, gold=request.gold.with_name(_ALIGNMENTS[name]), systems=request.systems[:1])
    if name.startswith("nif"):
        task = "oke1" if name == "nif" else "oke2"
        request = oke_demo(folder, task)
        return replace(request, systems=request.systems[:1], task=task)
    return quads_demo(folder) if name == "nquads" else sample(folder, name)


def edit_at_random(project, generator):
    if project.task.adapter:
        return random_statement_edit(project, generator, range(len(project.gold.documents)))
    return random_edit(project, generator)


def members_of(link, named):
    members = tuple(map(named.get, link.members))
    return frozenset(members) if link.kind is LinkKind.CLUSTER else members


def said(corpus):
    """Whatever the keys, ids and order."""
    found = Counter()
    for document in (*corpus.documents, corpus.facts):
        named = {
            m.key: (m.span, m.type, m.entity, m.name, m.attributes, m.note, m.is_event, m.meaning)
            for m in document.mentions
        }
        items = (
            *((named[m.key], named.get(m.parent), tuple(map(named.get, m.children))) for m in document.mentions),
            *((link.kind, link.type, link.entities or members_of(link, named)) for link in document.links),
            *((each.triple, each.confidence, each.attributes) for each in document.statements),
            *filter(None, [document.scope]),
        )
        found.update((document.id, item) for item in items)
    return found

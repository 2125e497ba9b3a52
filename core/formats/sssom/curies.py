"""Prefixes, and SSSOM's predicates as relations."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from textwrap import dedent
from typing import Any

from ...model import InputError
from ..mappings import BROADER, EQUIVALENT, NARROWER, namespace_of

BUILT_IN = {
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "semapv": "https://w3id.org/semapv/vocab/",
    "sssom": "https://w3id.org/sssom/",
}
PREDICATES = {
    EQUIVALENT: ("skos:exactMatch", "owl:equivalentClass", "owl:equivalentProperty", "owl:sameAs"),
    NARROWER: ("skos:broadMatch", "rdfs:subClassOf", "rdfs:subPropertyOf"),
    BROADER: ("skos:narrowMatch",),
}
"""The first of each is the one that is written."""


class Curies:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self.prefixes = {**BUILT_IN, **prefixes}

    def expanded(self, written: str) -> str:
        prefix, colon, rest = written.partition(":")
        return self.prefixes[prefix] + rest if colon and prefix in self.prefixes and rest[:2] != "//" else written

    def compact(self, iri: str) -> str:
        fitting = (prefix for prefix, start in self.prefixes.items() if iri.startswith(start))
        prefix = max(fitting, key=lambda prefix: len(self.prefixes[prefix]), default=None)
        return iri if prefix is None else f"{prefix}:{iri.removeprefix(self.prefixes[prefix])}"

    def relation(self, predicate: str) -> str:
        return _RELATIONS.get(self.expanded(predicate)) or _RELATIONS.get(_PLAIN.expanded(predicate), predicate)


_PLAIN = Curies({})
_RELATIONS = {_PLAIN.expanded(name): relation for relation, names in PREDICATES.items() for name in names}
relation_of = _PLAIN.relation


def read_metadata(text: str, path: Path) -> tuple[dict[str, str], dict[str, Any]]:
    """The curie_map, and the other entries."""
    import yaml

    try:
        metadata = yaml.load(dedent(text), yaml.BaseLoader)  # It builds only strings, lists and dictionaries.
    except (yaml.YAMLError, RecursionError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        message = f"the metadata is not valid YAML{f' ({cause})' if cause else ''}"
        raise InputError("bad-yaml", message, path, mark.line + 1 if mark else 1) from None
    if not isinstance(metadata, dict):
        return {}, {"": metadata} if metadata else {}
    prefixes = metadata.pop("curie_map", None) or {}
    if not isinstance(prefixes, dict) or not all(isinstance(start, str) for start in prefixes.values()):
        raise InputError("bad-yaml", "curie_map must give an IRI for each prefix", path, 1)
    return prefixes, metadata


def prefixes_for(iris: Iterable[str]) -> dict[str, str]:
    """Named after the last word of each namespace."""
    distinct = dict.fromkeys(iris)
    taken = {*BUILT_IN, *(iri.partition(":")[0] for iri in distinct)}
    prefixes: dict[str, str] = {}
    for start in dict.fromkeys(namespace_of(iri) for iri in distinct if "://" in iri and iri[0] != '"'):
        if start not in BUILT_IN.values() and not start.endswith("//"):
            word = prefix = re.findall(r"[A-Za-z][A-Za-z0-9]*", "ns " + re.sub(r"\.(owl|rdf|ttl)\b", "", start))[-1]
            repeat = 1
            while prefix in taken or prefix in prefixes:
                prefix = f"{word}{(repeat := repeat + 1)}"
            prefixes[prefix] = start
    return prefixes

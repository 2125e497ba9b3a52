"""Which files may describe the entities of an alignment."""

import re
from collections.abc import Iterable
from pathlib import Path

from ...io.text_files import head_of, list_files, suffix_of
from ...model import InputError
from ..table_recognition import is_alignment

_SUFFIXES = (".owl", ".rdf", ".rdfs", ".xml", ".ttl", ".nt", ".n3", ".skos")


def ontology_files(folder: Path) -> list[Path]:
    heads = ((file, head_of(file)) for file in list_files(folder) if suffix_of(file) in _SUFFIXES)
    return [file for file, head in heads if not is_alignment(head) and re.search(r"w3\.org|(?i:prefix)", head)]


def folder_beside(reference: Path) -> Path | None:
    """A folder such as `ontologies` in or next to the reference's own, or else that folder itself."""
    own = reference.resolve() if reference.is_dir() else reference.resolve().parent
    named = (each for near in (own, own.parent) for each in sorted(near.glob("[Oo]nto*")) if each.is_dir())
    for folder in (*named, own):
        try:
            if ontology_files(folder):
                return folder
        except InputError:
            continue  # The user has not asked for this folder.
    return None


def may_describe(data: bytes, namespaces: Iterable[str]) -> bool:
    """Far quicker than parsing. A file may write a namespace without its last mark, or OBO's in two parts."""
    return any(
        all(part.encode() in data for part in (each.rsplit("/", 1) if each.endswith("_") else [each[:-1]]))
        for each in namespaces
    )

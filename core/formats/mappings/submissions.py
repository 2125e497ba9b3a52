"""Telling a folder of several systems' alignments from one system's suite."""

from pathlib import Path

from ...model import InputError
from .. import read
from ..ontologies import namespaces_in
from .suites import alignment_files, pair_name


def alignments_for_one_pair(folder: Path, gold: Path) -> list[Path]:
    """Several systems' files on the gold's two ontologies. None if the folder is one system's suite."""
    if not (gold.is_file() and folder.is_dir()):
        return []
    files = [file for file in alignment_files(folder, []) if file.resolve() != gold.resolve()]
    if not files or pair_name(gold) in map(pair_name, files):
        return []
    wanted = _namespaces(gold)
    held = {file: _namespaces(file) for file in files}
    fitting = [file for file, own in held.items() if own and len(wanted & own) >= min(2, len(wanted))]
    # One that is damaged or has no mappings is among them, so that it is reported.
    return [file for file, own in held.items() if file in fitting or not own] if fitting else []


def _namespaces(alignment: Path) -> set[str]:
    try:
        return set[str]().union(*namespaces_in(read(alignment).documents))
    except InputError:
        return set()

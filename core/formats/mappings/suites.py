"""Folders with a file for each pair of ontologies, matched by name."""

import re
from collections import Counter
from pathlib import Path

from ...io.text_files import head_of, list_files, stem_of, suffix_of
from ...model import Corpus, Problem
from ..table_recognition import TESTS

_SUFFIXES = (".rdf", ".xml", ".tsv", ".csv")
_REFERENCE = re.compile(r"(?i)(?<![a-z])(reference|refalign|gold)(?![a-z])")


def pair_name(file: Path) -> str:
    return re.sub(r"(?i)\.sssom$", "", stem_of(file))


def alignment_files(folder: Path, problems: list[Problem]) -> dict[Path, str]:
    """With the names of their formats. Ontologies may lie among them."""
    found = {}
    for file in (file for file in list_files(folder) if suffix_of(file) in _SUFFIXES):
        head = head_of(file)
        if name := next((name for name, fits in TESTS.items() if fits(head)), None):
            found[file] = name
        elif "/owl#" not in head and "/skos/core#" not in head:
            cause = "this is no alignment" if head.strip() else "the file is empty"
            problems.append(Problem("unknown-format", f"{cause}; left out", file, 1))
    return found


def suite_format(folder: Path) -> str | None:
    """The format of most of a folder's alignments. A folder with a reference for the others is no suite."""
    files = alignment_files(folder, [])
    if len(files) > 1 and sum(bool(_REFERENCE.search(file.stem)) for file in files) == 1:
        return None
    return next((name for name, _ in Counter(files.values()).most_common(1)), None)


def answered_pair(file: Path, gold: Corpus) -> str | None:
    """The id of the gold's document. The ontologies may be swapped in the name, and a system's name may lead it."""
    written = pair_name(file)
    if exact := next((document for document in gold.documents if document.label == written), None):
        return exact.id
    names = {document.label.casefold(): document.id for document in gold.documents}
    swapped = {"-".join(reversed(name.split("-"))): pair for name, pair in names.items() if name.count("-") == 1}
    names = swapped | names
    parts = written.casefold().split("-")
    return next(filter(None, (names.get("-".join(parts[start:])) for start in range(len(parts)))), None)

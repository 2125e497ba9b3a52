"""Real files come back byte for byte, and one edit changes only its own lines."""

import difflib
import json
from collections import Counter

import pytest
from msgspec.structs import replace

from goldsmith.core.editing.recording import make_edit
from goldsmith.core.formats import format_named, read
from goldsmith.core.model import InputError
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
BRAT = CONFORMANCE / "brat"
FILES = sorted(
    path
    for pattern in ("*.ann", "*.tbf", "*.benchmark.jsonl", "*.linked_articles.jsonl")
    for path in CONFORMANCE.rglob(pattern)
)


def listed(name):
    return json.loads((BRAT / name).read_bytes()) if BRAT.is_dir() else []


def read_or_skip(path):
    try:
        return read(path)
    except InputError as error:
        is_broken_on_purpose = {"validation", "wrong_format_tests"} & set(path.parts)
        assert is_broken_on_purpose or error.problem.code in ("missing-text", "empty-file"), error
        return None


def test_every_file_that_loads_comes_back_unchanged():
    corpora = [corpus for path in FILES if (corpus := read_or_skip(path))]

    assert len(corpora) > 200
    for corpus in corpora:
        written = format_named(corpus.format).write(corpus, corpus.path)
        assert written == {corpus.path: corpus.path.read_bytes()}


def test_a_new_type_changes_only_the_mentions_lines():
    checked = 0
    for corpus in filter(None, map(read_or_skip, FILES)):
        index = next((i for i, document in enumerate(corpus.documents) if document.mentions), None)
        if index is None:
            continue
        document = corpus.documents[index]
        first, *others = document.mentions
        revised = replace(document, mentions=(replace(first, type="Changed"), *others))
        (part,) = make_edit(corpus, "Change type", {index: revised}).parts
        documents = (*corpus.documents[:index], part.applied_to(document), *corpus.documents[index + 1 :])
        (after,) = format_named(corpus.format).write(replace(corpus, documents=documents), corpus.path).values()

        old, new = corpus.path.read_bytes().splitlines(), after.splitlines()
        blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        removed = [line for tag, a, b, _, _ in blocks if tag != "equal" for line in old[a:b]]
        added = [line for tag, _, _, c, d in blocks if tag != "equal" for line in new[c:d]]
        own_lines = 2 if corpus.format == "brat" and first.is_event else 1
        assert len(added) == own_lines >= len(removed), corpus.path
        assert all(b"Changed" in line for line in added), corpus.path
        checked += 1
    assert checked > 200


@pytest.mark.parametrize("entry", listed("parsed.json"), ids=lambda entry: entry["file"])
def test_brat_lines_are_accepted_and_rejected_as_brat_does(entry):
    source = read(BRAT / entry["file"]).documents[0].source
    rejected = [
        n
        for n, (text, line) in enumerate(zip(source.lines, source.parsed, strict=True), 1)
        if text.strip() and not line
    ]

    if entry["file"].endswith(("blank_line.ann", "bom_in_ann.ann")):
        assert rejected == []
    else:
        assert rejected == entry["rejected_lines"]
        assert Counter(line.kind for line in source.parsed if line) == +Counter(entry["counts"])

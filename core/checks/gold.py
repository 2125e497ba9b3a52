"""The checks on a gold, kept current while it is edited."""

from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ..formats import format_named
from ..model import Corpus, Document, Problem, Schema
from ..model.problems import NO_MENTIONS
from .findings import Finding
from .label_spellings import LABEL_SPELLING, stray_spellings, types_in
from .layers import check_layers
from .mentions import check_mentions


class GoldChecks:
    def __init__(self) -> None:
        self._checked: dict[int, tuple[Document, list[Finding]]] = {}
        self._of_whole: tuple[Corpus | None, list[Finding]] = None, []
        self._types: Counter[str] = Counter()
        self._of_types: list[Finding] = []
        self._schema: Schema | None = None

    @property
    def findings(self) -> list[Finding]:
        return [finding for _, found in (*self._checked.values(), self._of_whole) for finding in found] + self._of_types

    def catch_up(self, gold: Corpus) -> Iterator[None]:
        """Checks the documents that have changed, and yields after each, so that the window can go on."""
        if gold.schema is not self._schema:
            self._schema, self._checked, self._types = gold.schema, {}, Counter()
        for index in [each for each in self._checked if each >= len(gold.documents)]:
            self._types.subtract(types_in(self._checked.pop(index)[0]))
        for index, document in enumerate(gold.documents):
            if index not in self._checked or self._checked[index][0] is not document:
                self._types.subtract(types_in(self._checked[index][0]) if index in self._checked else ())
                self._types.update(types_in(document))
                self._checked[index] = document, _check_document(gold, index)
                yield
        self._of_types = list(stray_spellings(gold, +self._types))
        if self._of_whole[0] is not gold and (check_corpus := _own_check(gold, "check_corpus")):
            found = []
            for finding in check_corpus(gold):
                found += [finding] if finding else ()
                yield
            self._of_whole = gold, found


def superseded(problem: Problem, gold: Corpus) -> bool:
    """Whether a reader's problem is one that the checks find too, and keep current."""
    if problem.code == NO_MENTIONS and problem.file == gold.path:
        return any(document.labels for document in gold.documents)
    return problem.code == LABEL_SPELLING or (problem.code == "dangling-context" and problem.file == gold.path)


def _own_check(gold: Corpus, name: str) -> Any:
    """From the module that the format names. `check_corpus` may yield None, so that its caller can pause."""
    module = format_named(gold.format).checks
    return getattr(import_module(f".{module}", __package__), name, None) if module else None


def _check_document(gold: Corpus, index: int) -> list[Finding]:
    found, check = [*check_mentions(gold, index), *check_layers(gold, index)], _own_check(gold, "check_document")
    return check(gold, index, found) if check else found


def check_gold(gold: Corpus) -> list[Finding]:
    checks = GoldChecks()
    for _ in checks.catch_up(gold):
        pass
    return checks.findings

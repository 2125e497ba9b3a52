"""The checks on a gold, kept current while it is edited."""

from collections.abc import Iterator

from ..model import Corpus, Document
from .findings import Finding
from .mention_checks import check_mentions


class GoldChecks:
    def __init__(self) -> None:
        self._checked: dict[int, tuple[Document, list[Finding]]] = {}

    @property
    def findings(self) -> list[Finding]:
        return [finding for _, found in self._checked.values() for finding in found]

    def catch_up(self, gold: Corpus) -> Iterator[None]:
        """Checks the documents that have changed, and yields after each, so that the window can go on."""
        for index, document in enumerate(gold.documents):
            if index not in self._checked or self._checked[index][0] is not document:
                self._checked[index] = document, list(check_mentions(gold, index))
                yield


def check_gold(gold: Corpus) -> list[Finding]:
    checks = GoldChecks()
    for _ in checks.catch_up(gold):
        pass
    return checks.findings

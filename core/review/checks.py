"""The checks on a gold, kept current while it is edited."""

from collections import Counter
from collections.abc import Iterator

from ..formats import format_named
from ..formats.mappings import identity
from ..model import Corpus, Document, Problem
from ..model.problems import NO_MENTIONS, quoted
from .findings import Finding
from .label_spellings import LABEL_SPELLING, stray_spellings, types_in
from .mention_checks import check_mentions


class GoldChecks:
    def __init__(self) -> None:
        self._checked: dict[int, tuple[Document, list[Finding]]] = {}
        self._of_whole: tuple[Corpus | None, list[Finding]] = None, []
        self._types: Counter[str] = Counter()
        self._of_types: list[Finding] = []

    @property
    def findings(self) -> list[Finding]:
        return [finding for _, found in (*self._checked.values(), self._of_whole) for finding in found] + self._of_types

    def catch_up(self, gold: Corpus) -> Iterator[None]:
        """Checks the documents that have changed, and yields after each, so that the window can go on."""
        for index, document in enumerate(gold.documents):
            if index not in self._checked or self._checked[index][0] is not document:
                self._types.subtract(types_in(self._checked[index][0]) if index in self._checked else ())
                self._types.update(types_in(document))
                self._checked[index] = document, _check_document(gold, index)
                yield
        self._of_types = list(stray_spellings(gold, +self._types))
        if gold.format == "nif" and self._of_whole[0] is not gold:
            from .nif_facts import check_facts

            found = []
            for finding in check_facts(gold):
                found += [finding] if finding else ()
                yield
            self._of_whole = gold, found


def superseded(problem: Problem, gold: Corpus) -> bool:
    """Whether a reader's problem is one that the checks find too, and keep current."""
    if problem.code == NO_MENTIONS and problem.file == gold.path:
        return any(document.labels for document in gold.documents)
    return problem.code == LABEL_SPELLING or (problem.code == "dangling-context" and problem.file == gold.path)


def _check_document(gold: Corpus, index: int) -> list[Finding]:
    found = [*check_mentions(gold, index), *_repeated_statements(gold, index)]
    if gold.format != "nif":
        return found
    from .nif_mentions import check_nodes

    of_nodes = list(check_nodes(gold, index))
    # A span in the wrong place has odd edges too, and trimming it would lose the anchor that shows the right one.
    misplaced = {each.mention for each in of_nodes if each.problem.code == "anchor-mismatch"}
    return [*of_nodes, *(each for each in found if each.mention not in misplaced)]


def _repeated_statements(gold: Corpus, index: int) -> Iterator[Finding]:
    document, own, seen = gold.documents[index], format_named(gold.format), set[object]()
    for statement in document.statements if own.abilities.statements == "mappings" else ():
        if (key := identity(*statement.triple)) in seen:
            message = f"the mapping of {quoted(statement.subject)} to {quoted(statement.object)} is there already"
            problem = Problem(
                "duplicate-mapping",
                message,
                own.file_of(gold, document),
                own.line_of(gold, document, statement),
                document.id,
            )
            yield Finding(problem, index, statement.key)
        seen.add(key)


def check_gold(gold: Corpus) -> list[Finding]:
    checks = GoldChecks()
    for _ in checks.catch_up(gold):
        pass
    return checks.findings

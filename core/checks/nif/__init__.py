"""The checks on a gold in NIF."""

from ...model import Corpus
from ..findings import Finding
from .facts import check_facts as check_corpus
from .mentions import check_nodes

__all__ = ["check_corpus", "check_document"]


def check_document(gold: Corpus, index: int, general: list[Finding]) -> list[Finding]:
    of_nodes = list(check_nodes(gold, index))
    # A span in the wrong place has odd edges too, and trimming it would lose the anchor that shows the right one.
    misplaced = {each.mention for each in of_nodes if each.problem.code == "anchor-mismatch"}
    return [*of_nodes, *(each for each in general if each.mention not in misplaced)]

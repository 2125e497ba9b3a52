"""Labels with parents and children, which are alternative readings of one passage."""

from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from msgspec.structs import replace

from ...io import limits
from ...model import Document, InputError, Mention
from ...model.items import MISSING_KEY, NUMERIC_KINDS


def refuse_tangled_families(document: Document, path: Path, line: int) -> None:
    """Each way is checked by itself, as real files disagree with themselves on who is whose child."""
    parents: dict[int, tuple[int, ...]] = {
        m.key: (m.parent,) for m in document.mentions if m.parent is not None and m.parent != MISSING_KEY
    }
    for relatives in filter(None, (parents, {m.key: m.children for m in document.mentions if m.children})):
        depths: dict[int, int] = {}
        try:
            for key in TopologicalSorter(relatives).static_order():
                depths[key] = 1 + max((depths[other] for other in relatives.get(key, ())), default=0)
        except CycleError as error:
            ids = " → ".join(document.mentions[key].id for key in error.args[1][:10])
            raise InputError("parent-cycle", f"the labels' parents form a cycle: {ids}", path, line) from None
        if max(depths.values()) > limits.NESTING:
            raise limits.too_deep("its labels are", path, line)


def as_answers(gold: Document) -> Document:
    """A gold article as a system's: the outermost reading of each label. Numbers and dates name no entity to answer."""
    by_key = {mention.key: mention for mention in gold.mentions}
    reached = [mention for mention in gold.mentions if mention.parent is None]
    answers: list[Mention] = []
    for label in reached:
        if NUMERIC_KINDS.isdisjoint(label.type.split("|")):
            answers.append(Mention(len(answers), label.span, label.type, label.entity, label.name))
        else:
            reached += (by_key[key] for key in dict.fromkeys(label.children) if by_key[key].parent == label.key)
    return replace(gold, mentions=tuple(answers), source=None)

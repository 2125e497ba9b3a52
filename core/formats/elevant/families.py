"""Parents and children that cannot be alternative readings."""

from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from ...model import Document, InputError
from ...model.items import MISSING_KEY
from .. import limits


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

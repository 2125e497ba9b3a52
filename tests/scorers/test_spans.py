"""The figures for typed spans, worked out from the definitions of SemEval 2013 task 9."""

import pytest

from goldsmith.core import score
from support.figures import mean_of, ratios
from support.samples import write

TEXT = "Ada Lund left New York for Oslo with Bo and Eve"


def brat(folder, spans, *lines):
    rows = (
        f"T{n}\t{kind} {TEXT.index(w)} {TEXT.index(w) + len(w)}\t{w}" for n, (w, kind) in enumerate(spans.items(), 1)
    )
    write(folder / "d.txt", TEXT)
    return write(folder / "d.ann", "\n".join((*rows, *lines)) + "\n").parent


def group(prefix, credit, gold, system):
    return ratios(prefix, credit / system, credit / gold) | {f"{prefix}gold": gold, f"{prefix}system": system}


def family(name, credit, by_type):
    """By type: the credit, and the numbers of gold and system items."""
    expected = group(f"{name}.micro.", credit, *(sum(each[side] for each in by_type.values()) for side in (1, 2)))
    for kind, counts in by_type.items():
        expected |= group(f"{name}.types.{kind}.", *counts)
    return expected | mean_of(f"{name}.macro.", *(ratios("", c / s, c / g) for c, g, s in by_type.values()))


def test_each_matching_with_relations_and_attributes(tmp_path):
    gold = {"Ada Lund": "PER", "Bo": "PER", "New York": "LOC", "Oslo": "LOC", "Eve": "PER"}
    system = {"Ada Lund": "PER", "Bo": "PER", "York": "LOC", "Oslo": "PER", "left": "LOC", "for": "PER"}
    files = (
        brat(tmp_path / "gold", gold, "R1\tknows Arg1:T1 Arg2:T2", "R2\tknows Arg1:T2 Arg2:T5", "A1\tAge T1 old"),
        brat(tmp_path / "run", system, "R1\tknows Arg1:T1 Arg2:T2", "A1\tAge T1 old", "A2\tAge T2 old"),
    )
    expected = family("relations", 1, {"knows": (1, 2, 1)}) | family("attributes", 1, {"Age": (1, 1, 2)})
    for name, credit, of_places in (("strict", 2, 0), ("exact", 3, 0), ("partial", 3.5, 0.5), ("type", 3, 1)):
        expected |= family(name, credit, {"PER": (2, 3, 4), "LOC": (of_places, 2, 2)})

    scores = score(*files).runs[0].scores
    assert {key: value for key, value in scores.items() if not key.startswith("surface.")} == pytest.approx(expected)

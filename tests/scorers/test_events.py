"""The TAC KBP scorer's figures, worked out from its definitions."""

from math import floor

import pytest

from goldsmith.core import score
from support.figures import ratios
from support.samples import write


def tbf(path, *documents):
    """A document is a list of mentions, each a span, type and realis, and of relation lines."""
    lines = []
    for number, rows in enumerate(documents):
        own = (
            row if isinstance(row, str) else "\t".join((path.stem, f"d{number}", "ABCDEF"[n], row[0], "w", *row[1:]))
            for n, row in enumerate(rows)
        )
        lines += (f"#BeginOfDocument d{number}", *own, "#EndOfDocument")
    return write(path, "\n".join(lines) + "\n")


def figures(folder, gold, system, family):
    scores = score(tbf(folder / "gold.tbf", *gold), tbf(folder / "run.tbf", *system)).runs[0].scores
    return {key: value for key, value in scores.items() if key.startswith(family)}


def events(number):
    return [(f"{10 * n},{10 * n + 5}", "Attack", "Actual") for n in range(number)]


def test_mentions_at_each_level_and_by_type(tmp_path):
    attack, death = ("0,10", "Attack", "Actual"), ("60,70", "Die", "Actual")
    gold = [[attack, ("20,30", "Die", "Actual"), ("40,50", "Attack", "Other"), death], [attack]]
    first = [attack, ("20,25", "Die", "Generic"), ("40,50", "Die", "Other")]
    second = [attack, *((span, "Die", "Actual") for span in ("20,30", "40,50", "60,70"))]
    # The half span earns Dice's 2 · 5 / 15. The second document earns 1 at each level.
    credit = {"plain": 2 + 2 / 3, "mention_type": 1 + 2 / 3, "realis_status": 2, "mention_type+realis_status": 1}
    expected = ratios("type.attack.", 2 / 2, 2 / 3) | ratios("type.die.", 0, 0)
    expected |= {"type.attack.gold": 3, "type.attack.system": 2, "type.die.gold": 2, "type.die.system": 5}
    for level, earned in credit.items():
        expected |= ratios(f"mention.{level}.micro.", (earned + 1) / 7, (earned + 1) / 5)
        expected |= ratios(f"mention.{level}.macro.", (earned / 3 + 1 / 4) / 2, (earned / 4 + 1) / 2)

    assert figures(tmp_path, gold, [first, second], ("mention.", "type.")) == pytest.approx(expected)


def test_coreference(tmp_path):
    gold = [*events(5), "@Coreference\tC1\tA,B,C", "@Coreference\tC2\tD,E"]
    system = [*events(6), "@Coreference\tC1\tA,B", "@Coreference\tC2\tC,D"]
    exact = {
        **ratios("coref.muc.", 1 / 2, 1 / 3),
        **ratios("coref.bcub.", (4 / 2 + 2 / 2 + 1) / 6, (5 / 3 + 2 / 2) / 5),
        **ratios("coref.ceafm.", 3 / 6, 3 / 5),
        **ratios("coref.ceafe.", (4 / 5 + 2 / 3) / 4, (4 / 5 + 2 / 3) / 2),
        **ratios("coref.blanc.", (1 / 2 + 5 / 13) / 2, (1 / 4 + 5 / 6) / 2, (1 / 3 + 10 / 19) / 2),
    }
    expected = {key: floor(value * 10_000 + 1e-6) / 10_000 for key, value in exact.items()}
    average = sum(expected[f"coref.{name}.f1"] for name in ("muc", "bcub", "ceafe", "blanc")) / 4
    found = figures(tmp_path, [gold], [system], "coref.")

    assert found.pop("coref.average.f1") == pytest.approx(average, abs=6e-5)
    assert found == pytest.approx(expected)


def test_sequencing(tmp_path):
    gold = [*events(6), "@After\tR1\tA,B", "@After\tR2\tB,C", "@Subevent\tR3\tD,E"]
    system = [*events(6), "@After\tR1\tA,C", "@After\tR2\tC,D", "@Subevent\tR3\tD,E", "@Subevent\tR4\tD,F"]
    # A to C is only implied by the gold, which earns 0.99 / (1 + n(n − 1)/2 − r) of a link.
    expected = ratios("sequencing.after.", 1 / 2, 0.99 / 2 / 2) | ratios("sequencing.subevent.", 1 / 2, 1)
    expected |= ratios("sequencing.all.", 2 / 4, (1 + 0.99 / 6) / 3)

    assert figures(tmp_path, [gold], [system], "sequencing.") == pytest.approx(expected)

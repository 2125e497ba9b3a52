"""The OAEI's figures, worked out from its definitions."""

import pytest

from goldsmith.core import score
from support.figures import of_counts, ratios
from support.samples import write


def alignment(path, *rows):
    return write(path, "".join(f"http://x/{a}\thttp://x/{b}\t{relation}\n" for a, relation, b in rows))


def test_reverses_collapse_and_unknown_pairs_are_left_out(tmp_path):
    gold = alignment(tmp_path / "gold.tsv", "a=1", "b<2", "c=3", "d=4", "e?5")
    system = alignment(tmp_path / "run.tsv", "a=1", "1=a", "2>b", "c<3", "e=5")
    # SEALS takes F from the rounded precision and recall.
    expected = of_counts("", 2, 1, 2) | {"tp": 2, "fp": 1, "fn": 2} | ratios("seals.", 0.667, 0.5, 0.572)

    assert score(gold, system).runs[0].scores == pytest.approx(expected)

"""How long one document takes to rescore, at the usual size and at the extremes."""

import pytest

from goldsmith.core.model import Document, Link, LinkKind, Mention
from goldsmith.core.project import Request
from goldsmith.core.scoring import Options
from goldsmith.core.scoring.events import Events
from goldsmith.gui.application import application
from support import CONFORMANCE, needs_shared
from support.driver import Driver


def events(count, step):
    return tuple(Mention(key, ((key * step, key * step + 4),), f"T{key % 30}", is_event=True) for key in range(count))


def clustered(count, size, start=0):
    firsts = range(start, count, size)
    clusters = (Link(count + n, LinkKind.CLUSTER, "Coreference", tuple(range(n, min(n + size, count)))) for n in firsts)
    after = (Link(2 * count + n, LinkKind.RELATION, "After", (n, n + size)) for n in firsts[:-1])
    return Document("d", None, events(count, 10), (*clusters, *after))


SHAPES = {
    "100 mentions in clusters of 3": (clustered(100, 3), clustered(100, 3, 1)),
    "500 mentions on one span": (Document("d", None, events(500, 0)),) * 2,
    "one cluster of 3,000": (clustered(3000, 3000),) * 2,
    "one cluster of 3,000 against 1,000 linked ones": (clustered(3000, 3000), clustered(3000, 3)),
    "1,000 clusters, each overlapping two": (clustered(3000, 3), clustered(3000, 3, 1)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_rescoring_a_document(benchmark, shape):
    gold, system = SHAPES[shape]
    total = benchmark.pedantic(lambda: Events(Options()).tally(gold, system), rounds=9, warmup_rounds=1)
    assert total["gold"] == len(gold.mentions)


@needs_shared
def test_an_edit_in_the_window(benchmark, qtbot):
    """From the edit to its pixels, with the write to the project file and five systems' scores."""
    folder = CONFORMANCE / "entity-linking"
    systems = tuple(folder.glob("evaluation-results/*/*.msnbc.linked_articles.jsonl"))
    application()
    user = Driver(qtbot).open(Request(folder / "benchmarks/msnbc.benchmark.jsonl", systems))
    user.click_text("ATLANTA")
    benchmark.pedantic(user.press, ("O",), rounds=29, warmup_rounds=1)

    assert len(user.project.log.entries) == 30
    user.close()

"""How long one document takes to rescore, at the usual size and at the extremes."""

import pytest

from goldsmith.core.model import Document, Link, LinkKind, Mention
from goldsmith.core.options import Options
from goldsmith.core.tasks.events import Events
from support.timing import in_turns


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
def test_rescoring_a_document(report, shape):
    gold, system = SHAPES[shape]
    (seconds,) = in_turns(lambda: Events(Options()).tally(gold, system))
    report(f"Judging a whole document: {shape}", f"{1000 * seconds:.0f} ms")
    assert Events(Options()).tally(gold, system)["gold"] == len(gold.mentions)

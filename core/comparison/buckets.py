"""Ways of sorting the table's rows into buckets, and each run's F1 in each bucket."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct

from ..model import Corpus, Mention
from ..project import Project
from ..scoring import Task
from .gaps import size_at
from .table import CaseRow, Outcome

if TYPE_CHECKING:
    from ..scoring.statistics.formula import Array

TYPE, TRAINING = "Type", "Seen in training"
SAMPLES = 1000
"""For an interval. Fewer than for a test of significance, as a table has many."""
_LENGTHS = ("1 word", "2 words", "3 words", "4 or more words")
_FREQUENCIES = ("not in the gold", "once", "2 to 4 times", "5 times or more")


class Facet(Struct, frozen=True):
    """One way of sorting rows. An answer that goes with a gold item is in that item's bucket."""

    bucket_of: Callable[[CaseRow], str]
    order: Sequence[str] = ()
    """Empty for the largest bucket first."""

    def buckets(self, rows: Sequence[CaseRow]) -> dict[str, int]:
        """Those that have rows, each with its number of gold items."""
        counts = Counter(zip(map(self.bucket_of, rows), map(attrgetter("is_gold"), rows), strict=True))
        held = sorted({name for name, _ in counts}, key=lambda name: (-counts[name, True], name))
        return {name: counts[name, True] for name in self.order or held if name in held}


def facets(project: Project, training: Collection[str] | None = None) -> dict[str, Facet]:
    """By title, those that suit the gold. `training` holds the strings that a training file labels."""
    gold, task = project.gold, project.task
    found = {TYPE: Facet(_type_of(project))}
    if len(gold.shown) > 1:
        found["Layer"] = Facet(lambda row: getattr(row.item, "layer", "") or "no gold item")
    if not task.adapter:
        uses = cache(lambda: Counter(each.text_of(mention) for each in gold.documents for mention in each.mentions))
        found["Mention length"] = Facet(lambda row: _LENGTHS[min(max(len(row.words.split()), 1), 4) - 1], _LENGTHS)
        found["Frequency in the gold"] = Facet(
            lambda row: _FREQUENCIES[bisect_left((0, 1, 4), uses()[row.words])], _FREQUENCIES
        )
        if all(each.text is not None for each in gold.documents):
            found["Document length"] = _by_document_length([len(each.text or "") for each in gold.documents])
    if training is not None:
        found[TRAINING] = Facet(lambda row: "seen" if row.words in training else "unseen", ("seen", "unseen"))
    return found


def _type_of(project: Project) -> Callable[[CaseRow], str]:
    """Types that the scorer takes for one are one. In entity linking it is the entity's type."""
    task, names = project.task, dict[str, str]()

    @cache
    def named(written: str, entity_id: str | None) -> str:
        known = project.entity(entity_id or "") if task.label_field == "entity" else None
        written = "|".join(sorted(known.types)) if known and known.types else written
        return names.setdefault(task.comparable_type(written), task.type_name(written)) or "no type"

    def of(row: CaseRow) -> str:
        item = row.item
        return (
            named(item.type, item.entity)
            if isinstance(item, Mention)
            else project.adapter.shown(project.adapter.parts[1], item.predicate)
        )

    return of


def _by_document_length(lengths: list[int]) -> Facet:
    """About a quarter of the documents is in each bucket."""
    ordered = sorted(lengths)
    limits = sorted({ordered[len(ordered) * quarter // 4 - 1] for quarter in (1, 2, 3, 4)})
    names = [f"{low + 1:,} to {high:,} characters" for low, high in pairwise((-1, *limits))]
    names[0] = f"up to {limits[0]:,} characters"
    own = [names[bisect_left(limits, length)] for length in lengths]
    return Facet(lambda row: own[row.index], names)


def labelled_strings(corpus: Corpus, task: Task) -> frozenset[str]:
    """Of a training file, as the table's rows spell them."""
    if adapter := task.adapter:
        return frozenset(" ".join(adapter.words(each)) for document in corpus.documents for each in document.statements)
    return frozenset(document.text_of(each) for document in corpus.documents for each in document.mentions)


class BucketScore(Struct, frozen=True):
    f1: float | None
    """None if the run has nothing that counts in the bucket."""
    interval: tuple[float, float] | None
    """Of 95%, from drawing documents. None if the bucket lies in one document."""


def bucket_scores(
    rows: Sequence[CaseRow], facet: Facet, documents: int, progress: Callable[[float], None] = lambda done: None
) -> dict[str, list[BucketScore]]:
    """By bucket, and then by run. Rows never change, so this may run on another thread."""
    import numpy

    from ..scoring.statistics import resampling

    def f1(totals: "Array") -> "Array":
        return 2 * totals[..., 0, :] / numpy.maximum(totals[..., 1, :], 1)

    own: dict[str, list[CaseRow]] = {name: [] for name in facet.buckets(rows)}
    for row in rows:
        own[facet.bucket_of(row)].append(row)
    sizes = numpy.array([[size_at(is_gold, outcome) for outcome in Outcome] for is_gold in (False, True)], numpy.int8)
    found: dict[str, list[BucketScore]] = {}
    for name, held in own.items():
        progress(len(found) / len(own))
        cells = numpy.frombuffer(b"".join(row.cells for row in held), numpy.uint8).reshape(len(held), -1)
        credit, indices = (cells == Outcome.RIGHT).astype(numpy.float32), [row.index for row in held]
        for place, row in enumerate(held):
            for run, share in (row.credits or {}).items():
                credit[place, run] = share
        size = sizes[numpy.array([int(row.is_gold) for row in held])[:, None], cells]
        counts = numpy.array(
            [
                [numpy.bincount(indices, part[:, run], documents) for part in (credit, size)]
                for run in range(cells.shape[1])
            ],
            numpy.float64,
        )
        drawn, totals = resampling.bootstrap(f1, counts, SAMPLES, 0, lambda _: None), counts.sum(axis=-1, keepdims=True)
        found[name] = [
            BucketScore(
                float(f1(totals[run])[0]) if totals[run, 1, 0] else None,
                resampling.interval(drawn[run], 0.05) if numpy.count_nonzero(counts[run, 1]) > 1 else None,
            )
            for run in range(len(counts))
        ]
    return found

"""What corrections do to the results: each system's score and rank, and the changes behind each overtaking."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations

from msgspec import Struct

from ..editing.patches import Patch
from ..editing.patches.applying import State, apply, placed, with_derived
from ..editing.patches.wording import described, kind_of, main_change
from ..model import Corpus
from ..project import Project, Run
from .standings import rank_among

_NOISE = 1e-12


class ChangeRow(Struct, frozen=True):
    doc: str
    kind: str
    change: str
    author: str
    reason: str
    effects: list[float]
    """On each system's figure, given the changes before it."""


class SystemRow(Struct, frozen=True):
    name: str
    before: float
    after: float
    rank_before: int | None
    rank_after: int | None
    """None for a system that answers only some of the documents."""


class Overtaking(Struct, frozen=True):
    riser: str
    faller: str
    gap_before: float
    gap_after: float
    causes: list[tuple[int, float]]
    """Places among the changes, each with what it adds to the gap, the largest first."""


class Impact(Struct, frozen=True):
    figure: str
    kinds: dict[str, int]
    systems: list[SystemRow]
    overtakings: list[Overtaking]
    changes: list[ChangeRow]
    left_out: int
    """Changes of the patch that do not fit the gold."""


def impact(
    project: Project, before: Corpus, patch: Patch, progress: Callable[[float], None] = lambda done: None
) -> Impact:
    """`before` is an edition of the project's gold. The project is left as it is."""
    key, runs, gold = project.task.ranking_key(project.first_matching), [run.snapshot() for run in project.runs], before

    def figures(new: Corpus) -> list[float]:
        for run in runs:
            run.catch_up(new.documents)
        return [run.scores.figure(key) or 0.0 for run in runs]

    first = last = figures(gold)
    rows, subject = [], project.review_input
    for done, change in enumerate(patch.changes):
        progress(done / len(patch.changes))
        patched, (outcome,) = apply([change], gold)
        if outcome.state is State.FITS:
            parts, old, gold = placed(change, gold), gold, with_derived(gold, patched)
            previous, last = last, figures(gold)
            effects = [now - then for now, then in zip(last, previous, strict=True)]
            where = parts[0].document if change.changes_text else old.at(main_change(parts)[0].index).label
            what = described(parts, subject.short_name)
            rows.append(ChangeRow(where, kind_of(parts), what, change.author, change.reason, effects))
    columns = zip(runs, first, last, _ranks(runs, first), _ranks(runs, last), strict=True)
    systems = [SystemRow(run.name, old, new, old_rank, new_rank) for run, old, new, old_rank, new_rank in columns]
    kinds = dict(Counter(row.kind for row in rows).most_common())
    return Impact(key, kinds, systems, _overtakings(systems, rows), rows, len(patch.changes) - len(rows))


def _ranks(runs: Sequence[Run], figures: Sequence[float]) -> list[int | None]:
    ranked = [figure for run, figure in zip(runs, figures, strict=True) if run.coverage == 1]
    pairs = zip(runs, figures, strict=True)
    return [rank_among(figure, ranked) if run.coverage == 1 else None for run, figure in pairs]


def _overtakings(systems: Sequence[SystemRow], rows: Sequence[ChangeRow]) -> list[Overtaking]:
    """Making or breaking a tie changes a rank too."""
    found = []
    for (a, riser), (b, faller) in permutations(((n, each) for n, each in enumerate(systems) if each.rank_after), 2):
        before, after = riser.before - faller.before, riser.after - faller.after
        if before <= 0 <= after and before != after:
            gains = ((place, row.effects[a] - row.effects[b]) for place, row in enumerate(rows))
            causes = sorted((each for each in gains if abs(each[1]) > _NOISE), key=lambda each: -each[1])
            found.append(Overtaking(riser.name, faller.name, before, after, causes))
    return sorted(found, key=lambda each: next(row.rank_after or 0 for row in systems if row.name == each.riser))

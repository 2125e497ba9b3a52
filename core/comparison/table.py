"""The table of all systems: a row for each gold item and for each answer without one, with a cell for each run."""

from collections import Counter
from collections.abc import Collection, Generator, Hashable, Iterable, Iterator, Sequence
from enum import IntEnum, IntFlag
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from ..model import Mention, Statement
from ..model.work import finished
from ..project import Project, Run
from ..reviewing.inputs import place_of
from ..scoring import Case
from ..scoring.cases import AnyCase, Verdict


class Outcome(IntEnum):
    """What one run does at one row."""

    NOTHING = 0
    """It has no answer where the gold has none."""
    RIGHT = 1
    WRONG_LABEL = 2
    WRONG_BOUNDARY = 3
    MISSED = 4
    FALSE_ALARM = 5
    UNSCORED = 6

    @property
    def title(self) -> str:
        return "not scored" if self is Outcome.UNSCORED else self.name.lower().replace("_", " ")


class Group(IntFlag):
    """The rows that a filter keeps. A row with only one right system is also split."""

    NOBODY_RIGHT = 1
    SPLIT = 2
    ONLY_ONE_RIGHT = 4
    SHARED_FALSE_ALARMS = 8
    ALL_RIGHT = 16

    @property
    def title(self) -> str:
        return (self.name or "").capitalize().replace("_", " ")


_OUTCOMES = {
    Verdict.CORRECT: Outcome.RIGHT,
    Verdict.WRONG: Outcome.WRONG_LABEL,
    Verdict.PARTIAL: Outcome.WRONG_BOUNDARY,
    Verdict.MISSED: Outcome.MISSED,
    Verdict.SPURIOUS: Outcome.FALSE_ALARM,
}
_WRONG_ANSWERS = (Outcome.WRONG_LABEL, Outcome.WRONG_BOUNDARY, Outcome.FALSE_ALARM)


class CaseRow(Struct, frozen=True, gc=False):
    """It holds no answers, so that a table of millions of cells stays small. `cases_by_row` finds them again."""

    index: int
    """Of its document."""
    item: Mention | Statement
    """The gold's, or else that of the first run which answers here."""
    is_gold: bool
    words: str
    cells: bytes
    """An `Outcome` for each run."""
    right: int
    """The runs that get the gold item right or, without one, that have no answer here."""
    difficulty: float
    """The share of the scored runs that err here."""
    groups: int
    majority: int
    """A run whose answer more than half of the runs give; -1 if there is none."""
    credits: dict[int, float] | None = None
    """By run, where an answer earns a part of a point."""
    twin: int = 0
    """Which one it is of a run's several answers at one place."""

    @property
    def scored(self) -> int:
        """How many runs are scored here."""
        return len(self.cells) - self.cells.count(Outcome.UNSCORED)

    def credit(self, run: int) -> float:
        return self.credits[run] if self.credits and run in self.credits else float(self.cells[run] == Outcome.RIGHT)


def outcome_of(case: AnyCase) -> Outcome:
    if case.verdict is Verdict.WRONG and case.look is Verdict.PARTIAL:
        return Outcome.WRONG_BOUNDARY
    if case.verdict is Verdict.PARTIAL and isinstance(case, Case) and case.gold and case.system:
        return Outcome.WRONG_BOUNDARY if place_of(case.gold) != place_of(case.system) else Outcome.WRONG_LABEL
    return _OUTCOMES.get(case.verdict, Outcome.UNSCORED)


def _place(project: Project, item: Mention | Statement) -> Hashable:
    return place_of(item) if isinstance(item, Mention) else project.adapter.identity(item)


def answer_key(project: Project, item: Mention | Statement) -> Hashable:
    """Equal for two runs that give the same answer."""
    if isinstance(item, Statement):
        return project.adapter.identity(item)
    return place_of(item), project.task.comparable_type(project.label_of(item))


class _Draft:
    __slots__ = ("cells", "credits", "item", "wrong")

    def __init__(self, item: Mention | Statement, cells: bytes) -> None:
        self.item, self.cells = item, bytearray(cells)
        self.credits: dict[int, float] = {}
        self.wrong: dict[int, Mention | Statement] = {}


def rows_of(project: Project, runs: Sequence[Run], index: int, matching: str) -> Generator[None, None, list[CaseRow]]:
    """One document's rows, in text order. It yields after each run."""
    document, unscored, nothing = project.gold.documents[index], bytes([Outcome.UNSCORED] * len(runs)), bytes(len(runs))
    of_gold = {item.key: _Draft(item, unscored) for item in document.labels}
    others: dict[tuple[Hashable, int], _Draft] = {}
    for number, run in enumerate(runs):
        seen = Counter[Hashable]()
        for case in project.any_cases(run, index, matching):
            if case.gold:
                draft = of_gold[case.gold.key]
            elif case.system:
                seen[place := _place(project, case.system)] += 1
                draft = others.get(key := (place, seen[place] - 1)) or others.setdefault(
                    key, _Draft(case.system, nothing)
                )
            else:
                continue
            if case.verdict is Verdict.CORRECT:
                draft.cells[number] = Outcome.RIGHT
                continue
            draft.cells[number] = outcome = outcome_of(case)
            if outcome in _WRONG_ANSWERS and case.system:
                draft.wrong[number] = case.system
                if isinstance(case, Case) and case.credit:
                    draft.credits[number] = case.credit
        yield
    rows = [_row(project, index, draft, True, 0) for draft in of_gold.values()]
    rows += [_row(project, index, draft, False, twin) for (_, twin), draft in others.items()]
    return rows if project.task.adapter else sorted(rows, key=lambda row: getattr(row.item, "span", ()))


def _row(project: Project, index: int, draft: _Draft, is_gold: bool, twin: int) -> CaseRow:
    cells, item, groups = bytes(draft.cells), draft.item, 0
    right, scored = cells.count(Outcome.RIGHT), len(cells) - cells.count(Outcome.UNSCORED)
    majority = cells.index(Outcome.RIGHT) if 2 * right > len(cells) else -1
    if 2 * len(draft.wrong) > len(cells):
        keys = {number: answer_key(project, answer) for number, answer in draft.wrong.items()}
        commonest, votes = Counter(keys.values()).most_common(1)[0]
        majority = next(number for number, key in keys.items() if key == commonest) if 2 * votes > len(cells) else -1
    if not is_gold:
        right, groups = cells.count(Outcome.NOTHING), Group.SHARED_FALSE_ALARMS.value * (len(draft.wrong) > 1)
    elif scored:
        groups = (Group.NOBODY_RIGHT if not right else Group.ALL_RIGHT if right == scored else Group.SPLIT).value
        groups |= Group.ONLY_ONE_RIGHT.value * (right == 1 < scored)
    words = (
        project.gold.documents[index].text_of(item)
        if isinstance(item, Mention)
        else " ".join(project.adapter.words(item))
    )
    return CaseRow(
        index,
        item,
        is_gold,
        words,
        cells,
        right,
        1 - right / scored if scored else -1,
        groups,
        majority,
        draft.credits or None,
        twin,
    )


def document_rows(project: Project, runs: Sequence[Run], index: int, matching: str) -> list[CaseRow]:
    return finished(rows_of(project, runs, index, matching))


def cases_by_row(project: Project, run: Run, rows: Sequence[CaseRow], matching: str) -> list[AnyCase | None]:
    """The run's case at each of one document's rows."""
    found: dict[Hashable, AnyCase] = {}
    seen = Counter[Hashable]()
    for case in project.any_cases(run, rows[0].index, matching) if rows else ():
        if case.gold:
            found[case.gold.key] = case
        elif case.system:
            seen[place := _place(project, case.system)] += 1
            found[place, seen[place] - 1] = case
    return [found.get(row.item.key if row.is_gold else (_place(project, row.item), row.twin)) for row in rows]


class CaseTable:
    """The rows of all documents for these runs. After an edit, only the edited documents are judged again."""

    def __init__(self, project: Project, runs: Sequence[Run], matching: str) -> None:
        self.project, self.runs, self.matching = project, list(runs), matching
        self.by_document: list[list[CaseRow]] = [[] for _ in project.gold.documents]
        self._stale = set(range(len(self.by_document)))

    @property
    def waiting(self) -> int:
        """How many documents are yet to be judged."""
        return len(self._stale)

    def forget(self, indices: Iterable[int]) -> None:
        self._stale.update(indices)

    def catch_up(self) -> Iterator[None]:
        """Yields often. It must be started anew after `forget`."""
        for index in sorted(self._stale):
            self.by_document[index] = yield from rows_of(self.project, self.runs, index, self.matching)
            self._stale.discard(index)

    def rows(self, documents: Collection[int] | None = None) -> list[CaseRow]:
        held = self.by_document
        return list(chain.from_iterable(held if documents is None else (held[index] for index in sorted(documents))))


def complete_table(project: Project, runs: Sequence[Run], matching: str) -> CaseTable:
    table = CaseTable(project, runs, matching)
    for _ in table.catch_up():
        pass
    return table


def group_counts(rows: Iterable[CaseRow]) -> dict[Group, int]:
    counts = Counter(map(attrgetter("groups"), rows))
    return {group: sum(number for held, number in counts.items() if held & group) for group in Group}

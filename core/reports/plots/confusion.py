"""What one system says where the gold says what."""

from collections import Counter

from ...project import Project, Run
from ...project.case_query import CaseQuery
from ...scoring import Tally, Verdict
from ...scoring.cases import AnyCase
from ...text.wording import plural
from .labels import labellers
from .palette import BAD, GOOD
from .plot import Axis, Mark, Plot, Series, Shape, Work

_MOST_LABELS = 40
# No label from a file holds a line break.
_NONE, _REST = "\nnone", "\nrest"

_Pair = tuple[str, str]


class Confusion:
    """Keeps each document's counts, so that after an edit only that document is judged again."""

    def __init__(self, project: Project, run: Run, matching: str, by: str) -> None:
        self.subject = project, run, matching, by
        self._labeller = labellers(project)[by]
        self._names: list[dict[str, str]] = [{}, {}]
        self._counted: dict[int, tuple[Tally, Counter[tuple[_Pair, bool]]]] = {}
        self._entities = dict(project.entities)

    def plot(self, documents: frozenset[int] | None, most: int = _MOST_LABELS) -> Work:
        project, run, matching, _ = self.subject
        if project.entities != self._entities:  # An entity's type holds in every document.
            self._counted, self._entities = {}, dict(project.entities)
        total: Counter[tuple[_Pair, bool]] = Counter()
        judge = project.task.statement_cases if project.task.adapter else project.task.cases
        for index, document in enumerate(project.gold.documents):
            if documents is None or index in documents:
                if index not in self._counted or self._counted[index][0] is not run.tallies[index]:
                    cases = filter(_is_scored, judge(document, run.scored_predictions[index], matching))
                    self._counted[index] = (
                        run.tallies[index],
                        Counter((self._pair(c), c.verdict.is_error) for c in cases),
                    )
                    yield
                total.update(self._counted[index][1])
        return self._grid(total, documents, most)

    def _pair(self, case: AnyCase) -> _Pair:
        keys = [_NONE, _NONE]
        for side, mention in enumerate((case.gold, case.system)):
            if mention:
                keys[side], name = self._labeller(mention)
                self._names[side].setdefault(keys[side], name)
        return keys[0], keys[1]

    def _grid(self, total: Counter[tuple[_Pair, bool]], documents: frozenset[int] | None, most: int) -> Plot:
        project, run, matching, by = self.subject
        title = f"{run.name} on {project.name}: confusion by {by.lower()}"
        if not total:
            return Plot(title, note=f"This system has no scored {project.noun}s here.")
        order = _order(total, most)
        kept = {*order, _NONE}

        def folded(pair: _Pair) -> _Pair:
            return pair[0] if pair[0] in kept else _REST, pair[1] if pair[1] in kept else _REST

        counts, errors = Counter[_Pair](), Counter[_Pair]()
        for (pair, is_error), number in total.items():
            counts[folded(pair)] += number
            errors[folded(pair)] += number * is_error
        # The same labels on both sides keep the diagonal straight.
        keys = [_NONE, *order, *([_REST] if any(_REST in pair for pair in counts) else [])]
        names = self._names[1] | self._names[0] | {_REST: "(all others)"}
        rows, columns = ([names.get(key, none) for key in keys] for none in ("(spurious)", "(missed)"))
        agreeing = {pair for pair in counts if pair[0] == pair[1]}
        largest = max(counts.values())

        def mark(pair: _Pair) -> Mark:
            y, x, number = keys.index(pair[0]), keys.index(pair[1]), counts[pair]
            words = f"Gold {rows[y] if y else 'nothing'}, system {columns[x] if x else 'nothing'}"
            query = CaseQuery(
                words, matching, lambda case: _is_scored(case) and folded(self._pair(case)) == pair, documents=documents
            )
            hint = f"{words}\n{plural(number, 'case')}, {plural(errors[pair], 'error')}"
            return Mark(x, y, f"{number:,}", hint, project, run, query, number, shade=number / largest)

        pairs = sorted(counts, key=lambda pair: (keys.index(pair[0]), keys.index(pair[1])))
        hidden = sum(errors[pair] for pair in agreeing)
        return Plot(
            title,
            Shape.GRID,
            Axis("System", tuple(columns)),
            Axis("Gold", tuple(rows)),
            (
                Series("", GOOD, marks=tuple(mark(pair) for pair in pairs if pair in agreeing)),
                Series("", BAD, marks=tuple(mark(pair) for pair in pairs if pair not in agreeing)),
            ),
            ("Gold \\ System", *columns),
            tuple((name, *(counts[gold, said] for said in keys)) for name, gold in zip(rows, keys, strict=True)),
            f"Rows are the gold, columns the system. Matching: {project.task.matchings[matching]}."
            + (f" The diagonal holds {plural(hidden, 'error')} of another kind." if hidden else ""),
            darkest=largest,
        )


def _is_scored(case: AnyCase) -> bool:
    return case.verdict.is_error or case.verdict is Verdict.CORRECT


def _order(total: Counter[tuple[_Pair, bool]], most: int) -> list[str]:
    """The most frequent first. Where there are too many, those that are confused most often are kept."""
    seen, confused = Counter[str](), Counter[str]()
    for (pair, _), number in total.items():
        for key in set(pair) - {_NONE}:
            seen[key] += number
            confused[key] += number * (pair[0] != pair[1])
    kept = sorted(seen, key=lambda key: (-confused[key], -seen[key], key))[:most]
    return sorted(kept, key=lambda key: (-seen[key], key))

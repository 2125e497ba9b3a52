"""Statistics of the benchmarks themselves. They need no system."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence

from ...model import UNKNOWN_ENTITIES, Mention
from ...project import Project
from ...project.case_query import CaseQuery
from ...text.wording import plural
from ..leaderboard import Leaderboard
from ..standings import is_deprecated
from .labels import Labeller, labellers
from .palette import GOLD
from .plot import Axis, Mark, Plot, Series, Shape, Work, count_axis

SUMMARY, LENGTH = "Summary", "Length"
_MOST_LABELS, _LONGEST = 40, 6
_KINDS: dict[str, Callable[[Mention], bool]] = {
    "Mentions": lambda mention: True,
    "Events": lambda mention: mention.is_event,
    "Unknown entity": lambda mention: mention.entity in UNKNOWN_ENTITIES,
    "Optional": lambda mention: mention.attribute("optional") is not None,
    "Alternatives": lambda mention: mention.parent is not None,
    "Lower case": lambda mention: mention.text[:1].islower(),
    "Several words": lambda mention: len(mention.text.split()) > 1,
    "In fragments": lambda mention: len(mention.span) > 1,
}


def shown_benchmarks(table: Leaderboard) -> list[Project]:
    """The benchmarks that the table's view shows, and those that have no system."""
    view = table.view
    return [
        project
        for project in table.session.projects
        if view.benchmarks.passes(project.name) and not (view.hides_deprecated and is_deprecated(project.name))
    ]


def census_choices(table: Leaderboard) -> list[str]:
    return [SUMMARY, *labellers(table.session.projects[0]), *([] if table.session.task.adapter else [LENGTH])]


def census(table: Leaderboard, by: str, project: Project | None = None) -> Work:
    """With no project, all benchmarks that are shown."""
    projects = [project] if project else shown_benchmarks(table)
    if not projects:
        return Plot("Benchmark statistics", note="The filters of the score table hide every benchmark.")
    work = _summary(projects, table.matching) if by == SUMMARY else _distribution(projects, table.matching, by)
    return (yield from work)


def _query(title: str, matching: str, holds: Callable[[Mention], bool]) -> CaseQuery:
    return CaseQuery(title, matching, lambda case: case.gold is not None and holds(case.gold))


def _any(label: object) -> bool:
    return True


def _hint(project: Project, name: str, number: int, mentions: int) -> str:
    return f"{project.name}\n{name}: {number:,} of {plural(mentions, project.noun)} ({number / (mentions or 1):.1%})"


def _figures(project: Project) -> Generator[None, None, dict[str, int]]:
    documents, entities = project.gold.documents, set[str | None]()
    if project.task.adapter:
        return {"Documents": len(documents), f"{project.noun.capitalize()}s": sum(len(d.statements) for d in documents)}
    result = {"Documents": len(documents)} | dict.fromkeys(("Words", "Entities", "Links", *_KINDS), 0)
    for document in documents:
        result["Words"] += len((document.text or "")[slice(*document.scope or (0, None))].split())
        result["Links"] += len(document.links)
        entities.update(mention.entity for mention in document.mentions)
        for name, holds in _KINDS.items():
            result[name] += sum(map(holds, document.mentions))
        yield
    return result | {"Entities": len(entities - {None, *UNKNOWN_ENTITIES})}


def _summary(projects: Sequence[Project], matching: str) -> Work:
    figures = []
    for project in projects:
        figures.append((yield from _figures(project)))
    largest = {name: max(each[name] for each in figures) for name in figures[0]}
    names = [name for name in largest if largest[name] or name in ("Documents", "Mentions")]
    marks, total = [], f"{projects[0].noun.capitalize()}s"
    for y, (project, own) in enumerate(zip(projects, figures, strict=True)):
        for x, name in enumerate(names):
            number, holds = own[name], _KINDS.get(name, _any if name == total else None)
            marks.append(
                Mark(
                    x,
                    y,
                    f"{number:,}",
                    _hint(project, name, number, own[total]) if holds else f"{project.name}\n{name}: {number:,}",
                    project,
                    None,
                    _query(f"Gold: {name.lower()}", matching, holds) if holds else None,
                    number if holds else None,
                    shade=number / (largest[name] or 1),
                )
            )
    return Plot(
        "Benchmark statistics",
        Shape.GRID,
        Axis(names=tuple(names)),
        Axis(names=tuple(project.name for project in projects)),
        (Series("", GOLD, marks=tuple(marks)),),
        ("Benchmark", *names),
        tuple((project.name, *(own[name] for name in names)) for project, own in zip(projects, figures, strict=True)),
        "Words are counted between white space, in the evaluated part of each text." if "Words" in names else "",
    )


def _length(mention: Mention) -> tuple[str, str]:
    words = min(_LONGEST, len(mention.text.split()) or len(mention.tokens))
    return str(words), (plural(words, "word") + " or more" * (words == _LONGEST)) if words else "(no text)"


def _distribution(projects: Sequence[Project], matching: str, by: str) -> Work:
    title = f"Gold {projects[0].noun}s by {by.lower()}"
    sorters: list[Labeller] = [_length if by == LENGTH else labellers(project)[by] for project in projects]
    names: dict[str, str] = {}
    counts = [Counter[str]() for _ in projects]
    for project, sorter, own in zip(projects, sorters, counts, strict=True):
        for document in project.gold.documents:
            for key, name in map(sorter, document.labels):
                names.setdefault(key, name)
                own[key] += 1
            yield
    total = sum(counts, Counter[str]())
    if not total:
        return Plot(title, note=f"The gold has no {projects[0].noun}s yet.")
    keys = sorted(total) if by == LENGTH else [key for key, _ in total.most_common()]
    shown, is_grid, marks = keys[:_MOST_LABELS], len(projects) > 1, []
    for row, (project, sorter, own) in enumerate(zip(projects, sorters, counts, strict=True)):
        largest, mentions = max(own.values(), default=1), own.total()
        for x, key in enumerate(shown):
            if number := own[key]:
                query = _query(f"Gold: {names[key]}", matching, lambda m, key=key, sorter=sorter: sorter(m)[0] == key)
                hint, y = _hint(project, names[key], number, mentions), row if is_grid else number
                marks.append(Mark(x, y, f"{number:,}", hint, project, None, query, number, shade=number / largest))
    return Plot(
        title if is_grid else f"{title} in {projects[0].name}",
        Shape.GRID if is_grid else Shape.BARS,
        Axis(names=tuple(names[key] for key in shown)),
        Axis(names=tuple(each.name for each in projects))
        if is_grid
        else count_axis(f"{projects[0].noun.capitalize()}s", max(total.values())),
        (Series("", GOLD, marks=tuple(marks)),),
        (by, *(project.name for project in projects)),
        tuple((names[key], *(own[key] for own in counts)) for key in keys),
        f"The {len(shown)} most frequent of {len(keys):,}." if len(shown) < len(keys) else "",
    )

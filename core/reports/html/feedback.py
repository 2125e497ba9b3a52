"""What a team is told besides its figures: its files' problems, and how sure its results are."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from ...loading.progress import ProgressCallback, ignore_progress
from ...project import Project
from ...project.session import Session
from ...text.wording import plural
from ..leaderboard import Leaderboard
from ..significance import Settings, Significance, answer, ask
from ..significance_words import interval_text

_MOST_PROBLEMS = 50


class Feedback(Struct, frozen=True):
    problems: list[tuple[str, str, str]] = []
    """A file's name, lines in it, and the cause."""
    results: list[tuple[str, ...]] = []
    """A run, its benchmark, the figure with its name, the interval, and how it stands to the other teams' runs."""


def significance_of(table: Leaderboard, report: ProgressCallback = ignore_progress) -> dict[Project, Significance]:
    """Of the figure that ranks, on each benchmark."""
    return {
        project: answer(
            ask(table, project, "", Settings()),
            lambda done, n=n: report("Resampling", (n + done) / len(table.projects)),
        )
        for n, project in enumerate(table.projects)
    }


def feedback_for(
    session: Session, team: Collection[str], with_gold: bool, results: Mapping[Project, Significance]
) -> Feedback:
    """No other team is named. A message can quote the gold, so without `with_gold` a problem has only its code."""
    found: dict[tuple[str, str], list[int | None]] = defaultdict(list)
    for project in session.projects:
        for run in (each for each in project.runs if each.name in team):
            for problem in (*run.problems, *run.faults(project.gold)):
                cause = problem.message if with_gold else problem.code.replace("-", " ")
                is_own = problem.file and problem.file.is_relative_to(run.path) and problem.file.exists()
                found[(problem.file if is_own and problem.file else run.path).name, cause].append(problem.line)
    problems = [
        (name, ", ".join(map(str, filter(None, lines[:10]))) + " …" * (len(lines) > 10), cause)
        for (name, cause), lines in found.items()
    ]
    rows = [row for project, result in results.items() for row in _results(project, result, team)]
    return Feedback(problems[:_MOST_PROBLEMS], rows)


def _results(project: Project, result: Significance, team: Collection[str]) -> Iterator[tuple[str, ...]]:
    others = [n for n, each in enumerate(result.estimates) if each.entrant.name not in team]
    for place, estimate in ((n, each) for n, each in enumerate(result.estimates) if each.entrant.name in team):
        pairs = [pair for other in others if (pair := result.pair(place, other))]
        better = sum(pair.is_significant and pair.ahead is estimate.entrant for pair in pairs)
        worse = sum(pair.is_significant for pair in pairs) - better
        level = f"not to be told from {len(pairs) - better - worse}"
        standing = f"Of {plural(len(pairs), 'other run')}, it is better than {better}, worse than {worse}, and {level}."
        figure = f"{result.question.figure_name}: {estimate.entrant.text}"
        words = standing if pairs else "It is not tested against other runs."
        yield estimate.entrant.name, project.name, figure, interval_text(estimate.interval), words

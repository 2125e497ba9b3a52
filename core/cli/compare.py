import json
from difflib import get_close_matches
from math import isnan
from pathlib import Path
from typing import Any

import click

from ..loading.signature import signature
from ..project import Project
from ..project.session import Session
from ..reports import significance_words as words
from ..reports.leaderboard import Leaderboard
from ..reports.significance import LEAST_SAMPLES, MOST_SAMPLES, Question, Settings, Significance, answer, ask, figures
from ..reports.table_view import TableView
from .common import PATH, count_slow_figures, scored_session, task_options
from .declared import ScoringCommand


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH, metavar="GOLD|FOLDER")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM]...")
@task_options
@click.option("--figure", metavar="KEY", help="A ratio's key, as in score --json. Default: the one that ranks.")
@click.option("--common", is_flag=True, help="Use only the documents that all systems answer.")
@click.option("--alpha", type=click.FloatRange(0.001, 0.5), default=0.05, metavar="X", help="Error rate (0.05).")
@click.option(
    "--samples",
    type=click.IntRange(LEAST_SAMPLES, MOST_SAMPLES),
    metavar="N",
    help="Default: 10000, more for many systems.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Of the random draws (0).")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def compare(
    gold: Path,
    systems: tuple[Path, ...],
    figure: str | None,
    common: bool,
    alpha: float,
    samples: int | None,
    seed: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Give confidence intervals, and test which systems can be told apart."""
    if isnan(alpha):
        raise click.BadParameter("it is not a number.", param_hint="--alpha")
    session = scored_session(gold, systems, options)
    columns = (c for matching in session.task.matchings for c in figures(session.projects[0], matching).values())
    count_slow_figures(session.projects, (column for column in columns if column.key == figure))
    questions = _questions(session, figure, common, Settings(alpha, seed, samples))
    reports = []
    for project in filter(lambda each: each.runs, session.projects):
        if project not in questions:
            click.echo(f"Warning: {project.name} has no figure {figure}.", err=True)
        elif as_json:
            reports.append(_as_data(project, answer(questions[project])))
        else:
            _print(project, answer(questions[project]))
    if as_json:
        click.echo(json.dumps({"task": session.task.name, "benchmarks": reports}, indent=1))


def _questions(session: Session, key: str | None, common: bool, settings: Settings) -> dict[Project, Question]:
    questions: dict[Project, Question] = {}
    keys: dict[str, None] = {}
    for matching in session.task.matchings:
        table = Leaderboard(session, TableView(matching, common_only=common))
        for project in table.projects:
            names = {column.key: name for name, column in figures(project, matching).items()}
            keys |= dict.fromkeys(names)
            if project not in questions and (key is None or key in names):
                questions[project] = ask(table, project, "" if key is None else names[key], settings)
    if not questions:
        near = get_close_matches(key or "", keys, cutoff=0)
        raise click.BadParameter(f"no ratio has the key “{key}”. Nearest: {', '.join(near)}.", param_hint="--figure")
    return questions


def _as_data(project: Project, result: Significance) -> dict[str, Any]:
    question = result.question
    return {
        "name": project.name,
        "signature": signature(project),
        "figure": question.column.key,
        "documents": question.documents,
        "unit": question.unit,
        "alpha": question.settings.alpha,
        "samples": result.samples,
        "seed": question.settings.seed,
        "runs": [
            {
                "name": each.entrant.name,
                "coverage": each.entrant.run.coverage,
                "score": each.entrant.value,
                "interval": each.interval,
            }
            for each in result.estimates
        ],
        "pairs": [
            {
                "ahead": pair.ahead.name,
                "behind": pair.behind.name,
                "difference": pair.difference,
                "interval": pair.interval,
                "p": pair.p,
                "corrected_p": pair.corrected_p,
                "exact": pair.is_exact,
                "significant": pair.is_significant,
                "verdict": words.verdict(result, pair),
            }
            for pair in result.pairs.values()
        ],
        "notes": _notes(result),
    }


def _notes(result: Significance) -> list[str]:
    notes = words.cautions(result)
    for each in result.estimates:
        entrant = each.entrant
        if not entrant.is_tested:
            hint = " With --common, all are tested on the documents that they share." * (entrant.value is not None)
            notes.append(f"{entrant.name} is not tested. {words.why_untested(each)}{hint}")
        elif entrant.remark:
            notes.append(f"{entrant.name}: {entrant.remark}")
    return notes


def _print(project: Project, result: Significance) -> None:
    from tabulate import tabulate

    question = result.question
    click.secho(f"{project.name}: {question.figure_name} ({question.column.key})\n", bold=True)
    rows = [
        (each.rank or "-", each.entrant.name, each.entrant.text, words.interval_text(each.interval))
        for each in result.estimates
    ]
    header = ("#", "System", question.column.title, f"{words.level(question.settings.alpha)} interval")
    click.echo(tabulate(rows, header, disable_numparse=True, colalign=("right", "left", "right", "right")) + "\n")
    sentences = [f"{words.verdict(result, pair)} {words.evidence(result, pair)}" for pair in result.pairs.values()]
    for lines in filter(None, (sentences, _notes(result), [words.method(result), signature(project)])):
        click.echo("\n".join(lines) + "\n")

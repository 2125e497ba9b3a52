import json
from collections import Counter
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ..model import Problem, Severity
from ..text.wording import plural
from .common import PATH, request_from, task_options
from .declared import ScoringCommand

_LISTED, _LISTED_IN_JSON = 3, 50


@click.command(cls=ScoringCommand)
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
@click.option("--gold", type=PATH, help="Check the files as systems' answers to this gold.")
@task_options
@click.option("--all", "in_full", is_flag=True, help="List every problem, not the first few of each cause.")
@click.option("--json", "as_json", is_flag=True, help="Print the problems as JSON.")
def check(files: tuple[Path, ...], gold: Path | None, in_full: bool, as_json: bool, **options: Any) -> None:
    """Say what is wrong with files, and why. Exits with 1 if there is an error."""
    from ..loading.checking import check_against, check_alone

    request = request_from(gold or files[0], files, **options)
    problems = check_against(request) if gold else check_alone(files, request.texts, request.options, request.task)
    groups = _by_cause(problems)
    most = None if in_full else _LISTED_IN_JSON if as_json else _LISTED
    if as_json:
        listed = [_as_data(problem) for group in groups for problem in _shortened(group, most)]
        click.echo(json.dumps({"problems": listed}, indent=1))
    else:
        for group in groups:
            click.echo(
                f"{group[0].severity.capitalize()} ({group[0].code}{f', {len(group):,} times' if group[1:] else ''})"
            )
            click.echo("".join(f"  {problem}\n" for problem in _shortened(group, most)))
        totals = Counter(problem.severity for problem in problems)
        summary = ", ".join(plural(totals[each], each.value) for each in Severity if totals[each])
        click.echo(f"{summary}." if summary else "No problem was found.")
    if any(problem.severity is Severity.ERROR for problem in problems):
        raise SystemExit(1)


def _by_cause(problems: list[Problem]) -> list[list[Problem]]:
    groups: dict[tuple[Severity, str], list[Problem]] = {}
    for problem in sorted(problems, key=lambda problem: list(Severity).index(problem.severity)):
        groups.setdefault((problem.severity, problem.code), []).append(problem)
    return list(groups.values())


def _shortened(group: list[Problem], most: int | None) -> list[Problem]:
    """What is about a whole file is always listed, so that no submission goes unnamed."""
    seen: Counter[Path | None] = Counter()
    listed: list[Problem] = []
    rest: list[Problem] = []
    for problem in group:
        seen[problem.file] += 1
        is_first_of_file = seen[problem.file] == 1 and (problem.doc is None or problem.line is None or problem.repair)
        (listed if most is None or len(listed) < most or is_first_of_file else rest).append(problem)
    if rest[1:]:
        return [*listed, replace(rest[0], message=f"{len(rest):,} more like that from here on; --all lists them")]
    return listed + rest


def _as_data(problem: Problem) -> dict[str, Any]:
    return {
        "severity": problem.severity,
        "code": problem.code,
        "file": problem.file and str(problem.file),
        "line": problem.line,
        "doc": problem.doc,
        "message": problem.message,
        "repair": problem.repair or None,
    }

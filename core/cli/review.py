import json
from pathlib import Path
from typing import Any

import click

from ..loading.project import open_project, options_heeded
from ..model import Mention
from ..model.spans import describe
from ..project import Project
from ..project.session import Session
from ..review.suspects import Suspect
from ..text.wording import plural, quote
from .common import PATH, fail_for_unusable, refuse_unheeded, request_from, task_options, warn
from .declared import ScoringCommand

_SHOWN = 50


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH)
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("--top", type=click.IntRange(1), metavar="N", help=f"Only the first N: {_SHOWN}, or all with --json.")
@click.option("--json", "as_json", is_flag=True, help="Print the suspects as JSON.")
def review(gold: Path, systems: tuple[Path, ...], top: int | None, as_json: bool, **options: Any) -> None:
    """List the places where the gold is likeliest to be wrong."""
    from ..review.ranking import find_suspects

    request = request_from(gold, systems, **options)
    project = open_project(request, keep_going=True)
    fail_for_unusable(request, Session([project]))
    refuse_unheeded(request.options, options_heeded(project), f"the task “{project.task.name}” on these files")
    warn(project.problems)
    suspects = find_suspects(project.review_input)
    if as_json:
        click.echo(json.dumps({"suspects": [_as_data(project, each) for each in suspects[:top]]}, indent=1))
        return
    shown = suspects[: top or _SHOWN]
    for number, each in enumerate(shown, 1):
        place = " ".join(filter(None, (project.gold.documents[each.index].id, describe(each.span))))
        click.echo(f"{number}. {place}: {each.proposals[0].fix.title if each.proposals else quote(each.words)}")
        click.echo(f"   {each.reason}")
    click.echo(
        f"{len(shown)} of {plural(len(suspects), 'suspect')}. Judge them in the window's Review workspace.", err=True
    )


def _as_data(project: Project, suspect: Suspect) -> dict[str, Any]:
    proposal = next(iter(suspect.proposals), None)
    return {
        "doc": project.gold.documents[suspect.index].id,
        "span": suspect.span,
        "reason": suspect.reason,
        "proposal": proposal.fix.title if proposal else "Check it by hand",
        "score": suspect.score,
        "text": suspect.words,
        "gold_span": suspect.gold.span if isinstance(suspect.gold, Mention) else None,
        "systems": proposal.voters if proposal else [],
    }

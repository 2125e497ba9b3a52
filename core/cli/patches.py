"""diff, apply and impact. They import the patch code late: it loads NIF, which would delay every command."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import click
from msgspec import to_builtins
from msgspec.structs import replace

from ..formats import format_named
from ..formats.base import reading_for
from ..io.writing import write_files
from ..loading.project import open_project
from ..loading.repairs import read_gold
from ..model import Corpus, InputError
from ..options import Options
from ..project.input_files import input_files
from ..project.session import Session
from ..text.wording import plural
from .common import (
    PATH,
    fail_for_unusable,
    guard_outputs,
    overwrite_option,
    reading_options,
    request_from,
    task_options,
    warn,
    write_output,
)
from .declared import ReadingCommand, ScoringCommand

_overwrite_option = click.option("--overwrite", is_flag=True, help="Replace files that exist.")


def _read(path: Path, texts: Path | None, options: Options) -> Corpus:
    corpus = read_gold(path, reading_for(options, texts), options.repairs_for(path))
    warn(corpus.problems)
    if not (own := format_named(corpus.format)).capabilities.edits:
        raise InputError("read-only", f"{own.title} is only read; convert it first", path)
    return corpus


def _annotation_files(corpus: Corpus) -> list[bytes]:
    return list(format_named(corpus.format).write(corpus, corpus.path).values())


@click.command(cls=ReadingCommand)
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@reading_options
@click.option("--author", default="", metavar="NAME", help="Named in each change.")
@click.option("--reason", default="", metavar="TEXT", help="Given for each change.")
@click.option("--no-text", is_flag=True, help="Leave the corpus's text out of the patch.")
@click.option("-o", "--output", type=PATH, metavar="PATCH", help="Default: print it.")
@_overwrite_option
def diff(
    old: Path, new: Path, author: str, reason: str, no_text: bool, output: Path | None, overwrite: bool, **given: Any
) -> None:
    """Write the corrections between two editions of a gold as a patch."""
    from ..editing.patches import applying, diffing
    from ..editing.patches.applying import State
    from ..editing.patches.file import patch_bytes
    from ..editing.patches.privacy import without_text
    from ..editing.patches.wording import described, kind_of
    from ..storage.patches import with_options

    texts, options = given.pop("texts"), Options(**given)
    before, after = _read(old, texts, options), _read(new, texts, options)
    patch = with_options(diffing.diff(before, after, author, reason), before, options)
    patched, outcomes = applying.apply(patch.changes, before)
    for outcome in (each for each in outcomes if each.state is not State.FITS):
        click.echo(
            f"Warning: this cannot be applied to {old.name}: {described(outcome.change.parts)}. {outcome.why}", err=True
        )
    data = patch_bytes(without_text(patch, before) if no_text else patch)
    if output:
        write_output({output: data}, overwrite)
    else:
        click.echo(data, nl=False)
    kinds = Counter(kind_of(change.parts).lower() for change in patch.changes).most_common()
    click.echo(
        ", ".join((plural(len(patch.changes), "change"), *(f"{kind}: {n:,}" for kind, n in kinds))) + ".", err=True
    )
    if _annotation_files(patched) != _annotation_files(after):
        click.echo(
            "The files also differ in what a patch does not carry, such as order, ids, layout or comments.", err=True
        )


@click.command(cls=ReadingCommand)
@click.argument("gold", type=PATH)
@click.argument("patch", type=PATH)
@reading_options
@click.option("--revert", is_flag=True, help="Take the patch's changes back.")
@click.option("--skip-conflicts", is_flag=True, help="Apply the rest, and leave the gold as it is where they conflict.")
@click.option("-o", "--output", type=PATH, required=True, metavar="OUT", help="A file or folder, in the gold's format.")
@_overwrite_option
def apply(
    gold: Path, patch: Path, revert: bool, skip_conflicts: bool, output: Path, overwrite: bool, **given: Any
) -> None:
    """Write a gold with a patch's corrections."""
    from ..editing.patches import applying
    from ..editing.patches.applying import State
    from ..editing.patches.wording import described
    from ..storage.patches import options_of_patch, patch_for

    texts, options = given.pop("texts"), options_of_patch(patch, Options(**given))
    corpus = _read(gold, texts, options)
    held = patch_for(corpus, patch, options)
    patched, outcomes = applying.apply((held.reversed() if revert else held).changes, corpus)
    counts = Counter(outcome.state for outcome in outcomes)
    for each in (outcome for outcome in outcomes if outcome.state is State.CONFLICT and outcome.change.parts):
        parts = applying.placed(each.change, corpus)
        click.echo(f"Conflict in {parts[0].document or 'the entities'}: {described(parts)}. {each.why}", err=True)
    if counts[State.CONFLICT] and not skip_conflicts:
        message = f"{plural(counts[State.CONFLICT], 'conflict')} with {gold.name}, so nothing was written"
        raise InputError("conflict", f"{message}; give --skip-conflicts, or review the patch in the window", patch)
    if counts[State.FITS] and (lost := format_named(corpus.format).lost_on_saving(corpus)):
        click.echo(f"Warning: {output.name} has all the statements of {gold.name}, but not {lost}.", err=True)
    write_output(format_named(corpus.format).write(applying.with_derived(corpus, patched), output), overwrite)
    rest = (f"{state}: {counts[state]:,}" for state in (State.PRESENT, State.CONFLICT) if counts[state])
    done = f"{'Reverted' if revert else 'Applied'} {plural(counts[State.FITS], 'change')}"
    click.echo("; ".join((done, *rest)) + ".", err=True)


@click.command(cls=ScoringCommand)
@click.argument("old", type=PATH)
@click.argument("new", type=PATH, metavar="NEW|PATCH")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write the whole report as a .html file.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole report as JSON.")
@overwrite_option
def impact(
    old: Path, new: Path, systems: tuple[Path, ...], output: Path | None, as_json: bool, overwrite: bool, **options: Any
) -> None:
    """Show what corrections do to each system's score and rank."""
    from ..editing.patches import diffing
    from ..editing.patches.file import is_patch
    from ..reports.html.impact_page import impact_page
    from ..reports.impact import impact as impact_of
    from ..storage.patches import options_of_patch, patch_for

    if output and output.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("The output must end in .html.")
    request = request_from(old, systems, **options)
    if is_patch(new):
        request = replace(request, options=options_of_patch(new, request.options))
    project = open_project(request, keep_going=True)
    fail_for_unusable(request, Session([project]))
    guard_outputs([output], [new, *input_files([project])], overwrite)
    warn(project.problems)
    if is_patch(new):
        patch = patch_for(project.gold, new, request.options)
    else:
        patch = diffing.diff(
            project.gold, open_project(replace(request, gold=new, systems=(), task=project.task.name)).gold
        )
    result = impact_of(project, project.gold, patch)
    if result.left_out:
        click.echo(f"Warning: {plural(result.left_out, 'change')} did not fit {old.name}; left out.", err=True)
    if output:
        write_files({output: impact_page(project, result)})
    if as_json:
        click.echo(json.dumps(to_builtins(result), indent=1))
        return
    for kind, number in result.kinds.items():
        click.echo(f"{kind}: {number:,}")
    for row in sorted(result.systems, key=lambda row: -row.after):
        rank = f"rank {row.rank_before} → {row.rank_after}" if row.rank_after else "not ranked"
        click.echo(f"{row.name}: {100 * row.before:.2f} → {100 * row.after:.2f}, {rank}")
    for each in result.overtakings:
        click.echo(
            f"{each.riser} {'overtakes' if each.gap_after else 'draws level with'} {each.faller}, most of all by:"
        )
        for place, gain in each.causes[:3]:
            click.echo(f"  {100 * gain:+.2f}  {result.changes[place].doc}: {result.changes[place].change}")

"""What the commands share: errors without tracebacks, warnings, and the options of the tasks."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import asdict

from ..formats.conversion import Conversion
from ..formats.overwriting import refuse_to_replace
from ..formats.storage import in_the_way, write_files
from ..formats.text_files import read_stored
from ..model import InputError, Problem
from ..model.problems import counted, out_of_memory
from ..project import Project, Request
from ..project.desk import Desk, open_desk
from ..project.opening import options_heeded
from ..project.reading_options import SCHEME_NAMES, SPLIT_NAMES
from ..project.repairs import repairs_made
from ..scoring import TASK_NAMES, Column, Options
from ..scoring.options import RULES, SPAN_MATCHINGS
from .file_flags import encoding_option, repair_option

# Whether a path exists is checked on reading: a missing file is unusable input (exit 1), not a wrong call (exit 2).
PATH = click.Path(path_type=Path, readable=False)
_SHOWN_PER_CAUSE = 5
_HAS_UNUSABLE = "goldsmith.has_unusable"
_Command = TypeVar("_Command", bound=Callable[..., Any])


class ExplainingGroup(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException(str(out_of_memory())) from None
        if ctx.meta.get(_HAS_UNUSABLE):
            ctx.exit(1)
        return result


def warn(problems: Iterable[Problem]) -> None:
    seen: Counter[tuple[Path | None, str]] = Counter()
    for problem in problems:
        seen[problem.file, problem.code] += 1
        if seen[problem.file, problem.code] <= _SHOWN_PER_CAUSE:
            click.echo(f"{problem.severity.capitalize()}: {problem}", err=True)
    for (file, code), number in seen.items():
        if number > _SHOWN_PER_CAUSE:
            click.echo(
                f"Warning: {file}: {counted(number - _SHOWN_PER_CAUSE, 'more line')} like that ({code})", err=True
            )


def guard_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None], overwrite: bool) -> None:
    """For a report or log, which may replace an earlier one, but no input, project or annotation file unasked."""
    if not overwrite:
        refuse_to_replace(filter(None, outputs), filter(None, inputs), "name another file, or give --overwrite")


def write_output(files: Mapping[Path, bytes], overwrite: bool) -> None:
    """For annotations and patches, which replace nothing unasked. A file that holds its bytes already is left alone."""
    changed = {path: data for path, data in files.items() if not (path.is_file() and read_stored(path) == data)}
    if not overwrite and (existing := in_the_way(changed)):
        raise InputError("exists", "it exists already; give --overwrite to replace it", existing[0])
    guard_outputs(changed, (), overwrite)  # An empty annotation file says that there is nothing to label.
    write_files(changed)


def warn_of_losses(conversion: Conversion, format_title: str) -> None:
    for line in (*(f"not kept in {format_title}: {loss}" for loss in conversion.losses), *conversion.warnings):
        click.echo(f"Warning: {line}", err=True)


overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Write even onto an input, a project or an annotation file."
)
tokens_option = click.option(
    "--tokens", type=PATH, metavar="DIR", help="events: token tables, if they are not in tkn/ beside the gold."
)
texts_option = click.option(
    "--texts", type=PATH, metavar="DIR", help="Folder of plain texts, if they are not in txt/ beside the gold."
)
entities_option = click.option(
    "--entities", type=PATH, metavar="FILE", help="linking: table of entities' names and types."
)
_COLUMN = click.IntRange(1)


def reading_options(command: _Command) -> _Command:
    for option in reversed(
        (
            click.option("--column", type=_COLUMN, metavar="N", help="CoNLL: the column of the gold's tags, from 1."),
            click.option(
                "--scheme",
                type=click.Choice(SCHEME_NAMES),
                help="CoNLL: how tags decode. strict leaves out ill-formed chunks; conlleval is the default.",
            ),
            click.option("--titles", type=PATH, metavar="FILE", help="Table from titles and IRIs to Wikidata ids."),
            click.option("--custom-kb", is_flag=True, default=None, help="Take references to entities as written."),
            click.option("--split", type=click.Choice(SPLIT_NAMES), help="AIDA-CoNLL: only this part of the dataset."),
            encoding_option,
            repair_option,
        )
    ):
        command = option(command)
    return command


def task_options(command: _Command) -> _Command:
    help_text = "oke: spans match exactly, or by any overlap (the default in task 2)."
    return options_but_matching(click.option("--matching", type=click.Choice(SPAN_MATCHINGS), help=help_text)(command))


def options_but_matching(command: _Command) -> _Command:
    for option in reversed(
        (
            click.option("--task", type=click.Choice(TASK_NAMES), help="Recognised from the files unless given."),
            entities_option,
            click.option("--surfaces", type=PATH, metavar="FILE", help="linking: table of mention texts."),
            click.option("--whitelist", type=PATH, metavar="FILE", help="events: score only the types listed here."),
            tokens_option,
            click.option("--invisible", type=PATH, metavar="FILE", help="events: words that count in no span."),
            click.option(
                "--coref-threshold",
                type=click.FloatRange(0, 1),
                metavar="X",
                help="events: least overlap in clusters (1).",
            ),
            click.option(
                "--coref-mapping",
                type=click.IntRange(0, 3),
                metavar="N",
                help="events: what clusters and links match by: 0 span, 1 type (default), 2 realis, 3 both.",
            ),
            click.option(
                "--threshold",
                type=click.FloatRange(0),
                metavar="X",
                help="alignment: leave out systems' mappings of less confidence.",
            ),
            click.option("--ontologies", type=PATH, metavar="DIR", help="alignment: ontologies, for the window."),
            click.option("--rules", type=click.Choice(RULES), help="oke: as GERBIL scores (default), or as written."),
            click.option("--hierarchy", type=PATH, metavar="FILE", help="oke: table of subclasses, in place of DUL's."),
            click.option(
                "--confidence", type=click.FloatRange(0, 1), metavar="X", help="oke: keep only the answers above it."
            ),
            texts_option,
            reading_options,
            click.option("--system-column", type=_COLUMN, metavar="N", help="CoNLL: the column of a system's tags."),
        )
    ):
        command = option(command)
    return command


def request_from(gold: Path, systems: Iterable[Path], task: str | None, texts: Path | None, **options: Any) -> Request:
    return Request(gold, tuple(systems), texts, task, Options(**options))


def count_slow_figures(projects: Iterable[Project], columns: Iterable[Column]) -> None:
    """If one of the columns shows them."""
    for project in projects if any(column.needs_slow_tally for column in columns) else ():
        documents = project.gold.documents
        for run in project.runs:
            run.add_slow_tallies(documents, documents, run.slow_tallies(documents))


def scored_desk(gold: Path, systems: Iterable[Path], options: dict[str, Any]) -> Desk:
    request = request_from(gold, systems, **options)
    return vetted(request, open_desk(request, keep_going=True))


def refuse_unheeded(options: Options, heeded: Container[str], where: str) -> None:
    for name, value in asdict(options).items():
        if value is not None and name not in heeded:
            raise click.UsageError(f"--{name.replace('_', '-')} does not apply to {where}.")


def fail_for_unusable(request: Request, desk: Desk) -> None:
    """At once if no system is left. Otherwise the others are served first; one that was named sets the exit code."""
    if desk.unusable_files and not any(project.runs for project in desk.projects):
        warn(desk.unusable_files[1:])
        raise InputError.of(desk.unusable_files[0])
    if any(path in (request.gold, *request.systems) for project in desk.projects for path in project.unusable):
        click.get_current_context().meta[_HAS_UNUSABLE] = True


def vetted(request: Request, desk: Desk) -> Desk:
    """Refuses a call with no system or with another task's flags, and prints the files' problems."""
    refuse_unheeded(
        request.options,
        set[str]().union(*map(options_heeded, desk.projects)),
        f"the task “{desk.task.name}” on these files",
    )
    fail_for_unusable(request, desk)
    if not any(project.runs for project in desk.projects):
        raise click.UsageError(f"{request.gold} holds no predictions of its own; name at least one SYSTEM.")
    warn(desk.problems)
    for code in sorted({code for _, code in request.options.repairs or ()}.difference(repairs_made(desk.problems))):
        click.echo(f"Warning: no file has the cause {code}, so that repair was not made.", err=True)
    for project in desk.projects:
        if project.runs and project.gold.left_out:
            click.echo(f"Warning: {project.gold.left_out}.", err=True)
    return desk

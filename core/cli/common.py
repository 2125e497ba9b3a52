"""What the commands share: errors without tracebacks, warnings, and the options of the tasks."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from ..formats.conversion import Conversion
from ..formats.overwriting import refuse_to_replace
from ..io.held_files import PROJECT_SUFFIX
from ..io.text_files import read_stored
from ..io.writing import in_the_way, write_files
from ..loading.project import options_heeded
from ..loading.repairs import repairs_made
from ..loading.session import open_session
from ..model import InputError, Problem
from ..model.problems import out_of_memory
from ..options import Options
from ..project import OpenRequest, Project
from ..project.session import Session
from ..scoring import Column
from ..tasks import task_names
from ..text.wording import plural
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
                f"Warning: {file}: {plural(number - _SHOWN_PER_CAUSE, 'more line')} like that ({code})", err=True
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
texts_option = click.option(
    "--texts", type=PATH, metavar="DIR", help="Folder of plain texts, if they are not in txt/ beside the gold."
)


def reading_options(command: _Command) -> _Command:
    """The flags for any file. A `ReadingCommand` adds those of the formats."""
    return texts_option(encoding_option(repair_option(command)))


def task_options(command: _Command) -> _Command:
    """The flags for any task. A `ScoringCommand` adds those that the tasks and formats declare."""
    task = click.option("--task", type=click.Choice(task_names()), help="Recognised from the files unless given.")
    return task(reading_options(command))


def request_from(
    gold: Path, systems: Iterable[Path], task: str | None, texts: Path | None, **options: Any
) -> OpenRequest:
    """A project file stands for its gold, systems and options. What is given besides is added."""
    given = OpenRequest(gold, tuple(systems), texts, task, Options(**options))
    if gold.suffix.lower() != PROJECT_SUFFIX:
        return given
    from ..storage.project_file import with_project_file  # SQLite would delay every other call.

    return with_project_file(given)


def count_slow_figures(projects: Iterable[Project], columns: Iterable[Column]) -> None:
    """If one of the columns shows them."""
    for project in projects if any(column.needs_slow_tally for column in columns) else ():
        for run in project.runs:
            run.add_slow_tallies(run.slow_tallies())


def scored_session(gold: Path, systems: Iterable[Path], options: dict[str, Any]) -> Session:
    request = request_from(gold, systems, **options)
    return vetted(request, open_session(request, keep_going=True))


def refuse_unheeded(options: Options, heeded: Container[str], where: str) -> None:
    for name in options.given:
        if name not in heeded:
            raise click.UsageError(f"--{name.replace('_', '-')} does not apply to {where}.")


def fail_for_unusable(request: OpenRequest, session: Session) -> None:
    """At once if no system is left. Otherwise the others are served first; one that was named sets the exit code."""
    if session.unusable_files and not any(project.runs for project in session.projects):
        warn(session.unusable_files[1:])
        raise InputError.of(session.unusable_files[0])
    if any(path in (request.gold, *request.systems) for project in session.projects for path in project.unusable):
        click.get_current_context().meta[_HAS_UNUSABLE] = True


def vetted(request: OpenRequest, session: Session) -> Session:
    """Refuses a call with no system or with another task's flags, and prints the files' problems."""
    refuse_unheeded(
        request.options,
        set[str]().union(*map(options_heeded, session.projects)),
        f"the task “{session.task.name}” on these files",
    )
    fail_for_unusable(request, session)
    if not any(project.runs for project in session.projects):
        raise click.UsageError(f"{request.gold} holds no predictions of its own; name at least one SYSTEM.")
    warn(session.problems)
    for code in sorted({code for _, code in request.options.repairs}.difference(repairs_made(session.problems))):
        click.echo(f"Warning: no file has the cause {code}, so that repair was not made.", err=True)
    for project in session.projects:
        if project.runs and project.gold.left_out:
            click.echo(f"Warning: {project.gold.left_out}.", err=True)
    return session

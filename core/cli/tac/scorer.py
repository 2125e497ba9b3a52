from pathlib import Path

import click
from msgspec.structs import replace

from ...formats import ReadOptions, format_named
from ...formats.parts.token_tables import TableLayout
from ...io.text_files import list_files
from ...model import Corpus, InputError, Severity
from ...options import Options
from ...project import Run
from ...reports import tac
from ...tasks.events import Events
from ...tasks.events.comparison import Comparison
from ...tasks.events.counting import CYCLE, SHARED_MEMBER
from ...tasks.events.figures import fault
from ..common import PATH, warn
from .shared import INVALID, guard, overwrite_flag, table_options, write_lines

_SEQUENCING_FILE = "sequencing.txt"


class _RefusedError(click.ClickException):
    exit_code = INVALID


def _read(path: Path, reading: ReadOptions, may_be_empty: bool = False) -> Corpus:
    try:
        return format_named("tbf").read(path, reading)
    except InputError as error:
        if may_be_empty and error.problem.code == "empty-file":
            return Corpus(path, "tbf", path.stem, (), problems=(replace(error.problem, severity=Severity.WARNING),))
        raise _RefusedError(str(error)) if error.problem.code == "bad-relation" else error from None


@click.command()
@click.option("-g", "--gold", type=PATH, required=True)
@click.option("-s", "--system", type=PATH, required=True)
@click.option("-o", "--output", type=PATH, help="The report; standard output by default.")
@click.option("-d", "--comparison_output", type=PATH, help="Write the mentions side by side.")
@click.option("-c", "--coref", type=PATH, help="Score coreference, and write its totals to this file.")
@click.option("-a", "--sequencing", type=PATH, help="Score After and Subevent, and write the results in this folder.")
@click.option("-nv", "--no_script_validation", is_flag=True, help="Go on after a cycle; sequencing is then nan.")
@click.option("-t", "--token_path", "--tokenPath", type=PATH, help="Token tables; selects token mode.")
@click.option("--eval_mode", type=click.Choice(["char", "token"]), help="Sets the mode, whatever -t says.")
@click.option("-m", "--coref_mapping", type=click.IntRange(0, 3), help="0 span, 1 type (default), 2 realis, 3 both.")
@click.option("-ct", "--coreference_threshold", type=click.FloatRange(0, 1), help="1 by default.")
@click.option("-wl", "--type_white_list", type=PATH)
@click.option("-dn", "--doc_id_to_eval", metavar="ID")
@click.option("--invisible", type=PATH, help="Words, one per line, that count in no span.")
@overwrite_flag
@table_options
def scorer(
    gold: Path,
    system: Path,
    output: Path | None,
    comparison_output: Path | None,
    coref: Path | None,
    sequencing: Path | None,
    no_script_validation: bool,
    token_path: Path | None,
    eval_mode: str | None,
    coref_mapping: int | None,
    coreference_threshold: float | None,
    type_white_list: Path | None,
    doc_id_to_eval: str | None,
    invisible: Path | None,
    overwrite: bool,
    extension: str,
    offset_columns: tuple[int, int],
) -> None:
    """Score one system and print the official report."""
    outputs = (output, comparison_output, coref, sequencing and sequencing / _SEQUENCING_FILE)
    tables = list_files(token_path) if token_path and token_path.is_dir() else ()
    guard(outputs, (gold, system, type_white_list, invisible, *tables), overwrite)
    in_tokens = eval_mode == "token" or (eval_mode is None and token_path is not None)
    options = Options(
        whitelist=type_white_list,
        doc=doc_id_to_eval,
        invisible=invisible,
        coref_threshold=coreference_threshold,
        coref_mapping=coref_mapping,
    )
    task = Events(options, pairs_as_official=True)
    bare = ReadOptions(as_system=True, in_tokens=in_tokens)
    # Texts and tables change a score only through invisible words, so a fault in them stops nothing else.
    layout = TableLayout(extension, offset_columns)
    full = ReadOptions(tokens=token_path, table_layout=layout, in_tokens=in_tokens)
    corpus = _read(gold, full if invisible else bare)
    run = Run(_read(system, bare, may_be_empty=True), corpus, task)
    warn([*corpus.problems, *run.problems])
    if (coref or sequencing) and (cause := fault(run.total, SHARED_MEMBER)):
        raise _RefusedError(cause)
    if sequencing and not no_script_validation and (cause := fault(run.total, CYCLE)):
        raise _RefusedError(cause)

    pairs = sorted(zip(corpus.documents, run.scored_predictions, strict=True), key=lambda pair: pair[0].id)
    comparisons = [Comparison(document, answer, task.rules) for document, answer in pairs if task.is_scored(document)]
    report = list(tac.mention_report(comparisons, run.scores, run.total))
    if coref:
        report += tac.coreference_report(run.scores)
        write_lines(coref, tac.coreference_log(run.scores, run.total))
    if sequencing:
        report += tac.sequencing_report(run.scores)
        write_lines(sequencing / _SEQUENCING_FILE, tac.sequencing_report(run.scores))
    if comparison_output:
        write_lines(
            comparison_output,
            (line for each in comparisons for line in tac.comparison_file(each, system.name, bool(coref))),
        )
    if output:
        write_lines(output, report)
    else:
        click.echo("\n".join(report))

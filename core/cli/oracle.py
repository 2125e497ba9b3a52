import json
import math
from pathlib import Path

import click
from msgspec import to_builtins

from ..formats import format_named
from ..formats.ontologies import load_ontologies
from ..formats.ontologies.finding import folder_beside
from ..io.writing import write_files
from ..model import Corpus, Document, InputError
from ..tasks.alignment.oracle import Mapping, Oracle, OracleResult, read_reference
from ..tasks.alignment.oracle.logs import log_files
from ..tasks.alignment.oracle.mapping import as_statement
from ..tasks.alignment.oracle.protocol import Conversation
from .common import PATH, warn

_COUNTS = {"Interactions": "interactions", "Distinct": "distinct", "TP": "tp", "TN": "tn", "FP": "fp", "FN": "fn"}


@click.command()
@click.argument("reference", type=PATH)
@click.argument("matcher", nargs=-1, required=True, metavar="-- MATCHER [ARGUMENT...]")
@click.option("--error-rate", type=click.FloatRange(0, 1), default=0.0, metavar="X", help="From 0 (default) to 1.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="N")
@click.option("--ontologies", type=PATH, metavar="DIR", help="If they do not lie beside the reference.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 10**7, min_open=True),
    default=300.0,
    metavar="SECONDS",
    help="The longest that the matcher may be silent (300).",
)
@click.option(
    "-o", "--output", type=PATH, default="oracle-run", metavar="DIR", help="For the logs and alignments (oracle-run)."
)
@click.option("--overwrite", is_flag=True, help="Replace those of an earlier run.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def oracle(
    reference: Path,
    matcher: tuple[str, ...],
    error_rate: float,
    seed: int,
    ontologies: Path | None,
    timeout: float,
    output: Path,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Start a matcher for each pair of ontologies, and answer its questions from the reference."""
    from ..tasks.alignment.oracle.matcher import MatcherError, run_matcher  # asyncio is slow to import.

    if math.isnan(error_rate + timeout):
        raise click.UsageError("--error-rate and --timeout must be numbers.")
    corpus = read_reference(reference)
    warn(corpus.problems)
    _prepare(output, corpus, overwrite)
    folder = ontologies or folder_beside(reference)
    found = load_ontologies(folder, corpus.documents) if folder else None
    warn(found.problems if found else ())
    user = Oracle(corpus, error_rate, seed=seed, logs=output)
    for document in corpus.documents:
        files = found.files_for(document) if found else (None, None)
        about = {f"ontology{side}": file and str(file.resolve()) for side, file in enumerate(files, 1)}
        conversation = Conversation(user, {"task": document.label, **about})
        user.start_task(document.label)
        try:
            run_matcher(matcher, conversation, timeout)
        except MatcherError as error:
            raise click.ClickException(
                f"{document.label}: the matcher {error}. The logs so far are in {output}."
            ) from None
        finally:
            user.end_task(conversation.alignment)
        if conversation.alignment is None:
            click.echo(f"Warning: {document.label}: the matcher ended without an alignment to score.", err=True)
        else:
            _keep(conversation.alignment, _alignment_file(output, document))
    if as_json:
        results = {"error_rate": error_rate, "seed": seed, "tasks": user.results, "total": user.total}
        click.echo(json.dumps(to_builtins(results), indent=1))
    else:
        _print([*user.results, *[user.total] * (len(user.tasks) > 1)])
    click.echo(f"The logs and alignments are in {output}.", err=True)


def _alignment_file(output: Path, document: Document) -> Path:
    return output / "alignments" / f"{document.label}.rdf"


def _prepare(output: Path, reference: Corpus, overwrite: bool) -> None:
    """A folder that cannot be written is noticed before the matcher has worked for an hour."""
    logs, alignments = log_files([], output), [_alignment_file(output, each) for each in reference.documents]
    own = {path.resolve() for path in reference.digests}
    if clash := next((path for path in alignments if path.resolve() in own), None):
        raise InputError("bad-target", "this is the reference; give another folder with -o", clash)
    if not overwrite and (existing := next((path for path in (*logs, *alignments) if path.exists()), None)):
        raise InputError("exists", "it exists already; give --overwrite, or another folder with -o", existing)
    write_files(logs)
    for path in alignments:  # Or one of an earlier run might pass for this run's.
        path.unlink(missing_ok=True)


def _keep(alignment: list[Mapping], path: Path) -> None:
    document = Document("", statements=tuple(as_statement(each, key) for key, each in enumerate(alignment)))
    write_files(format_named("alignment").write(Corpus(path, "alignment", "", (document,)), path))


def _print(results: list[OracleResult]) -> None:
    """The scores are rounded as SEALS prints them."""
    from tabulate import tabulate

    rows = [
        [
            each.task,
            *map(each.statistics.get, _COUNTS.values()),
            *(
                scores and scores[f"seals.{name}"]
                for scores in (each.against_reference, each.against_oracle_reference)
                for name in ("precision", "recall", "f1")
            ),
        ]
        for each in results
    ]
    header = ["Task", *_COUNTS, "P", "R", "F1", "Oracle's P", "R", "F1"]
    click.echo(tabulate(rows, header, floatfmt=".3f", missingval="-", disable_numparse=[0]))

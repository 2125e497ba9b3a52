"""Knowledge that lies beside the gold or the systems."""

from collections.abc import Sequence
from pathlib import Path

from ...formats.elevant.cases import CASES_ENDING, companion
from ...formats.linking.entity_table import ENTITY_COLUMNS
from ...formats.linking.options import ENTITIES
from ...io.tables import read_table
from ...model import InputError
from ...options import Option, Options
from .knowledge import SURFACE_COLUMNS

SURFACES = Option("surfaces", Path, "Surface table", "Demonyms and the most popular entities of mention texts")
EVAL_CASES: Option[tuple[Path, ...]] = Option(
    "eval_cases", tuple, "Cases", "ELEVANT's files of cases, which stand in for the tables", has_field=False
)


def with_knowledge_beside(options: Options, gold: Path, systems: Sequence[Path]) -> Options:
    folders = list(dict.fromkeys(path.parent for path in (gold, *systems)))
    found = (*(options[EVAL_CASES] or ()), *(companion(path, CASES_ENDING) for path in systems))
    cases = {path.resolve(): path for path in found if path.is_file()}
    return options.changed(
        entities=options[ENTITIES] or _table(folders, "entities.tsv", ENTITY_COLUMNS, options),
        surfaces=options[SURFACES] or _table(folders, "surfaces.tsv", SURFACE_COLUMNS, options),
        eval_cases=tuple(cases.values()) or None,
    )


def _table(folders: Sequence[Path], name: str, columns: Sequence[str], options: Options) -> Path | None:
    """The names are common, so a file with other columns is taken to be for something else."""
    for path in filter(Path.is_file, (folder / name for folder in folders)):
        try:
            next(read_table(path, columns, options.encodings), None)
        except InputError as error:
            if error.problem.code == "bad-header":
                continue
        return path
    return None

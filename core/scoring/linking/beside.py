"""Knowledge that lies beside the gold or the systems."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...formats.elevant.cases import CASES_ENDING, companion
from ...formats.tables import read_table
from ...model import InputError
from ..options import Options
from .knowledge import ENTITY_COLUMNS, SURFACE_COLUMNS


def with_knowledge_beside(options: Options, gold: Path, systems: Sequence[Path]) -> Options:
    folders = list(dict.fromkeys(path.parent for path in (gold, *systems)))
    found = (*(options.eval_cases or ()), *(companion(path, CASES_ENDING) for path in systems))
    cases = {path.resolve(): path for path in found if path.is_file()}
    return replace(
        options,
        entities=options.entities or _table(folders, "entities.tsv", ENTITY_COLUMNS, options),
        surfaces=options.surfaces or _table(folders, "surfaces.tsv", SURFACE_COLUMNS, options),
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

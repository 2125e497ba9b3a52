"""The DOLCE classes that OKE's tasks ask for."""

from collections.abc import Mapping
from functools import cache

from .... import resources
from ...io.tables import read_table
from ...model.rdf_terms import DUL, expanded

TASK_1_CLASSES = tuple(DUL + name for name in ("Person", "Place", "Organization", "Role"))


@cache
def glosses() -> Mapping[str, str]:
    """By IRI. No two have the same local name."""
    rows = read_table(resources.FOLDER / "dolce_classes.tsv", ("class", "gloss"))
    return {expanded(name): gloss for _, (name, gloss) in rows}


def task_2_classes() -> list[str]:
    return [iri for iri in glosses() if iri != DUL + "Place"]

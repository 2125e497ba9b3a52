"""The options of the formats that name entities by reference."""

from pathlib import Path

from ...options import Option
from .titles import has_own_ids

TITLES = Option(
    "titles", Path, "Title table", "Wikipedia titles or DBpedia IRIs, each with its Wikidata id", changes_labels=True
)
CUSTOM_KB = Option(
    "custom_kb",
    bool,
    "References",
    "Compare entities as they are written, and not as Wikidata ids",
    choices={None: "As Wikidata ids", True: "As written (a knowledge base of your own)"},
    changes_labels=True,
    needed_for=has_own_ids,
)
ENTITIES = Option("entities", Path, "Entity table", "Names, types and numeric kinds of entities")
OPTIONS = (TITLES, CUSTOM_KB, ENTITIES)

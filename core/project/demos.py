"""The samples that ship with Goldsmith. They are opened as copies, so the user may edit and save them."""

import shutil
from pathlib import Path

from ... import resources
from ..formats.storage import WriteError
from ..scoring import Options
from ..version import VERSION
from .home import data_folder
from .loading_stages import Request

DEMOS = {
    "events": "Events: brat gold, three TBF systems",
    "linking": "Entity linking: ELEVANT gold, three systems",
    "spans": "Typed spans: CoNLL gold, three systems",
    "oke1": "Typed and linked entities (OKE task 1): NIF gold, three systems",
    "oke2": "Induced classes (OKE task 2): NIF gold, three systems",
    "quads": "Quads of web pages (OKE task 3): N-Quads gold, three systems",
    "alignment": "Ontology alignment: two ontologies, three matchers",
}


def demo_request(name: str) -> Request:
    folder = data_folder() / "demo" / VERSION / name
    if not folder.is_dir():
        _copy(resources.FOLDER / "demo" / name, folder)
    if name == "events":
        return Request(folder / "gold", tuple(sorted(folder.glob("*.tbf"))))
    if name in ("oke1", "oke2"):
        return Request(folder / "gold.ttl", tuple(folder / f"{each}.ttl" for each in ("acorn", "birch", "cedar")))
    if name == "quads":
        return Request(folder / "gold", tuple(folder / each for each in ("gleaner", "harvester", "sifter")))
    if name == "alignment":
        systems = tuple(folder / each for each in ("anchor.rdf", "bridge.sssom.tsv", "canal.tsv"))
        return Request(folder / "reference.rdf", systems)
    if name == "spans":
        return Request(folder / "news.conll", tuple(folder / f"{each}.conll" for each in ("falcon", "heron", "wren")))
    systems = tuple(sorted(folder.glob("*.linked_articles.jsonl")))
    options = Options(entities=folder / "entities.tsv", surfaces=folder / "surfaces.tsv")
    return Request(folder / "places.benchmark.jsonl", systems, options=options)


def _copy(source: Path, folder: Path) -> None:
    unfinished = folder.with_suffix(".copying")
    try:
        for file in (path for path in source.rglob("*") if path.is_file()):
            copy = unfinished / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)  # Without the permissions: an installed program's files are read-only.
        unfinished.rename(folder)
    except OSError as error:
        raise WriteError(folder, error.strerror or str(error)) from None

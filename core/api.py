"""The public Python surface. docs/python.md describes it."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from .formats import Reading, read, recognise
from .model import Corpus, InputError
from .project import Request, open_project
from .reports.results import Results, results_of
from .scoring import TASK_NAMES, Options

if TYPE_CHECKING:
    import pandas

StrPath = str | PathLike[str]


class Annotations(Struct, frozen=True):
    """A file's annotations, as `load` read them."""

    _corpus: Corpus
    _reading: Reading

    @property
    def format(self) -> str:
        return self._corpus.format

    @property
    def texts(self) -> dict[str, str | None]:
        """By document id, in file order."""
        return {document.id: document.text for document in self._corpus.documents}

    @property
    def warnings(self) -> list[str]:
        return [str(problem) for problem in self._corpus.problems]

    def to_dataframe(self) -> "pandas.DataFrame":
        """A row per mention."""
        import pandas

        rows = [
            (doc.id, m.id, list(m.span), doc.text_of(m), m.type, m.entity, m.name, dict(m.attributes))
            for doc in self._corpus.documents
            for m in doc.mentions
        ]
        return pandas.DataFrame(rows, columns=["doc", "id", "span", "text", "type", "entity", "name", "attributes"])

    def __repr__(self) -> str:
        return f"<Annotations: {self._corpus.path}, {len(self._corpus.documents)} documents>"


def load(
    path: StrPath, *, texts: StrPath | None = None, tokens: StrPath | None = None, predictions: bool = False
) -> Annotations:
    """Reads a file or a brat folder. `predictions` picks a system's answers where a file can hold both."""
    as_system = predictions and recognise(Path(path)).holds_answers_too(Path(path), Reading())
    reading = Reading(as_system, _path(texts), tokens=_path(tokens), expects_tokens=tokens is not None)
    return Annotations(read(Path(path), reading), reading)


def score(
    gold: StrPath | Annotations,
    *systems: StrPath | Annotations,
    task: str | None = None,
    entities: StrPath | None = None,
    surfaces: StrPath | None = None,
    whitelist: StrPath | None = None,
    doc: str | None = None,
    texts: StrPath | None = None,
    tokens: StrPath | None = None,
    invisible: StrPath | None = None,
    coref_threshold: float | None = None,
    coref_mapping: int | None = None,
) -> Results:
    """Scores the files as they are on disk, like `goldsmith score`."""
    if task not in (None, *TASK_NAMES):
        raise ValueError(f"task must be one of {', '.join(TASK_NAMES)}, not {task!r}")
    if coref_mapping not in (None, 0, 1, 2, 3) or not 0 <= (coref_threshold or 0) <= 1:
        raise ValueError("coref_mapping must be 0 to 3, and coref_threshold 0 to 1")
    if isinstance(gold, Annotations):
        texts, tokens = texts or gold._reading.texts, tokens or gold._reading.tokens
    gold_path, *system_paths = (
        each._corpus.path if isinstance(each, Annotations) else Path(each) for each in (gold, *systems)
    )
    options = Options(
        _path(entities),
        _path(surfaces),
        _path(whitelist),
        doc,
        _path(tokens),
        _path(invisible),
        coref_threshold,
        coref_mapping,
    )
    project = open_project(Request(gold_path, tuple(system_paths), _path(texts), task, options))
    if not project.runs:
        raise InputError("no-systems", "it holds no predictions; name at least one system", gold_path)
    return results_of(project)


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)

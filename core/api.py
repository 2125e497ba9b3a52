"""The public Python surface. docs/python.md describes it."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import asdict, replace

from .formats import format_named, recognise
from .formats.encodings import encoding_named
from .formats.mappings import confidence_of
from .model import Corpus, InputError
from .project import Request, open_project
from .project.reading_options import SCHEME_NAMES, SPLIT_NAMES, reading_for
from .project.repairs import REPAIRS, read_gold
from .reports.results import Results, results_of
from .scoring import TASK_NAMES, Options
from .scoring.options import RULES, SPAN_MATCHINGS

if TYPE_CHECKING:
    import pandas

StrPath = str | PathLike[str]


class Annotations(Struct, frozen=True):
    """A file's annotations, as `load` read them."""

    _corpus: Corpus
    _texts: Path | None
    _options: Options
    _encoding: str | None = None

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
        """A row per mention or, for an alignment, per mapping."""
        import pandas

        if format_named(self.format).abilities.statements == "mappings":
            mappings = [
                (doc.label, m.subject, m.object, m.predicate, confidence_of(m), dict(m.attributes))
                for doc in self._corpus.documents
                for m in doc.statements
            ]
            return pandas.DataFrame(
                mappings, columns=["doc", "entity1", "entity2", "relation", "confidence", "attributes"]
            )
        rows = [
            (doc.id, m.id, list(m.span), doc.text_of(m), m.type, m.entity, m.name, dict(m.attributes))
            for doc in self._corpus.documents
            for m in doc.mentions
        ]
        return pandas.DataFrame(rows, columns=["doc", "id", "span", "text", "type", "entity", "name", "attributes"])

    def __repr__(self) -> str:
        return f"<Annotations: {self._corpus.path}, {len(self._corpus.documents)} documents>"


def load(
    path: StrPath,
    *,
    texts: StrPath | None = None,
    tokens: StrPath | None = None,
    predictions: bool = False,
    column: int | None = None,
    scheme: str | None = None,
    titles: StrPath | None = None,
    custom_kb: bool = False,
    split: str | None = None,
    encoding: str | None = None,
) -> Annotations:
    """Reads a file or a folder. `predictions` picks a system's answers where a file can hold both."""
    options = Options(
        tokens=_path(tokens), scheme=scheme, titles=_path(titles), custom_kb=custom_kb or None, split=split
    )
    options = _checked(replace(options, column=column, system_column=column if predictions else None))
    reading = reading_for(replace(options, encoding=_encoding(encoding)), _path(texts))
    as_system = predictions and recognise(Path(path)).holds_answers_too(Path(path), reading)
    return Annotations(
        read_gold(Path(path), replace(reading, as_system=as_system)), reading.texts, options, _encoding(encoding)
    )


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
    column: int | None = None,
    system_column: int | None = None,
    scheme: str | None = None,
    titles: StrPath | None = None,
    custom_kb: bool = False,
    split: str | None = None,
    threshold: float | None = None,
    matching: str | None = None,
    rules: str | None = None,
    hierarchy: StrPath | None = None,
    confidence: float | None = None,
    encoding: str | None = None,
    repairs: Sequence[str] = (),
    keep_going: bool = False,
) -> Results:
    """Scores the files as they are on disk, like `goldsmith score`."""
    if task not in (None, *TASK_NAMES):
        raise ValueError(f"task must be one of {', '.join(TASK_NAMES)}, not {task!r}")
    options = Options(
        _path(entities),
        _path(surfaces),
        _path(whitelist),
        doc,
        _path(tokens),
        _path(invisible),
        coref_threshold,
        coref_mapping,
        scheme=scheme,
        column=column,
        system_column=system_column,
        titles=_path(titles),
        custom_kb=custom_kb or None,
        split=split,
        threshold=threshold,
        matching=matching,
        rules=rules,
        hierarchy=_path(hierarchy),
        confidence=confidence,
        encoding=_encoding(encoding),
        file_encodings=tuple(_own_encodings((gold, *systems))) or None,
        repairs=tuple((None, code) for code in repairs) or None,
    )
    if isinstance(gold, Annotations):
        texts, options = texts or gold._texts, _filled(options, gold._options)
    for loaded in (system._options for system in systems if isinstance(system, Annotations)):
        own = Options(
            system_column=loaded.column, scheme=loaded.scheme, titles=loaded.titles, custom_kb=loaded.custom_kb
        )
        options = _filled(options, own)
    gold_path, *system_paths = (
        each._corpus.path if isinstance(each, Annotations) else Path(each) for each in (gold, *systems)
    )
    project = open_project(
        Request(gold_path, tuple(system_paths), _path(texts), task, _checked(options)), keep_going=keep_going
    )
    if project.unusable and not project.runs:
        raise InputError.of(next(iter(project.unusable.values())))
    if not project.runs:
        raise InputError("no-systems", "it holds no predictions; name at least one system", gold_path)
    return results_of(project)


def _encoding(name: str | None) -> str | None:
    try:
        return name and encoding_named(name)
    except LookupError:
        raise ValueError(f"there is no encoding {name!r}") from None


def _own_encodings(files: Iterable[StrPath | Annotations]) -> Iterator[tuple[Path, str]]:
    for loaded in (each for each in files if isinstance(each, Annotations)):
        paths = (loaded._corpus.path, *(path for path, _ in loaded._corpus.text_files.values()))
        yield from ((path, loaded._encoding) for path in paths if loaded._encoding)


def _filled(options: Options, loaded_with: Options) -> Options:
    """One set of options holds for all the files, so they must not have been loaded in different ways."""
    given = {name: value for name, value in asdict(loaded_with).items() if value is not None}
    if name := next(
        (name for name in given if name != "tokens" and getattr(options, name) not in (None, given[name])), None
    ):
        raise ValueError(f"{name} is given in two ways; score such files in separate calls")
    return replace(options, **{name: value for name, value in given.items() if getattr(options, name) is None})


def _checked(options: Options) -> Options:
    if options.coref_mapping not in (None, 0, 1, 2, 3) or not 0 <= (options.coref_threshold or 0) <= 1:
        raise ValueError("coref_mapping must be 0 to 3, and coref_threshold 0 to 1")
    if unknown := [code for _, code in options.repairs or () if code not in REPAIRS]:
        raise ValueError(f"repairs must be among {', '.join(REPAIRS)}, not {unknown[0]!r}")
    named = {"scheme": SCHEME_NAMES, "split": SPLIT_NAMES, "matching": SPAN_MATCHINGS, "rules": RULES}
    for name, choices in named.items():
        if (value := getattr(options, name)) not in (None, *choices):
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return options


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)

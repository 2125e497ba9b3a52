"""The public Python surface. docs/python.md describes it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from msgspec import Struct
from msgspec.structs import replace

from .formats import format_named, recognise
from .formats.base import reading_for
from .io.encodings import encoding_named
from .io.held_files import PROJECT_SUFFIX
from .loading.project import open_project
from .loading.repairs import REPAIRS, read_gold
from .model import Corpus, InputError
from .model.entity_links import drawn_links
from .options import TOKENS, Options
from .project import OpenRequest, Project
from .reports.results import Results, results_of
from .tasks import checked_options, declared_options, task_names

if TYPE_CHECKING:
    import pandas

    from .reviewing.queue import ReviewQueue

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
    def layers(self) -> list[str]:
        """The names that `layer` takes, the main one first."""
        return [each.name for each in self._corpus.layers]

    @property
    def warnings(self) -> list[str]:
        return [str(problem) for problem in self._corpus.problems]

    def to_dataframe(self) -> "pandas.DataFrame":
        """A row per mention or, for an alignment, per mapping."""
        import pandas

        columns, rows = format_named(self.format).table_of(self._corpus)
        return pandas.DataFrame(rows, columns=columns)

    def links_dataframe(self) -> "pandas.DataFrame":
        """A row per relation, event argument and cluster."""
        import pandas

        rows = []
        for document in self._corpus.documents:
            places = {each.key: (list(each.span), document.text_of(each)) for each in document.mentions}
            for link in drawn_links(document):
                spans, texts = ([places[key][part] for key in link.members if key in places] for part in (0, 1))
                rows.append((document.id, link.id, link.kind.value, link.type, spans, texts, list(link.entities)))
        return pandas.DataFrame(rows, columns=["doc", "id", "kind", "type", "spans", "texts", "entities"])

    def __repr__(self) -> str:
        return f"<Annotations: {self._corpus.path}, {len(self._corpus.documents)} documents>"


def load(
    path: StrPath,
    *,
    texts: StrPath | None = None,
    predictions: bool = False,
    encoding: str | None = None,
    **options: Any,
) -> Annotations:
    """Reads a file or a folder. `predictions` picks a system's answers where a file can hold both.

    The further keywords are the options of its format.
    """
    given = _options(options)
    own = _for_systems(given).changed(**given.given) if predictions else given
    reading = reading_for(own.changed(encoding=_encoding(encoding)), _path(texts))
    as_system = predictions and recognise(Path(path)).holds_answers_too(Path(path), reading)
    corpus = read_gold(Path(path), replace(reading, as_system=as_system))
    return Annotations(corpus, reading.texts, own, _encoding(encoding))


def score(
    gold: StrPath | Annotations,
    *systems: StrPath | Annotations,
    task: str | None = None,
    texts: StrPath | None = None,
    encoding: str | None = None,
    repairs: Sequence[str] = (),
    keep_going: bool = False,
    **keywords: Any,
) -> Results:
    """Scores the files as they are on disk, like `goldsmith score`. The further keywords are its flags."""
    return results_of(_with_runs(_project(gold, systems, task, texts, encoding, repairs, keep_going, keywords)))


def cases(
    gold: StrPath | Annotations,
    *systems: StrPath | Annotations,
    task: str | None = None,
    texts: StrPath | None = None,
    encoding: str | None = None,
    repairs: Sequence[str] = (),
    keep_going: bool = False,
    **keywords: Any,
) -> dict[str, Any]:
    """Each gold item and each false alarm with every system's answer, like `goldsmith cases --json`."""
    from .comparison.table import complete_table
    from .reports.all_cases import as_data

    project = _with_runs(_project(gold, systems, task, texts, encoding, repairs, keep_going, keywords))
    return as_data(complete_table(project, project.runs, project.first_matching))


def review(
    gold: StrPath | Annotations,
    *systems: StrPath | Annotations,
    model: StrPath | None = None,
    task: str | None = None,
    texts: StrPath | None = None,
    encoding: str | None = None,
    repairs: Sequence[str] = (),
    keep_going: bool = False,
    **keywords: Any,
) -> "ReviewQueue":
    """The queue of `goldsmith review`. A `model` that is given by its name is downloaded if need be."""
    from .services.model_download import model_folder
    from .storage.review_queue import review_queue

    project = _project(gold, systems, task, texts, encoding, repairs, keep_going, keywords)
    is_project_file = not isinstance(gold, Annotations) and Path(gold).suffix.lower() == PROJECT_SUFFIX
    own = Path(cast("StrPath", gold)) if is_project_file else None
    return review_queue(project, own, model_folder(model) if model else None)


def _with_runs(project: Project) -> Project:
    if not project.runs:
        raise InputError("no-systems", "it holds no predictions; name at least one system", project.gold.path)
    return project


def _project(
    gold: StrPath | Annotations,
    systems: Sequence[StrPath | Annotations],
    task: str | None,
    texts: StrPath | None,
    encoding: str | None,
    repairs: Sequence[str],
    keep_going: bool,
    keywords: Mapping[str, Any],
) -> Project:
    if task and task not in task_names():
        raise ValueError(f"task must be one of {', '.join(task_names())}, not {task!r}")
    if unknown := [code for code in repairs if code not in REPAIRS]:
        raise ValueError(f"repairs must be among {', '.join(REPAIRS)}, not {unknown[0]!r}")
    options = _options(keywords).changed(
        encoding=_encoding(encoding),
        file_encodings=tuple(_own_encodings((gold, *systems))) or None,
        repairs=tuple((None, code) for code in repairs) or None,
    )
    if isinstance(gold, Annotations):
        texts, options = texts or gold._texts, _filled(options, gold._options)
    for loaded in (system._options for system in systems if isinstance(system, Annotations)):
        shared = {name: value for name, value in loaded.given.items() if declared_options()[name].changes_labels}
        options = _filled(options, _for_systems(loaded).changed(**shared))
    gold_path, *system_paths = (
        each._corpus.path if isinstance(each, Annotations) else Path(each) for each in (gold, *systems)
    )
    request = OpenRequest(gold_path, tuple(system_paths), _path(texts), task, options)
    if gold_path.suffix.lower() == PROJECT_SUFFIX:
        from .storage.project_file import with_project_file

        request = with_project_file(request)
    project = open_project(request, keep_going=keep_going)
    if project.unusable and not project.runs:
        raise InputError.of(next(iter(project.unusable.values())))
    return project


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
    for name, value in loaded_with.given.items():
        if name != TOKENS.name and options.given.get(name, value) != value:
            raise ValueError(f"{name} is given in two ways; score such files in separate calls")
    return loaded_with.changed(**options.given)


def _options(keywords: Mapping[str, Any]) -> Options:
    try:
        return checked_options(keywords)
    except KeyError as error:
        raise TypeError(f"there is no keyword {error.args[0]!r}") from None


def _for_systems(options: Options) -> Options:
    """The options with which systems are read as the given ones read a gold."""
    declared = declared_options().values() if options.given else ()
    return Options(**{each.name: options.given.get(each.for_systems) for each in declared if each.for_systems})


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)

"""The Oracle of the OAEI's interactive track: a user who answers from the reference, and errs at a given rate."""

from collections.abc import Iterable, Sequence, Set
from os import PathLike
from pathlib import Path

from msgspec import Struct

from ....formats import ReadOptions, recognise
from ....formats.mappings.base import MappingFormat
from ....io.writing import write_files
from ....model import Corpus, Document, InputError
from ....scoring.cases import Tally
from ..comparison import Comparison
from ..figures import figures_of
from ..judging import tally_of
from .logs import log_files
from .mapping import Mapping, Relation, as_statement
from .session import Session, statistics

__all__ = ["Mapping", "Oracle", "OracleResult", "Relation"]
Given = Mapping | Sequence[str]


class OracleResult(Struct, frozen=True):
    task: str
    statistics: dict[str, float]
    against_reference: dict[str, float | None] | None
    against_oracle_reference: dict[str, float | None] | None
    """The final alignment's scores, if one was given."""


def read_reference(path: Path) -> Corpus:
    if not isinstance(held_in := recognise(path), MappingFormat):
        raise InputError("wrong-kind", f"the Oracle needs an alignment, and this is {held_in.title}", path)
    return held_in.read(path, ReadOptions())


class Oracle:
    """The reference is an alignment file, or a folder with one for each task. `logs` is a folder."""

    def __init__(
        self,
        reference: str | PathLike[str] | Corpus,
        error_rate: float = 0.0,
        *,
        seed: int = 0,
        logs: str | PathLike[str] | None = None,
    ) -> None:
        if not 0 <= error_rate <= 1:
            raise ValueError(f"error_rate must be from 0 to 1, not {error_rate!r}")
        corpus = reference if isinstance(reference, Corpus) else read_reference(Path(reference))
        self._references = {document.label: document for document in corpus.documents}
        self._error_rate, self._seed = error_rate, seed
        self._logs = None if logs is None else Path(logs)
        self._session: Session | None = None
        self._ended: list[tuple[Session, tuple[Tally, Tally] | None]] = []

    @property
    def tasks(self) -> list[str]:
        return list(self._references)

    @property
    def confidence(self) -> float:
        return round(1 - self._error_rate, 12)

    @property
    def interactions(self) -> int:
        return self._current().interactions

    def start_task(self, task: str | None = None) -> None:
        """Memory and counters start afresh. A reference of one task needs no name."""
        if self._session:
            raise RuntimeError(f"the task {self._session.reference.label!r} is still running; call end_task first")
        name = self.tasks[0] if task is None and len(self._references) == 1 else task
        if name is None or name not in self._references:
            raise ValueError(f"task must be one of {', '.join(self._references)}, not {task!r}")
        self._session = Session(self._references[name], self._error_rate, self._seed)

    def ask(self, mapping: Mapping | str, entity2: str = "", relation: Relation | str = Relation.EQUIVALENT) -> bool:
        """Takes a Mapping, or two IRIs and a relation."""
        asked = mapping if isinstance(mapping, Mapping) else Mapping(mapping, entity2, relation)
        return self._current().ask([asked])[0].is_yes

    def ask_set(self, mappings: Iterable[Given]) -> set[Mapping]:
        """The mappings that the oracle answers with true."""
        members = list(map(_as_mapping, mappings))
        if isinstance(mappings, Set):  # Its order differs from run to run, and a seed must give the same answers.
            members.sort()
        return {member for member, answer in zip(members, self._current().ask(members), strict=True) if answer.is_yes}

    def end_task(self, alignment: Iterable[Given] | None = None) -> OracleResult:
        """Writes the logs, and scores the matcher's final alignment."""
        session, tallies = self._current(), None
        if alignment is not None:
            final = Document("", statements=tuple(as_statement(_as_mapping(each)) for each in alignment))
            true, own = (tally_of(Comparison(each, final)) for each in (session.reference, session.own_reference()))
            tallies = true, own
        self._ended.append((session, tallies))
        self._session = None
        if self._logs:
            write_files(log_files([each for each, _ in self._ended], self._logs))
        return self.results[-1]

    @property
    def results(self) -> list[OracleResult]:
        """Of the tasks that have ended."""
        return [_result(ended[0].reference.label, [ended]) for ended in self._ended]

    @property
    def total(self) -> OracleResult:
        """Their counts, pooled. It has scores if each task has."""
        return _result("Global", self._ended)

    def _current(self) -> Session:
        if self._session is None:
            raise RuntimeError("the Oracle answers only during a task; call start_task first")
        return self._session


def _as_mapping(given: Given) -> Mapping:
    if isinstance(given, str):
        raise ValueError(f"a mapping is a Mapping, or two IRIs and a relation, not the string {given!r:.80}")
    return given if isinstance(given, Mapping) else Mapping(*given)  # pyright: ignore[reportArgumentType]


def _result(task: str, ended: Sequence[tuple[Session, tuple[Tally, Tally] | None]]) -> OracleResult:
    scored = [tallies for _, tallies in ended if tallies]
    is_scored = bool(scored) and len(scored) == len(ended)
    true, own = (figures_of(sum((each[side] for each in scored), Tally())) if is_scored else None for side in (0, 1))
    return OracleResult(task, statistics(session for session, _ in ended), true, own)

"""Reading a file with the repairs that the user has asked for. Each other cause that is found is offered."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from ..checks.diagnosis import Answers, Cause, miscounts
from ..formats import ReadOptions, recognise
from ..io.text_files import SPACES_FOR_TABS
from ..model import Corpus, InputError, Problem, Severity
from ..model.layers import layers_named
from ..options import LAYER, Options
from ..text.offset_units import Counting
from ..text.wording import plural

REPAIRED = "repaired"
REPAIRS = {
    "offsets-crlf": "Recount the offsets",
    "offsets-utf16": "Recount the offsets",
    "offsets-bytes": "Recount the offsets",
    "offsets-from-one": "Recount the offsets",
    "offsets-inclusive": "Recount the offsets",
    "offsets-tokens": "Recount the offsets",
    SPACES_FOR_TABS: "Read spaces as tabs",
    "document-order": "Pair by text",
    "ids-differ": "Pair by name",
    "text-differs": "Carry the spans over",
    "type-spelling": "Use the gold's spelling",
    "id-spelling": "Use the gold's spelling",
}
"""By the code of its cause, what a repair is called."""


def repairs_made(problems: Iterable[Problem]) -> list[str]:
    return sorted({problem.repair for problem in problems if problem.code == REPAIRED})


def with_repair(options: Options, path: Path, code: str) -> Options:
    return options.changed(repairs=(*options.repairs, (path, code)))


def without_repair(options: Options, path: Path, code: str, files: Collection[Path]) -> Options:
    """One that was asked for a folder or for all files stays for the others."""
    kept = [each for each in options.repairs if each[1] != code]
    kept += [(other, code) for other in files if other != path and code in options.repairs_for(other)]
    return options.changed(repairs=tuple(kept) or None)


class RepairingReader:
    """Reads one file or folder, and holds it as repaired so far."""

    def __init__(
        self, path: Path, reading: ReadOptions, wanted: Collection[str], prepare: Callable[[Corpus], Corpus]
    ) -> None:
        self._path, self._reading, self._wanted, self._prepare = path, reading, wanted, prepare
        self._format = recognise(path)
        self._causes: list[Cause] = []
        self._found: list[Problem] = []
        try:
            self.corpus = self._read()
        except InputError as error:
            if not (error.problem.repair == SPACES_FOR_TABS and SPACES_FOR_TABS in wanted):
                raise
            self._note(replace(error.problem, line=None), "lines have spaces where tabs are needed")
            self.corpus = self._with_tabs()
        else:
            self.apply_repairs(self._spaces_for_tabs())

    def _read(self) -> Corpus:
        return self._prepare(self._format.read(self._path, self._reading))

    def _with_tabs(self) -> Corpus:
        self._reading = replace(self._reading, mends_tabs=True)
        return self._read()

    def _recounted(self, countings: Mapping[str, Counting]) -> Corpus:
        self._reading = replace(self._reading, countings={**self._reading.countings, **countings})
        return self._read()

    def _spaces_for_tabs(self) -> list[Cause]:
        if not (lines := [problem for problem in self.corpus.problems if problem.code == SPACES_FOR_TABS]):
            return []
        found = f"{plural(len(lines), 'line has', 'lines have')} spaces where {self._format.title} needs tabs"
        message = f"{found}, and are not used" if lines[1:] else lines[0].message
        problem = replace(lines[0], message=message, repair=SPACES_FOR_TABS)
        symptoms = frozenset({SPACES_FOR_TABS, "unknown-reference", "bad-trigger"})
        return [Cause(problem, self._with_tabs, symptoms, frozenset(line.doc or "" for line in lines), found)]

    def miscounts(self, gold: Corpus | None = None, answers: Answers = ()) -> list[Cause]:
        return list(miscounts(self.corpus, gold, answers, self._recounted))

    def apply_repairs(self, causes: Iterable[Cause]) -> bool:
        """Says whether the corpus has changed."""
        before = self.corpus
        for cause in causes:
            if cause.problem.repair in self._wanted:
                read, self.corpus = self.corpus.problems, cause.mended()
                if self.corpus.problems is read:  # Only another reading finds what is still wrong.
                    self.corpus = replace(self.corpus, problems=tuple(p for p in read if not cause.explains(p)))
                self._note(cause.problem, cause.finding or cause.problem.message)
            else:
                self._causes.append(cause)
                self._found.append(cause.problem)
        return self.corpus is not before

    def _note(self, problem: Problem, found: str) -> None:
        message = f"repaired on reading ({problem.repair}): {found}"
        self._found.append(replace(problem, code=REPAIRED, message=message, severity=Severity.NOTE))

    @property
    def offers(self) -> list[Problem]:
        return [cause.problem for cause in self._causes]

    def explained(self, problems: Iterable[Problem]) -> tuple[Problem, ...]:
        """One cause says more than its many symptoms."""
        rest = (problem for problem in problems if not any(cause.explains(problem) for cause in self._causes))
        return (*self._found, *rest)


def read_gold(path: Path, reading: ReadOptions, wanted: Collection[str] = ()) -> Corpus:
    reader = RepairingReader(path, reading, wanted, lambda corpus: corpus)
    if not reading.as_system:
        layers_named(reader.corpus.layers, reading.options[LAYER], path)
    reader.apply_repairs(reader.miscounts())
    return replace(reader.corpus, problems=reader.explained(reader.corpus.problems))

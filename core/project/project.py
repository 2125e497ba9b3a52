import re
import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from enum import Enum, auto
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..editing.edit import Edit
from ..editing.log import Log, LogAction, LogRecord
from ..editing.places import Places
from ..editing.recording import make_edit, storing
from ..editing.replay import replay
from ..formats import Capabilities, Format, format_named
from ..formats.parts.layers import with_layers
from ..model import (
    FACTS,
    NIL,
    UNKNOWN_ENTITIES,
    Corpus,
    Document,
    Entity,
    InputError,
    Mention,
    Problem,
    Severity,
    Span,
    Statement,
)
from ..model.labels import LabelSet
from ..options import Options
from ..reviewing.inputs import Annotator, ReviewInput
from ..scoring import Case, Task
from ..scoring.cases import AnyCase, LinkCases, StatementCase
from ..scoring.statement_adapter import StatementAdapter
from ..tasks import task_class
from ..text.editions import aligned
from ..text.names import short_names, without_words
from ..text.wording import plural
from .answers import have_same_texts
from .case_cache import CaseCache
from .progress import Status, WorkProgress
from .run import Run, Totals

REPEATS_GOLD = "repeats-gold"


class ProjectEvent(Struct, frozen=True):
    """Tells the project's listeners what has changed."""

    class Kind(Enum):
        EDITED = auto()
        RUNS_CHANGED = auto()
        SAVED = auto()
        NAMES_CHANGED = auto()
        LABELS_CHANGED = auto()
        PROGRESS_CHANGED = auto()
        REFERENCE_CHANGED = auto()

    kind: Kind
    items: Mapping[int, frozenset[int]] = {}
    """By the index of each edited document, the keys of the items that were added, changed or removed."""
    edit: Edit | None = None

    @property
    def regroups(self) -> bool:
        """Documents have come, gone or moved, so whatever was kept by their indices is out of date."""
        return self.edit is not None and any(part.regrouping for part in self.edit.parts)


class Edition(Struct, frozen=True):
    """The texts of the gold before a correction was saved, with the systems that were made for them."""

    gold: Corpus
    systems: frozenset[tuple[str, str]]
    """The name of each one's file, and a hash of its content."""


class Project:
    """One gold as it is being edited, with its systems' runs and its history. Every change to it goes through here."""

    def __init__(self, gold: Corpus, task: Task, texts: Path | None = None) -> None:
        self.name = gold.name
        self.gold = gold
        self.baseline_gold = gold
        """The gold as it was opened."""
        self._saved_edition: Corpus | None = None
        self.earlier_editions: list[Edition] = []
        self.task = task
        self.texts = texts
        self.first_matching = next(iter(task.matchings))
        self.runs: list[Run] = []
        self.unusable: dict[Path, Problem] = {}
        """System files that were asked for and could not be loaded."""
        self.waiting: list[Path] = []
        """System files that are yet to be loaded."""
        self.log = Log()
        self.places = Places(gold)
        self.author = ""
        self.before_change: Callable[[LogRecord], None] | None = None
        """Called before any change takes effect. If it raises, nothing changes."""
        self.entities: dict[str, Entity] = {}
        """Names and types for display. Scores use only the labels themselves and the task's tables."""
        self.looked_up: dict[str, Entity] = {}
        """What Wikidata or a table of names says of entities. It is only shown, and is kept in the project file."""
        self.words_of_test_set: frozenset[str] = frozenset()
        """In a shared task. They are left out of the runs' names, so that a system has one name on all test sets."""
        self.reference: tuple[str, Corpus] | None = None
        """The edition that changes are counted from, with its name. None for the gold as it was opened."""
        self._on_reference: dict[Run, Run] = {}
        self.labels = gold.schema.label_set
        self.progress = WorkProgress(gold)
        self._listeners: list[Callable[[ProjectEvent], None]] = []
        self._learn_entities(gold.documents)
        self._forget_cases()

    def __copy__(self) -> "Project":
        """The caches are bound to their project, so a copy needs its own."""
        twin = object.__new__(Project)
        twin.__dict__.update(self.__dict__)
        twin._forget_cases()
        return twin

    def snapshot(self) -> "Project":
        """Later edits leave it as it is, so another thread may work on it."""
        twin = copy(self)
        twin.runs, twin.entities = [run.snapshot() for run in self.runs], dict(self.entities)
        return twin

    def _forget_cases(self) -> None:
        self._cases = CaseCache(self.task)

    @property
    def format(self) -> Format:
        return format_named(self.gold.format)

    @property
    def capabilities(self) -> Capabilities:
        """What the layers in view can store."""
        return self.format.capabilities_in(self.gold)

    @property
    def saved_edition(self) -> Corpus:
        """A gold with the texts that are on disk, which a system's file is taken to answer."""
        return self._saved_edition or self.baseline_gold

    def note_save(self) -> None:
        if not have_same_texts(self.saved_edition.documents, self.gold.documents):
            self._saved_edition = self.gold

    def showing(self, layer: str) -> "Project":
        """A copy with no runs and another layer in view, for which runs can be loaded on another thread."""
        twin, options = copy(self), self.task.options
        named = {each.name: None for each in self.format.declared_options if each.names_a_layer}
        twin.gold, twin.baseline_gold = (with_layers(each, layer) for each in (self.gold, self.baseline_gold))
        twin._saved_edition = self._saved_edition and with_layers(self._saved_edition, layer)
        twin.earlier_editions = [
            replace(each, gold=each.gold.showing(twin.gold.shown)) for each in self.earlier_editions
        ]
        twin.task = task_class(self.task.name).for_gold(twin.gold)(options.changed(layer=layer, **named))
        if type(twin.task) is not type(self.task):
            twin.first_matching = next(iter(twin.task.matchings))
        twin.runs, twin.unusable, twin.waiting, twin._listeners = [], {}, [], []
        twin._forget_cases()
        return twin

    def take_view(self, twin: "Project") -> None:
        """Goes on with the layer and the runs of such a copy. Edits that were made meanwhile stay."""
        self.gold = replace(self.gold.showing(twin.gold.shown), problems=twin.gold.problems)
        self.baseline_gold, self.task, self.first_matching = twin.baseline_gold, twin.task, twin.first_matching
        self._saved_edition = self._saved_edition and self._saved_edition.showing(twin.gold.shown)
        self.earlier_editions = [
            replace(each, gold=each.gold.showing(twin.gold.shown)) for each in self.earlier_editions
        ]
        self.runs, self.unusable, self.waiting = twin.runs, twin.unusable, []
        for run in self.runs:
            run.catch_up(self.gold.documents)
        self._forget_cases()
        self.notify(ProjectEvent(ProjectEvent.Kind.RUNS_CHANGED))

    @property
    def adapter(self) -> StatementAdapter:
        """Only for a gold of statements."""
        assert self.task.adapter
        return self.task.adapter

    @property
    def noun(self) -> str:
        """What the gold holds."""
        return self.task.adapter.noun if self.task.adapter else "mention"

    @property
    def system_paths(self) -> tuple[Path, ...]:
        """All that were asked for."""
        return *(run.path for run in self.runs), *self.waiting, *self.unusable

    @property
    def size(self) -> str:
        return plural(sum(len(document.labels) for document in self.gold.documents), self.noun)

    @property
    def problems(self) -> list[Problem]:
        faults = dict.fromkeys(fault for run in self.runs for fault in run.faults(self.gold))
        read = (problem for run in self.runs for problem in run.problems)
        repeating = (
            run for run in self.runs if not (self.task.options.peers or run.path == self.gold.path) and run.repeats_gold
        )
        message = "it marks only spans of the gold, so it was probably given the gold's mentions"
        read = (*read, *(Problem(REPEATS_GOLD, message, run.path, severity=Severity.NOTE) for run in repeating))
        return [*self.unusable.values(), *faults, *self.gold.problems, *read]

    def worded(self, text: str) -> str:
        """For Goldsmith's own sentences about systems, since annotators are called annotators."""
        if not self.task.options.peers:
            return text
        return re.sub(
            r"\b([Aa]) annotator", r"\1n annotator", text.replace("system", "annotator").replace("System", "Annotator")
        )

    @property
    def review_input(self) -> ReviewInput:
        """For a review of the gold as it is now."""
        voices = [Annotator(run.name, run.predictions) for run in self.runs]
        return ReviewInput(self.gold, self.task, voices, self.label_of, self.entity, bool(self.task.options.peers))

    def subscribe(self, listener: Callable[[ProjectEvent], None]) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[ProjectEvent], None]) -> None:
        self._listeners.remove(listener)

    def notify(self, event: ProjectEvent) -> None:
        for listener in list(self._listeners):
            listener(event)

    def _sides(self, run: Run | None, index: int) -> tuple[Hashable, Document, Document | None]:
        return (run, index), self.gold.documents[index], run and run.scored_predictions[index]

    def cases(self, run: Run | None, index: int, matching: str) -> tuple[Case, ...]:
        """In text order. With no run, the gold alone."""
        return self._cases.of_mentions(*self._sides(run, index), matching, run is not None)

    def cases_near(self, run: Run, index: int, matching: str, span: Span) -> tuple[Case, ...]:
        return self._cases.near(*self._sides(run, index), matching, span)

    def link_cases(self, run: Run | None, index: int, matching: str) -> LinkCases:
        return self._cases.of_links(*self._sides(run, index), matching) if run else LinkCases()

    def statement_cases(self, run: Run | None, index: int, matching: str) -> tuple[StatementCase, ...]:
        """In the gold's order, and then in the system's. With no run, the gold alone."""
        return self._cases.of_statements(*self._sides(run, index), matching, run is not None)

    def any_cases(self, run: Run | None, index: int, matching: str) -> Sequence[AnyCase]:
        """The cases of mentions or of statements, whichever the gold holds."""
        return (self.statement_cases if self.task.adapter else self.cases)(run, index, matching)

    def entity(self, entity_id: str) -> Entity | None:
        return self.entities.get(entity_id) or self.task.entities.get(entity_id) or self.looked_up.get(entity_id)

    def label_of(self, mention: Mention) -> str:
        """What the task judges the mention by, for people: an entity's name or the type."""
        if own := self.task.labels(mention):
            return own[0]
        if self.task.label_field == "type" or mention.entity is None:
            return mention.type
        return self.entity_name(mention)

    def entity_name(self, mention: Mention) -> str:
        if mention.entity is None:
            return ""
        if mention.entity in UNKNOWN_ENTITIES:
            has_title = mention.entity != NIL and mention.name and not mention.name.startswith("Unknown")
            return f"{mention.name} (no id)" if has_title else mention.entity.strip("<>")
        known = self.entity(mention.entity)
        names = (mention.name, known.name if known else "")
        return next((name for name in names if name and name != "Unknown"), mention.entity or "(empty id)")

    def predicted_ids(self) -> list[str]:
        answers = (answer for run in self.runs for answer in run.predictions if answer)
        return list(
            dict.fromkeys(mention.entity for answer in answers for mention in answer.mentions if mention.entity)
        )

    def entity_ids(self) -> list[str]:
        """Those of the gold and of the systems, without the ones that stand for no entity."""
        own = (mention.entity for document in self.gold.documents for mention in document.mentions if mention.entity)
        return [each for each in dict.fromkeys((*own, *self.predicted_ids())) if each not in UNKNOWN_ENTITIES]

    def set_state(self, index: int, **fields: Any) -> None:
        """Changes a document's status, comment or rejected suggestions."""
        self.progress.change(index, **fields)
        self.notify(ProjectEvent(ProjectEvent.Kind.PROGRESS_CHANGED, {index: frozenset()}))

    def set_labels(self, labels: LabelSet, declaring: Corpus) -> None:
        """`declaring` is the gold with the schema that its files have now."""
        self.labels = labels
        if declaring.schema != self.gold.schema:
            self.gold, self.baseline_gold = (
                replace(each, schema=declaring.schema, source=declaring.source)
                for each in (self.gold, self.baseline_gold)
            )
        self.notify(ProjectEvent(ProjectEvent.Kind.LABELS_CHANGED))

    def short_name(self, run: Run) -> str:
        """For where there is little room."""
        return short_names(each.name for each in self.runs).get(run.name, run.name)

    def count_from(self, reference: tuple[str, Corpus] | None, runs: Mapping[Run, Run] = {}) -> None:
        """`runs` may hold each run's copy that is scored on that edition already."""
        self.reference, self._on_reference = reference, dict(runs)
        self.notify(ProjectEvent(ProjectEvent.Kind.REFERENCE_CHANGED))

    def totals_before(self, run: Run, now: Totals) -> Totals:
        """On the edition that changes are counted from."""
        if self.reference is None:
            return now.at_opening
        documents = now.documents
        twin, edition = self._on_reference.get(run), self.reference[1].showing(self.gold.shown).documents
        if twin is None or (twin.has_slow_tallies, twin.options) != (run.has_slow_tallies, run.options):
            twin = self._on_reference[run] = run.snapshot()
            twin.catch_up(edition)
        if documents is not None and [each.id for each in edition] != [each.id for each in self.gold.documents]:
            stretches = aligned(edition, self.gold.documents, self.gold.has_ids)
            documents = frozenset(index for old, new in stretches if not documents.isdisjoint(new) for index in old)
        return twin.totals(documents)

    def add_run(self, run: Run, replacing: Run | None = None) -> None:
        if self.task.heeds_change_to(run.options):  # They were changed while it was loading.
            run.judge_anew(self.task, self.gold.documents)
        else:
            run.catch_up(self.gold.documents)
        self.unusable.pop(run.path, None)
        self.waiting = [path for path in self.waiting if path != run.path]
        others = [other.name for other in self.runs if other is not replacing]
        run.name = without_words(run.name, self.words_of_test_set)
        choices = (run.name, f"{run.name} ({run.path.resolve().parent.name})", f"{run.name} ({len(others) + 1})")
        run.name = next((name for name in choices if name not in others), str(run.path))
        if replacing in self.runs:
            self.runs[self.runs.index(replacing)] = run
        else:
            self.runs.append(run)
        self.notify(ProjectEvent(ProjectEvent.Kind.RUNS_CHANGED))

    def remove_run(self, run: Run) -> None:
        self.runs.remove(run)
        self._forget_cases()
        self.notify(ProjectEvent(ProjectEvent.Kind.RUNS_CHANGED))

    def refuse_run(self, path: Path, problem: Problem) -> None:
        self.unusable[path] = problem
        self.waiting = [other for other in self.waiting if other != path]
        self.runs = [run for run in self.runs if run.path != path]
        self._forget_cases()
        self.notify(ProjectEvent(ProjectEvent.Kind.RUNS_CHANGED))

    def set_options(self, options: Options) -> None:
        """The runs are judged anew if one of the task's options changes. Other options hold for files loaded later."""
        is_heeded, self.task = self.task.heeds_change_to(options), self.task.with_options(options)
        self._forget_cases()
        if is_heeded:
            for run in self.runs:
                run.judge_anew(self.task, self.gold.documents)
            self.notify(ProjectEvent(ProjectEvent.Kind.RUNS_CHANGED))

    def edit(self, name: str, revised: Mapping[int, Document], reason: str = "", author: str = "") -> Edit | None:
        """Makes the revised documents the gold, as one undoable step. None if they equal the gold."""
        with storing():
            edit = make_edit(self.gold, name, self.format.before_edit(self.gold, revised))
        return self.make(replace(edit, reason=reason), author)

    def make(self, edit: Edit, author: str = "") -> Edit | None:
        """Makes an edit that was built on the gold as it is now. None if it changes nothing."""
        return self._take(LogAction.DO, edit, author) if edit.parts else None

    def undo(self) -> Edit | None:
        if (entry := self.log.next_undo) is None:
            return None
        edit = entry.edit.reversed()
        return self._take(LogAction.UNDO, self._replayed(edit) if entry.is_stored else edit)

    def redo(self) -> Edit | None:
        if (entry := self.log.next_redo) is None:
            return None
        return self._take(LogAction.REDO, self._replayed(entry.edit) if entry.is_stored else entry.edit)

    def skip(self, step: LogAction) -> None:
        """Steps over a stored edit that no longer fits the files, so that the ones beyond it can be reached."""
        if entry := self.log.next_undo if step is LogAction.UNDO else self.log.next_redo:
            self._take(step, Edit(entry.edit.name, ()))

    def revert(self, edit: Edit) -> Edit:
        """Takes back an earlier edit and keeps the later ones."""
        return self._take(
            LogAction.DO, replace(self._replayed(edit.reversed()), name=f"Revert: {edit.name}", reason="")
        )

    def _replayed(self, edit: Edit) -> Edit:
        return replay(edit, self.gold, self.places)

    def _take(self, step: LogAction, edit: Edit, author: str = "") -> Edit:
        edit, gold, places = self.places.anchored_edit(edit, self.gold)
        event = LogRecord(step, edit, author or self.author, time.time())
        if self.before_change:
            self.before_change(event)
        self.log.record(event)
        self._adopt(edit, gold, places, is_new=True)
        return edit

    def apply(self, edit: Edit) -> None:
        """Changes the gold without a new log entry, as recovery does."""
        gold = edit.applied_to(self.gold)
        self._adopt(edit, gold, self.places.after(gold) if edit.changes_text else self.places)

    def _adopt(self, edit: Edit, gold: Corpus, places: Places, is_new: bool = False) -> None:
        event, before = ProjectEvent(ProjectEvent.Kind.EDITED, {}, edit), self.gold
        edited = {*range(len(gold.documents))} if event.regroups else {part.index for part in edit.parts}
        facts = [
            each for part in edit.parts if part.index == FACTS for each in part.items() if isinstance(each, Statement)
        ]
        derived = self.format.after_edit(gold, edited | {FACTS} if facts else edited, facts)
        self.gold, self.places = gold.with_documents(derived) if derived else gold, places
        documents, indices = self.gold.documents, sorted({*edited, *derived} - {FACTS})
        self._learn_entities(documents[index] for index in indices)
        for run in self.runs:
            if event.regroups:
                run.catch_up(documents)
            for index in () if event.regroups else indices:
                run.rescore(index, documents[index])
        if edit.changes_text:
            self._forget_cases()
        with suppress(InputError):  # The edit is recorded already, and must take effect.
            if edit.changes_text:
                self.progress.follow(self.gold)
            if is_new and len(indices) == 1 and self.progress.of(indices[0]).status is Status.NEW:
                self.progress.change(indices[0], status=Status.IN_PROGRESS)
        items = dict.fromkeys(indices, frozenset[int]())
        for part in (each for each in edit.parts if each.index != FACTS and not event.regroups):
            items[part.index] |= {item.key for item in part.items()}
        for index, document in () if event.regroups else derived.items():
            items[index] |= {each.key for each in set(document.mentions).difference(before.documents[index].mentions)}
        self.notify(replace(event, items=items))

    def _learn_entities(self, documents: Iterable[Document]) -> None:
        has_entity_types = self.format.capabilities.entity_types
        for document in documents:
            for mention in document.mentions:
                if mention.entity and mention.entity not in UNKNOWN_ENTITIES and mention.name not in ("", "Unknown"):
                    types = tuple(mention.type.split("|")) if has_entity_types else ()
                    self.entities[mention.entity] = Entity(mention.name, types)

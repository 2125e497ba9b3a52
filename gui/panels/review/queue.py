"""The entries under review and the current one. Those after the current one follow the verdicts."""

from collections import defaultdict
from collections.abc import Callable
from itertools import filterfalse

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ....core.editing.log import HistoryEntry
from ....core.editing.patches import Patch
from ....core.model import Mention
from ....core.model.spans import extent
from ....core.project import ProjectEvent
from ....core.reviewing.decisions import Lesson, ReviewOutcome
from ....core.reviewing.inputs import widened
from ....core.reviewing.learning import Learner
from ....core.reviewing.patch_suspects import patch_suspects
from ....core.reviewing.proposals import CHANGED
from ....core.reviewing.ranking import find_suspects
from ....core.reviewing.sampling import Sample, draw, mixed
from ....core.reviewing.suspects import Proposal, Suspect
from ....core.storage.journal import Journal
from ....core.storage.review_decisions import Review
from ...state.encoder import EncoderState
from ...state.jobs import Job
from ...state.selection import Focus, Selection
from ...state.workspace import Workspace

_Work = Callable[[Job], tuple[list[Suspect], Sample]]


class Queue(QObject):
    changed = Signal()

    def __init__(self, selection: Selection, journal: Journal, encoder: EncoderState) -> None:
        super().__init__(selection)
        self._selection, self._project, self._journal = selection, selection.project, journal
        self.review = Review(self._project, lambda: journal.file)
        self.entries: list[Suspect] = []
        self._place: int | None = None
        self.patch_name = ""
        """Not empty while the entries are a patch's changes."""
        self.state = "Not started"
        """Why there are no entries yet; empty once there are."""
        self.has_started = self.is_judging = self.has_dropped = self._keeps_place = False
        self.waits = False
        """The user has come from a place of their own, which stays on screen until they ask for a suspect."""
        self.sample, self.mixes_sample = Sample(), False
        self._suspects: list[Suspect] = []
        self._encoder, self._has_encoder = encoder, False
        self._learner: Learner | None = None
        self._by_key: dict[str, list[Suspect]] = {}
        self._conditional: list[Suspect] = []
        self._taught: list[Lesson] = []
        self._moot: set[Suspect] = set()
        self._job: Job | None = None
        self._last_edit: HistoryEntry | None = self._project.log.next_undo
        self._gold = self._project.gold
        self._patch: Patch | None = None
        encoder.changed.connect(self._follow_encoder)
        selection.documents_changed.connect(self._drop_entries)
        selection.project_changed.connect(self._on_project_changed)

    @property
    def place(self) -> int | None:
        return None if self.waits else self._place

    @property
    def current(self) -> Suspect | None:
        return None if self.place is None else self.entries[self.place]

    @property
    def proposal(self) -> Proposal | None:
        return self.current.proposals[0] if self.current and self.current.proposals else None

    def enter(self, keeps_place: bool) -> None:
        """With `keeps_place`, the text stays where it is, and no suspect is current unless it is the one there."""
        selection, suspect = self._selection, self.entries[self._place] if self._place is not None else None
        is_there = suspect and (suspect.index, self._focus(suspect, next(iter(suspect.proposals), None))) == (
            selection.document_index,
            selection.focus,
        )
        self.waits = keeps_place and not is_there
        self.reveal()
        self.changed.emit()

    def search(self, keeps_place: bool = False, waits: bool = False, anew: bool = False) -> None:
        """With `keeps_place`, the text stays where it is when the entries arrive."""
        self._keeps_place, self.has_dropped, self.waits = keeps_place, False, waits
        self._start(self._search(), "", anew)

    def _search(self) -> _Work:
        subject, settled, tagging = self._project.review_input, self.review.keys_of_suspects(), self._encoder.tagging
        self._has_encoder = tagging is not None

        def work(job: Job) -> tuple[list[Suspect], Sample]:
            suspects = find_suspects(subject, lambda done: job.report("", done), tagging)
            return suspects, draw(subject, settled.union(*(each.keys for each in suspects)))

        return work

    def _follow_encoder(self) -> None:
        """The review goes on while the encoder's suspects are found, and they join it after the current one."""
        if not self.has_started or self.patch_name or self._has_encoder == (self._encoder.tagging is not None):
            return
        if self.state:
            self._start(self._search(), "")
            return
        if self._job:
            self._job.cancel()
        self._job = job = Job(self._search(), self)
        job.succeeded.connect(lambda found: self._join(*found))
        job.start()

    def _join(self, suspects: list[Suspect], sample: Sample) -> None:
        passed = self.entries[: (self._place + 1) if self._place is not None else None]
        keys = {key for each in passed for key in each.keys}
        own = [each for each in self.review.steadied(suspects, self._has_encoder) if keys.isdisjoint(each.keys)]
        drawn = [*(each for each in passed if each.is_sample), *(e for e in sample.drawn if keys.isdisjoint(e.keys))]
        self._hold([*(each for each in passed if not each.is_sample), *own], replace(sample, drawn=drawn))
        self.entries = self._after(passed)
        if self._place is None:
            self._settle(self._next_open(0))
        self.changed.emit()

    def show_patch(self, name: str, patch: Patch) -> None:
        subject, self._patch, self.waits = self._project.review_input, patch, False
        self._start(lambda _: (patch_suspects(subject, patch), Sample()), name)

    def _drop_entries(self) -> None:
        """Their places count in texts that have changed. They are found anew when they are next shown."""
        if self._job:
            self._job.cancel()
        self.entries, self._place = [], None
        self._hold([], Sample())
        self.has_dropped |= self.has_started
        self.has_started, self.state = False, "Not started"

    def _start(self, work: _Work, patch_name: str, anew: bool = False) -> None:
        if self._job:
            self._job.cancel()
        self.entries, self._place, self.patch_name, self.has_started = [], None, patch_name, True
        self._job = job = Job(work, self)
        job.progressed.connect(lambda _, done: self._say(f"Looking for suspects… {done:.0%}"))
        job.succeeded.connect(lambda found: self._adopt(*found, anew=anew))
        job.failed.connect(lambda error: self._say(f"The search failed: {error}"))
        self._say("Looking for suspects…")
        job.start()

    def _say(self, state: str) -> None:
        self.state = state
        self.changed.emit()

    def _adopt(self, suspects: list[Suspect], sample: Sample, anew: bool) -> None:
        self.state, self._moot = "", set()
        self._hold(suspects if self.patch_name else self.review.steadied(suspects, self._has_encoder, anew), sample)
        self.review.anchor_earlier((*suspects, *sample.drawn))
        self._arrange(None if self.patch_name else self._journal.file.setting("review_place"))

    def _hold(self, suspects: list[Suspect], sample: Sample) -> None:
        """A patch keeps its order, and all disagreements of annotators are asked, so neither is ranked anew."""
        self._job, self._suspects, self.sample, self._by_key = None, suspects, sample, defaultdict(list)
        for suspect in (*suspects, *sample.drawn):
            for key in {*suspect.keys, *map(widened, suspect.keys)}:
                self._by_key[key].append(suspect)
        self._conditional = [each for each in suspects if each.is_conditional]
        self._learner = (
            Learner(suspects) if suspects and not (self.patch_name or self._project.task.options.peers) else None
        )

    @property
    def learns(self) -> bool:
        return self._learner is not None

    @property
    def judged(self) -> set[Suspect]:
        return {suspect for key in self.review.keys for suspect in self._by_key.get(key, ())}

    def mix_sample(self, mixes: bool) -> None:
        self.mixes_sample = mixes
        if not self.state:
            self._arrange(self.current and self.current.keys[0])

    def _arrange(self, key: str | None) -> None:
        """The judged entries come first, and then the one that was last on screen."""
        offered = {*self._suspects, *(self.sample.drawn if self.mixes_sample else ())}
        decisions = {each: decision for each in self.judged & offered if (decision := self.review.decision_on(each))}
        self.entries, passed = [], sorted(decisions, key=lambda each: decisions[each].time)
        last = [
            e for e in self._by_key.get(key or "", ()) if e in offered and e not in decisions and not self.is_moot(e)
        ]
        self.entries = self._suspects if self.patch_name else self._after([*passed, *last[:1]])
        self._settle(self._next_open(0))

    def _after(self, passed: list[Suspect]) -> list[Suspect]:
        """These entries, and then all others by what the verdicts teach."""
        self._taught, judged = self.review.lessons, self.judged
        done = [*passed, *(each for each in self.entries[len(passed) :] if each in judged and each not in passed)]
        gone = {*done, *(each for each in self._conditional if self.is_moot(each))}
        ranked = self._learner.ranked(self._taught) if self._learner else self._suspects
        drawn = (each for each in self.sample.drawn if each not in gone) if self.mixes_sample else ()
        return [*done, *mixed(filterfalse(gone.__contains__, ranked), drawn, len(done))]

    def rerank(self) -> None:
        if (
            self._place is not None
            and not self.patch_name
            and (self._conditional or self.review.lessons != self._taught)
        ):
            self.entries = self._after(self.entries[: self._place + 1])

    def like(self, suspect: Suspect, proposal: Proposal) -> list[tuple[Suspect, Proposal]]:
        """The other open suspects with a proposal that does the same to the same words."""
        judged = self.judged
        alike = (each for each in self._suspects if each.words == suspect.words and each is not suspect)
        same = (
            (each, own) for each in alike for own in each.proposals if proposal.change and own.change == proposal.change
        )
        return sorted(
            ((each, own) for each, own in same if each not in judged and not each.obstacle(self._project.gold)),
            key=lambda pair: (pair[0].index, pair[0].span),
        )

    def is_moot(self, suspect: Suspect) -> bool:
        """Other edits have overtaken it."""
        is_moot = self.review.decision_on(suspect) is None and suspect.obstacle(self._project.gold) == CHANGED
        (self._moot.add if is_moot else self._moot.discard)(suspect)
        return is_moot

    @property
    def open_count(self) -> int:
        closed = self._moot | self.judged
        return len(self._suspects) - sum(not each.is_sample and self._is_held(each) for each in closed)

    def _is_held(self, suspect: Suspect) -> bool:
        return suspect in self._by_key.get(suspect.keys[0], ())

    def _next_open(self, start: int) -> int | None:
        places = (place % len(self.entries) for place in range(start, start + len(self.entries)))
        unjudged = (place for place in places if not self.review.decision_on(self.entries[place]))
        return next((place for place in unjudged if not self.is_moot(self.entries[place])), None)

    def advance(self) -> None:
        self.rerank()
        self.go(self._next_open(0 if self._place is None else self._place + (not self.waits)))

    def go_back(self) -> None:
        self.go(max(0, (len(self.entries) if self._place is None else self._place) - 1))

    def go(self, place: int | None) -> None:
        self.waits = False
        self._settle(place)

    def _settle(self, place: int | None) -> None:
        self._place = place
        if suspect := self.current:
            if not self.patch_name:
                self._journal.remember_quietly(review_place=suspect.keys[0])
            if not self._keeps_place and self._selection.workspace is Workspace.REVIEW:
                self.reveal()
        self._keeps_place = False
        self.changed.emit()

    def reveal(self) -> None:
        """With a system that makes the proposal drawn over the text."""
        selection, suspect, proposal = self._selection, self.current, self.proposal
        if suspect is None:
            return
        voters = [run for run in selection.runs if proposal and run.name in proposal.voters]
        if voters and selection.run not in voters:
            selection.choose_run(voters[0])
        selection.select(suspect.index, self._focus(suspect, proposal), reveal=True)

    def _focus(self, suspect: Suspect, proposal: Proposal | None) -> Focus:
        document, run = self._project.gold.documents[suspect.index], self._selection.run
        answer, adapter = proposal and proposal.answer, self._project.task.adapter
        if suspect.gold and any(each.key == suspect.gold.key for each in document.labels):
            return Focus(suspect.gold.key)
        if isinstance(answer, Mention) or not adapter:
            span = answer.span if isinstance(answer, Mention) else suspect.span
            held = next((each.key for each in document.mentions if span and each.span == span), None)
            return Focus(held) if held is not None else Focus(text=extent(span) if span else None)
        own = run and run.predictions[suspect.index]
        wanted = answer and adapter.identity(answer)
        said = next((each for each in (own.statements if own else ()) if adapter.identity(each) == wanted), None)
        return Focus(answer=(run, said.key)) if run and said else Focus()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        gold, self._gold = self._gold, self._project.gold
        if event.kind is ProjectEvent.Kind.SAVED:
            self.review.store_moved()
        if event.kind is not ProjectEvent.Kind.EDITED:
            return
        if event.edit and event.edit.changes_text:
            self.review.follow_text(gold)
            self._drop_entries()
            if self.patch_name and self._patch:
                self.show_patch(self.patch_name, self._patch)
        log, before, suspect = self._project.log, set(self.review.judgements), self.current
        is_new, self._last_edit = log.next_undo is not self._last_edit and log.next_redo is None, log.next_undo
        self.review.follow_log()
        self._moot = {each for each in self._moot if each.index not in list(event.items)}
        if undone := {key for each in before - set(self.review.judgements) for key in each.keys}:
            self._place = next((n for n, each in enumerate(self.entries) if each.keys[0] in undone), self._place)
        elif suspect and is_new and not self.is_judging and self.is_moot(suspect):
            self.review.follow_edit(suspect, ReviewOutcome.TAKEN if self.patch_name else ReviewOutcome.CORRECTED)
        if not self.is_judging:
            self.rerank()
        self.changed.emit()

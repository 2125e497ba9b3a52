"""The entries under review and the current one. They are found in the background, and stay put through edits."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ....core.editing.log import HistoryEntry
from ....core.editing.patches import Patch
from ....core.model import Mention
from ....core.model.spans import extent
from ....core.project import ProjectEvent
from ....core.review.decisions import ReviewOutcome
from ....core.review.patch_suspects import patch_suspects
from ....core.review.proposals import CHANGED
from ....core.review.ranking import find_suspects
from ....core.review.sampling import Sample, draw, mixed
from ....core.review.suspects import Proposal, Suspect
from ....core.storage.journal import Journal
from ....core.storage.review_decisions import Review
from ...state.jobs import Job
from ...state.selection import Focus, Selection
from ...state.workspace import Workspace


class Queue(QObject):
    changed = Signal()

    def __init__(self, selection: Selection, journal: Journal) -> None:
        super().__init__(selection)
        self._selection, self._project, self._journal = selection, selection.project, journal
        self.review = Review(self._project, journal)
        self.entries: list[Suspect] = []
        self._place: int | None = None
        self.choice = 0
        """Among the current suspect's proposals."""
        self.patch_name = ""
        """Not empty while the entries are a patch's changes."""
        self.state = "Not started"
        """Why there are no entries yet; empty once there are."""
        self.has_started = self.is_judging = self.has_dropped = self._keeps_place = False
        self.waits = False
        """The user has come from a place of their own, which stays on screen until they ask for a suspect."""
        self.sample, self.mixes_sample = Sample(), False
        self._suspects: list[Suspect] = []
        self._moot: set[Suspect] = set()
        self._job: Job | None = None
        self._last_edit: HistoryEntry | None = self._project.log.next_undo
        self._gold = self._project.gold
        self._patch: Patch | None = None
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
        return self.current.proposals[self.choice] if self.current and self.current.proposals else None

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

    def search(self, keeps_place: bool = False, waits: bool = False) -> None:
        """With `keeps_place`, the text stays where it is when the entries arrive."""
        self._keeps_place, self.has_dropped, self.waits = keeps_place, False, waits
        subject, settled = self._project.review_input, self.review.keys_of_suspects()

        def work(job: Job) -> tuple[list[Suspect], Sample]:
            suspects = find_suspects(subject, lambda done: job.report("", done))
            return suspects, draw(subject, settled.union(*(each.keys for each in suspects)))

        self._start(work, "")

    def show_patch(self, name: str, patch: Patch) -> None:
        subject, self._patch, self.waits = self._project.review_input, patch, False
        self._start(lambda _: (patch_suspects(subject, patch), Sample()), name)

    def _drop_entries(self) -> None:
        """Their places count in texts that have changed. They are found anew when they are next shown."""
        if self._job:
            self._job.cancel()
        self.entries, self._suspects, self._place, self.sample = [], [], None, Sample()
        self.has_dropped |= self.has_started
        self.has_started, self.state = False, "Not started"

    def _start(self, work: Callable[[Job], tuple[list[Suspect], Sample]], patch_name: str) -> None:
        if self._job:
            self._job.cancel()
        self.entries, self._place, self.patch_name, self.has_started = [], None, patch_name, True
        self._job = job = Job(work, self)
        job.progressed.connect(lambda _, done: self._say(f"Looking for suspects… {done:.0%}"))
        job.succeeded.connect(lambda found: self._adopt(*found))
        job.failed.connect(lambda error: self._say(f"The search failed: {error}"))
        self._say("Looking for suspects…")
        job.start()

    def _say(self, state: str) -> None:
        self.state = state
        self.changed.emit()

    def _adopt(self, suspects: list[Suspect], sample: Sample) -> None:
        self._job, self._suspects, self.sample, self.state, self._moot = None, suspects, sample, "", set()
        self.review.anchor_earlier((*suspects, *sample.drawn))
        self._arrange(None if self.patch_name else self._journal.file.setting("review_place"))

    def mix_sample(self, mixes: bool) -> None:
        self.mixes_sample = mixes
        if not self.state:
            self._arrange(self.current and self.current.keys[0])

    def _arrange(self, key: str | None) -> None:
        self.entries = mixed(self._suspects, self.sample.drawn) if self.mixes_sample else self._suspects
        self._settle(self._next_open(next((n for n, each in enumerate(self.entries) if key in each.keys), 0)))

    def is_moot(self, suspect: Suspect) -> bool:
        """Other edits have overtaken it."""
        is_moot = self.review.decision_on(suspect) is None and suspect.obstacle(self._project.gold) == CHANGED
        (self._moot.add if is_moot else self._moot.discard)(suspect)
        return is_moot

    @property
    def open_suspects(self) -> list[Suspect]:
        return [each for each in self._suspects if each not in self._moot and not self.review.decision_on(each)]

    def _next_open(self, start: int) -> int | None:
        places = (place % len(self.entries) for place in range(start, start + len(self.entries)))
        unjudged = (place for place in places if not self.review.decision_on(self.entries[place]))
        return next((place for place in unjudged if not self.is_moot(self.entries[place])), None)

    def advance(self) -> None:
        self.go(self._next_open(0 if self._place is None else self._place + (not self.waits)))

    def go_back(self) -> None:
        self.go(max(0, (len(self.entries) if self._place is None else self._place) - 1))

    def go(self, place: int | None, choice: int = 0) -> None:
        self.waits = False
        self._settle(place, choice)

    def _settle(self, place: int | None, choice: int = 0) -> None:
        self._place, self.choice = place, choice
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
            self.choice = 0
        elif suspect and is_new and not self.is_judging and self.is_moot(suspect):
            self.review.follow_edit(suspect, ReviewOutcome.TAKEN if self.patch_name else ReviewOutcome.CORRECTED)
        self.changed.emit()

"""A review in progress: the verdicts, which the project file keeps, and what they do to the gold."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum

import msgspec
from msgspec import Struct

from ..editing import Edit, EditError
from ..model import FACTS, Document, Link, Mention
from ..review.sampling import Estimate
from ..review.subject import place_of, widened
from ..review.suspects import Proposal, Suspect
from .project import Project
from .safekeeping import Safekeeping

Commit = Callable[[str, Mapping[int, Document], str], Edit | None]
"""Makes an edit of a name, revised documents and a reason."""


class Ruling(StrEnum):
    RIGHT = "gold is right"
    TAKEN = "taken"
    BOTH = "both fine"
    UNSURE = "unsure"
    CORRECTED = "corrected by hand"


class Judgement(Struct, frozen=True, omit_defaults=True):
    keys: tuple[str, ...]
    """The suspect's, and those of the places that its edit has left, so that they do not come up in turn."""
    ruling: Ruling
    author: str
    time: float
    note: str = ""
    edit_time: float | None = None
    """Of its edit in the log. Without that edit, undone or discarded, the judgement does not count."""
    is_sample: bool = False
    taken: str = ""
    """The title of the proposal whose edit was made."""


class Review:
    def __init__(self, project: Project, keeper: Safekeeping) -> None:
        self._project, self._keeper = project, keeper
        self._judgements = {each.keys[0]: each for each in msgspec.convert(keeper.file.verdicts(), list[Judgement])}
        self._valid: dict[str, Judgement] = {}
        self.follow_log()

    def follow_log(self) -> None:
        log = self._project.log
        times = {None, *(entry.time for entry in log.entries[: log.done])}
        self.judgements = [each for each in self._judgements.values() if each.edit_time in times]
        self._valid = {key: each for each in self.judgements for key in each.keys}

    def judgement_on(self, suspect: Suspect) -> Judgement | None:
        return next(filter(None, map(self._valid.get, (*suspect.keys, *map(widened, suspect.keys)))), None)

    def keys_of_suspects(self) -> set[str]:
        return {key for key, each in self._valid.items() if not each.is_sample}

    def counts(self) -> Counter[Ruling]:
        return Counter(each.ruling for each in self.judgements)

    def estimate(self, population: int) -> Estimate | None:
        sampled = [each for each in self.judgements if each.is_sample and each.ruling is not Ruling.UNSURE]
        wrong = sum(each.ruling is Ruling.CORRECTED for each in sampled)
        return Estimate(wrong, len(sampled), max(0, population - len(sampled))) if sampled else None

    def note(self, suspect: Suspect, ruling: Ruling, note: str = "") -> None:
        """A ruling that leaves the gold alone."""
        self._keep(suspect, ruling, note)

    def take(self, suspect: Suspect, proposal: Proposal, commit: Commit, both: bool = False) -> None:
        fix = proposal.both if both else proposal.fix
        assert fix
        if obstacle := suspect.obstacle(self._project.gold):
            raise EditError(obstacle)
        if commit(fix.title, fix.revise(self._project.gold), proposal.reason):
            self.follow_edit(suspect, Ruling.BOTH if both else Ruling.TAKEN, fix.title)

    def follow_edit(self, suspect: Suspect, ruling: Ruling = Ruling.CORRECTED, taken: str = "") -> None:
        """The last edit has settled the suspect."""
        if entry := self._project.log.next_undo:
            self._keep(suspect, ruling, "", entry.time, self._keys_left_by(entry.edit, suspect.index), taken)

    def reopen(self, suspect: Suspect) -> None:
        if judgement := self.judgement_on(suspect):
            self._keeper.file.store_verdict(judgement.keys[0], None)
            del self._judgements[judgement.keys[0]]
            self.follow_log()

    def _keep(
        self,
        suspect: Suspect,
        ruling: Ruling,
        note: str,
        edit_time: float | None = None,
        more: Iterable[str] = (),
        taken: str = "",
    ) -> None:
        self.reopen(suspect)
        keys = tuple(dict.fromkeys((*suspect.keys, *more)))
        judgement = Judgement(
            keys, ruling, self._project.author, time.time(), note, edit_time, suspect.is_sample, taken
        )
        self._keeper.file.store_verdict(keys[0], msgspec.to_builtins(judgement))
        self._judgements[keys[0]] = judgement
        self.follow_log()

    def _keys_left_by(self, edit: Edit, index: int) -> Iterator[str]:
        subject = self._project.subject
        for part in (each for each in edit.parts if each.index == index != FACTS):
            changes = [
                each for each in (*part.changes, *part.statements) if not isinstance(each.before or each.after, Link)
            ]
            changed = {each.after.key for each in changes if each.after}
            yield from (
                subject.key(index, each) for each in subject.gold.documents[index].labels if each.key in changed
            )
            # Another event on the trigger is another question.
            triggers = {place_of(each) for each in subject.gold.documents[index].mentions if each.is_event}
            gone = (c.before for c in changes if not (isinstance(c.before, Mention) and place_of(c.before) in triggers))
            yield from (subject.key(index, each, False) for each in gone if each and not isinstance(each, Link))

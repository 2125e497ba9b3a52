"""A review in progress: the verdicts, which the project file keeps, and what they do to the gold."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from ..editing import Edit, EditError
from ..editing.edit import DocumentEdit
from ..editing.log import HistoryEntry
from ..editing.places import text_digest
from ..formats import format_named
from ..model import FACTS, Corpus, Document, InputError, Link, Mention, Span
from ..model.spans import overlap
from ..project.project import Project
from ..reviewing.decisions import Lesson, ReviewDecision, ReviewOutcome
from ..reviewing.inputs import mention_key, place_of, stable_key, widened
from ..reviewing.sampling import Estimate
from ..reviewing.suspects import Proposal, Suspect, revised_by
from ..text.carrying import regrouped
from ..text.editions import Stretch, aligned
from ..text.wording import quote
from .project_file import ProjectFile
from .stored_values import decoded

Commit = Callable[[str, Mapping[int, Document], str], Edit | None]
"""Makes an edit of a name, revised documents and a reason."""


class Review:
    """The stored verdicts of one project, found again by their words."""

    def __init__(self, project: Project, file: Callable[[], ProjectFile]) -> None:
        self._project, self._file = project, file
        self._decisions: dict[str, ReviewDecision] = {}
        """By their keys in the project file."""
        self.unfitting: list[str] = []
        """For each stored verdict whose words are not found, why. They stay in the project file."""
        for name, text in file().verdicts().items():
            try:
                self._decisions[name] = self._followed(decoded(text, ReviewDecision))
            except (EditError, ValueError) as error:
                self.unfitting.append(str(error))
        self._valid: dict[str, ReviewDecision] = {}
        self._moved: set[str] = set()
        """Of the decisions whose words a correction of the text has moved, until that is saved."""
        self.follow_log()

    def follow_text(self, before: Corpus) -> None:
        """After an edit of the texts, each verdict goes with its words. One whose words are gone waits for an undo."""
        gold, places = self._project.gold, self._project.places
        stretches = {
            index: each for each in aligned(before.documents, gold.documents, gold.has_ids) for index in each[0]
        }
        for name, decision in self._decisions.items():
            if (stored := decision.place) is None or stored.anchor is None:
                continue
            is_current = stored.index in stretches and text_digest(before.documents[stored.index]) == stored.anchor.text
            with suppress(EditError):
                found = _carried(stored, before, gold, stretches[stored.index]) if is_current else places.find(stored)
                if found != [replace(stored, anchor=None)] or not places.has_same_text(stored, stored.index):
                    place = places.anchored(replace(found[0], context=_renumbered(found[0].context)))
                    self._decisions[name] = replace(self._with_keys(decision, stored, found), place=place)
                    self._moved.add(name)

    def store_moved(self) -> None:
        """Once the text that they have followed is saved."""
        for name in self._moved & self._decisions.keys():
            with suppress(InputError):
                self._file().store_verdict(name, self._decisions[name])
        self._moved = set()

    def _followed(self, decision: ReviewDecision) -> ReviewDecision:
        """With the keys that its places have in this reading of the gold."""
        if (stored := decision.place) is None:
            return replace(decision, keys=tuple(self._first_keys.get(key, key) for key in decision.keys))
        found = self._project.places.find(stored)
        if (found[0].document, found[0].context) == (stored.document, stored.context):
            return decision
        place = self._project.places.anchored(replace(found[0], context=_renumbered(found[0].context)))
        return replace(self._with_keys(decision, stored, found), place=place)

    def _with_keys(
        self, decision: ReviewDecision, stored: DocumentEdit, found: Sequence[DocumentEdit]
    ) -> ReviewDecision:
        now = {
            mention_key(stored.document, stored.context[each.key], is_gold): mention_key(part.document, each, is_gold)
            for part in found
            for each in part.context
            for is_gold in (True, False)
        }
        if keys := tuple(key.replace(plain, now[plain]) for key in decision.keys if (plain := widened(key)) in now):
            return replace(decision, keys=keys)
        raise EditError(f"The document {quote(stored.document)} has changed or moved since.")

    @cached_property
    def _first_keys(self) -> dict[str, str]:
        """From the keys of verdicts without a place to today's, where the format now reads another entity."""
        own = self._project.format
        return {
            mention_key(document.id, replace(each, entity=entity), True): mention_key(document.id, each, True)
            for gold in (self._project.baseline_gold, self._project.gold)
            for document in gold.documents
            for each in document.mentions
            if (entity := own.first_read_entity(each)) != each.entity
        }

    def _place(self, suspect: Suspect, keys: Iterable[str], edit: Edit | None = None) -> DocumentEdit | None:
        """None for statements, whose keys are their words."""
        document, plain = self._project.gold.at(suspect.index), set(map(widened, keys))
        items = [suspect.gold, *(each.answer for each in suspect.proposals), Mention(0, suspect.span)]
        items += (item for part in (edit.parts if edit else ()) if part.index == suspect.index for item in part.items())
        behind = {
            key: Mention(0, each.span, each.type, each.entity, attributes=each.attributes, tokens=each.tokens)
            for each in items
            for is_gold in (True, False)
            if isinstance(each, Mention) and (key := mention_key(document.id, each, is_gold)) in plain
        }
        mentions = enumerate(dict.fromkeys(behind.values()))
        context = tuple(replace(each, key=number, text=document.text_of(each)) for number, each in mentions)
        part = DocumentEdit(document.id, suspect.index, context=context)
        return self._project.places.anchored(part) if document.text else None

    def follow_log(self) -> None:
        log = self._project.log
        times = {None, *(entry.time for entry in log.entries[: log.done])}
        self.judgements = [each for each in self._decisions.values() if each.edit_time in times]
        self._valid = {key: each for each in self.judgements for key in each.keys}

    def decision_on(self, suspect: Suspect) -> ReviewDecision | None:
        return next(filter(None, map(self._valid.get, (*suspect.keys, *map(widened, suspect.keys)))), None)

    def anchor_earlier(self, suspects: Iterable[Suspect]) -> None:
        """Verdicts that an early release stored by position learn their words from their suspects."""
        names = {id(each): name for name, each in self._decisions.items() if each.place is None}
        for suspect in suspects if names else ():
            old = self.decision_on(suspect)
            if old and id(old) in names and (place := self._place(suspect, old.keys)):
                with suppress(InputError):
                    self._file().store_verdict(names[id(old)], replace(old, place=place))

    @property
    def lessons(self) -> list[Lesson]:
        return [each.lesson for each in self.judgements if each.lesson]

    def steadied(self, suspects: list[Suspect], has_encoder: bool, anew: bool = False) -> list[Suspect]:
        """With the scores that they had when the review began, so that corrections do not reorder it at a restart."""
        project = self._project
        basis = stable_key([run.name for run in project.runs], [each.name for each in project.gold.shown])
        name = "review_scores_with_encoder" if has_encoder else "review_scores"
        stored_basis, scores = self._file().setting(name) or ("", {})
        known = sum(each.keys[0] in scores for each in suspects)
        if anew or stored_basis != basis or not self.lessons or 2 * known < len(suspects):
            with suppress(InputError):
                self._file().store(**{name: (basis, {e.keys[0]: e.score for e in suspects if e.traits})})
            return suspects
        places = {key: place for place, key in enumerate(scores)}
        steady = (replace(each, score=scores.get(each.keys[0], each.score)) for each in suspects)
        return sorted(steady, key=lambda each: (-each.score, places.get(each.keys[0], len(places))))

    @property
    def keys(self) -> Iterable[str]:
        """Of all places that have a verdict."""
        return self._valid.keys()

    def keys_of_suspects(self) -> set[str]:
        return {key for key, each in self._valid.items() if not each.is_sample}

    def counts(self) -> Counter[ReviewOutcome]:
        return Counter(each.ruling for each in self.judgements)

    def estimate(self, population: int) -> Estimate | None:
        sampled = [each for each in self.judgements if each.is_sample and each.ruling is not ReviewOutcome.UNSURE]
        wrong = sum(each.ruling is ReviewOutcome.CORRECTED for each in sampled)
        return Estimate(wrong, len(sampled), max(0, population - len(sampled))) if sampled else None

    def note(self, suspect: Suspect, ruling: ReviewOutcome, note: str = "") -> None:
        """A ruling that leaves the gold alone."""
        self._keep(suspect, ruling, note)

    def take(self, suspect: Suspect, proposal: Proposal, commit: Commit, both: bool = False) -> None:
        fix = proposal.both if both else proposal.fix
        assert fix
        if obstacle := suspect.obstacle(self._project.gold):
            raise EditError(obstacle)
        if commit(fix.title, fix.revise(self._project.gold), proposal.reason):
            self.follow_edit(suspect, ReviewOutcome.BOTH if both else ReviewOutcome.TAKEN, fix.title)

    def take_all(self, name: str, taken: Sequence[tuple[Suspect, Proposal]], commit: Commit) -> None:
        """As one edit. A proposal that an earlier one has overtaken is passed over."""
        revised, made = revised_by(self._project.gold, taken)
        if made and commit(name, revised, made[0][1].reason):
            for suspect, proposal in made:
                self._keep(suspect, ReviewOutcome.TAKEN, "", self._project.log.next_undo, proposal.fix.title, True)

    def follow_edit(self, suspect: Suspect, ruling: ReviewOutcome = ReviewOutcome.CORRECTED, taken: str = "") -> None:
        """The last edit has settled the suspect."""
        if entry := self._project.log.next_undo:
            self._keep(suspect, ruling, "", entry, taken)

    def reopen(self, suspect: Suspect) -> None:
        if decision := self.decision_on(suspect):
            name = next(name for name, each in self._decisions.items() if each is decision)
            self._file().store_verdict(name, None)
            del self._decisions[name]
            self.follow_log()

    def _keep(
        self,
        suspect: Suspect,
        ruling: ReviewOutcome,
        note: str,
        entry: HistoryEntry | None = None,
        taken: str = "",
        is_one_of_many: bool = False,
    ) -> None:
        self.reopen(suspect)
        edit, edit_time = (entry.edit, entry.time) if entry else (None, None)
        left = self._keys_left_by(edit, suspect.index, suspect.span * is_one_of_many) if edit else ()
        keys = tuple(dict.fromkeys((*suspect.keys, *left)))
        author, place = self._project.author, self._place(suspect, keys, edit)
        teaches = suspect.traits and ruling is not ReviewOutcome.UNSURE
        lesson = Lesson(suspect.traits, suspect.score, ruling is not ReviewOutcome.RIGHT) if teaches else None
        decision = ReviewDecision(
            keys, ruling, author, time.time(), note, edit_time, suspect.is_sample, taken, place, lesson
        )
        # A verdict on words that have moved away may be stored under this key.
        name = f"{keys[0]} {place.anchor.text}{place.anchor.corpus}" if place and place.anchor else keys[0]
        name = next((other for other, each in self._decisions.items() if each.keys[0] == keys[0]), name)
        self._file().store_verdict(name, decision)
        self._decisions[name] = decision
        self.follow_log()

    def _keys_left_by(self, edit: Edit, index: int, near: Span) -> Iterator[str]:
        """With `near`, only those of the mentions that overlap it."""
        subject = self._project.review_input
        for part in (each for each in edit.parts if each.index == index != FACTS):
            changes = [
                each for each in (*part.changes, *part.statements) if not isinstance(each.before or each.after, Link)
            ]
            if near:
                changes = [
                    c
                    for c in changes
                    if any(isinstance(e, Mention) and overlap(e.span, near) for e in (c.before, c.after))
                ]
            changed = {each.after.key for each in changes if each.after}
            yield from (
                subject.key(index, each) for each in subject.gold.documents[index].labels if each.key in changed
            )
            # Another event on the trigger is another question.
            triggers = {place_of(each) for each in subject.gold.documents[index].mentions if each.is_event}
            gone = (c.before for c in changes if not (isinstance(c.before, Mention) and place_of(c.before) in triggers))
            yield from (subject.key(index, each, False) for each in gone if each and not isinstance(each, Link))


def _renumbered(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    return tuple(replace(each, key=key) for key, each in enumerate(mentions))


def _carried(place: DocumentEdit, before: Corpus, gold: Corpus, stretch: Stretch) -> list[DocumentEdit]:
    """A verdict's mentions are carried to the new text as a system's are."""
    marked = [replace(before.documents[n], mentions=place.context * (n == place.index), links=()) for n in stretch[0]]
    whole_words = format_named(gold.format).capabilities.has_spaced_tokens
    documents = regrouped(marked, [gold.documents[n] for n in stretch[1]], whole_words) if stretch[1] else []
    found = [
        DocumentEdit(each.id, index, context=tuple(replace(m, text=each.text_of(m)) for m in each.mentions))
        for index, each in zip(stretch[1], documents, strict=True)
        if each.mentions
    ]
    if not found:
        raise EditError("Its words are gone.")
    return found

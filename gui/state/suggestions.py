"""The suggestions on offer in Annotate. They are found for the stretches of text that are asked for."""

from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ...core.model import Document, Fragment, Mention
from ...core.model.spans import overlap
from ...core.project import Run
from ...core.project.progress import Status
from ...core.reviewing.suggestions import LONGEST, LabelledStrings, Suggestion, open_suggestions
from .encoder import EncoderState
from .jobs import SlicedWork
from .selection import Selection
from .workspace import Workspace

_STRETCH = 2000


class Suggestions(QObject):
    """Repeats of labelled strings, the encoder's mentions, and the answers of the system on show. A finished document
    has none.
    """

    changed = Signal()
    sources_changed = Signal()

    def __init__(self, selection: Selection, encoder: EncoderState) -> None:
        super().__init__(selection)
        self._selection, self._project = selection, selection.project
        self._encoder = encoder
        self.strings = LabelledStrings()
        self.offers_repeats, self.offers_answers = True, False
        self._found: dict[tuple[int, int], list[Suggestion]] = {}
        self._work = SlicedWork(self)
        selection.documents_changed.connect(self._found.clear)
        for signal in (selection.project_changed, selection.view_changed, selection.workspace_changed, encoder.changed):
            signal.connect(self._catch_up)
        self._catch_up()

    @property
    def is_on(self) -> bool:
        return self._selection.workspace is Workspace.ANNOTATE and self._project.capabilities.edits

    @property
    def run(self) -> Run | None:
        """The system whose answers are suggested."""
        return self._selection.run if self.offers_answers and self.is_on else None

    def set_sources(self, repeats: bool, answers: bool) -> None:
        self.offers_repeats, self.offers_answers = repeats, answers
        self._found.clear()
        self.sources_changed.emit()
        self.changed.emit()

    def _catch_up(self) -> None:
        self._found.clear()
        if self._selection.workspace is not Workspace.COMPARE:
            self._work.start(self._count())
            self._work.work_a_while()

    def _count(self) -> Iterator[None]:
        yield from self.strings.catch_up(self._project.gold.documents)
        self._found.clear()
        self.changed.emit()

    def touching(self, index: int, start: int, stop: int) -> list[Suggestion]:
        numbers = range(max(0, start - _STRETCH // 2) // _STRETCH, stop // _STRETCH + 1)
        return [
            each
            for number in numbers
            for each in self._in(index, number)
            if each.place[0] < stop and start < each.place[1]
        ]

    @property
    def current(self) -> Suggestion | None:
        """The one whose words are selected."""
        place = self._selection.focus.text
        return place and next(
            (each for each in self._in(self._selection.document_index, place[0] // _STRETCH) if each.place == place),
            None,
        )

    def after(self, index: int, place: Fragment) -> Suggestion | None:
        """The first in the document that comes after the place."""
        numbers = range(
            max(0, place[0]) // _STRETCH, len(self._project.gold.documents[index].text or "") // _STRETCH + 1
        )
        return next((each for number in numbers for each in self._in(index, number) if each.place > place), None)

    def _in(self, index: int, number: int) -> list[Suggestion]:
        """Those that start in this stretch of the document."""
        if (index, number) not in self._found:
            self._found[index, number] = self._find(index, number * _STRETCH) if self.is_on else []
        return self._found[index, number]

    def _find(self, index: int, start: int) -> list[Suggestion]:
        document, state, run = self._project.gold.documents[index], self._project.progress.of(index), self.run
        if state.status is Status.DONE or not document.text:
            return []
        low, high = max(0, start - LONGEST), start + _STRETCH + LONGEST

        def near(each: Document | None) -> tuple[Mention, ...]:
            return tuple(
                m for m in (each.mentions if each else ()) if m.span and m.span[0][0] < high and low < m.span[-1][1]
            )

        answers = (
            [Suggestion(each, run.name) for each in near(run.predictions[index]) if each.type or each.entity]
            if run
            else []
        )
        if self._encoder.mentions and self._project.task.label_field == "type":
            held = [each.span for each in (*near(document), *(answer.mention for answer in answers))]
            tagged = self._encoder.mentions.of(document, (low, start + _STRETCH))
            answers += (Suggestion(e, "the encoder") for e in tagged if not any(overlap(e.span, span) for span in held))
        repeats = self.strings.repeats(document, (low, start + _STRETCH)) if self.offers_repeats else ()
        found = open_suggestions(replace(document, mentions=near(document)), answers, repeats, state.rejections)
        return [each for each in found if start <= each.place[0] < start + _STRETCH]

"""The encoder's tagging of the open gold. It is made in the background, and renewed as the gold grows."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from ...core.reviewing.tagger_evidence import TaggedMentions, tagging_for
from .jobs import Job
from .selection import Selection

if TYPE_CHECKING:
    from ...core.encoder.tagging import Tagging

_GROWTH, _PAUSE_MS = 1.2, 2000


class EncoderState(QObject):
    changed = Signal()
    progressed = Signal(float)
    ended = Signal(str)
    """With the cause, if it has failed."""

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self._project = selection.project
        self.folder: Path | None = None
        self.tagging: Tagging | None = None
        self.mentions: TaggedMentions | None = None
        self._job: Job | None = None
        self._taught = 0
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._renew)
        selection.project_changed.connect(lambda: self.folder and self._timer.start())

    def use(self, folder: Path | None) -> None:
        if self._job:
            self._job.cancel()
        self.folder, self._job = folder, None
        if self.tagging:
            self._take(None, None)
        if folder:
            self._start(folder, is_quiet=False)

    def _count(self) -> int:
        return sum(len(each.mentions) for each in self._project.gold.documents)

    def _renew(self) -> None:
        """The vectors are cached, so only new or corrected texts are read."""
        known = self.tagging and self.tagging.texts
        has_new_text = known and any(each.text not in known for each in self._project.gold.documents if each.text)
        if self.folder and not self._job and (has_new_text or self._count() > _GROWTH * self._taught):
            self._start(self.folder, is_quiet=True)

    def _start(self, folder: Path, is_quiet: bool) -> None:
        inputs, self._taught = self._project.review_input, self._count()

        def work(job: Job) -> tuple["Tagging", TaggedMentions]:
            tagging = tagging_for(inputs, folder, lambda done: job.report("", done))
            return tagging, TaggedMentions(inputs, tagging)

        self._job = job = Job(work, self)
        job.succeeded.connect(lambda found: self._take(*found))
        job.failed.connect(lambda: setattr(self, "_job", None))
        if not is_quiet:
            job.progressed.connect(lambda _, done: self.progressed.emit(done))
            job.succeeded.connect(lambda: self.ended.emit(""))
            job.failed.connect(lambda error: self.ended.emit(str(error)))
        job.start()

    def _take(self, tagging: "Tagging | None", mentions: TaggedMentions | None) -> None:
        self.tagging, self.mentions, self._job = tagging, mentions, None
        self.changed.emit()

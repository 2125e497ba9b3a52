"""Wikidata in the window: off until the user turns it on, and always in the background."""

from collections.abc import Callable
from threading import Lock
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from ...core.io.paths import data_folder
from ...core.model import Entity
from ...core.project import Project, ProjectEvent
from ...core.services.wikidata import API, Found, Wikidata, WikidataError
from ..dialogs.picker import Choice, Picker
from ..state.jobs import Job
from ..state.settings import settings
from .registry import CommandRegistry

_TYPING_PAUSE_MS = 400


class Lookup(QObject):
    status_message = Signal(str)

    def __init__(self, project: Project, actions: CommandRegistry, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self._client: Wikidata | None = None
        self._one_at_a_time = Lock()
        self._names_job: Job | None = None
        self._search_job: Job | None = None
        self._switch = actions.bind("wikidata", self._switched)
        if not project.capabilities.entities:
            actions.allow("wikidata", f"{project.format.title} cannot hold entities")
        self._switch.setChecked(self._switch.isEnabled() and settings().value("wikidata/enabled", False, bool) is True)
        self.fetch_names()

    def _switched(self) -> None:
        settings().setValue("wikidata/enabled", self._switch.isChecked())
        if self._search_job:
            self._search_job.cancel()
        self.fetch_names()

    def _start(self, work: Callable[[Wikidata, Job], Any], failed: Callable[[Exception], None]) -> Job:
        url = str(settings().value("wikidata/url", API))
        client = self._client = self._client or Wikidata(data_folder() / "wikidata-names.json", url)
        job = Job(lambda job: work(client, job), self, expected=(WikidataError,))
        job.failed.connect(failed)
        return job

    def _request(self, client: Wikidata, job: Job, request: Callable[[], Any]) -> Any:
        with self._one_at_a_time:
            job.report("", 0)
            client.pause = job.pause
            return request()

    def fetch_names(self) -> None:
        """For the bare ids that systems predict."""
        if self._names_job:
            self._names_job.cancel()
        if not self._switch.isChecked():
            return
        bare = [entity_id for entity_id in self._project.predicted_ids() if not self._project.entity(entity_id)]

        def work(client: Wikidata, job: Job) -> None:
            batches = client.names(bare)
            while (names := self._request(client, job, lambda: next(batches, None))) is not None:
                job.deliver(names)

        self._names_job = self._start(work, lambda error: self.status_message.emit(f"{error}."))
        self._names_job.delivered.connect(self._learn)
        self._names_job.start()

    def _learn(self, names: dict[str, str]) -> None:
        if names:
            for entity_id, name in names.items():
                self._project.entities.setdefault(entity_id, Entity(name))
            self._project.notify(ProjectEvent(ProjectEvent.Kind.NAMES_CHANGED))

    def serve(self, picker: Picker) -> None:
        if not self._switch.isChecked():
            return
        timer = QTimer(picker, singleShot=True, interval=_TYPING_PAUSE_MS)
        timer.timeout.connect(lambda: self._search(picker))
        picker.typed.connect(lambda: timer.start())

    def _search(self, picker: Picker) -> None:
        if self._search_job:
            self._search_job.cancel()
        if not (text := picker.field.text().strip()):
            return

        def show(found: list[Found], note: str) -> None:
            if isValid(picker) and picker.field.text().strip() == text:
                choices = [
                    Choice(hit.name or hit.id, (hit.id, Entity(hit.name)), f"{hit.id} · {hit.description}")
                    for hit in found
                ]
                picker.add_found(choices, note)

        picker.footer.setText("Searching Wikidata…")
        self._search_job = self._start(
            lambda client, job: self._request(client, job, lambda: client.search(text)),
            lambda error: show([], str(error)),
        )
        self._search_job.succeeded.connect(lambda found: show(found, f"{len(found)} found in Wikidata"))
        self._search_job.start()

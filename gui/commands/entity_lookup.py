"""Entities' names, from Wikidata or a table.

The network stays off until the user agrees, and is used in the background.
"""

import re
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any

from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtWidgets import QFileDialog
from shiboken6 import isValid

from ...core.io.paths import data_folder
from ...core.loading.entity_names import read_entity_names
from ...core.model import Entity
from ...core.model.entities import is_wikidata_item, page_of
from ...core.services.wikidata import API, Found, Wikidata, WikidataError
from ...core.storage.session_store import SessionStore
from ...core.text.wording import plural, quote
from ..dialogs.messages import choose_paths, tell
from ..dialogs.picker import Choice, Picker
from ..state.jobs import Job
from ..state.preferences import Preferences
from ..state.settings import settings
from ..widgets import Banner
from ..widgets.browser import open_in_browser
from .context import CommandContext

_TYPING_PAUSE_MS = 400
_CODE = re.compile(r"\S*\d{2}\S*|Q\d")
"""An id that says nothing to a reader, unlike a title."""


class Lookup(QObject):
    status_message = Signal(str)

    def __init__(self, context: CommandContext) -> None:
        super().__init__(context)
        self._context, self._project, actions = context, context.project, context.actions
        self._client: Wikidata | None = None
        self._contact = ""
        self._one_at_a_time = Lock()
        self._names_job: Job | None = None
        self._search_job: Job | None = None
        self._switch, entities = actions.bind("wikidata", self._switched), context.needs("entities", "entities")
        actions.allow("wikidata", entities())
        self._switch.setChecked(self._switch.isEnabled() and settings().value("wikidata/enabled", False, bool) is True)
        actions.add("fetch_names", self._fetch_all, entities)
        actions.add(
            "load_names",
            lambda: choose_paths(
                actions.page, "A table of entities' names", QFileDialog.FileMode.ExistingFile, self._load
            ),
            entities,
        )
        actions.add(
            "entity_page",
            lambda: open_in_browser(QUrl(self._page())),
            lambda: "" if self._page() else "Select a mention whose entity has a page first",
        )
        self.fetch_names()

    def _page(self) -> str:
        case = self._context.selection.case
        return page_of(case.mention.entity or "") if case else ""

    def _switched(self) -> None:
        settings().setValue("wikidata/enabled", self._switch.isChecked())
        for job in filter(None, (self._search_job, self._names_job)):
            job.cancel()
        self.fetch_names()

    def offer_names(self, banner: Banner, store: SessionStore) -> None:
        """Once for a project, if its entities lack names and nothing else waits for an answer."""
        if (
            self._switch.isChecked()
            or not (banner.isHidden() and self._project.capabilities.entities)
            or store.recall("names_offered")
        ):
            return
        project = self._project.snapshot()
        job = Job(lambda _: [e for e in project.entity_ids() if not project.entity(e) and _CODE.fullmatch(e)], banner)
        job.succeeded.connect(lambda bare: self._offer(bare, banner, store))
        job.start()

    def _offer(self, bare: list[str], banner: Banner, store: SessionStore) -> None:
        actions = self._context.actions
        if bare and banner.isHidden():
            fetch = {"Fetch from Wikidata": actions["fetch_names"].trigger} if any(map(is_wikidata_item, bare)) else {}
            sends = " Fetching sends the ids, and no text, to wikidata.org." * bool(fetch)
            lack = plural(len(bare), "entity has", "entities have")
            banner.say(
                f"{lack} only an id, such as {quote(bare[0], 30)}.{sends}",
                fetch | {"Load a table…": actions["load_names"].trigger},
            )
            store.remember(names_offered=True)

    def _load(self, paths: list[Path]) -> None:
        def learn(entities: dict[str, Entity]) -> None:
            own = {each: entities[each] for each in self._project.entity_ids() if each in entities}
            self._learn(own)
            self.status_message.emit(f"{paths[0].name} names {plural(len(own), 'entity', 'entities')} of this project.")

        job = Job(lambda _: read_entity_names(paths[0]), self)
        job.succeeded.connect(learn)
        job.failed.connect(lambda error: tell(self._context.actions.page, "The table cannot be used.", error))
        job.start()

    def _start(self, work: Callable[[Wikidata, Job], Any], failed: Callable[[Exception], None]) -> Job:
        url = str(settings().value("wikidata/url", API))
        if self._client is None or self._contact != Preferences.stored().contact:
            self._contact = Preferences.stored().contact
            self._client = Wikidata(data_folder() / "wikidata-entities.json", url, contact=self._contact)
        client = self._client
        job = Job(lambda job: work(client, job), self, expected=(WikidataError,))
        job.failed.connect(failed)
        return job

    def _request(self, client: Wikidata, job: Job, request: Callable[[], Any]) -> Any:
        with self._one_at_a_time:
            job.report("", 0)
            client.pause = job.pause
            return request()

    def fetch_names(self) -> None:
        """For the bare ids, if look-ups are switched on."""
        if self._switch.isChecked():
            self._fetch([each for each in self._project.entity_ids() if not self._project.entity(each)])

    def _fetch_all(self) -> None:
        """Bare ids first. The named ones gain a description."""
        project = self._project
        ids = [each for each in project.entity_ids() if is_wikidata_item(each) and each not in project.looked_up]
        ids.sort(key=lambda each: project.entity(each) is not None)

        def say(state: str) -> None:
            self.status_message.emit(
                f"{state} {sum(each in project.looked_up for each in ids):,} of "
                f"{plural(len(ids), 'entity', 'entities')}."
            )

        job = self._fetch(ids)
        job.delivered.connect(lambda: say("Fetching from Wikidata:"))
        job.succeeded.connect(lambda: say("Wikidata has named"))

    def _fetch(self, ids: list[str]) -> Job:
        if self._names_job:
            self._names_job.cancel()

        def work(client: Wikidata, job: Job) -> None:
            batches = client.entities(ids)
            while (entities := self._request(client, job, lambda: next(batches, None))) is not None:
                job.deliver(entities)

        self._names_job = self._start(work, lambda error: self.status_message.emit(f"{error}."))
        self._names_job.delivered.connect(self._learn)
        self._names_job.start()
        return self._names_job

    def _learn(self, entities: dict[str, Entity]) -> None:
        if entities:
            self._context.actions.run_command(self._context.annotation.learn_entities, entities)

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

"""Freezing editions of the gold, counting changes from one, and writing a release."""

from collections.abc import Callable
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from ...core.io.writing import write_files
from ...core.model import Corpus
from ...core.storage.frozen_editions import (
    FrozenEdition,
    content_of_edition,
    edition_of,
    editions_in,
    files_of,
    freeze,
    packed,
    thawed,
)
from ..commands.registry import needs_edits
from ..dialogs.form import FormDialog, choice_box
from ..dialogs.messages import tell
from ..dialogs.path_field import FOLDER, PathField
from ..state.jobs import Job
from .host import OpenGold

_AS_OPENED = "The gold as it was opened"


class EditionsController(QObject):
    def __init__(self, opened: OpenGold) -> None:
        super().__init__(opened.actions.page)
        self._opened, self._project, self._page = opened, opened.project, opened.actions.page
        needs_files = partial(needs_edits, opened.project)
        opened.actions.add(
            "freeze_edition",
            self._ask_to_freeze,
            needs_files,
            lambda: "There is no project file to keep it in" * bool(opened.journal.problem),
        )
        opened.actions.add("count_from", self._ask_for_reference, needs_files)
        opened.actions.add("write_release", self._ask_for_release, needs_files)
        if (name := opened.journal.file.setting("counted_from")) and opened.project.reference is None:
            opened.actions.run_command(self._count_from, name)

    def _editions(self) -> list[FrozenEdition]:
        return editions_in(self._opened.journal.file)

    def _run(self, work: Callable[[Job], Any], then: Callable[[Any], object], doing: str, failure: str) -> None:
        job, banner = Job(work, self), self._opened.banner
        banner.say_progress(f"{doing}…", job.cancel)
        for signal in (job.succeeded, job.failed):
            signal.connect(lambda: banner.end_progress())
        job.succeeded.connect(lambda result: self._opened.actions.run_command(then, result))
        job.failed.connect(partial(tell, self._page, failure))
        job.start()

    def _refuse_name(self, field: QLineEdit, may_be_current: bool = False) -> str:
        if not (name := field.text().strip()):
            return "Give the edition a name, such as 1.1."
        same = next((each for each in self._editions() if each.name == name), None)
        if same and not (
            may_be_current and same.files == edition_of(name, self._project.gold, files_of(self._project.gold), 0).files
        ):
            return "Another edition has this name."
        return ""

    def _ask_to_freeze(self) -> None:
        name = QLineEdit(maxLength=60)
        hint = "The project file keeps a copy of the gold as it is now. "
        hint += "You can count Δ from it, and write a release against it."
        FormDialog(
            self._page,
            "Freeze an edition",
            hint,
            {"&Name": name},
            lambda: self._freeze(name.text().strip()),
            partial(self._refuse_name, name),
        ).open()

    def _freeze(self, name: str) -> None:
        gold, edits = self._project.gold, self._project.log.done

        def work(_: Job) -> tuple[FrozenEdition, str]:
            files = files_of(gold)
            return edition_of(name, gold, files, edits), packed(files)

        self._run(
            work,
            lambda made: self._keep(made, f"Froze edition {name}."),
            "Freezing the edition",
            "The edition was not frozen.",
        )

    def _keep(self, made: tuple[FrozenEdition, str], words: str) -> None:
        edition, content = made
        if all(each.name != edition.name for each in self._editions()):
            freeze(self._opened.journal.file, edition, content)
        self._opened.actions.status_message.emit(words)

    def _ask_for_reference(self) -> None:
        editions, reference = self._editions(), self._project.reference
        names = ["", *(each.name for each in editions)]
        box = choice_box(
            [_AS_OPENED, *(f"{each.name} ({each.date})" for each in editions)],
            names.index(reference[0]) if reference else 0,
        )
        hint = "The changes of scores and ranks are counted from this edition." + " Freeze one to have a choice." * (
            not editions
        )
        FormDialog(
            self._page,
            "Count Δ from",
            hint,
            {"&Edition": box},
            lambda: self._opened.actions.run_command(self._count_from, names[box.currentIndex()]),
        ).open()

    def _count_from(self, name: str) -> None:
        file, project, snapshot = self._opened.journal.file, self._project, self._project.snapshot()
        if all(each.name != name for each in self._editions()):
            file.store(counted_from="")
            project.count_from(None)
            return
        content, runs = content_of_edition(file, name), dict(zip(project.runs, snapshot.runs, strict=True))

        def work(job: Job) -> Corpus:
            edition = thawed(content, snapshot)
            for twin in runs.values():
                job.report("", 0)
                twin.catch_up(edition.documents)
            return edition

        def take(edition: Corpus) -> None:
            project.count_from((name, edition), runs)
            self._opened.actions.status_message.emit(f"Δ counts from edition {name}.")
            file.store(counted_from=name)

        self._run(work, take, f"Scoring edition {name}", "The edition cannot be used.")

    def _ask_for_release(self) -> None:
        editions, name, folder = (
            self._editions(),
            QLineEdit(maxLength=60),
            PathField("Folder", "A new or empty folder", FOLDER),
        )
        box = choice_box([_AS_OPENED, *(f"{each.name} ({each.date})" for each in editions)], len(editions))

        def refusal() -> str:
            return self._refuse_name(name, may_be_current=True) or folder.unless_free_folder()

        def accepted() -> None:
            earlier = editions[box.currentIndex() - 1] if box.currentIndex() else None
            self._opened.actions.run_command(self._release, earlier, name.text().strip(), folder.path())

        hint = "The release holds the gold as it is now, the patch from the earlier edition, "
        hint += "and a report of what that does to the scores. The new edition is frozen too."
        fields = {"&Name of the new edition": name, "&Earlier edition": box, "&Folder": folder}
        FormDialog(self._page, "Write a release", hint, fields, accepted, refusal).open()

    def _release(self, earlier: FrozenEdition | None, name: str, folder: Path) -> None:
        project, log = self._project.snapshot(), self._project.log
        entries = list(map(copy, log.entries[: log.done]))
        content = content_of_edition(self._opened.journal.file, earlier.name) if earlier else ""

        def work(job: Job) -> tuple[FrozenEdition, str]:
            from ...core.reports.release import release_files  # Jinja2 would delay the start.

            before = thawed(content, project) if earlier else project.baseline_gold
            old = earlier or edition_of("as opened", before, files_of(before), sum(each.is_stored for each in entries))
            files = files_of(project.gold)
            edition = edition_of(name, project.gold, files, len(entries))
            release = release_files(project, entries, (old, before), edition, lambda done: job.report("", done))
            write_files({folder / place: data for place, data in release.items()})
            return edition, packed(files)

        words = f"Wrote the release of edition {name} to {folder.name}."
        self._run(work, lambda made: self._keep(made, words), "Writing the release", "The release was not written.")

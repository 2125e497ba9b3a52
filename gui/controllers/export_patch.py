"""Writing the history as a patch or an impact report."""

from collections.abc import Callable
from copy import copy
from pathlib import Path

from PySide6.QtCore import QUrl

from ...core.editing.patches.file import patch_bytes
from ...core.editing.patches.privacy import without_text
from ...core.io.writing import write_files
from ...core.options import ALL_PEERS
from ...core.project import Project
from ...core.storage.annotator_patches import annotator_patches
from ...core.storage.patches import Publication, publication, with_options
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry
from ..dialogs.form import FormDialog
from ..dialogs.messages import choose_file_to_save, tell
from ..dialogs.path_field import FOLDER, PathField
from ..dialogs.publish import PublishDialog
from ..state.jobs import Job
from ..state.selection import Selection
from ..widgets import Banner
from ..widgets.browser import open_in_browser

Render = Callable[[Project, Publication, Job], bytes]


class ExportPatchController:
    def __init__(
        self, selection: Selection, actions: CommandRegistry, banner: Banner, selected_edit: Callable[[], int | None]
    ) -> None:
        self._project, self._banner, self._selected_edit, self._selection, self._actions = (
            selection.project,
            banner,
            selected_edit,
            selection,
            actions,
        )
        actions.add("write_patch", self._ask_for_patch, self._needs_edits)
        actions.add("write_impact", self._ask_for_report, self._needs_edits)
        actions.add("annotator_patches", self._ask_for_folder, self._needs_adjudication)

    def _needs_adjudication(self) -> str:
        is_agreed = self._project.task.options.peers not in (None, ALL_PEERS) and self._project.runs
        return "" if is_agreed else "Adjudicate the annotators' files first"

    def _ask_for_folder(self) -> None:
        folder, project = PathField("Folder", "A new or empty folder", FOLDER), self._project.snapshot()

        def write(target: Path) -> None:
            def work(job: Job) -> None:
                patches = annotator_patches(project, lambda done: job.report("", done))
                write_files({target / name: data for name, data in patches.items()})

            job, words = (
                Job(work, self._actions.page),
                f"Wrote {plural(len(project.runs), 'patch', 'patches')} to {target.name}.",
            )
            job.succeeded.connect(lambda: self._actions.status_message.emit(words))
            job.failed.connect(lambda error: tell(self._actions.page, "The patches were not written.", error))
            job.start()

        hint = "Each annotator gets the corrections that lead from their own file to this gold, to apply or to review."
        FormDialog(
            self._actions.page,
            "Write a patch for each annotator",
            hint,
            {"&Folder": folder},
            lambda: write(folder.path() or Path()),
            folder.unless_free_folder,
        ).open()

    def _needs_edits(self) -> str:
        return "" if self._project.log.done else "The history has no edits yet"

    def _dialog(self, title: str, offers_no_text: bool) -> PublishDialog:
        log = self._project.log
        starts = {0: f"All {plural(log.done, 'edit')} in the history"}
        today = next((place for place, entry in enumerate(log.entries) if not entry.is_stored), log.done)
        for start, words in ((today, "since the gold was opened"), (self._selected_edit(), "from the selected one on")):
            if start and start < log.done:
                starts[start] = f"The {plural(log.done - start, 'edit')} {words}"
        dialog = PublishDialog(self._actions.page, title, starts, offers_no_text)
        dialog.open()
        return dialog

    def _ask_for_patch(self) -> None:
        dialog = self._dialog("Write a patch", True)

        def accepted() -> None:
            no_text = dialog.no_text.isChecked()

            def render(project: Project, published: Publication, _: Job) -> bytes:
                patch = with_options(published.patch, project.gold, project.task.options)
                return patch_bytes(without_text(patch, project.gold) if no_text else patch)

            self._choose_file("patch", {".json": "Goldsmith patch"}, dialog.edits.currentData(), render)

        dialog.accepted.connect(accepted)

    def _ask_for_report(self) -> None:
        dialog = self._dialog("Write an impact report", False)
        dialog.accepted.connect(
            lambda: self._choose_file("impact report", {".html": "HTML"}, dialog.edits.currentData(), _report)
        )

    def _choose_file(self, what: str, titles: dict[str, str], start: int, render: Render) -> None:
        choose_file_to_save(
            self._actions.page,
            [self._selection.project],
            what,
            titles,
            lambda path: self._write(what, path, start, render),
        )

    def _write(self, what: str, path: Path, start: int, render: Render) -> None:
        project, log = self._project.snapshot(), self._project.log
        entries = list(map(copy, log.entries[start : log.done]))

        def write(job: Job) -> Publication:
            published = publication(project.gold, entries)
            write_files({path: render(project, published, job)})
            return published

        job = Job(write, self._actions.page)
        job.progressed.connect(
            lambda _, done: self._banner.say_progress(f"Writing {path.name}… {done:.0%}", job.cancel)
        )
        job.succeeded.connect(lambda published: self._finish(path, published))
        job.failed.connect(lambda error: self._fail(what, error))
        job.start()

    def _finish(self, path: Path, published: Publication) -> None:
        self._banner.end_progress()
        words = f"Wrote {plural(len(published.patch.changes), 'change')} to {path.name}."
        self._actions.status_message.emit(words)
        if published.left_out:
            lost = plural(published.left_out, "edit")
            self._banner.say(f"{words} The oldest {lost} are left out, as the files have been changed elsewhere since.")
        elif path.suffix.lower() == ".html" and self._banner.isHidden():
            address = QUrl.fromLocalFile(str(path))
            self._banner.say(words, {"Open in the browser": lambda: open_in_browser(address)})

    def _fail(self, what: str, error: Exception) -> None:
        self._banner.end_progress()
        tell(self._actions.page, f"The {what} was not written.", error)


def _report(project: Project, published: Publication, job: Job) -> bytes:
    from ...core.reports.html.impact_page import impact_page  # Jinja2 would delay the start.
    from ...core.reports.impact import impact

    return impact_page(project, impact(project, published.before, published.patch, lambda done: job.report("", done)))

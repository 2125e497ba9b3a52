"""Writing the history as a patch or an impact report."""

from collections.abc import Callable
from copy import copy
from pathlib import Path

from PySide6.QtCore import QUrl

from ..core.editing.patches.file import patch_bytes
from ..core.editing.patches.privacy import without_text
from ..core.formats.storage import write_files
from ..core.model.problems import counted
from ..core.project import Project
from ..core.project.publishing import Publication, publication, with_options
from .background import Job
from .browser import open_in_browser
from .dialogs.messages import choose_file_to_save, tell
from .dialogs.publish import PublishDialog
from .editing.editor import Editor
from .widgets import Banner

Render = Callable[[Project, Publication, Job], bytes]


class Publishing:
    def __init__(self, editor: Editor, banner: Banner, selected_edit: Callable[[], int | None]) -> None:
        self._editor, self._project, self._banner, self._selected_edit = editor, editor.project, banner, selected_edit
        editor.command("write_patch", self._ask_for_patch, self._needs_edits)
        editor.command("write_impact", self._ask_for_report, self._needs_edits)

    def _needs_edits(self) -> str:
        return "" if self._project.log.done else "The history has no edits yet"

    def _dialog(self, title: str, offers_no_text: bool) -> PublishDialog:
        log = self._project.log
        starts = {0: f"All {counted(log.done, 'edit')} in the history"}
        today = next((place for place, entry in enumerate(log.entries) if not entry.is_stored), log.done)
        for start, words in ((today, "since the gold was opened"), (self._selected_edit(), "from the selected one on")):
            if start and start < log.done:
                starts[start] = f"The {counted(log.done - start, 'edit')} {words}"
        dialog = PublishDialog(self._editor.widget, title, starts, offers_no_text)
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
            self._editor.widget,
            [self._editor.project],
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

        job = Job(write, self._editor)
        job.progressed.connect(
            lambda _, done: self._banner.say_progress(f"Writing {path.name}… {done:.0%}", job.cancel)
        )
        job.succeeded.connect(lambda published: self._finish(path, published))
        job.failed.connect(lambda error: self._fail(what, error))
        job.start()

    def _finish(self, path: Path, published: Publication) -> None:
        self._banner.end_progress()
        words = f"Wrote {counted(len(published.patch.changes), 'change')} to {path.name}."
        self._editor.said.emit(words)
        if published.left_out:
            lost = counted(published.left_out, "edit")
            self._banner.say(f"{words} The oldest {lost} are left out, as the files have been changed elsewhere since.")
        elif path.suffix.lower() == ".html" and self._banner.isHidden():
            address = QUrl.fromLocalFile(str(path))
            self._banner.say(words, {"Open in the browser": lambda: open_in_browser(address)})

    def _fail(self, what: str, error: Exception) -> None:
        self._banner.end_progress()
        tell(self._editor.widget, f"The {what} was not written.", error)


def _report(project: Project, published: Publication, job: Job) -> bytes:
    from ..core.reports.html.impact_page import impact_page  # Jinja2 would delay the start.
    from ..core.reports.impact import impact

    return impact_page(project, impact(project, published.before, published.patch, lambda done: job.report("", done)))

"""The teams, tracks and roles of the runs, and which test set each submission answers."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ...core.loading.session import UNPAIRED, FolderMemory
from ...core.model.ordering import natural_order
from ...core.reports.standings import entry_of
from ...core.text.wording import plural
from ..dialogs.form import FormDialog, choice_box
from ..dialogs.submissions import Submission, SubmissionsDialog
from .host import OpenGold


class TeamsController(QObject):
    pairing_changed = Signal(object)
    """The memory with which the folder is to be opened again."""

    def __init__(self, opened: OpenGold) -> None:
        super().__init__(opened.actions.page)
        self._opened, self._session, self._leaderboard = opened, opened.store.session, opened.leaderboard
        actions, leaderboard = opened.actions, opened.leaderboard
        actions.add("submissions", self._show_table, self._needs_files)
        actions.add(
            "best_per_team",
            lambda: leaderboard.set_view(best_per_team=not leaderboard.view.best_per_team),
            self._needs_files,
        )
        actions.add("choose_track", self._choose_track, self._needs_files)
        actions["best_per_team"].setChecked(leaderboard.view.best_per_team)

    def _needs_files(self) -> str:
        if self._opened.selection.is_blind:
            return "The systems are hidden in a blind review"
        return "" if self._session.folder or self._opened.project.runs else "Add a system first"

    def tell_of_unpaired(self) -> None:
        if unpaired := [each.file.name for each in self._session.unusable if each.code == UNPAIRED and each.file]:
            more = f" and {plural(len(unpaired) - 1, 'other file')}" * (len(unpaired) > 1)
            self._opened.banner.say(
                f"It is not clear which test set is answered by {unpaired[0]}{more}.", {"Pair them…": self._show_table}
            )

    def _submissions(self) -> list[Submission]:
        session, found = self._session, dict[Path, Submission]()
        for place, project in enumerate(session.projects):
            found |= {path.resolve(): Submission(path, place) for path in project.system_paths}
            for run in project.runs:
                found[run.path.resolve()] = Submission(
                    run.path, place, run.name, entry_of(session, self._leaderboard.view, project, run)
                )
        unpaired = (each.file for each in session.unusable if each.code == UNPAIRED and each.file)
        others = {
            path.resolve(): Submission(path, None)
            for path in (*filter(Path.exists, self._opened.store.memory.seen), *unpaired)
        }
        return sorted(
            (others | found).values(), key=lambda each: (each.test_set is not None, natural_order(each.path.name))
        )

    def _show_table(self) -> None:
        before = self._submissions()
        dialog = SubmissionsDialog(self._opened.actions.page, before, [each.name for each in self._session.projects])
        dialog.accepted.connect(lambda: self._take(before, dialog.chosen()))
        dialog.open()

    def _take(self, before: list[Submission], chosen: list[Submission]) -> None:
        changed = {
            new.name: new.entry for old, new in zip(before, chosen, strict=True) if new.name and new.entry != old.entry
        }
        view = self._leaderboard.view
        has_track = any(each.entry.track == view.track for each in chosen)
        self._leaderboard.set_view(entries=view.entries | changed, track=view.track * has_track)
        if [each.test_set for each in before] != [each.test_set for each in chosen]:
            memory = self._opened.store.memory
            benchmarks = [
                replace(request, systems=tuple(each.path for each in chosen if each.test_set == place))
                for place, request in enumerate(memory.benchmarks)
            ]
            self.pairing_changed.emit(FolderMemory(benchmarks, memory.seen | {each.path.resolve() for each in chosen}))

    def _choose_track(self) -> None:
        tracks = ["", *sorted({each.entry.track for each in self._submissions()} - {""}, key=natural_order)]
        current = self._leaderboard.view.track
        box = choice_box(["All tracks", *tracks[1:]], tracks.index(current) if current in tracks else 0)
        hint = "Only its runs and the baselines are shown. Tracks are set under Submissions and teams."
        FormDialog(
            self._opened.actions.page,
            "Choose a track",
            hint,
            {"&Track": box},
            lambda: self._leaderboard.set_view(track=tracks[box.currentIndex()]),
        ).open()

"""Going from one desk to the next without losing an edit: unsaved ones on leaving, recovered ones on arriving."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.model import Corpus, InputError
from ..core.model.problems import counted
from ..core.project.desk import Desk
from ..core.project.desk_keeping import DeskKeeping
from ..core.project.safekeeping import Safekeeping
from .converting import Converting
from .dialogs.messages import ask, tell
from .workspace import Workspace

if TYPE_CHECKING:
    from .window import MainWindow

Settle = Callable[[Safekeeping], list[str] | None]
_LISTED = 8


class Handover:
    def __init__(self, window: "MainWindow", converting: Converting) -> None:
        self._window, self._converting = window, converting

    def leave(self, then: Callable[[], object]) -> None:
        """Goes on once the user has said what becomes of unsaved edits."""
        current, gold = self._window.workspace, self._window.gold
        if not (current and gold and (unsaved := current.keeping.unsaved().values())):
            then()
            return

        def discard() -> None:
            for keeper in unsaved:
                current.editor.guarded(keeper.discard)
            self._window.show_desk(None)
            then()

        choices: dict[str, Callable[[], object] | None] = {"Save": lambda: gold.save(then)}
        explanation = ""
        if not any(keeper.problem for keeper in unsaved):
            choices["Keep for later"] = then
            explanation = "Edits kept for later are offered again when you next open this gold."
        documents = counted(sum(len(keeper.files.unsaved_documents()) for keeper in unsaved), "document")
        headline = f"{_owners_have(unsaved)} unsaved edits in {documents}."
        ask(self._window, headline, explanation, choices | {"Discard": discard, "Cancel": None})

    def refuse(self, error: Exception) -> None:
        self._window.end_loading()
        if isinstance(error, InputError):
            tell(self._window, "This cannot be opened.", error)

    def adopt(self, desk: Desk, project_file: Path | None, is_same_gold: bool = False, saves: bool = False) -> None:
        """The same gold, read again, gets its unsaved edits back unasked. With `saves`, they are saved if all fit."""
        window = self._window
        current = window.workspace if is_same_gold else None
        if current and any(keeper.problem for keeper in current.keeping.unsaved().values()):
            window.end_loading()
            tell(window, "Save your edits first.", "There is no project file to carry them over.")
            return
        earlier = {keeper.files.path: each.gold for each, keeper in current.keeping.keepers.items()} if current else {}
        if current and not desk.folder:
            earlier = {desk.projects[0].gold.path: current.project.gold}
            try:
                project_file = current.keeper.hand_over(desk.projects[0].gold)
            except InputError as error:
                self.refuse(error)
                return
        export = window.gold.export if window.gold and current else None
        place = current.selection.index if current else 0
        window.show_desk(None)
        try:
            keeping = DeskKeeping(desk, project_file)
        except InputError as error:
            self.refuse(error)
            return

        def show(settle: Settle) -> None:
            try:
                refused = {keeper.files.path: settle(keeper) for keeper in keeping.keepers.values()}
            except InputError as error:
                keeping.close()
                self.refuse(error)
                return
            window.show_desk(keeping, place)
            if keeping.damage:
                tell(window, "A project file could not be used.", keeping.damage)
            if window.workspace and (verdicts := window.workspace.panels.review.queue.review.unfitting):
                self._report_verdicts(verdicts, window.workspace)
            if export and window.gold:
                window.gold.take_over(export)
            for path, edits in refused.items():
                if edits:
                    self._report_refused(edits, path, earlier.get(path))
            if earlier and window.workspace and not any(refused.values()):
                window.workspace.said.emit("The files were read again. Δ edits now counts from them.")
                if saves and window.gold:
                    window.gold.save()

        if is_same_gold or not any(keeper.unsaved for keeper in keeping.keepers.values()):
            show(Safekeeping.restore)
        else:
            self._offer_recovery(keeping, show)

    def _offer_recovery(self, keeping: DeskKeeping, show: Callable[[Settle], None]) -> None:
        keepers = [keeper for keeper in keeping.keepers.values() if keeper.unsaved]
        edits = {(keeper, each.number): each for keeper in keepers for each in keeper.unsaved}
        names = [each.event.edit.name for each in edits.values()]
        changed = any(each.file_has_changed for keeper in keepers for each in keeper.unsaved)
        ask(
            self._window,
            f"{_owners_have(keepers)} {counted(len(names), 'unsaved edit')} from last time.",
            "\n".join(names[-5:])
            + ("\n\nThe file has changed since. Edits that still fit can be restored." if changed else ""),
            {
                "Restore": partial(show, Safekeeping.restore),
                "Discard": partial(show, Safekeeping.discard),
                "Cancel": keeping.close,
            },
        )

    def _report_verdicts(self, reasons: list[str], workspace: Workspace) -> None:
        headline = f"{counted(len(reasons), 'verdict no longer fits', 'verdicts no longer fit')} the text."
        show = partial(ask, self._window, headline, "\n".join(reasons[:_LISTED]), {"OK": None}, "\n".join(reasons))
        if workspace.banner.isHidden():
            workspace.banner.say(headline, {"List them": show})

    def _report_refused(self, edits: list[str], path: Path, earlier: Corpus | None) -> None:
        headline = f"{counted(len(edits), 'edit')} could not be made again, because {path.name} has changed."
        keep = {"Save my version as…": partial(self._converting.save_aside, earlier)} if earlier else {}
        details = "\n".join(edits) if len(edits) > _LISTED else ""
        ask(self._window, headline, "\n".join(edits[:_LISTED]), keep | {"OK": None}, details, default=-1)


def _owners_have(keepers: Iterable[Safekeeping]) -> str:
    names = [keeper.files.path.name for keeper in keepers]
    return f"{', '.join(names)} {'has' if len(names) == 1 else 'have'}"

"""Going from one session to the next without losing an edit: unsaved ones on leaving, recovered ones on arriving."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ...core.model import Corpus, InputError
from ...core.project.session import Session
from ...core.storage.journal import Journal
from ...core.storage.session_store import SessionStore
from ...core.text.wording import plural
from ..dialogs.messages import ask, tell
from .convert import ConvertController
from .host import Host

Settle = Callable[[Journal], list[str] | None]
_LISTED = 8


class SessionController:
    def __init__(self, window: QWidget, host: Host, converting: ConvertController) -> None:
        self._window, self._host, self._converting = window, host, converting

    def leave(self, then: Callable[[], object]) -> None:
        """Goes on once the user has said what becomes of unsaved edits."""
        current = self._host.opened
        if not (current and (unsaved := current.store.unsaved().values())):
            then()
            return

        def discard() -> None:
            for journal in unsaved:
                current.actions.run_command(journal.discard)
            self._host.show_session(None)
            then()

        choices: dict[str, Callable[[], object] | None] = {"Save": lambda: current.saving.save(then)}
        explanation = ""
        if not any(journal.problem for journal in unsaved):
            choices["Keep for later"] = then
            explanation = "Edits kept for later are offered again when you next open this gold."
        documents = plural(sum(len(journal.files.unsaved_documents()) for journal in unsaved), "document")
        headline = f"{_owners_have(unsaved)} unsaved edits in {documents}."
        ask(self._window, headline, explanation, choices | {"Discard": discard, "Cancel": None})

    def refuse(self, error: Exception) -> None:
        self._host.end_loading()
        if isinstance(error, InputError):
            tell(self._window, "This cannot be opened.", error)

    def adopt(
        self, session: Session, project_file: Path | None, is_same_gold: bool = False, saves: bool = False
    ) -> None:
        """The same gold, read again, gets its unsaved edits back unasked. With `saves`, they are saved if all fit."""
        window, host = self._window, self._host
        current = host.opened if is_same_gold else None
        if current and any(journal.problem for journal in current.store.unsaved().values()):
            host.end_loading()
            tell(window, "Save your edits first.", "There is no project file to carry them over.")
            return
        earlier = {journal.files.path: each.gold for each, journal in current.store.journals.items()} if current else {}
        if current and not session.folder:
            earlier = {session.projects[0].gold.path: current.project.gold}
            try:
                project_file = current.journal.hand_over(session.projects[0].gold)
            except InputError as error:
                self.refuse(error)
                return
        export = current and current.saving.export
        place = current.selection.document_index if current else 0
        host.close_session()
        try:
            store = SessionStore(session, project_file)
        except InputError as error:
            self.refuse(error)
            return

        def show(settle: Settle) -> None:
            try:
                refused = {journal.files.path: settle(journal) for journal in store.journals.values()}
            except InputError as error:
                store.close()
                self.refuse(error)
                return
            host.show_session(store, place)
            if store.damage:
                tell(window, "A project file could not be used.", store.damage)
            if (opened := host.opened) is None:
                return
            if export:
                opened.saving.take_over(export)
            for path, edits in refused.items():
                if edits:
                    self._report_refused(edits, path, earlier.get(path))
            if earlier and not any(refused.values()):
                opened.actions.status_message.emit("The files were read again. Δ edits now counts from them.")
                if saves:
                    opened.saving.save()

        if is_same_gold or not any(journal.unsaved for journal in store.journals.values()):
            show(Journal.restore)
        else:
            self._offer_recovery(store, show)

    def _offer_recovery(self, store: SessionStore, show: Callable[[Settle], None]) -> None:
        journals = [journal for journal in store.journals.values() if journal.unsaved]
        edits = {(journal, each.number): each for journal in journals for each in journal.unsaved}
        names = [each.event.edit.name for each in edits.values()]
        changed = any(each.file_has_changed for journal in journals for each in journal.unsaved)
        ask(
            self._window,
            f"{_owners_have(journals)} {plural(len(names), 'unsaved edit')} from last time.",
            "\n".join(names[-5:])
            + ("\n\nThe file has changed since. Edits that still fit can be restored." if changed else ""),
            {
                "Restore": partial(show, Journal.restore),
                "Discard": partial(show, Journal.discard),
                "Cancel": store.close,
            },
        )

    def _report_refused(self, edits: list[str], path: Path, earlier: Corpus | None) -> None:
        headline = f"{plural(len(edits), 'edit')} could not be made again, because {path.name} has changed."
        keep = {"Save my version as…": partial(self._converting.save_aside, earlier)} if earlier else {}
        details = "\n".join(edits) if len(edits) > _LISTED else ""
        ask(self._window, headline, "\n".join(edits[:_LISTED]), keep | {"OK": None}, details, default=-1)


def _owners_have(journals: Iterable[Journal]) -> str:
    names = [journal.files.path.name for journal in journals]
    return f"{', '.join(names)} {'has' if len(names) == 1 else 'have'}"

"""Applying or reverting a patch: all that fits at once, or change by change in the review queue."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ..core.editing import EditError
from ..core.editing.patches import Patch
from ..core.editing.patches.applying import Outcome, State, apply, revised_documents
from ..core.model import Corpus
from ..core.model.problems import counted
from ..core.project.publishing import patch_for
from ..core.review.patch_suspects import patch_suspects
from .background import Job
from .dialogs.messages import ask, choose_paths, tell
from .editing.editor import Editor
from .panels.review import ReviewPanel


class Patching:
    def __init__(self, editor: Editor, review: ReviewPanel) -> None:
        self._editor, self._project, self._review = editor, editor.project, review
        editor.command("apply_patch", partial(self._choose, False), editor.needs_edits)
        editor.command("revert_patch", partial(self._choose, True), editor.needs_edits)

    def _choose(self, reverts: bool) -> None:
        title, mode = "Revert a patch" if reverts else "Apply a patch", QFileDialog.FileMode.ExistingFile
        choose_paths(self._editor.widget, title, mode, lambda paths: self.offer(paths[0], reverts))

    def offer(self, path: Path, reverts: bool = False) -> None:
        gold, options = self._project.gold, self._project.task.options

        def try_out(_: Job) -> tuple[Patch, Corpus, list[Outcome]]:
            patch = patch_for(gold, path, options)
            patch = patch.reversed() if reverts else patch
            return patch, *apply(patch.changes, gold)

        job = Job(try_out, self._editor)
        job.succeeded.connect(lambda tried: self._ask(path.name, "Revert" if reverts else "Apply", gold, *tried))
        job.failed.connect(lambda error: tell(self._editor.widget, "The patch cannot be used.", error))
        job.start()

    def _ask(self, name: str, verb: str, gold: Corpus, patch: Patch, patched: Corpus, outcomes: list[Outcome]) -> None:
        counts = Counter(outcome.state for outcome in outcomes)
        authors = ", ".join(filter(None, dict.fromkeys(change.author for change in patch.changes)))
        lines = {
            State.FITS: "fit this gold",
            State.PRESENT: "need not be made, as the gold is like that already",
            State.CONFLICT: "conflict with edits to this gold, and will only be shown",
        }

        def take_all() -> None:
            if self._project.gold is not gold:
                raise EditError("The gold has been edited meanwhile. Choose the patch again.")
            what = f"{verb} {counted(counts[State.FITS], 'change')} of {name}"
            self._editor.commit_many(what, revised_documents(gold, patched), "", authors if verb == "Apply" else "")
            if counts[State.CONFLICT]:
                self._show(name, patch)

        choices: dict[str, Callable[[], object] | None] = {}
        if counts[State.FITS] or counts[State.CONFLICT]:
            choices["Review one by one"] = partial(self._show, name, patch)
        if counts[State.FITS]:
            choices[f"{verb} the {counts[State.FITS]:,} that fit"] = partial(self._editor.guarded, take_all)
        ask(
            self._editor.widget,
            f"{name} has {counted(len(outcomes), 'change')}{f' by {authors}' * bool(authors)}.",
            "\n".join(f"{counts[state]:,} {words}." for state, words in lines.items() if counts[state]),
            choices | {"Cancel" if choices else "OK": None},
        )

    def _show(self, name: str, patch: Patch) -> None:
        self._review.queue.show_patch(name, partial(patch_suspects, self._project.subject, patch))
        self._review.wanted.emit()

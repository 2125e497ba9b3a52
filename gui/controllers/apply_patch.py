"""Applying or reverting a patch: all that fits at once, or change by change in the review queue."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ...core.editing import EditError
from ...core.editing.documents import Steps
from ...core.editing.patches import Patch
from ...core.editing.patches.applying import Outcome, State, patch_steps, revised_documents
from ...core.editing.patches.wording import described
from ...core.model import Corpus
from ...core.storage.patches import patch_for
from ...core.text.wording import plural
from ..commands.context import CommandContext
from ..dialogs.messages import ask, choose_paths, tell
from ..panels.review import ReviewPanel
from ..state.jobs import Job


class ApplyPatchController:
    def __init__(self, context: CommandContext, review: ReviewPanel) -> None:
        self._context, self._project, self._review = context, context.project, review
        context.actions.add("apply_patch", partial(self._choose, False), context.needs_edits)
        context.actions.add("revert_patch", partial(self._choose, True), context.needs_edits)

    def _choose(self, reverts: bool) -> None:
        title, mode = "Revert a patch" if reverts else "Apply a patch", QFileDialog.FileMode.ExistingFile
        choose_paths(self._context.actions.page, title, mode, lambda paths: self.offer(paths[0], reverts))

    def offer(self, path: Path, reverts: bool = False) -> None:
        gold, options = self._project.gold, self._project.task.options

        def try_out(_: Job) -> tuple[Patch, Steps, list[Outcome]]:
            patch = patch_for(gold, path, options)
            patch = patch.reversed() if reverts else patch
            return patch, *patch_steps(patch.changes, gold)

        job = Job(try_out, self._context)
        job.succeeded.connect(lambda tried: self._ask(path.name, "Revert" if reverts else "Apply", gold, *tried))
        job.failed.connect(lambda error: tell(self._context.actions.page, "The patch cannot be used.", error))
        job.start()

    def _ask(self, name: str, verb: str, gold: Corpus, patch: Patch, patched: Steps, outcomes: list[Outcome]) -> None:
        counts = Counter(outcome.state for outcome in outcomes)
        authors = ", ".join(filter(None, dict.fromkeys(change.author for change in patch.changes)))
        lines = {
            State.FITS: "fit this gold",
            State.PRESENT: "need not be made, as the gold is like that already",
            State.CONFLICT: "conflict with edits to this gold, and will only be shown",
        }

        def take(steps: Steps, number: int, shows_rest: bool) -> None:
            if self._project.gold is not gold:
                raise EditError("The gold has been edited meanwhile. Choose the patch again.")
            what, author = f"{verb} {plural(number, 'change')} of {name}", authors if verb == "Apply" else ""
            if (edit := steps.edit(what)).changes_text:
                self._context.make(edit, author)
            else:
                self._context.commit_many(what, revised_documents(gold, steps.corpus), "", author)
            if shows_rest:
                self._show(name, patch)

        def take_all() -> None:
            take(patched, counts[State.FITS], bool(counts[State.CONFLICT]))

        of_texts = [each.change for each in outcomes if each.change.changes_text and each.state is State.FITS]
        choices: dict[str, Callable[[], object] | None] = {}
        if of_texts and verb == "Apply" and len(of_texts) < len(outcomes):
            choices[f"Apply the {len(of_texts):,} to the text, and review the rest"] = partial(
                self._context.actions.run_command, lambda: take(patch_steps(of_texts, gold)[0], len(of_texts), True)
            )
        elif not of_texts and (counts[State.FITS] or counts[State.CONFLICT]):
            choices["Review one by one"] = partial(self._show, name, patch)
        if counts[State.FITS]:
            choices[f"{verb} the {counts[State.FITS]:,} that fit"] = partial(
                self._context.actions.run_command, take_all
            )
        ask(
            self._context.actions.page,
            f"{name} has {plural(len(outcomes), 'change')}{f' by {authors}' * bool(authors)}.",
            "\n".join(f"{counts[state]:,} {words}." for state, words in lines.items() if counts[state]),
            choices | {"Cancel" if choices else "OK": None},
            "\n".join(
                f"{described(e.change.parts)}: {e.why}"
                for e in outcomes
                if e.change.changes_text and e.state is State.CONFLICT
            ),
        )

    def _show(self, name: str, patch: Patch) -> None:
        self._review.queue.show_patch(name, patch)
        self._review.bring_up()

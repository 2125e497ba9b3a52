"""Going to suggestions, and accepting or rejecting them."""

from ...core.editing import EditError, accept_prediction, mentions
from ...core.model import Fragment
from ...core.model.spans import extent
from ...core.reviewing.suggestions import Rejection, Suggestion
from ...core.text.wording import quote
from ..canvas.focusing import focus_span
from ..canvas.view import Canvas
from ..state.selection import Focus
from ..state.settings import settings
from ..state.suggestions import Suggestions
from ..state.workspace import Workspace
from .context import CommandContext

_MOST_DOCUMENTS = 200
"""How far ahead the next suggestion is looked for, in one scroll."""


class SuggestionCommands:
    def __init__(self, context: CommandContext, suggestions: Suggestions, canvas: Canvas) -> None:
        self._context, self._suggestions, self._canvas = context, suggestions, canvas
        self._selection, self._project, actions = context.selection, context.project, context.actions
        self._stepped_to: tuple[int, Fragment] | None = None
        here = (context.needs_edits, self._needs_workspace)
        actions.add("next_suggestion", self._step, *here, context.needs_text)
        actions.add("accept_suggestion", self._accept, *here, self._needs_suggestion)
        actions.add("reject_suggestion", self._reject, *here, self._needs_suggestion)
        actions.add("suggest_repeats", self._switch, context.needs_edits)
        actions.add(
            "suggest_answers",
            self._switch,
            context.needs_edits,
            lambda: "" if self._selection.run else "Add a system first",
        )
        actions["suggest_repeats"].setChecked(settings().value("annotate/repeats", "True") == "True")
        suggestions.offers_repeats = actions["suggest_repeats"].isChecked()

    def _needs_workspace(self) -> str:
        return "" if self._selection.workspace is Workspace.ANNOTATE else "Suggestions are made in Annotate"

    def _needs_suggestion(self) -> str:
        return "" if self._suggestions.current else "Select a suggestion first"

    def _switch(self) -> None:
        repeats, answers = (self._context.actions[f"suggest_{name}"].isChecked() for name in ("repeats", "answers"))
        settings().setValue("annotate/repeats", str(repeats))
        self._suggestions.set_sources(repeats, answers)

    def _next(self, wraps: bool) -> tuple[int, Fragment] | None:
        selection, keys = self._selection, self._canvas.keys
        index, documents = selection.document_index, len(self._project.gold.documents)
        here = extent(span) if (span := focus_span(selection)) else (keys.caret, keys.caret)
        later = (
            range(index + 1, min(documents, index + _MOST_DOCUMENTS)) if self._canvas.sheet.options.continuous else ()
        )
        for each, place in ((index, here), *((each, (0, 0)) for each in (*later, *[index] * wraps))):
            if found := self._suggestions.after(each, place):
                return each, found.place
        return None

    def _step(self, wraps: bool = True) -> None:
        self._stepped_to = self._next(wraps)
        if self._stepped_to:
            self._selection.select(self._stepped_to[0], Focus(text=self._stepped_to[1]), reveal=True)
        elif wraps:
            self._context.actions.status_message.emit("There is no suggestion here.")

    def _current(self) -> tuple[Suggestion, bool]:
        """Also whether the user has stepped to it, and so wants to go on from it."""
        if (suggestion := self._suggestions.current) is None:
            raise EditError("Select a suggestion first.")
        return suggestion, self._stepped_to == (self._selection.document_index, suggestion.place)

    def _accept(self) -> None:
        context, (suggestion, goes_on) = self._context, self._current()
        mention, gold = suggestion.mention, self._project.gold
        if suggestion.source:
            fields = accept_prediction.answer_fields(
                mention, None, context.vocabulary(), context.capabilities, self._project.entity
            )
        else:
            fields = mentions.labels_of(mention) | {"span": mention.span}
        name = f"Add {context.quoted_text(mention.span)} as {self._project.label_of(mention)}"
        context.commit_new(
            name + f", as {suggestion.source} suggests" * bool(suggestion.source),
            mentions.add(context.document, **fields),
        )
        if goes_on and self._project.gold is not gold:
            self._step(wraps=False)

    def _reject(self) -> None:
        (suggestion, goes_on), index = self._current(), self._selection.document_index
        rejection = Rejection.of(self._context.document.text or "", suggestion)
        self._project.set_state(index, rejections=(*self._project.progress.of(index).rejections, rejection))
        self._context.actions.status_message.emit(
            f"Rejected {quote(rejection.words, 30)} here. You can still label it by hand."
        )
        if goes_on:
            self._step(wraps=False)

"""Commands that change the text, its tokens and sentences, and which documents there are. None has a plain key."""

from functools import partial

from ...core.editing import documents, text
from ...core.editing.documents import Steps
from ...core.editing.edit import EditError
from ...core.model import Document, Fragment
from ...core.model.spans import extent
from ...core.model.tokens import RowTable, Token
from ...core.text.wording import plural, quote
from ...core.text.words import snapped_in, stepped
from ..canvas.view import Canvas
from ..dialogs.messages import ask
from ..dialogs.new_document import NewDocumentDialog
from ..dialogs.picker import Choice
from ..dialogs.text_editor import TextEditor
from ..state.selection import Focus
from .context import CommandContext


class TextEditCommands:
    def __init__(self, context: CommandContext, canvas: Canvas) -> None:
        self._context, self._canvas, self._selection = context, canvas, context.selection
        self._project, self._format, add = context.project, context.project.format, context.actions.add
        here = (self._needs_texts, context.needs_text, self._needs_place)
        add("correct_text", self._correct, *here)
        add("split_token", self._split_token, self._needs_tokens, *here)
        add("join_tokens", self._join_tokens, self._needs_tokens, *here)
        add("split_sentence", self._split_sentence, *here)
        add("join_sentences", self._join_sentences, self._needs_texts, context.needs_text)
        add("add_document", self._add_document, self._needs_texts, self._needs_documents)
        add("rename_document", self._rename_document, self._needs_documents, self._needs_ids)
        add("remove_document", self._remove_document, self._needs_documents)
        context.selection.project_changed.connect(self._close_editor)
        context.selection.document_changed.connect(self._close_editor)
        canvas.verticalScrollBar().valueChanged.connect(self._close_editor)

    def _needs_texts(self) -> str:
        return self._context.needs_edits() or (
            "" if self._format.edits_texts else f"{self._format.title} holds no text"
        )

    def _needs_tokens(self) -> str:
        return "" if isinstance(self._context.document.tokens, RowTable) else "This gold holds no tokens of its own"

    def _needs_documents(self) -> str:
        return self._context.needs_edits() or ("" if self._format.edits_documents else "This format cannot do that")

    def _needs_ids(self) -> str:
        return "" if self._project.gold.has_ids else "This file gives its documents no names"

    def _needs_place(self) -> str:
        return "" if self._context.document.text else "This document is empty"

    def _selected(self) -> Fragment | None:
        case = self._selection.case
        return self._selection.focus.text or (extent(case.span) if case else None)

    def _caret(self) -> int:
        if not self._canvas.keys.has_been_used:
            raise EditError("Select some words, or click into the text, first.")
        return min(self._canvas.keys.caret, len(self._context.document.text or ""))

    def _words(self) -> Fragment:
        """What is selected, or else the word at the caret."""
        if selected := self._selected():
            return selected
        caret, words = self._caret(), self._context.document.text or ""
        start = caret if words[caret : caret + 1].strip() else max(0, caret - 1)
        return snapped_in(self._context.document, (start, start + 1))

    def _commit(self, name: str, steps: Steps, index: int, words: Fragment | None = None) -> None:
        gold, context = self._project.gold, self._context

        def make() -> None:
            if self._project.gold is not gold:
                raise EditError("The gold has changed meanwhile.")
            context.make(steps.edit(name))
            place = min(index, len(steps.corpus.documents) - 1)
            is_shown = words and 0 <= words[0] < words[1] <= len(steps.corpus.documents[place].text or "")
            self._selection.select(place, Focus(text=words) if is_shown else None, reveal=True)

        is_plain = not any(part.regrouping for part in steps.parts)
        context.confirm(name, {index: steps.corpus.documents[index]} if is_plain else {}, make)

    def _rewrite(self, name: str, document: Document, words: Fragment) -> None:
        index = self._selection.document_index
        self._commit(name, Steps(self._project.gold).rewrite(index, document), index, words)

    def _close_editor(self) -> None:
        for editor in self._canvas.findChildren(TextEditor):
            editor.close()

    def _correct(self) -> None:
        (start, end), document = self._words(), self._context.document
        old = (document.text or "")[start:end]

        def correct(new: str) -> None:
            name = (
                f"Correct {quote(old, 30)} to {quote(new, 30)}"
                if new.strip()
                else f"Delete {quote(old, 30)} from the text"
            )
            self._rewrite(
                name, text.correct(document, (start, end), new, self._format), (start, start + len(new.strip()))
            )

        self._canvas.reveal(self._selection.document_index, start, gently=True)
        if place := self._canvas.text_rect((start, end)):
            done = partial(self._context.actions.run_command, correct)
            TextEditor(self._canvas.viewport(), place, self._canvas.sheet.metrics.font, old, done)
            self._context.actions.status_message.emit("Type the correction. Enter changes the text, and Esc leaves it.")

    def _split_token(self) -> None:
        (start, end), document = self._words(), self._context.document
        words, choices = document.text or "", list[Choice]()
        for token in document.tokens.touching((start, end)) if document.tokens else ():
            offset = token.start
            while offset < (offset := stepped(words, offset, True, False, False)) < token.end:
                choices.append(
                    Choice(f"{words[token.start : offset]}  |  {words[offset : token.end]}", (offset, token))
                )
        if not choices:
            raise EditError("The token is too short to split.")

        def split(choice: tuple[int, Token]) -> None:
            offset, token = choice
            revised = text.split_token(document, offset, self._format)
            self._rewrite(f"Split the token {quote(token.text, 30)}", revised, (token.start, offset))

        def is_likely(choice: Choice) -> tuple[bool, bool]:
            offset = choice.value[0]
            return offset not in (start, end, self._canvas.keys.caret), words[offset - 1 : offset + 1].isalnum()

        self._context.pick("Split the token at", sorted(choices, key=is_likely), split, digits_pick=False)

    def _join_tokens(self) -> None:
        """A single token is joined with the next."""
        (start, end), document = self._words(), self._context.document
        tokens = document.tokens.touching((start, len(document.text or ""))) if document.tokens else []
        tokens = [each for number, each in enumerate(tokens) if number < 2 or each.start < end]
        fragment, word = (start, tokens[-1].end if tokens else end), "".join(each.text for each in tokens)
        revised = text.join_tokens(document, fragment, self._format)
        self._rewrite(f"Join tokens to {quote(word, 30)}", revised, (tokens[0].start, tokens[0].start + len(word)))

    def _split_sentence(self) -> None:
        """Before what is selected, or at the caret."""
        document, index = self._context.document, self._selection.document_index
        offset = selected[0] if (selected := self._selected()) else self._caret()
        offset = next(
            (each.start for each in (document.tokens.touching((offset, offset + 1)) if document.tokens else ())), offset
        )
        name = f"Start a sentence at {quote((document.text or '')[offset : offset + 40].strip(), 30)}"
        steps = Steps(self._project.gold).rewrite(index, text.split_sentence(document, offset, self._format))
        self._commit(name, steps, index + len(steps.corpus.documents) - len(self._project.gold.documents))

    def _join_sentences(self) -> None:
        index, gold = self._selection.document_index, self._project.gold
        offset = (
            0
            if self._format.sentences_are_documents(gold)
            else selected[0]
            if (selected := self._selected())
            else self._caret()
        )
        self._commit("Join the sentence with the next", Steps(gold).join_sentences(index, offset), index)

    def _add_document(self) -> None:
        gold = self._project.gold
        numbers = [int(each.id) for each in gold.documents if each.id.isdecimal() and len(each.id) < 16]

        def add(name: str, words: str) -> None:
            steps = Steps(self._project.gold).add(self._selection.document_index + 1, name.strip(), words)
            self._commit(f"Add the document {quote(name.strip() or words, 30)}", steps, steps.parts[0].index)

        name = str(max(numbers) + 1) if len(numbers) == len(gold.documents) else ""
        NewDocumentDialog(self._context.actions.page, name if gold.has_ids else None, add).open()

    def _rename_document(self) -> None:
        index, old = self._selection.document_index, self._context.document.id

        def rename(name: str) -> None:
            if name.strip() != old:
                steps = documents.rename(self._project.gold, index, name.strip())
                self._commit(f"Rename {quote(old)} to {quote(name.strip())}", steps, steps.parts[0].reversed().index)

        self._context.pick("Rename the document", [], rename, text=old)

    def _remove_document(self) -> None:
        index, document = self._selection.document_index, self._context.document
        name, steps = f"Remove the document {quote(document.label)}", documents.remove(self._project.gold, index)
        remove = partial(self._context.actions.run_command, self._commit, name, steps, index)
        held = plural(len(document.flattened().mentions), "mention")
        explanation = f"It has {held}. A save removes it from the gold's files. Undo brings it back."
        ask(self._context.actions.page, f"{name}?", explanation, {"Remove": remove, "Cancel": None}, default=-1)

"""Commands that change which text a mention covers."""

from functools import partial

from ...core.editing import EditError, mentions
from ...core.model import Mention, Span
from ...core.model.spans import covered_text, describe, without
from ...core.model.words import stepped_in
from ..command import in_native_keys
from ..dialogs.picker import Choice
from ..selection import Focus
from .editor import Editor

# For each arrow: whether it moves forwards, and whether by a word.
_ARROWS = {"right": (True, True), "left": (False, True), "down": (True, False), "up": (False, False)}


class Spanning:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._selection = editor.selection
        mention, text = editor.needs_mention, editor.needs_text
        fragments, scope = editor.needs("fragments", "discontinuous spans"), editor.needs("scope", "an evaluated part")
        for arrow, (forwards, by_word) in _ARROWS.items():
            for side in ("start", "end"):
                editor.command(f"{side}_{arrow}", partial(self._nudge, side == "end", forwards, by_word), text, mention)
        editor.command("add_fragment", self._add_fragment, fragments, text, self._needs_fragment)
        editor.command("remove_fragment", self._remove_fragment, fragments, mention, self._needs_pieces)
        editor.command("split", self._split, text, mention)
        editor.command("merge", self._merge, text, mention)
        editor.command("set_scope", self._set_scope, scope, editor.needs_selected_text)
        editor.command("clear_scope", self._set_whole_scope, scope)

    def _needs_fragment(self) -> str:
        is_ready = self._selection.focus.text or (self._selection.extra_text and self._selection.mention)
        return "" if is_ready else in_native_keys("Select the text to add; hold Ctrl to keep a mention selected")

    def _needs_pieces(self) -> str:
        return (
            "" if len(self._editor.mention.span) > 1 or self._selection.extra_text else "The mention has one fragment"
        )

    def resize(self, key: int, span: Span) -> None:
        editor = self._editor
        if mention := editor.document.mention(key):
            revised = mentions.update(editor.document, key, span=span)
            editor.commit(f"Resize {editor.named(mention)} to {editor.quoted_text(span)}", revised, Focus(key))

    def _nudge(self, is_end: bool, forwards: bool, by_word: bool) -> None:
        mention = self._editor.mention
        if not mention.span:
            raise EditError("The mention has no span.")
        outer = max(mention.span) if is_end else min(mention.span)
        offset = stepped_in(self._editor.document, outer[is_end], forwards, is_end, by_word)
        moved = (outer[0], offset) if is_end else (offset, outer[1])
        if moved == outer or moved[0] >= moved[1]:
            raise EditError("That end cannot move further.")
        self.resize(mention.key, tuple(moved if fragment == outer else fragment for fragment in mention.span))

    def _add_fragment(self) -> None:
        editor, fragment = self._editor, self._selection.extra_text or self._selection.focus.text
        if fragment is None:
            return

        def add_to(mention: Mention) -> None:
            name = f"Add {editor.quoted_text((fragment,))} to {editor.named(mention)}"
            editor.commit(name, mentions.add_fragment(editor.document, mention, fragment), Focus(mention.key))

        if mention := self._selection.mention:
            add_to(mention)
        else:
            editor.pick_mention(f"Add {editor.quoted_text((fragment,))} to", editor.document.mentions, add_to)

    def _remove_fragment(self) -> None:
        editor, mention = self._editor, self._editor.mention

        def remove(fragment: tuple[int, int]) -> None:
            span = mentions.trimmed(editor.document, without(mention.span, fragment))
            revised = mentions.update(editor.document, mention.key, span=span, text=mention.text)
            editor.commit(
                f"Remove {editor.quoted_text((fragment,))} from {editor.named(mention)}", revised, Focus(mention.key)
            )

        if self._selection.extra_text:
            remove(self._selection.extra_text)
        else:
            editor.pick(
                "Remove the fragment",
                [Choice(editor.quoted_text((each,)), each) for each in sorted(mention.span)],
                remove,
            )

    def _split(self) -> None:
        editor, mention = self._editor, self._editor.mention
        choices = []
        for offset in mentions.split_points(editor.document, mention):
            halves = mentions.halves(editor.document, mention, offset)
            first, second = (covered_text(editor.document.text or "", half) for half in halves)
            choices.append(Choice(f"{first[-25:]}  |  {second[:25]}", offset))
        if not choices:
            raise EditError("The mention is too short to split.")

        def split(offset: int) -> None:
            editor.commit(f"Split {editor.named(mention)}", mentions.split(editor.document, mention, offset))

        editor.pick(f"Split {editor.named(mention)} at", choices, split)

    def _merge(self) -> None:
        editor, mention = self._editor, self._editor.mention

        def merge(other: Mention) -> None:
            revised = mentions.merge(editor.document, mention, other, editor.can.fragments)
            editor.commit(f"Merge {editor.named(other)} into {editor.named(mention)}", revised)

        others = (other for other in editor.document.mentions if other.key != mention.key)
        editor.pick_mention(f"Merge {editor.named(mention)}, keeping its labels, with", others, merge)

    def _set_scope(self) -> None:
        if fragment := self._selection.focus.text:
            revised = mentions.set_scope(self._editor.document, fragment)
            self._editor.commit(f"Evaluate only {describe((fragment,))}", revised, Focus())

    def _set_whole_scope(self) -> None:
        self._editor.commit("Evaluate the whole document", mentions.set_scope(self._editor.document, None))

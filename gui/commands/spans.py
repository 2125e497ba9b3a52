"""Commands that change which text a mention covers."""

from functools import partial

from ...core.editing import EditError, events, mentions
from ...core.model import Mention, Span
from ...core.model.spans import covered_text, describe, without
from ...core.text.words import stepped_in
from ..dialogs.messages import ask
from ..dialogs.picker import Choice
from ..state.selection import Focus
from ..widgets import in_native_keys
from .context import CommandContext

# For each arrow: whether it moves forwards, and whether by a word.
_ARROWS = {"right": (True, True), "left": (False, True), "down": (True, False), "up": (False, False)}


class SpanCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context = context
        self._selection = context.selection
        self._moved_together: tuple[int, frozenset[int]] | None = None
        self._selection.focus_changed.connect(self._forget_answer)
        mention, text = context.needs_mention, context.needs_text
        fragments, scope = (
            context.needs("fragments", "discontinuous spans"),
            context.needs("scope", "an evaluated part"),
        )
        for arrow, (forwards, by_word) in _ARROWS.items():
            for side in ("start", "end"):
                context.actions.add(
                    f"{side}_{arrow}", partial(self._nudge, side == "end", forwards, by_word), text, mention
                )
        context.actions.add("add_fragment", self._add_fragment, fragments, text, self._needs_fragment)
        context.actions.add("remove_fragment", self._remove_fragment, fragments, mention, self._needs_pieces)
        context.actions.add("split", self._split, text, mention)
        context.actions.add("merge", self._merge, text, mention)
        context.actions.add("set_scope", self._set_scope, scope, context.needs_selected_text)
        context.actions.add("clear_scope", self._set_whole_scope, scope)

    def _needs_fragment(self) -> str:
        is_ready = self._selection.focus.text or (self._selection.extra_text and self._selection.mention)
        return "" if is_ready else in_native_keys("Select the text to add; hold Ctrl to keep a mention selected")

    def _needs_pieces(self) -> str:
        return (
            "" if len(self._context.mention.span) > 1 or self._selection.extra_text else "The mention has one fragment"
        )

    def resize(self, key: int, span: Span) -> None:
        context = self._context
        if (mention := context.document.mention(key)) is None:
            return
        name, document = f"Resize {context.named(mention)} to {context.quoted_text(span)}", context.document
        sharing = frozenset(each.key for each in events.on_one_trigger(document, mention))

        def resize(for_all: bool) -> None:
            if context.document is not document:
                raise EditError("The gold has changed meanwhile.")
            self._moved_together = (self._selection.document_index, sharing) if for_all else None
            revised = (
                events.resize_trigger(document, mention, span) if for_all else mentions.update(document, key, span=span)
            )
            context.commit(name, revised, Focus(key))

        if len(sharing) == 1 or self._moved_together == (self._selection.document_index, sharing):
            resize(for_all=len(sharing) > 1)
            return
        run = partial(partial, context.actions.run_command, resize)
        choices = {"All follow": run(True), "Only this one": run(False), "Cancel": None}
        ask(context.actions.page, f"{name}?", f"{len(sharing)} events share this trigger.", choices)

    def _forget_answer(self) -> None:
        """The answer holds while the user stays on the trigger, so that each step of a key is not asked about."""
        if self._moved_together and self._selection.focus.gold not in self._moved_together[1]:
            self._moved_together = None

    def _nudge(self, is_end: bool, forwards: bool, by_word: bool) -> None:
        mention = self._context.mention
        if not mention.span:
            raise EditError("The mention has no span.")
        outer = max(mention.span) if is_end else min(mention.span)
        offset = stepped_in(self._context.document, outer[is_end], forwards, is_end, by_word)
        moved = (outer[0], offset) if is_end else (offset, outer[1])
        if moved == outer or moved[0] >= moved[1]:
            raise EditError("That end cannot move further.")
        self.resize(mention.key, tuple(moved if fragment == outer else fragment for fragment in mention.span))

    def _add_fragment(self) -> None:
        context, fragment = self._context, self._selection.extra_text or self._selection.focus.text
        if fragment is None:
            return

        def add_to(mention: Mention) -> None:
            name = f"Add {context.quoted_text((fragment,))} to {context.named(mention)}"
            context.commit(name, mentions.add_fragment(context.document, mention, fragment), Focus(mention.key))

        if mention := self._selection.mention:
            add_to(mention)
        else:
            context.pick_mention(f"Add {context.quoted_text((fragment,))} to", context.document.mentions, add_to)

    def _remove_fragment(self) -> None:
        context, mention = self._context, self._context.mention

        def remove(fragment: tuple[int, int]) -> None:
            span = mentions.trimmed(context.document, without(mention.span, fragment))
            revised = mentions.update(context.document, mention.key, span=span, text=mention.text)
            context.commit(
                f"Remove {context.quoted_text((fragment,))} from {context.named(mention)}", revised, Focus(mention.key)
            )

        if self._selection.extra_text:
            remove(self._selection.extra_text)
        else:
            context.pick(
                "Remove the fragment",
                [Choice(context.quoted_text((each,)), each) for each in sorted(mention.span)],
                remove,
            )

    def _split(self) -> None:
        context, mention = self._context, self._context.mention
        choices = []
        for offset in mentions.split_points(context.document, mention):
            halves = mentions.halves(context.document, mention, offset)
            first, second = (covered_text(context.document.text or "", half) for half in halves)
            choices.append(Choice(f"{first[-25:]}  |  {second[:25]}", offset))
        if not choices:
            raise EditError("The mention is too short to split.")

        def split(offset: int) -> None:
            context.commit(f"Split {context.named(mention)}", mentions.split(context.document, mention, offset))

        context.pick(f"Split {context.named(mention)} at", choices, split)

    def _merge(self) -> None:
        context, mention = self._context, self._context.mention

        def merge(other: Mention) -> None:
            revised = mentions.merge(context.document, mention, other, context.capabilities.fragments)
            context.commit(f"Merge {context.named(other)} into {context.named(mention)}", revised)

        others = (other for other in context.document.mentions if other.key != mention.key)
        context.pick_mention(f"Merge {context.named(mention)}, keeping its labels, with", others, merge)

    def _set_scope(self) -> None:
        if fragment := self._selection.focus.text:
            revised = mentions.set_scope(self._context.document, fragment)
            self._context.commit(f"Evaluate only {describe((fragment,))}", revised, Focus())

    def _set_whole_scope(self) -> None:
        self._context.commit("Evaluate the whole document", mentions.set_scope(self._context.document, None))

"""Commands for alternative readings."""

from ...core.editing import EditError, mentions
from ...core.model import Mention
from ...core.model.spans import overlap
from ..dialogs.picker import Choice
from .context import CommandContext
from .label_pickers import Fields, LabelPickers


class AlternativeCommands:
    def __init__(self, context: CommandContext, pickers: LabelPickers) -> None:
        self._context = context
        self._selection = context.selection
        self._pickers = pickers
        readings, mention = context.needs("alternatives", "alternative readings"), context.needs_mention
        context.actions.add(
            "add_alternative", self._add_alternative, readings, lambda: context.needs_selected_text() and mention()
        )
        context.actions.add("set_parent", self._set_parent, readings, mention)

    def _add_alternative(self) -> None:
        context, document = self._context, self._context.document
        fragment = self._selection.extra_text or self._selection.focus.text
        span = (fragment,) if fragment else context.mention.span

        def under(parent: Mention) -> None:
            def add(fields: Fields) -> None:
                name = f"Add {self._context.described(fields)} as an alternative of {context.named(parent)}"
                self._context.commit_new(name, mentions.add_alternative(document, parent, span, **fields))

            self._pickers.main_label(
                f"Alternative of {context.named(parent)}: {self._context.quoted_text(span)}", span, add
            )

        parents = [m for m in document.mentions if overlap(m.span, span)]
        if self._selection.mention or len(parents) == 1:
            under(self._selection.mention or parents[0])
        else:
            context.pick_mention("An alternative of which mention?", parents, under)

    def _set_parent(self) -> None:
        context, mention, document = self._context, self._context.mention, self._context.document
        others = [
            m for m in document.mentions if m.key not in (mention.key, mention.parent) and overlap(m.span, mention.span)
        ]
        choices = [context.mention_choice(other) for other in others]
        choices += [Choice("None: a mention in its own right", None)] if mention.parent is not None else []
        if not choices:
            raise EditError("No other mention overlaps this one.")

        def adopt(parent: Mention | None) -> None:
            role = f"an alternative of {context.named(parent)}" if parent else "a mention in its own right"
            context.commit(
                f"Make {context.named(mention)} {role}",
                mentions.set_parent(document, mention.key, parent and parent.key),
            )

        context.pick(f"{context.named(mention)} is an alternative of", choices, adopt)

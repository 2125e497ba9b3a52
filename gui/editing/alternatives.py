"""Commands for alternative readings."""

from ...core.editing import EditError, mentions
from ...core.model import Mention
from ...core.model.spans import overlap
from ..dialogs.picker import Choice
from .editor import Editor
from .label_pickers import Fields, LabelPickers


class Alternatives:
    def __init__(self, editor: Editor, pickers: LabelPickers) -> None:
        self._editor = editor
        self._selection = editor.selection
        self._pickers = pickers
        readings, mention = editor.needs("alternatives", "alternative readings"), editor.needs_mention
        editor.command(
            "add_alternative", self._add_alternative, readings, lambda: editor.needs_selected_text() and mention()
        )
        editor.command("set_parent", self._set_parent, readings, mention)

    def _add_alternative(self) -> None:
        editor, document = self._editor, self._editor.document
        fragment = self._selection.extra_text or self._selection.focus.text
        span = (fragment,) if fragment else editor.mention.span

        def under(parent: Mention) -> None:
            def add(fields: Fields) -> None:
                name = f"Add {self._editor.described(fields)} as an alternative of {editor.named(parent)}"
                self._editor.commit_new(name, mentions.add_alternative(document, parent, span, **fields))

            self._pickers.main_label(
                f"Alternative of {editor.named(parent)}: {self._editor.quoted_text(span)}", span, add
            )

        parents = [m for m in document.mentions if overlap(m.span, span)]
        if self._selection.mention or len(parents) == 1:
            under(self._selection.mention or parents[0])
        else:
            editor.pick_mention("An alternative of which mention?", parents, under)

    def _set_parent(self) -> None:
        editor, mention, document = self._editor, self._editor.mention, self._editor.document
        others = [
            m for m in document.mentions if m.key not in (mention.key, mention.parent) and overlap(m.span, mention.span)
        ]
        choices = [editor.mention_choice(other) for other in others]
        choices += [Choice("None: a mention in its own right", None)] if mention.parent is not None else []
        if not choices:
            raise EditError("No other mention overlaps this one.")

        def adopt(parent: Mention | None) -> None:
            role = f"an alternative of {editor.named(parent)}" if parent else "a mention in its own right"
            editor.commit(
                f"Make {editor.named(mention)} {role}",
                mentions.set_parent(document, mention.key, parent and parent.key),
            )

        editor.pick(f"{editor.named(mention)} is an alternative of", choices, adopt)

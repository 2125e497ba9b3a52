"""Commands that add, delete and label mentions."""

from ...core.editing import links, mentions
from ...core.model import NIL, Mention, Span
from .editor import Editor
from .label_pickers import Fields, LabelPickers
from .linking import Linking


class Labelling:
    def __init__(self, editor: Editor, pickers: LabelPickers, linking: Linking) -> None:
        self._editor = editor
        self._selection = editor.selection
        self._pickers = pickers
        self._linking = linking
        self._last_label: Fields = {}
        mention, entities = editor.needs_mention, editor.needs("entities", "entities")
        place = self._needs_unmarked_place
        editor.command("add", self.add, place)
        editor.command(
            "repeat", self._repeat, place, lambda: "" if self._last_label else "No label has been picked yet"
        )
        editor.command("delete", self._delete, self._needs_mention_or_link)
        editor.command("type", self._retype, lambda: place() and self._needs_mention_or_link())
        editor.command("entity", self._relink, entities, lambda: place() and mention())
        editor.command("nil", self._make_nil, entities, lambda: place() and mention())

    def _needs_mention_or_link(self) -> str:
        return "" if self._selection.link else self._editor.needs_mention()

    def _unmarked_place(self) -> Span:
        """Selected text, or the span of a system's mention that the gold lacks. Empty if it is neither."""
        focus, case = self._selection.focus, self._selection.case
        if focus.text:
            return (focus.text,)
        if focus.answer and case and self._editor.document.text is not None:
            return case.span if self._editor.can.fragments else (case.place,)
        return ()

    def _needs_unmarked_place(self) -> str:
        return self._editor.needs_edits() or ("" if self._unmarked_place() else "Select some text first")

    def add(self) -> None:
        span = self._unmarked_place()
        self._pickers.main_label(
            f"New mention {self._editor.quoted_text(span)}", span, lambda fields: self._add(span, fields)
        )

    def _repeat(self) -> None:
        self._add(self._unmarked_place(), self._last_label)

    def _add(self, span: Span, fields: Fields) -> None:
        self._last_label = fields
        vocabulary = self._editor.vocabulary()
        defaults = {} if "type" in fields else vocabulary.type_fields(vocabulary.commonest_type())
        document = mentions.add(self._editor.document, span, **defaults | fields)
        self._editor.commit_new(f"Add {self._editor.quoted_text(span)} as {self._editor.described(fields)}", document)

    def _change(self, mention: Mention, fields: Fields) -> None:
        self._last_label = mentions.labels_of(mention) | {"attributes": ()} | fields
        name = f"Change {self._editor.named(mention)} to {self._editor.described(fields)}"
        self._editor.commit(name, mentions.update(self._editor.document, mention.key, **fields))

    def edit_main_label(self) -> None:
        name = self._editor.project.task.label_field
        self._editor.actions["type" if self._selection.link else name].trigger()

    def _retype(self) -> None:
        if self._unmarked_place():
            self.add()
        elif link := self._selection.link:
            self._linking.retype(link)
        else:
            mention = self._editor.mention
            title = f"Type of {self._editor.named(mention)}"
            self._pickers.type(title, mention.span, mention, lambda fields: self._change(mention, fields))

    def _relink(self) -> None:
        if self._unmarked_place():
            self.add()
            return
        if self._pickers.describing.applies:
            self._pickers.describing.pick_entity()
            return
        mention = self._editor.mention
        removable = mention.entity is not None and not self._editor.can.entity_types
        title = f"Entity of {self._editor.named(mention)}"
        self._pickers.entity(title, mention.span, lambda fields: self._change(mention, fields), removable)

    def _make_nil(self) -> None:
        fields = self._editor.vocabulary().entity_fields(NIL, None)
        if self._unmarked_place():
            self._add(self._unmarked_place(), fields)
        else:
            self._change(self._editor.mention, fields)

    def _delete(self) -> None:
        document = self._editor.document
        if link := self._selection.link:
            self._editor.commit(f"Delete the {link.kind} {link.type}", links.delete(document, link.key))
        else:
            mention = self._editor.mention
            # The inspector has said what goes with it, so Del need not ask.
            revised = {self._selection.index: mentions.delete(document, mention.key)}
            self._editor.commit_many(f"Delete {self._editor.with_belongings(mention)}", revised)

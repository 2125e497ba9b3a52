"""Commands that add, delete and label mentions."""

from ...core.editing import EditError, links, mentions
from ...core.model import NIL, Mention, Span
from ..state.selection import Focus
from .context import CommandContext
from .label_pickers import Fields, LabelPickers
from .relations import RelationCommands


class LabelCommands:
    def __init__(self, context: CommandContext, pickers: LabelPickers, relations: RelationCommands) -> None:
        self._context = context
        self._selection = context.selection
        self._pickers = pickers
        self._relations = relations
        self._last_label: Fields = {}
        mention, entities = context.needs_mention, context.needs("entities", "entities")
        place = self._needs_unmarked_place
        context.actions.add("add", self.add, place)
        context.actions.add(
            "repeat", self._repeat, place, lambda: "" if self._last_label else "No label has been picked yet"
        )
        context.actions.add("delete", self._delete, self._needs_mention_or_link)
        context.actions.add("type", self._retype, lambda: place() and self._needs_mention_or_link())
        context.actions.add("entity", self._relink, entities, lambda: place() and mention())
        context.actions.add("nil", self._make_nil, entities, lambda: place() and mention())

    def _needs_mention_or_link(self) -> str:
        return "" if self._selection.link else self._context.needs_mention()

    def _unmarked_place(self) -> Span:
        """Selected text, or the span of a system's mention that the gold lacks. Empty if it is neither."""
        focus, case = self._selection.focus, self._selection.case
        if focus.text:
            return (focus.text,)
        if focus.answer and case and self._context.document.text is not None:
            return case.span if self._context.capabilities.fragments else (case.place,)
        return ()

    def _needs_unmarked_place(self) -> str:
        return self._context.needs_edits() or ("" if self._unmarked_place() else "Select some text first")

    def add(self) -> None:
        span = self._unmarked_place()
        self._pickers.main_label(
            f"New mention {self._context.quoted_text(span)}", span, lambda fields: self._add(span, fields)
        )

    def apply(self, fields: Fields) -> None:
        """Gives the fields to the selected mention, or to the one on the selected words, or else to a new one."""
        span, document = self._unmarked_place(), self._context.document
        mention = self._selection.mention or next(
            (each for each in document.mentions if span and each.span == span), None
        )
        if mention:
            self._selection.select(self._selection.document_index, Focus(mention.key))
            self._change(mention, fields)
        elif span:
            self._add(span, fields)
        else:
            raise EditError("Select some text first.")

    def _repeat(self) -> None:
        self._add(self._unmarked_place(), self._last_label)

    def _add(self, span: Span, fields: Fields) -> None:
        self._last_label = fields
        vocabulary = self._context.vocabulary()
        defaults = {} if "type" in fields else vocabulary.type_fields(vocabulary.commonest_type())
        document = mentions.add(self._context.document, span, **defaults | fields)
        self._context.commit_new(
            f"Add {self._context.quoted_text(span)} as {self._context.described(fields)}", document
        )

    def _change(self, mention: Mention, fields: Fields) -> None:
        self._last_label = mentions.labels_of(mention) | {"attributes": ()} | fields
        name = f"Change {self._context.named(mention)} to {self._context.described(fields)}"
        self._context.commit(name, mentions.update(self._context.document, mention.key, **fields))

    def edit_main_label(self) -> None:
        name = self._context.project.task.label_field
        self._context.actions["type" if self._selection.link else name].trigger()

    def _retype(self) -> None:
        if self._unmarked_place():
            self.add()
        elif link := self._selection.link:
            self._relations.retype(link)
        else:
            mention = self._context.mention
            title = f"Type of {self._context.named(mention)}"
            self._pickers.type(title, mention.span, mention, lambda fields: self._change(mention, fields))

    def _relink(self) -> None:
        if self._unmarked_place():
            self.add()
            return
        if self._pickers.shared:
            self._pickers.shared.pick_entity()
            return
        mention = self._context.mention
        removable = mention.entity is not None and not self._context.capabilities.entity_types
        title = f"Entity of {self._context.named(mention)}"
        self._pickers.entity(title, mention.span, lambda fields: self._change(mention, fields), removable)

    def _make_nil(self) -> None:
        fields = self._context.vocabulary().entity_fields(NIL, None)
        if self._unmarked_place():
            self._add(self._unmarked_place(), fields)
        else:
            self._change(self._context.mention, fields)

    def _delete(self) -> None:
        document = self._context.document
        if link := self._selection.link:
            self._context.commit(f"Delete the {link.kind} {link.type}", links.delete(document, link.key))
        else:
            mention = self._context.mention
            # The inspector has said what goes with it, so Del need not ask.
            name = f"Delete {self._context.with_belongings(mention)}"
            self._context.commit(name, mentions.delete(document, mention.key), confirms=False)

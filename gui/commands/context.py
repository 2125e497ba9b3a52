"""What all editing commands share: asking the user, making the edit, and saying what happened."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, Qt

from ...core.editing import Edit, EditError
from ...core.editing.layers import carried_along
from ...core.editing.mentions import delete
from ...core.editing.schema_violations import SchemaCheck
from ...core.editing.side_effects import side_effects
from ...core.editing.vocabulary import Vocabulary
from ...core.model import Document, Mention, Span
from ...core.model.spans import covered_text, describe, extent
from ...core.project import ProjectEvent
from ...core.storage.annotation_state import AnnotationState
from ...core.text.wording import plural, quote
from ..dialogs.digits import Digits
from ..dialogs.messages import ask
from ..dialogs.picker import Choice, Picker
from ..state.selection import Focus, Selection
from .registry import CommandRegistry, Refusal, needs_edits


class CommandContext(QObject):
    """What commands that change the gold work with: the selection, pickers beside it, and making the edit."""

    def __init__(
        self, selection: Selection, actions: CommandRegistry, annotation: AnnotationState, anchor: Callable[[], QPoint]
    ) -> None:
        super().__init__(actions.page)
        self.selection = selection
        self.project = selection.project
        self.actions = actions
        self.capabilities = self.project.capabilities
        self.annotation = annotation
        self._anchor = anchor
        self._always_carries = False
        self._digits = Digits(self.project.gold.path)
        self._last_edit = ProjectEvent(ProjectEvent.Kind.EDITED)
        selection.focus_changed.connect(self._close_pickers)
        selection.project_changed.connect(self._close_pickers_after_edit)

    @property
    def document(self) -> Document:
        return self.selection.document

    @property
    def mention(self) -> Mention:
        mention = self.selection.mention
        if mention is None:
            raise EditError("Select a gold mention first.")
        return mention

    def vocabulary(self) -> Vocabulary:
        answers = [answer for run in self.project.runs if (answer := run.predictions[self.selection.document_index])]
        return Vocabulary(self.project.gold, self.project.task, answers)

    def needs(self, ability: str, what: str) -> Refusal:
        return lambda: "" if getattr(self.capabilities, ability) else f"{self.project.format.title} cannot hold {what}"

    def needs_edits(self) -> str:
        return needs_edits(self.project)

    def needs_mention(self) -> str:
        return self.needs_edits() or ("" if self.selection.mention else "Select a gold mention first")

    def needs_text(self) -> str:
        return "" if self.document.text is not None else "This document's text is not at hand"

    def needs_selected_text(self) -> str:
        return "" if self.selection.focus.text else "Select some text first"

    def confirm(self, name: str, revised: Mapping[int, Document], proceed: Callable[[], object]) -> None:
        """Asks first if the edit would remove more than its name says."""
        gold = self.project.gold

        def go_on() -> None:
            if self.project.gold is not gold:
                raise EditError("The gold has changed meanwhile.")
            proceed()

        if lost := side_effects(gold, revised):
            choices = {"Go ahead": partial(self.actions.run_command, go_on), "Cancel": None}
            ask(self.actions.page, f"{name}?", f"This also removes {lost}. Undo brings all back.", choices)
        else:
            proceed()

    def commit(self, name: str, document: Document, focus: Focus | None = None, confirms: bool = True) -> None:
        """An edit of the open document. Without `confirms`, what else the edit changes is not asked about."""
        index = self.selection.document_index

        def make(revised: Document) -> None:
            if self.commit_many(name, {index: revised}) and focus is not None:
                self.selection.select(index, focus)

        def confirmed(revised: Document, always: bool = False) -> None:
            if self.project.gold is not gold:
                raise EditError("The gold has changed meanwhile.")
            self._always_carries |= always
            if confirms:
                self.confirm(name, {index: revised}, partial(make, revised))
            else:
                make(revised)

        gold = self.project.gold
        carried, layers = carried_along(gold.layers, self.document, document)
        if not layers or self._always_carries:
            confirmed(carried if layers else document)
            return
        run = partial(partial, self.actions.run_command, confirmed)
        choices = {
            "Carry along": run(carried),
            "Always": run(carried, True),
            "Only this layer": run(document),
            "Cancel": None,
        }
        explanation = (
            f"The mention is in {' and '.join(layers)} too. Carry the change along, or the layers will be at odds."
        )
        ask(self.actions.page, f"{name}?", explanation, choices)

    def make(self, edit: Edit, author: str = "") -> None:
        """For an edit of the text or the documents, which is built on the gold as it is now."""
        made = self.project.make(edit, author)
        self.actions.status_message.emit(f"{edit.name}." if made else "Nothing to change: the gold says that already.")

    def commit_new(self, name: str, document: Document) -> None:
        """For an edit that adds a mention, which is then selected."""
        self.commit(name, document, Focus(document.mentions[-1].key))

    def commit_many(
        self, name: str, revised: Mapping[int, Document], reason: str = "", author: str = ""
    ) -> Edit | None:
        before, edit = self.project.gold, self.project.edit(name, revised, reason, author)
        if edit is None:
            self.actions.status_message.emit("Nothing to change: the gold says that already.")
            return None
        gold = self.project.gold
        warnings = (
            f" Warning: {line}"
            for part in edit.parts
            if part.changes and gold.schema.declares_types
            for check in [SchemaCheck(gold.schema, gold.documents[part.index])]
            for change in part.changes
            if change.after
            for line in check.with_links(change.after)
        )
        warning, reach = next(warnings, ""), self._reach() if before.facts is not gold.facts else ""
        (self.actions.status_warning if warning else self.actions.status_message).emit(f"{name}.{reach}{warning}")
        return edit

    def _reach(self) -> str:
        """An edit of the facts changes mentions that the user is not looking at."""
        items = self._last_edit.items
        if (number := sum(map(len, items.values()))) < 2:
            return ""
        return f" This changes {plural(number, 'mention')} in {plural(len(items), 'document')}."

    def pick(
        self,
        title: str,
        choices: Sequence[Choice],
        picked: Callable[[Any], object],
        new: Callable[[str], Iterable[Choice]] | None = None,
        text: str | None = None,
        digits_pick: bool = True,
        labels: str = "",
    ) -> Picker:
        """`labels` names the kind of label that is chosen, if each is to keep its number key."""
        if labels:
            choices = self._digits.numbered(labels, choices)
        self._close_pickers()
        self.selection.reveal_requested.emit()
        picker = Picker(
            self.actions.page, title, choices, partial(self.actions.run_command, picked), new, text, digits_pick
        )
        self.destroyed.connect(picker.deleteLater)
        picker.show_at(self._anchor())
        return picker

    def pick_mention(
        self,
        title: str,
        mentions: Iterable[Mention],
        picked: Callable[[Mention], object],
        is_allowed: Callable[[Mention], bool] = lambda _: True,
    ) -> None:
        """Those that the schema allows come first, and of them the nearest."""
        link = self.selection.link
        selected = self.document.mention(link.members[0]) if link and link.members else self.selection.mention
        here = extent(selected.span) if selected else self.selection.focus.text or (0, 0)

        def distance(mention: Mention) -> int:
            start, end = extent(mention.span)
            return max(start - here[1], here[0] - end, 0)

        choices = [
            replace(self.mention_choice(each), is_forbidden=not is_allowed(each))
            for each in sorted(mentions, key=distance)
        ]
        choices.sort(key=lambda choice: choice.is_forbidden)
        if not choices:
            raise EditError("This document has no mention that fits.")
        self.pick(title, choices, picked)

    def mention_choice(self, mention: Mention) -> Choice:
        name = self.project.label_of(mention)
        return Choice(self.document.text_of(mention), mention, f"{name} · {mention.id}", f"{mention.id} {name}")

    def named(self, mention: Mention) -> str:
        return quote(self.document.text_of(mention), 30)

    def quoted_text(self, span: Span) -> str:
        text = self.document.text
        return describe(span) if text is None else quote(covered_text(text, span), 30)

    def described(self, fields: Mapping[str, Any]) -> str:
        """The label that the fields set, for people."""
        if "entity" not in fields:
            return self.project.task.type_name(fields["type"])
        return self.project.entity_name(Mention(0, (), entity=fields["entity"], name=fields["name"])) or "no entity"

    def with_belongings(self, mention: Mention) -> str:
        lost = side_effects(self.project.gold, {self.selection.document_index: delete(self.document, mention.key)})
        return self.named(mention) + (f" with {lost}" if lost else "")

    def _close_pickers(self) -> None:
        for picker in self.actions.page.window().findChildren(
            Picker, options=Qt.FindChildOption.FindDirectChildrenOnly
        ):
            picker.dismiss()

    def _close_pickers_after_edit(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.EDITED:
            self._last_edit = event
            self._close_pickers()

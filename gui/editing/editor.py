"""What all editing commands share: asking the user, making the edit, and saying what happened."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QWidget

from ...core.editing import Edit, EditError
from ...core.editing.breaches import breaches
from ...core.editing.mentions import delete
from ...core.editing.side_effects import side_effects
from ...core.editing.vocabulary import Vocabulary
from ...core.model import Corpus, Document, InputError, Mention, Span
from ...core.model.problems import counted, quoted
from ...core.model.spans import covered_text, describe, extent
from ...core.project import Notice
from ..command import Actions
from ..dialogs.digits import Digits
from ..dialogs.messages import ask, tell
from ..dialogs.picker import Choice, Picker
from ..selection import Focus, Selection

Refusal = Callable[[], str]
"""Says why a command does not apply now; empty if it does."""


def _reach(before: Corpus, after: Corpus) -> str:
    """An edit of the facts changes mentions that the user is not looking at."""
    pairs = zip(before.documents, after.documents, strict=True) if before.facts is not after.facts else ()
    changed = [len(set(new.mentions) - set(old.mentions)) for old, new in pairs if new is not old]
    if sum(changed) < 2:
        return ""
    return f" This changes {counted(sum(changed), 'mention')} in {counted(sum(map(bool, changed)), 'document')}."


class Editor(QObject):
    said = Signal(str)

    def __init__(self, selection: Selection, actions: Actions, widget: QWidget, anchor: Callable[[], QPoint]) -> None:
        super().__init__(widget)
        self.selection = selection
        self.project = selection.project
        self.actions = actions
        self.widget = widget
        self.can = self.project.format.abilities
        self._anchor = anchor
        self._digits = Digits(self.project.gold.path)
        self._refusals: dict[str, Sequence[Refusal]] = {}
        for signal in (selection.focus_changed, selection.view_changed, selection.project_changed):
            signal.connect(self.refresh)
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
        answers = [answer for run in self.project.runs if (answer := run.answers[self.selection.index])]
        return Vocabulary(self.project.gold, self.project.task, answers)

    def command(self, name: str, handler: Callable[[], object], *refusals: Refusal) -> None:
        self._refusals[name] = refusals
        self.actions.bind(name, partial(self.guarded, handler))

    def refresh(self) -> None:
        for name, refusals in self._refusals.items():
            self.actions.allow(name, next(filter(None, (refusal() for refusal in refusals)), ""))

    def needs(self, ability: str, what: str) -> Refusal:
        return lambda: "" if getattr(self.can, ability) else f"{self.project.format.title} cannot hold {what}"

    def needs_edits(self) -> str:
        return "" if self.can.edits else f"{self.project.format.title} is only read; use Save as to get a file to edit"

    def needs_mention(self) -> str:
        return self.needs_edits() or ("" if self.selection.mention else "Select a gold mention first")

    def needs_text(self) -> str:
        return "" if self.document.text is not None else "This document's text is not at hand"

    def needs_selected_text(self) -> str:
        return "" if self.selection.focus.text else "Select some text first"

    def guarded(self, handler: Callable[..., object], *arguments: Any) -> None:
        try:
            handler(*arguments)
        except EditError as error:
            self.said.emit(f"Not done. {error}")
        except InputError as error:
            tell(self.widget, "The edit was not made, because it could not be recorded.", error)
        self.refresh()

    def confirm(self, name: str, revised: Mapping[int, Document], proceed: Callable[[], object]) -> None:
        """Asks first if the edit would remove more than its name says."""
        gold = self.project.gold

        def go_on() -> None:
            if self.project.gold is not gold:
                raise EditError("The gold has changed meanwhile.")
            proceed()

        if lost := side_effects(gold, revised):
            choices = {"Go ahead": partial(self.guarded, go_on), "Cancel": None}
            ask(self.widget, f"{name}?", f"This also removes {lost}. Undo brings all back.", choices)
        else:
            proceed()

    def commit(self, name: str, document: Document, focus: Focus | None = None) -> None:
        index = self.selection.index

        def make() -> None:
            if self.commit_many(name, {index: document}) and focus is not None:
                self.selection.select(index, focus)

        self.confirm(name, {index: document}, make)

    def commit_new(self, name: str, document: Document) -> None:
        """For an edit that adds a mention, which is then selected."""
        self.commit(name, document, Focus(document.mentions[-1].key))

    def commit_many(
        self, name: str, revised: Mapping[int, Document], reason: str = "", author: str = ""
    ) -> Edit | None:
        before, edit = self.project.gold, self.project.edit(name, revised, reason, author)
        if edit is None:
            self.said.emit("Nothing to change: the gold says that already.")
            return None
        gold = self.project.gold
        warnings = (
            f" Warning: {line}"
            for part in edit.parts
            for change in part.changes
            if change.after
            for line in breaches(gold.schema, gold.documents[part.index], change.after)
        )
        self.said.emit(f"{name}.{_reach(before, gold)}{next(warnings, '')}")
        return edit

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
        picker = Picker(self.widget, title, choices, partial(self.guarded, picked), new, text, digits_pick)
        self.destroyed.connect(picker.deleteLater)
        picker.show_at(self._anchor())
        return picker

    def pick_mention(self, title: str, mentions: Iterable[Mention], picked: Callable[[Mention], object]) -> None:
        """The nearest come first."""
        selected = self.selection.mention
        here = extent(selected.span) if selected else self.selection.focus.text or (0, 0)

        def distance(mention: Mention) -> int:
            start, end = extent(mention.span)
            return max(start - here[1], here[0] - end, 0)

        choices = [self.mention_choice(mention) for mention in sorted(mentions, key=distance)]
        if not choices:
            raise EditError("This document has no mention that fits.")
        self.pick(title, choices, picked)

    def mention_choice(self, mention: Mention) -> Choice:
        name = self.project.label_of(mention)
        return Choice(self.document.text_of(mention), mention, f"{name} · {mention.id}", f"{mention.id} {name}")

    def named(self, mention: Mention) -> str:
        return quoted(self.document.text_of(mention), 30)

    def quoted_text(self, span: Span) -> str:
        text = self.document.text
        return describe(span) if text is None else quoted(covered_text(text, span), 30)

    def described(self, fields: Mapping[str, Any]) -> str:
        """The label that the fields set, for people."""
        if "entity" not in fields:
            return self.project.task.type_name(fields["type"])
        return self.project.entity_name(Mention(0, (), entity=fields["entity"], name=fields["name"])) or "no entity"

    def with_belongings(self, mention: Mention) -> str:
        lost = side_effects(self.project.gold, {self.selection.index: delete(self.document, mention.key)})
        return self.named(mention) + (f" with {lost}" if lost else "")

    def _close_pickers(self) -> None:
        for picker in self.widget.window().findChildren(Picker):
            picker.dismiss()

    def _close_pickers_after_edit(self, notice: Notice) -> None:
        if notice.kind is Notice.Kind.EDITED:
            self._close_pickers()

"""Labelling with the label set: each label's key, the sticky label, and editing the set."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from ...core.editing import EditError
from ...core.editing.label_sets import DIGITS, extended, has_label_set
from ...core.model import Mention
from ...core.model.labels import Label, LabelSet
from ...core.project import Project, ProjectEvent
from ...core.storage.annotation_state import AnnotationState
from ..canvas.pens import Pens
from ..dialogs.digits import Digits
from ..dialogs.label_set import LabelSetDialog, show_guidelines
from ..state.workspace import Workspace
from ..widgets import theme
from .context import CommandContext
from .labels import LabelCommands


def open_label_set(project: Project, annotation: AnnotationState) -> None:
    """The keys that the settings hold for the gold's types become those of its first label set."""
    titles = Digits(project.gold.path).stored("types")
    types = {each.type for document in project.gold.documents for each in document.mentions} if titles else set[str]()
    names = {project.task.type_name(name): name for name in (*project.labels.names, *types)}
    annotation.open_labels({names[title]: key for title, key in zip(titles, DIGITS, strict=False) if title in names})


class Labelling(QObject):
    sticky_changed = Signal()

    def __init__(self, context: CommandContext, commands: LabelCommands) -> None:
        super().__init__(context)
        self._context, self._commands = context, commands
        self._project, self._selection = context.project, context.selection
        self.sticky: str | None = None
        """The label that selected words get at once."""
        self.has_labels = has_label_set(self._project.gold, self._project.task)
        context.actions.add("edit_labels", self._edit, self._needs_labels, context.needs_edits)
        context.actions.add(
            "guidelines", lambda: show_guidelines(context.actions.page, self._project.labels), self._needs_guidelines
        )
        self._selection.project_changed.connect(self._follow_project)

    def _needs_labels(self) -> str:
        return "" if self.has_labels else "The mentions of this gold have no types of their own"

    def _needs_guidelines(self) -> str:
        labels = self._project.labels
        return (
            ""
            if labels.guidelines or any(each.definition for each in labels.labels)
            else "Write some first, with Edit the labels"
        )

    @property
    def has_target(self) -> bool:
        """Whether something is selected that a label could be given to."""
        focus = self._selection.focus
        return bool(focus.text or focus.answer or focus.gold is not None)

    def press(self, label: Label) -> None:
        """What the label's key does."""
        if self.has_target:
            self.apply(label)
        else:
            self.toggle_sticky(label)

    def apply(self, label: Label) -> None:
        can = self._context.capabilities
        if refusal := self._context.needs_edits():
            raise EditError(f"{refusal}.")
        self._commands.apply(
            {"type": label.name, "is_event": label.is_event if can.events and can.plain_mentions else can.events}
        )

    def toggle_sticky(self, label: Label) -> None:
        self.sticky = None if self.sticky == label.name else label.name
        said = (
            f"{label.name} is sticky: the words that you select get it at once."
            if self.sticky
            else "No label is sticky."
        )
        self._context.actions.status_message.emit(said)
        self.sticky_changed.emit()

    @property
    def sticky_label(self) -> Label | None:
        is_on = self.sticky and self._selection.workspace is Workspace.ANNOTATE
        return self._project.labels.named(self.sticky or "") if is_on else None

    def apply_sticky(self) -> None:
        if label := self.sticky_label:
            self._context.actions.run_command(self.apply, label)

    def _edit(self) -> None:
        project, can = self._project, self._context.capabilities
        uses = Counter(each.type for document in project.gold.documents for each in document.mentions)
        kept_in = (
            "brat's configuration files, beside the texts" if project.format.holds_label_set else "the project file"
        )
        pens = Pens(project, theme.LIGHT)
        dialog = LabelSetDialog(
            self._context.actions.page, project.labels, uses, lambda name: pens.of_type(name).stroke, self._store
        )
        dialog.describe(kept_in, can.events and can.plain_mentions, can.single_words)
        dialog.open()

    def _store(self, labels: LabelSet) -> None:
        written = self._context.annotation.set_labels(labels)
        where = ", ".join(dict.fromkeys(path.name for path in written)) or "the project"
        self._context.actions.status_message.emit(f"The labels are saved in {where}.")

    def _follow_project(self, event: ProjectEvent) -> None:
        if event.edit and self.has_labels and not self._project.gold.schema.declares_types:
            changed = (change.after for part in event.edit.parts for change in part.changes)
            known, shown = {"", *self._project.labels.names}, {"", *self._selection.document.shown}
            new = {
                each.type: each.is_event
                for each in changed
                if isinstance(each, Mention) and each.type not in known and each.layer in shown
            }
            if new:  # Later, as the other listeners have yet to hear of the edit.
                QTimer.singleShot(0, self, partial(self._adopt_types, new))

    def _adopt_types(self, types: dict[str, bool]) -> None:
        """Those that came with a system's answer, a patch or a renaming."""
        labels = self._project.labels
        if new := [Label(name, is_event=is_event) for name, is_event in types.items() if not labels.named(name)]:
            self._context.actions.run_command(self._context.annotation.set_labels, extended(labels, new))

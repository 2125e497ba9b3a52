"""One change at many places, as one step."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QDialog,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from ...core.editing import bulk
from ...core.editing.bulk import Same
from ...core.editing.mentions import labels_of
from ...core.editing.side_effects import side_effects
from ...core.editing.vocabulary import Vocabulary
from ...core.model import NIL, Document, Mention
from ...core.project import Project
from ...core.text.wording import plural, quote
from ..widgets import button, label
from .concordance import Concordance, concordance_table


def _is_event(place: bulk.Place) -> bool:
    return bool(place.mention and place.mention.is_event)


class EverywhereDialog(QDialog):
    def __init__(
        self, parent: QWidget, project: Project, vocabulary: Vocabulary, like: Mention, text: str, same: Same
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Apply everywhere")
        self._project = project
        self._vocabulary = vocabulary
        self._like = like
        self._values = {Same.STRING: text, Same.TYPE: like.type, Same.ENTITY: like.entity or ""}
        self._complaint = ""
        self.fields: dict[str, Any] | None = None

        self.where = QComboBox()
        self.where.setAccessibleName("Places")
        names = {
            Same.STRING: text,
            Same.TYPE: project.task.type_name(like.type),
            Same.ENTITY: project.entity_name(like),
        }
        for kind, value in self._values.items():
            if value:
                self.where.addItem(f"the {kind} {quote(names[kind], 30)}", kind.value)
        self.where.setCurrentIndex(self.where.findData(same.value))
        self.what = QComboBox()
        self.what.setAccessibleName("Change")
        self.what.addItem("set the type to", "type")
        if project.capabilities.entities:
            self.what.addItem("set the entity to", "entity")
        self.what.addItem("delete the mention", "")
        self.what.setCurrentIndex(max(0, self.what.findData("type" if same is Same.TYPE else project.task.label_field)))
        self.value = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=24)
        self.value.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.value.setAccessibleName("New label")
        if completer := self.value.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        self.model = Concordance(project, self)
        self.table = concordance_table(self.model)
        self.summary = label(wraps=True)
        self.apply_button = button("Apply", self.accept)
        self.apply_button.setDefault(True)
        self._lay_out()
        self._offer_values()
        self._find()
        self.where.currentIndexChanged.connect(self._find)
        self.what.currentIndexChanged.connect(self._offer_values)
        self.value.currentTextChanged.connect(self._preview)
        self.model.dataChanged.connect(self._count)
        (self.value if same is Same.TYPE else self.table).setFocus()

    def _lay_out(self) -> None:
        top, bottom = QHBoxLayout(), QHBoxLayout()
        for widget in (label("At every place with"), self.where, self.what, self.value):
            top.addWidget(widget)
        top.addStretch()
        bottom.addWidget(button("Tick all", lambda: self.model.tick_all(True)))
        bottom.addWidget(button("Tick none", lambda: self.model.tick_all(False)))
        bottom.addWidget(self.summary, 1)
        bottom.addWidget(button("Cancel", self.reject))
        bottom.addWidget(self.apply_button)
        layout = QVBoxLayout(self)
        layout.addLayout(top)
        layout.addWidget(self.table)
        layout.addLayout(bottom)
        self.resize(1080, 480)

    def _offer_values(self) -> None:
        field, project = self.what.currentData(), self._project
        self.value.blockSignals(True)
        self.value.clear()
        for name in dict.fromkeys((*self._vocabulary.types(), *project.labels.names)) if field == "type" else ():
            self.value.addItem(project.task.type_name(name), name)
        used = [entity_id for entity_id, _ in self._vocabulary.entity_uses().most_common()]
        for entity_id in dict.fromkeys((*used, NIL, *project.predicted_ids())) if field == "entity" else ():
            known = project.entity(entity_id)
            self.value.addItem(f"{known.name} ({entity_id})" if known else entity_id, entity_id)
        self.value.setCurrentIndex(self.value.findData(getattr(self._like, field)) if field else -1)
        self.value.blockSignals(False)
        self.value.setVisible(bool(field))
        self._preview()

    def _find(self) -> None:
        same = Same(self.where.currentData())
        self._preview(bulk.concordance(self._project.gold.documents, same, self._values[same]))
        self.table.setCurrentIndex(self.model.index(0, 0))

    def _preview(self, places: object = None) -> None:
        field, shown = self.what.currentData(), self.value.currentText().strip()
        value = self.value.itemData(self.value.findText(shown))
        self._complaint = "" if shown or not field else "Choose the new label"
        if field == "entity" and value is None:
            typed = self._vocabulary.typed_entity(shown)
            value, entity = typed or ("", None)
            self.fields = self._vocabulary.entity_fields(value, self._project.entity(value) or entity)
            self._complaint = "" if typed else "Choose an entity from the list, or type its id"
        elif field == "entity":
            self.fields = self._vocabulary.entity_fields(value, self._project.entity(value))
        else:
            value = value or shown
            self.fields = self._vocabulary.type_fields(value, self._like.is_event) if field else None
        found = places if isinstance(places, list) else self.model.places
        self.model.fill(found, field or self._project.task.label_field, value if field else None, shown or "deleted")
        self._count()

    def _changing(self) -> list[bulk.Place]:
        return [place for row, place in enumerate(self.model.places) if self.model.changes(row)]

    def _count(self) -> None:
        changing = self._changing()
        documents = plural(len({place.index for place in changing}), "document")
        outcome = f"{len(changing):,} of {plural(len(self.model.places), 'place')} will change, in {documents}"
        is_harmless = self._complaint or (self.fields and self.fields.get("is_event") is not False)
        tied = [] if is_harmless else [place for place in changing if self.fields is None or _is_event(place)]
        gold = self._project.gold
        if lost := side_effects(gold, bulk.apply(gold.documents, tied, self.fields, {})):
            outcome += f". This also removes {lost}."
        self.summary.setText(self._complaint or outcome)
        self.apply_button.setEnabled(bool(changing) and not self._complaint)

    def edit(self) -> Callable[[str | None], tuple[str, dict[int, Document]]]:
        """Gives the edit's name and documents, with another type if one is named. It outlives the dialog."""
        changing, chosen, shown, where = (
            self._changing(),
            self.fields,
            self.value.currentText().strip(),
            self.where.currentText(),
        )

        def build(kind: str | None) -> tuple[str, dict[int, Document]]:
            is_other = chosen is not None and kind not in (None, chosen.get("type"))
            fields = self._vocabulary.type_fields(kind, self._like.is_event) if kind and is_other else chosen
            verb = "Delete the mention" if fields is None else f"Set {kind if is_other else shown}"
            revised = bulk.apply(self._project.gold.documents, changing, fields, labels_of(self._like) | (fields or {}))
            return f"{verb} at {plural(len(changing), 'place')} with {where}", revised

        return build

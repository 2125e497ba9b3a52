"""The inspector of a mention whose entity others share."""

from ....core.editing.nif_entities import Entities
from ....core.formats.nif.knowledge import is_class
from ....core.model import Mention
from ....core.model.rdf_terms import links_of, shortened
from ....core.text.wording import plural
from ...panels.inspector import Inspector
from ...widgets import theme


class EntityInspector(Inspector):
    def _show_fields(self, mention: Mention) -> None:
        entities, links = Entities(self._project.gold), ", ".join(map(shortened, links_of(mention)))
        if not self._selection.run and (why := self._project.task.why_unscored(mention)):
            self._sentence(why, theme.current().muted)
        self._field("Class" if is_class(mention) else "Entity", mention.name or "none", "entity")
        self._field("Type", mention.type or "none", "type")
        if (classes := entities.classes_of(mention)) or entities.has_classes:
            names = ", ".join(map(entities.name_of, classes)) or "none"
            self._field("Below" if is_class(mention) else "Classes", names, "classes")
        if links or not entities.has_classes:
            self._field("Same as", links or "none (NIL)", "same_as")
        if len(sharing := entities.sharing(mention)) > 1:
            shared = f"{plural(len(sharing), 'mention')} in {plural(len(dict(sharing)), 'document')}"
            self._row(shared, self._actions.key_text("next_of_entity"), self._actions["next_of_entity"].trigger)

"""The inspector of a statement, with the mappings that compete with it."""

from ....core.formats.mappings import identity
from ....core.scoring.cases import StatementCase
from ....core.tasks.alignment.comparison import mapping_set
from ...panels.statements.inspector import StatementInspector
from .commands import competitors


class MappingInspector(StatementInspector):
    def _show_votes(self, case: StatementCase) -> None:
        super()._show_votes(case)
        if others := competitors(self._selection)[1:]:
            self._section(f"Competes with ({self._actions.key_text('competing')} decides)")
        for mapping in others:
            held = "in the gold" if identity(*mapping.triple) in mapping_set(self._selection.document).mappings else ""
            self._row(" ".join(self._adapter.words(mapping)), held, self._actions["competing"].trigger)

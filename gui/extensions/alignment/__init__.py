"""For alignments: a threshold, the entities' context, competing mappings and a simulated user."""

from ....core.formats.mappings import EQUIVALENT, RELATIONS
from ...commands.registry import Command, CommandRegistry
from ...controllers.host import OpenGold
from ...panels.project_tabs import PlotTab
from ...state.selection import Selection
from ..base import Extension
from .commands import MappingCommands
from .curve import CurvePanel
from .inspector import MappingInspector
from .panel import MappingsPanel
from .simulation import SimulationPanel


class AlignmentExtension(Extension):
    statements_panel = MappingsPanel
    statement_inspector = MappingInspector

    def statement_commands(self, menu: str) -> list[Command]:
        relations = (
            Command(f"relation_{name}", menu, f"Make it {name} ({sign})", (sign,), starts_section=sign == EQUIVALENT)
            for sign, name in RELATIONS.items()
        )
        return [
            *relations,
            Command("competing", menu, "Decide among &competing mappings…", ("C",), starts_section=True),
        ]

    def plot_tabs(self, selection: Selection, actions: CommandRegistry) -> list[PlotTab]:
        return [
            PlotTab("Threshold", CurvePanel(selection, actions), 15),
            PlotTab("Simulation", SimulationPanel(selection, actions), 17),
        ]

    def attach(self, opened: OpenGold) -> None:
        MappingCommands(opened.context)


EXTENSION = AlignmentExtension()

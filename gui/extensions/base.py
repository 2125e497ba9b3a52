"""What the window lets a format or task add to it."""

from ..commands.context import CommandContext
from ..commands.label_pickers import SharedEntities
from ..commands.registry import Command, CommandRegistry
from ..controllers.host import OpenGold
from ..panels.inspector import Inspector
from ..panels.project_tabs import PlotTab
from ..panels.statements import StatementsPanel
from ..panels.statements.inspector import StatementInspector
from ..state.selection import Selection


class Extension:
    """By default it adds nothing."""

    inspector: type[Inspector] = Inspector
    statements_panel: type[StatementsPanel] = StatementsPanel
    statement_inspector: type[StatementInspector] = StatementInspector

    def statement_commands(self, menu: str) -> list[Command]:
        return []

    def shared_entities(self, context: CommandContext) -> SharedEntities | None:
        return None

    def plot_tabs(self, selection: Selection, actions: CommandRegistry) -> list[PlotTab]:
        return []

    def attach(self, opened: OpenGold) -> None:
        """Binds its commands, once all else is built."""

"""For a gold in NIF, whose mentions share the entities that it describes."""

from ...commands.context import CommandContext
from ...commands.label_pickers import SharedEntities
from ..base import Extension
from .entity_commands import EntityCommands
from .inspector import EntityInspector


class NifExtension(Extension):
    inspector = EntityInspector

    def shared_entities(self, context: CommandContext) -> SharedEntities | None:
        return EntityCommands(context)


EXTENSION = NifExtension()

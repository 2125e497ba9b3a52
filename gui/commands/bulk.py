"""Commands that change many places at once."""

from ...core.editing.bulk import Same
from ...core.model import Mention
from ...core.text.wording import plural
from ..dialogs.everywhere import EverywhereDialog
from ..dialogs.picker import Choice
from .context import CommandContext
from .new_types import confirm_type


class BulkCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context = context
        context.actions.add("everywhere", lambda: self._open(context.mention, Same.STRING), context.needs_mention)
        context.actions.add("rename_type", self._pick_type, context.needs_edits)

    def _pick_type(self) -> None:
        context = self._context
        samples = {
            mention.type: mention for document in context.project.gold.documents for mention in document.mentions
        }
        choices = [
            Choice(context.project.task.type_name(name), samples[name], plural(uses, "use"), name)
            for name, uses in context.vocabulary().types().items()
            if uses
        ]
        context.pick("Rename the type", choices, lambda sample: self._open(sample, Same.TYPE))

    def _open(self, like: Mention, same: Same) -> None:
        context = self._context
        text = context.document.text_of(like) if same is Same.STRING else ""
        dialog = EverywhereDialog(context.actions.page, context.project, context.vocabulary(), like, text, same)

        def apply() -> None:
            edit, fields = dialog.edit(), dialog.fields
            if fields and "entity" not in fields:
                replaces = like.type if dialog.where.currentData() == Same.TYPE else None
                confirm_type(
                    context, fields["type"], lambda name: context.commit_many(*edit(name)), fields["is_event"], replaces
                )
            else:
                context.commit_many(*edit(None))

        dialog.accepted.connect(lambda: context.actions.run_command(apply))
        dialog.open()

"""Commands that change many places at once."""

from ...core.editing.everywhere import Same
from ...core.model import Mention
from ...core.model.problems import counted
from ..dialogs.everywhere import EverywhereDialog
from ..dialogs.picker import Choice
from .editor import Editor


class Bulk:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        editor.command("everywhere", lambda: self._open(editor.mention, Same.STRING), editor.needs_mention)
        editor.command("rename_type", self._pick_type, editor.needs_edits)

    def _pick_type(self) -> None:
        editor = self._editor
        samples = {mention.type: mention for document in editor.project.gold.documents for mention in document.mentions}
        choices = [
            Choice(editor.project.task.type_name(name), samples[name], counted(uses, "use"), name)
            for name, uses in editor.vocabulary().types().items()
            if uses
        ]
        editor.pick("Rename the type", choices, lambda sample: self._open(sample, Same.TYPE))

    def _open(self, like: Mention, same: Same) -> None:
        editor = self._editor
        text = editor.document.text_of(like) if same is Same.STRING else ""
        dialog = EverywhereDialog(editor.widget, editor.project, editor.vocabulary(), like, text, same)
        dialog.accepted.connect(lambda: editor.guarded(lambda: editor.commit_many(*dialog.edit())))
        dialog.open()

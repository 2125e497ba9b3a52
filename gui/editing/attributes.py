"""Commands for a mention's attributes and note."""

from ...core.editing import mentions
from ...core.model import Mention
from ...core.model.problems import counted
from ..dialogs.picker import Choice
from .editor import Editor


class Attributes:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._selection = editor.selection
        mention = editor.needs_mention
        editor.command("attribute", self.pick_attribute, mention)
        editor.command("optional", self._toggle_optional, editor.needs("alternatives", "optional mentions"), mention)
        editor.command("note", self._note, editor.needs("notes", "notes"), mention)
        for signal in (self._selection.focus_changed, self._selection.project_changed):
            signal.connect(self._show_optional)

    def _show_optional(self) -> None:
        mention = self._selection.mention
        self._editor.actions["optional"].setChecked(bool(mention) and mention.attribute("optional") is not None)

    def pick_attribute(self, only: str | None = None) -> None:
        editor, mention = self._editor, self._editor.mention
        offered = {
            name: values for name, values in editor.vocabulary().attributes(mention).items() if only in (None, name)
        }
        choices = []
        for name, values in offered.items():
            held = mention.attribute(name)
            for value, uses in values.items():
                if value or held is None:
                    detail = "current" if value == held else counted(uses, "use") if uses else ""
                    choices.append(Choice(f"{name}: {value}" if value else name, (name, value), detail))
            if held is not None:
                choices.append(Choice(f"Remove {name}", (name, None)))

        def new(text: str) -> list[Choice]:
            name, _, value = (part.strip() for part in text.replace("=", ":").partition(":"))
            valued = [known for known, values in offered.items() if any(values)]
            pairs = [(name, value)] if value else [(known, name) for known in valued] + ([] if only else [(name, "")])
            allowed = editor.can.attributes
            return [Choice(f"{n}: {v}" if v else n, (n, v), "new") for n, v in pairs if allowed is None or n in allowed]

        title = f"Attributes of {editor.named(mention)}"
        editor.pick(title, choices, lambda pair: self._set_attribute(mention, *pair), new, labels="attributes")

    def _set_attribute(self, mention: Mention, name: str, value: str | None) -> None:
        what = self._editor.named(mention)
        title = f"Remove {name} from {what}" if value is None else f"Mark {what} as {f'{name} {value}'.strip()}"
        attributes = mentions.with_attribute(mention, name, value)
        self._editor.commit(title, mentions.update(self._editor.document, mention.key, attributes=attributes))

    def _toggle_optional(self) -> None:
        mention = self._editor.mention
        self._set_attribute(mention, "optional", "" if mention.attribute("optional") is None else None)

    def _note(self) -> None:
        editor, mention, index = self._editor, self._editor.mention, self._selection.index
        title = f"Note on {editor.named(mention)}"

        def write(note: str) -> None:
            editor.commit_many(
                title, {index: mentions.update(editor.project.gold.documents[index], mention.key, note=note)}
            )

        editor.pick(title, [], write, text=mention.note)

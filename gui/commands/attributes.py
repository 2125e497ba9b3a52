"""Commands for a mention's attributes and note."""

from ...core.editing import links, mentions
from ...core.editing.recording import storing
from ...core.model import Link, LinkKind, Mention
from ...core.text.wording import plural
from ..dialogs.picker import Choice
from .context import CommandContext


class AttributeCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context = context
        self._selection = context.selection
        mention = context.needs_mention
        context.actions.add("attribute", self.pick_attribute, mention)
        context.actions.add(
            "optional", self._toggle_optional, context.needs("alternatives", "optional mentions"), mention
        )
        context.actions.add("note", self._note, context.needs("notes", "notes"), self._needs_holder_of_note)
        for signal in (self._selection.focus_changed, self._selection.project_changed):
            signal.connect(self._show_optional)

    def _needs_holder_of_note(self) -> str:
        if not (link := self._selection.link):
            return self._context.needs_mention()
        if not self._context.project.format.holds_notes_on_links:
            return f"{self._context.project.format.title} cannot hold notes on links"
        return "" if link.kind is LinkKind.RELATION else "Only a mention or a relation has a note"

    def change(self, name: str) -> None:
        """A flag of the schema is switched, and any other attribute is asked about."""
        mention, rule = self._context.mention, self._context.project.gold.schema.attributes.get(name)
        if rule and not rule.values and mention.attribute(name) in (None, ""):
            self._set_attribute(mention, name, "" if mention.attribute(name) is None else None)
        else:
            self.pick_attribute(name)

    def _show_optional(self) -> None:
        mention = self._selection.mention
        self._context.actions["optional"].setChecked(bool(mention) and mention.attribute("optional") is not None)

    def pick_attribute(self, only: str | None = None) -> None:
        context, mention = self._context, self._context.mention
        offered = {
            name: values for name, values in context.vocabulary().attributes(mention).items() if only in (None, name)
        }
        choices = []
        for name, values in offered.items():
            held = mention.attribute(name)
            for value, uses in values.items():
                if value or held is None:
                    detail = "current" if value == held else plural(uses, "use") if uses else ""
                    choices.append(Choice(f"{name}: {value}" if value else name, (name, value), detail))
            if held is not None:
                choices.append(Choice(f"Remove {name}", (name, None)))

        def new(text: str) -> list[Choice]:
            name, _, value = (part.strip() for part in text.replace("=", ":").partition(":"))
            valued = [known for known, values in offered.items() if any(values)]
            pairs = [(name, value)] if value else [(known, name) for known in valued] + ([] if only else [(name, "")])
            allowed = context.capabilities.attributes
            return [Choice(f"{n}: {v}" if v else n, (n, v), "new") for n, v in pairs if allowed is None or n in allowed]

        title = f"Attributes of {context.named(mention)}"
        context.pick(title, choices, lambda pair: self._set_attribute(mention, *pair), new, labels="attributes")

    def _set_attribute(self, mention: Mention, name: str, value: str | None) -> None:
        what = self._context.named(mention)
        title = f"Remove {name} from {what}" if value is None else f"Mark {what} as {f'{name} {value}'.strip()}"
        attributes = mentions.with_attribute(mention, name, value)
        self._context.commit(title, mentions.update(self._context.document, mention.key, attributes=attributes))

    def _toggle_optional(self) -> None:
        mention = self._context.mention
        self._set_attribute(mention, "optional", "" if mention.attribute("optional") is None else None)

    def _note_on_link(self, link: Link) -> None:
        context, index, own, title = (
            self._context,
            self._selection.document_index,
            self._context.project.format,
            f"Note on {link.type}",
        )

        def write(note: str) -> None:
            document = context.project.gold.documents[index]
            with storing():
                noted = own.with_note(document, link, note)
            context.commit_many(title, {index: links.update(document, noted)})

        context.pick(title, [], write, text=own.note_on(link))

    def _note(self) -> None:
        if link := self._selection.link:
            self._note_on_link(link)
            return
        context, mention, index = self._context, self._context.mention, self._selection.document_index
        title = f"Note on {context.named(mention)}"

        def write(note: str) -> None:
            context.commit_many(
                title, {index: mentions.update(context.project.gold.documents[index], mention.key, note=note)}
            )

        context.pick(title, [], write, text=mention.note)

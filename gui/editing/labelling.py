"""Commands that add, delete and label mentions."""

from msgspec.structs import replace

from ...core.editing import EditError, answers, links, mentions
from ...core.model import NIL, Document, Mention, Span
from ...core.model.problems import counted, quoted
from ...core.model.spans import covered_text, overlap
from ...core.scoring import Case, Verdict
from ..dialogs.picker import Choice
from ..selection import Focus
from .editor import Editor
from .label_pickers import Fields, LabelPickers
from .linking import Linking


class Labelling:
    def __init__(self, editor: Editor, pickers: LabelPickers, linking: Linking) -> None:
        self._editor = editor
        self._selection = editor.selection
        self._pickers = pickers
        self._linking = linking
        self._last_label: Fields = {}
        mention, text = editor.needs_mention, editor.needs_selected_text
        entities, readings = editor.needs("entities", "entities"), editor.needs("alternatives", "alternative readings")
        place = self._needs_unmarked_place
        editor.command("add", self.add, place)
        editor.command(
            "repeat", self._repeat, place, lambda: "" if self._last_label else "No label has been picked yet"
        )
        editor.command("take", self._take, self._needs_disagreement)
        editor.command("delete", self._delete, self._needs_mention_or_link)
        editor.command("type", self._retype, lambda: place() and self._needs_mention_or_link())
        editor.command("entity", self._relink, entities, lambda: place() and mention())
        editor.command("nil", self._make_nil, entities, lambda: place() and mention())
        editor.command("attribute", self.pick_attribute, mention)
        editor.command("optional", self._toggle_optional, editor.needs("alternatives", "optional mentions"), mention)
        editor.command("note", self._note, editor.needs("notes", "notes"), mention)
        editor.command("both_fine", self._both_fine, readings, self._needs_disagreement)
        editor.command("add_alternative", self._add_alternative, readings, lambda: text() and mention())
        editor.command("set_parent", self._set_parent, readings, mention)
        for signal in (self._selection.focus_changed, self._selection.project_changed):
            signal.connect(self._show_optional)

    def _needs_mention_or_link(self) -> str:
        return "" if self._selection.link else self._editor.needs_mention()

    def _needs_disagreement(self) -> str:
        case = self._selection.case
        if self._selection.run is None:
            return "There is no system"
        if case is None:
            return "Select a mention first"
        if case.verdict is Verdict.UNJUDGED or (case.system is None and not case.verdict.is_error):
            return "The system has no answer to take here"
        return "The system agrees with the gold" if case.gold and case.system and not _differ(case) else ""

    def _show_optional(self) -> None:
        mention = self._selection.mention
        self._editor.actions["optional"].setChecked(bool(mention) and mention.attribute("optional") is not None)

    def _unmarked_place(self) -> Span:
        """Selected text, or the span of a system's mention that the gold lacks. Empty if it is neither."""
        focus, case = self._selection.focus, self._selection.case
        if focus.text:
            return (focus.text,)
        if focus.answer and case and self._editor.document.text is not None:
            return case.span if self._editor.can.fragments else (case.place,)
        return ()

    def _needs_unmarked_place(self) -> str:
        return "" if self._unmarked_place() else "Select some text first"

    def _text(self, span: Span) -> str:
        return quoted(covered_text(self._editor.document.text or "", span), 30)

    def _described(self, fields: Fields) -> str:
        sample = replace(
            Mention(0, ()), **{name: fields[name] for name in ("type", "entity", "name") if name in fields}
        )
        if "entity" in fields:
            return "no entity" if sample.entity is None else self._editor.project.entity_name(sample)
        return self._editor.project.task.type_name(sample.type)

    def add(self) -> None:
        span = self._unmarked_place()
        self._pickers.main_label(f"New mention {self._text(span)}", span, lambda fields: self._add(span, fields))

    def _repeat(self) -> None:
        self._add(self._unmarked_place(), self._last_label)

    def _add(self, span: Span, fields: Fields) -> None:
        self._last_label = fields
        vocabulary = self._editor.vocabulary()
        defaults = {} if "type" in fields else vocabulary.type_fields(next(iter(vocabulary.types()), "Entity"))
        document = mentions.add(self._editor.document, span, **defaults | fields)
        self._commit_new(f"Add {self._text(span)} as {self._described(fields)}", document)

    def _commit_new(self, name: str, document: Document) -> None:
        self._editor.commit(name, document, Focus(document.mentions[-1].key))

    def _change(self, mention: Mention, fields: Fields) -> None:
        self._last_label = mentions.labels_of(mention) | {"attributes": ()} | fields
        name = f"Change {self._editor.named(mention)} to {self._described(fields)}"
        self._editor.commit(name, mentions.update(self._editor.document, mention.key, **fields))

    def edit_main_label(self) -> None:
        name = self._editor.project.task.label_field
        self._editor.actions["type" if self._selection.link else name].trigger()

    def _retype(self) -> None:
        if self._unmarked_place():
            self.add()
        elif link := self._selection.link:
            self._linking.retype(link)
        else:
            mention = self._editor.mention
            title = f"Type of {self._editor.named(mention)}"
            self._pickers.type(title, mention.span, mention, lambda fields: self._change(mention, fields))

    def _relink(self) -> None:
        if self._unmarked_place():
            self.add()
            return
        mention = self._editor.mention
        removable = mention.entity is not None and not self._editor.can.entity_types
        title = f"Entity of {self._editor.named(mention)}"
        self._pickers.entity(title, mention.span, lambda fields: self._change(mention, fields), removable)

    def _make_nil(self) -> None:
        fields = self._editor.vocabulary().entity_fields(NIL, None)
        if self._unmarked_place():
            self._add(self._unmarked_place(), fields)
        else:
            self._change(self._editor.mention, fields)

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

        editor.pick(
            f"Attributes of {editor.named(mention)}", choices, lambda pair: self._set_attribute(mention, *pair), new
        )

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

    def _delete(self) -> None:
        document = self._editor.document
        if link := self._selection.link:
            self._editor.commit(f"Delete the {link.kind} {link.type}", links.delete(document, link.key))
        else:
            mention = self._editor.mention
            self._editor.commit(f"Delete {self._with_belongings(mention)}", mentions.delete(document, mention.key))

    def _with_belongings(self, mention: Mention) -> str:
        belongings = mentions.goes_with(self._editor.document, mention)
        return self._editor.named(mention) + (f" with {', '.join(belongings)}" if belongings else "")

    def _answer(self) -> tuple[Case, str, Fields]:
        editor, case = self._editor, self._selection.case
        run = self._selection.focus.answer[0] if self._selection.focus.answer else self._selection.run
        if case is None or run is None:
            raise EditError("Select a mention first.")
        case = answers.with_counterpart(case, self._selection.cases(run, self._selection.index))
        if case.system is None:
            return case, run.name, {}
        return (
            case,
            run.name,
            answers.answer_fields(case.system, case.gold, editor.vocabulary(), editor.can, editor.project.entity),
        )

    def _take(self) -> None:
        case, system, fields = self._answer()
        document = answers.take(self._editor.document, case, fields)
        if case.system is None:
            self._editor.commit(
                f"Delete {self._with_belongings(case.mention)}, as {system} has nothing there", document
            )
        elif case.gold:
            self._editor.commit(f"Take {system}'s answer for {self._editor.named(case.gold)}", document)
        else:
            self._commit_new(f"Add {self._editor.named(case.system)} from {system}", document)

    def _both_fine(self) -> None:
        case, system, fields = self._answer()
        document, what = self._editor.document, self._editor.named(case.mention)
        if case.system is None:
            self._set_attribute(case.mention, "optional", "")
            return
        overlapping = (m for m in document.mentions if m.parent is None and overlap(m.span, case.span))
        if parent := case.gold or next(overlapping, None):
            fields = mentions.labels_of(parent) | {"span": parent.span} | fields
            revised = mentions.add_alternative(document, parent, **fields)
            self._commit_new(f"Add {system}'s answer as an alternative of {self._editor.named(parent)}", revised)
        else:
            optional: Fields = fields | {"attributes": (("optional", ""),)}
            self._commit_new(f"Add {what} from {system} as optional", mentions.add(document, **optional))

    def _add_alternative(self) -> None:
        editor, document = self._editor, self._editor.document
        fragment = self._selection.extra_text or self._selection.focus.text
        span = (fragment,) if fragment else editor.mention.span

        def under(parent: Mention) -> None:
            def add(fields: Fields) -> None:
                name = f"Add {self._described(fields)} as an alternative of {editor.named(parent)}"
                self._commit_new(name, mentions.add_alternative(document, parent, span, **fields))

            self._pickers.main_label(f"Alternative of {editor.named(parent)}: {self._text(span)}", span, add)

        parents = [m for m in document.mentions if overlap(m.span, span)]
        if self._selection.mention or len(parents) == 1:
            under(self._selection.mention or parents[0])
        else:
            editor.pick_mention("An alternative of which mention?", parents, under)

    def _set_parent(self) -> None:
        editor, mention, document = self._editor, self._editor.mention, self._editor.document
        others = [
            m for m in document.mentions if m.key not in (mention.key, mention.parent) and overlap(m.span, mention.span)
        ]
        choices = [editor.mention_choice(other) for other in others]
        choices += [Choice("None: a mention in its own right", None)] if mention.parent is not None else []
        if not choices:
            raise EditError("No other mention overlaps this one.")

        def adopt(parent: Mention | None) -> None:
            role = f"an alternative of {editor.named(parent)}" if parent else "a mention in its own right"
            editor.commit(
                f"Make {editor.named(mention)} {role}",
                mentions.set_parent(document, mention.key, parent and parent.key),
            )

        editor.pick(f"{editor.named(mention)} is an alternative of", choices, adopt)


def _differ(case: Case) -> bool:
    """A correct answer may still differ in what the current matching does not look at."""
    gold, system = case.gold, case.system
    if case.verdict is not Verdict.CORRECT or gold is None or system is None:
        return True
    return (
        gold.span != system.span
        or system.type not in ("", gold.type)
        or not set(system.attributes) <= set(gold.attributes)
    )

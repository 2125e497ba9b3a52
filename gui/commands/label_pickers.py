"""Pickers for a type or an entity. Each hands over the fields that the choice sets."""

from collections.abc import Callable
from typing import Any, Protocol

from ...core.editing.label_sets import DIGITS
from ...core.model import NIL, Entity, Mention, Span
from ...core.model.spans import overlap
from ...core.text.wording import plural
from ..dialogs.digits import by_digit
from ..dialogs.picker import Choice
from .context import CommandContext
from .entity_lookup import Lookup
from .new_types import confirm_type

Fields = dict[str, Any]


class SharedEntities(Protocol):
    """Picks for a gold that describes its entities once, for all their mentions."""

    def pick_entity(self) -> None: ...

    def pick_link(self, title: str, span: Span, current: list[str], picked: Callable[[str | None], object]) -> None: ...


class LabelPickers:
    def __init__(self, context: CommandContext, lookup: Lookup, shared: SharedEntities | None) -> None:
        self._context = context
        self._project = context.project
        self._lookup = lookup
        self.shared = shared

    def main_label(self, title: str, span: Span, picked: Callable[[Fields], object]) -> None:
        """What the task judges by, and whatever else a new mention needs."""
        if self._project.task.label_field == "type" and not self._context.capabilities.types:
            picked({"type": ""})
        elif self._project.task.label_field == "type":
            self.type(title, span, None, picked)
        elif self.shared:
            self.shared.pick_link(title, span, [], lambda link: picked({"entity": link or NIL, "name": ""}))
        elif self._context.capabilities.entity_types:
            self.entity(title, span, picked)
        else:
            self.type(title, span, None, lambda kind: self.entity(title, span, lambda entity: picked(kind | entity)))

    def type(self, title: str, span: Span, mention: Mention | None, picked: Callable[[Fields], object]) -> None:
        vocabulary, task = self._context.vocabulary(), self._project.task
        voters: dict[str, list[str]] = {task.comparable_type(mention.type): ["current"]} if mention else {}
        for name, answer in self._answers(span):
            voters.setdefault(task.comparable_type(vocabulary.own_spelling(answer.type)), []).append(name)
        labels, events = self._project.labels, vocabulary.event_types()
        types = vocabulary.types()
        is_event = mention.is_event if mention else bool(events)
        names = sorted(
            filter(None, dict.fromkeys((*types, *labels.names))), key=lambda name: (name in events) != is_event
        )

        def choice(name: str) -> Choice:
            own = labels.named(name)
            gloss = (own and own.definition) or task.type_gloss(name)
            detail = _detail(types.get(name, 0), voters.get(task.comparable_type(name), []), gloss)
            digit = (int(own.key) if own and own.key and own.key in DIGITS else 0) if labels.labels else None
            return Choice(
                task.type_name(name), name, detail, name, digit, self._project.gold.schema.declares_types and not own
            )

        def fields(name: str) -> Fields:
            own = labels.named(name)
            return vocabulary.type_fields(name, own.is_event if own else mention.is_event if mention else None)

        def chosen(name: str) -> None:
            confirm_type(self._context, name, lambda final: picked(fields(final)), fields(name)["is_event"])

        picker = self._context.pick(
            title, by_digit(list(map(choice, names))), chosen, lambda text: [Choice(text, text, "new label")]
        )
        if mention:
            picker.start_at(mention.type)

    def entity(self, title: str, span: Span, picked: Callable[[Fields], object], removable: bool = False) -> None:
        project, vocabulary = self._project, self._context.vocabulary()
        uses = vocabulary.entity_uses()
        answers = self._answers(span)
        why: dict[str, list[str]] = {}
        for name, answer in answers:
            if answer.entity:
                why.setdefault(vocabulary.own_entity(answer.entity), []).append(name)
        why = dict(sorted(why.items(), key=lambda item: -len(item[1])))
        candidates = [candidate for _, answer in answers for candidate in answer.candidates]
        numeric = ("QUANTITY", "DATETIME") if self._context.capabilities.entity_types else ()
        nearby = [mention.entity for mention in self._context.document.mentions if mention.entity]
        everything = (
            *why,
            *candidates,
            NIL,
            *nearby,
            *numeric,
            *uses,
            *project.task.entities,
            *project.predicted_ids(),
        )

        def choice(entity_id: str) -> Choice:
            known = project.entity(entity_id)
            name = "NIL: not in the knowledge base" if entity_id == NIL else known.name if known else ""
            sources = why.get(entity_id) or (["candidate"] if entity_id in candidates else [])
            about = project.looked_up.get(entity_id, Entity()).description
            detail = " · ".join(
                filter(None, (entity_id if name and entity_id != NIL else "", _detail(uses[entity_id], sources), about))
            )
            return Choice(name or entity_id, (entity_id, known), detail, entity_id)

        choices = [choice(entity_id) for entity_id in dict.fromkeys(everything)]
        choices += [Choice("No entity", None, "removes the link")] if removable else []

        def chosen(value: tuple[str, Entity | None] | None) -> None:
            if value is None:
                picked({"entity": None, "name": ""})
            else:
                picked(vocabulary.entity_fields(value[0], project.entity(value[0]) or value[1]))

        def new(text: str) -> list[Choice]:
            typed = vocabulary.typed_entity(text)
            return [Choice(text, typed, f"new id {typed[0]}")] if typed else []

        picker = self._context.pick(title, choices, chosen, new, digits_pick=False)
        picker.if_empty = "Nothing fits. For another entity, type its id, or its id and name"
        self._lookup.serve(picker)

    def _answers(self, span: Span) -> list[tuple[str, Mention]]:
        index = self._context.selection.document_index
        return [
            (run.name, mention)
            for run in self._context.selection.runs
            if (answer := run.predictions[index])
            for mention in answer.mentions
            if overlap(mention.span, span)
        ]


def _detail(uses: int, sources: list[str], gloss: str = "") -> str:
    used = plural(uses, "use") if uses else ""
    return " · ".join(filter(None, (gloss, ", ".join(dict.fromkeys(sources)), used)))

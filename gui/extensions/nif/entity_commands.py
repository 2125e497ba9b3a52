"""Commands on an entity that mentions share: which one a mention has, its link and its classes."""

from collections.abc import Callable

from ....core.editing.nif_entities import Entities, typed_link
from ....core.formats.nif.knowledge import is_class
from ....core.model import Mention, Span
from ....core.model.rdf_terms import links_of, local_name, meaning_of, shortened
from ....core.model.spans import overlap
from ....core.text.wording import plural, quote
from ...commands.context import CommandContext
from ...dialogs.picker import Choice
from ...state.selection import Focus


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


class EntityCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context = context
        self._project, self._selection = context.project, context.selection
        context.actions.add("same_as", self._relink, context.needs_mention)
        context.actions.add("classes", self._pick_class, context.needs_mention)
        context.actions.add("next_of_entity", self._next_of_entity, context.needs_mention)

    def pick_entity(self) -> None:
        """Asks for the mention's entity, and lists those of this document first."""
        context, index = self._context, self._selection.document_index
        mention, entities, uses = context.mention, Entities(self._project.gold), context.vocabulary().entity_uses()
        samples, kind = entities.samples(), "class" if is_class(mention) else "entity"
        here = [other.entity for other in context.document.mentions if other.entity in samples]

        def choice(iri: str) -> Choice:
            sample = samples[iri]
            used = "current" if iri == mention.entity else plural(uses[iri], "use") if uses[iri] else "unused"
            return Choice(sample.name, iri, _joined(self._project.label_of(sample), used), local_name(iri))

        def new(name: str) -> list[Choice]:
            return [Choice(f"New {kind} {quote(name, 30)}", (name,), "shared with no other mention")]

        def chosen(value: str | tuple[str]) -> None:
            if isinstance(value, str):
                name, revised = quote(samples[value].name, 30), entities.point(index, mention, value)
            else:
                name, revised = f"the new {kind} {quote(value[0], 30)}", entities.point_at_new(index, mention, *value)
            context.commit_many(f"Point {context.named(mention)} at {name}", revised)

        listed = [choice(iri) for iri in dict.fromkeys((*here, *samples)) if iri]
        listed[len(set(here)) : len(set(here))] = new(context.document.text_of(mention))
        picker = context.pick(f"What {context.named(mention)} refers to", listed, chosen, new, digits_pick=False)
        picker.start_at(mention.entity)

    def pick_link(self, title: str, span: Span, current: list[str], picked: Callable[[str | None], object]) -> None:
        """The systems' links come first."""
        index, why = self._selection.document_index, {link: ["current"] for link in current}
        for run in self._selection.runs:
            for answer in document.mentions if (document := run.predictions[index]) else ():
                for link in links_of(answer) if overlap(answer.span, span) else ():
                    why.setdefault(link, []).append(run.name)
        known = (link for document in self._project.gold.documents for m in document.mentions for link in links_of(m))

        def choice(link: str) -> Choice:
            return Choice(shortened(link), link, ", ".join(dict.fromkeys(why.get(link, ()))), link.replace("_", " "))

        def new(text: str) -> list[Choice]:
            link = typed_link(text)
            return [Choice(shortened(link), link, "new link, not checked")]

        choices = [*map(choice, why), Choice("No link", None, "an emerging entity (NIL)")]
        choices += [choice(link) for link in sorted(set(known) - why.keys())]
        picker = self._context.pick(title, choices, picked, new, digits_pick=False)
        picker.field.setPlaceholderText("Type a Wikipedia title, or paste an address")

    def _relink(self) -> None:
        context, mention = self._context, self._context.mention

        def chosen(link: str | None) -> None:
            name = f"Link {self._name(mention)} to {shortened(link)}" if link else f"Unlink {self._name(mention)}"
            context.commit_many(
                name, Entities(self._project.gold).set_link(self._selection.document_index, mention, link)
            )

        self.pick_link(f"{self._name(mention)} is the same as", mention.span, links_of(mention), chosen)

    def _name(self, mention: Mention) -> str:
        return quote(mention.name or self._context.document.text_of(mention), 30)

    def _pick_class(self) -> None:
        context, mention, entities = self._context, self._context.mention, Entities(self._project.gold)
        held, every = entities.classes_of(mention), entities.local_classes()
        here = [other.entity for other in context.document.mentions if other.entity in every]

        def choice(iri: str) -> Choice:
            detail = _joined("remove" if iri in held else "add", entities.dolce_type(iri))
            return Choice(f"{'✓ ' * (iri in held)}{entities.name_of(iri)}", iri, detail, local_name(iri))

        def chosen(value: str | tuple[str]) -> None:
            iri = value if isinstance(value, str) else entities.new_class(mention, *value)
            name = quote(entities.name_of(iri), 30)
            verb = f"Take the class {name} from" if iri in held else f"Give the class {name} to"
            context.commit_many(f"{verb} {self._name(mention)}", entities.toggle_class(mention, iri))

        offered = (iri for iri in dict.fromkeys((*held, *here, *every)) if iri and iri not in meaning_of(mention).uris)
        title = f"Classes {'above' if is_class(mention) else 'of'} {self._name(mention)}: pick one to add or remove"
        context.pick(
            title,
            list(map(choice, offered)),
            chosen,
            lambda name: [Choice(name, (name,), "new class")],
            digits_pick=False,
        )

    def _next_of_entity(self) -> None:
        selection, mention = self._selection, self._context.mention
        places = sorted((index, m.span, m.key) for index, m in Entities(self._project.gold).sharing(mention))
        if len(places) < 2:
            self._context.actions.status_message.emit("No other mention has this entity.")
            return
        place = (places.index((selection.document_index, mention.span, mention.key)) + 1) % len(places)
        selection.select(places[place][0], Focus(places[place][2]), reveal=True)
        self._context.actions.status_message.emit(f"Mention {place + 1} of {len(places)} of {self._name(mention)}.")

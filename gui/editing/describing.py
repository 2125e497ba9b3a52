"""Commands on an entity that mentions share: which one a mention has, its link and its classes."""

from collections.abc import Callable

from ...core.editing.entities import Entities, are_shared, typed_link
from ...core.formats.nif.knowledge import is_class, links_of, meaning_of
from ...core.formats.nif.terms import local_name, shortened
from ...core.model import Mention, Span
from ...core.model.problems import counted, quoted
from ...core.model.spans import overlap
from ..dialogs.picker import Choice
from ..selection import Focus
from .editor import Editor


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


class Describing:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._project, self._selection = editor.project, editor.selection
        self.applies = are_shared(self._project.gold)
        editor.command("same_as", self._relink, self._needs_shared_entities, editor.needs_mention)
        editor.command("classes", self._pick_class, self._needs_shared_entities, editor.needs_mention)
        editor.command("next_of_entity", self._next_of_entity, self._needs_shared_entities, editor.needs_mention)

    def _needs_shared_entities(self) -> str:
        return "" if self.applies else "Only for a gold that describes its entities, scored as GERBIL does"

    def pick_entity(self) -> None:
        """Those of this document come first."""
        editor, index = self._editor, self._selection.index
        mention, entities, uses = editor.mention, Entities(self._project.gold), editor.vocabulary().entity_uses()
        samples, kind = entities.samples(), "class" if is_class(mention) else "entity"
        here = [other.entity for other in editor.document.mentions if other.entity in samples]

        def choice(iri: str) -> Choice:
            sample = samples[iri]
            used = "current" if iri == mention.entity else counted(uses[iri], "use") if uses[iri] else "unused"
            return Choice(sample.name, iri, _joined(self._project.label_of(sample), used), local_name(iri))

        def new(name: str) -> list[Choice]:
            return [Choice(f"New {kind} {quoted(name, 30)}", (name,), "shared with no other mention")]

        def chosen(value: str | tuple[str]) -> None:
            if isinstance(value, str):
                name, revised = quoted(samples[value].name, 30), entities.point(index, mention, value)
            else:
                name, revised = f"the new {kind} {quoted(value[0], 30)}", entities.point_at_new(index, mention, *value)
            editor.commit_many(f"Point {editor.named(mention)} at {name}", revised)

        listed = [choice(iri) for iri in dict.fromkeys((*here, *samples)) if iri]
        listed[len(set(here)) : len(set(here))] = new(editor.document.text_of(mention))
        picker = editor.pick(f"What {editor.named(mention)} refers to", listed, chosen, new, digits_pick=False)
        picker.start_at(mention.entity)

    def pick_link(self, title: str, span: Span, current: list[str], picked: Callable[[str | None], object]) -> None:
        """The systems' links come first."""
        index, why = self._selection.index, {link: ["current"] for link in current}
        for run in self._selection.runs:
            for answer in document.mentions if (document := run.answers[index]) else ():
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
        picker = self._editor.pick(title, choices, picked, new, digits_pick=False)
        picker.field.setPlaceholderText("Type a Wikipedia title, or paste an address")

    def _relink(self) -> None:
        editor, mention = self._editor, self._editor.mention

        def chosen(link: str | None) -> None:
            name = f"Link {self._name(mention)} to {shortened(link)}" if link else f"Unlink {self._name(mention)}"
            editor.commit_many(name, Entities(self._project.gold).set_link(self._selection.index, mention, link))

        self.pick_link(f"{self._name(mention)} is the same as", mention.span, links_of(mention), chosen)

    def _name(self, mention: Mention) -> str:
        return quoted(mention.name or self._editor.document.text_of(mention), 30)

    def _pick_class(self) -> None:
        editor, mention, entities = self._editor, self._editor.mention, Entities(self._project.gold)
        held, every = entities.classes_of(mention), entities.local_classes()
        here = [other.entity for other in editor.document.mentions if other.entity in every]

        def choice(iri: str) -> Choice:
            detail = _joined("remove" if iri in held else "add", entities.dolce_type(iri))
            return Choice(f"{'✓ ' * (iri in held)}{entities.name_of(iri)}", iri, detail, local_name(iri))

        def chosen(value: str | tuple[str]) -> None:
            iri = value if isinstance(value, str) else entities.new_class(mention, *value)
            name = quoted(entities.name_of(iri), 30)
            verb = f"Take the class {name} from" if iri in held else f"Give the class {name} to"
            editor.commit_many(f"{verb} {self._name(mention)}", entities.toggle_class(mention, iri))

        offered = (iri for iri in dict.fromkeys((*held, *here, *every)) if iri and iri not in meaning_of(mention).uris)
        title = f"Classes {'above' if is_class(mention) else 'of'} {self._name(mention)}: pick one to add or remove"
        editor.pick(
            title,
            list(map(choice, offered)),
            chosen,
            lambda name: [Choice(name, (name,), "new class")],
            digits_pick=False,
        )

    def _next_of_entity(self) -> None:
        selection, mention = self._selection, self._editor.mention
        places = sorted((index, m.span, m.key) for index, m in Entities(self._project.gold).sharing(mention))
        if len(places) < 2:
            self._editor.said.emit("No other mention has this entity.")
            return
        place = (places.index((selection.index, mention.span, mention.key)) + 1) % len(places)
        selection.select(places[place][0], Focus(places[place][2]), reveal=True)
        self._editor.said.emit(f"Mention {place + 1} of {len(places)} of {self._name(mention)}.")

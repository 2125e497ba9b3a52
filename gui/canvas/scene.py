"""What is drawn for one system over one document. No geometry yet."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QColor

from ...core.editing.links import base_role
from ...core.editing.schema_violations import SchemaCheck
from ...core.model import Document, Fragment, Link, Mention, Span
from ...core.model.clusters import Cluster, clusters_of, is_cluster_link
from ...core.model.entity_links import drawn_links
from ...core.model.spans import overlap
from ...core.project import Run
from ...core.reviewing.suggestions import Suggestion
from ...core.scoring import Case, Verdict
from ..state.selection import Selection
from ..widgets.theme import GLYPHS
from .captions import one_line, role_forms, type_of
from .case_index import CaseIndex, drawable
from .options import Part, ViewOptions
from .pens import UNDERLINES, ArcInk, Ink, Pens


class Mark(Struct, frozen=True):
    """A mention as it is drawn."""

    mention: Mention
    case: Case
    is_gold: bool
    fragments: Span
    is_strong: bool
    ink: Ink
    suggestion: Suggestion | None = None
    """What it stands for, if it is no mention yet. It is then drawn on the gold's side."""
    breaks_schema: bool = False


class End(Struct, frozen=True):
    key: int
    offset: int
    text: str


class Arc(Struct, frozen=True):
    link: Link
    is_gold: bool
    source: End
    target: End
    forms: tuple[str, ...]
    ink: ArcInk
    explanation: str = ""


class Badge(Struct, frozen=True):
    number: int
    cluster: Cluster
    colour: QColor


class Side:
    """The links of the gold, or of a system, by the keys of their mentions."""

    def __init__(self, document: Document) -> None:
        self.mentions = {mention.key: mention for mention in document.mentions} if document.links else {}
        self.links: dict[int, list[Link]] = defaultdict(list)
        self.clusters: dict[int, list[tuple[int, Cluster]]] = defaultdict(list)
        for link in drawn_links(document):
            if len(link.members) == 2 and not is_cluster_link(link):
                for key in set(link.members):
                    self.links[key].append(link)
        for number, cluster in enumerate(clusters_of(document), 1):
            for key in cluster.members:
                self.clusters[key].append((number, cluster))


class Scene:
    def __init__(self, selection: Selection, run: Run | None, index: int, options: ViewOptions, pens: Pens) -> None:
        self.project, self.run, self.index, self.options, self.pens = selection.project, run, index, options, pens
        self.document = self.project.gold.documents[index]
        self.answer = run.predictions[index] if run else None
        self.text = self.document.text or ""
        self.cases = selection.cases(run, index)
        self.check = SchemaCheck(self.project.gold.schema, self.document)
        self._matching, self._has_systems = selection.matching, bool(selection.runs)
        self._kept = selection.filter(run).standing_out(index)
        self._query = query = selection.query
        self._strong_sides = query.column.marks if query and query.column else (True, True)
        self.pinned: Case | None = None
        """A case that is drawn although it is hidden, because it has the focus."""
        self._index = CaseIndex(self.cases, len(self.text))

    def marks(self, start: int, stop: int) -> list[Mark]:
        """The marks with a fragment in the stretch."""
        found: dict[tuple[bool, int], Mark] = {}
        for position in self._index.near(start, stop):
            case = self.cases[position]
            for mention, is_gold in ((case.gold, True), (case.system, False)):
                if mention is None or not (case is self.pinned or self.shows(case, is_gold)):
                    continue
                fragments = drawable(mention.span, len(self.text))
                if any(touches(fragment, start, stop) for fragment in fragments):
                    is_strong = self.stands_out(position) and self._strong_sides[not is_gold]
                    breaks = is_gold and bool(self.check.with_links(mention))
                    mark = Mark(mention, case, is_gold, fragments, is_strong, self._ink(mention, case), None, breaks)
                    compared_run = found.get((is_gold, mention.key))
                    if compared_run is None or _weight(mark) > _weight(compared_run):
                        found[is_gold, mention.key] = mark
        suggested = self.options.suggestions.touching(self.index, start, stop) if self.options.suggestions else ()
        return [*found.values(), *(mark for mark in map(self._suggested, suggested) if self.shows(mark.case, True))]

    def _suggested(self, suggestion: Suggestion) -> Mark:
        start, end = suggestion.place
        key = -2 - start - end * len(self.text)  # No item has a key below -1.
        mention = replace(suggestion.mention, key=key, span=(suggestion.place,), note="")
        ink = self.pens.of_type(type_of(self.project, mention))
        return Mark(mention, Case(mention, None, Verdict.UNJUDGED), True, mention.span, True, ink, suggestion)

    @cached_property
    def _others(self) -> tuple[list[Case], CaseIndex]:
        """Of the layers that are not in view, without those that only mark a mention in view again."""
        spans = {each.span for each in self.document.mentions}
        held = {
            each.span: each for each in self.document.others if isinstance(each, Mention) and each.span not in spans
        }
        cases = sorted((Case(each, None, Verdict.UNJUDGED) for each in held.values()), key=lambda case: case.place)
        return cases, CaseIndex(cases, len(self.text))

    def faint(self, start: int, stop: int) -> list[Fragment]:
        """The fragments of other layers' mentions in the stretch."""
        if not (self.document.others and self.options.shows(Part.OTHER_LAYERS)):
            return []
        cases, index = self._others
        return [each for place in index.near(start, stop) for each in cases[place].span if touches(each, start, stop)]

    def shows(self, case: Case, is_gold: bool) -> bool:
        mention = case.gold if is_gold else case.system
        return (
            mention is not None
            and self.options.shows(Part.GOLD if is_gold else Part.SYSTEM)
            and type_of(self.project, mention) not in self.options.hidden_types
            and (case.verdict is not Verdict.UNUSED or self.options.shows(Part.UNUSED) or self._is_counted(case))
        )

    def _is_counted(self, case: Case) -> bool:
        return self._query is not None and self._query.holds(case)

    def stands_out(self, position: int) -> bool:
        """What the filter keeps, less the answers outside the evaluated part, which dim with their text."""
        case, scope = self.cases[position], self.document.scope
        is_outside = scope is not None and case.verdict is Verdict.IGNORED and not overlap(case.span, (scope,))
        return self._kept[position] and not is_outside

    def is_drawn(self, case: Case) -> bool:
        return self.shows(case, True) or self.shows(case, False)

    @cached_property
    def _shares(self) -> Mapping[int, float] | None:
        return self.options.shares(self.index) if self.options.shares and self._has_systems else None

    def _ink(self, mention: Mention, case: Case) -> Ink:
        if self._shares is not None:
            return self.pens.of_share(self._shares.get(mention.key))
        if self.options.by_type or self.run is None:
            return self.pens.of_type(type_of(self.project, mention))
        return self.pens.of_verdict(case.look)

    @cached_property
    def _gold_side(self) -> Side:
        return Side(self.document)

    @cached_property
    def _system_side(self) -> Side:
        return Side(self.answer or Document(""))

    def side(self, is_gold: bool) -> Side:
        return self._gold_side if is_gold else self._system_side

    def badges(self, mark: Mark) -> list[Badge]:
        if not self.options.shows(Part.CLUSTERS):
            return []
        return [
            Badge(number, cluster, self.pens.of_cluster(number))
            for number, cluster in self.side(mark.is_gold).clusters.get(mark.mention.key, ())
            if cluster.type not in self.options.hidden_types
        ]

    def arcs(self, keys: list[int], is_gold: bool) -> list[Arc]:
        """The arcs with an end at one of the mentions."""
        if not self.options.shows(Part.ARCS):
            return []
        side, hidden = self.side(is_gold), self.options.hidden_types
        arcs = []
        for link in {link.key: link for key in keys for link in side.links.get(key, ())}.values():
            source, target = (side.mentions.get(key) for key in link.members)
            if source and target and hidden.isdisjoint((link.type, source.type, target.type)):
                verdict, explanation = self._link_verdict(link, is_gold)
                forms, ink = role_forms(self.project.gold.schema, link.type), self._arc_ink(link)
                if verdict is not Verdict.UNJUDGED and not self.options.by_type:
                    forms = tuple(f"{GLYPHS[verdict]} {form}" for form in forms)
                    ink = ArcInk(self.pens.theme.text(verdict), UNDERLINES.get(verdict, ()))
                arcs.append(Arc(link, is_gold, self._end(source), self._end(target), forms, ink, explanation))
        return arcs

    def _link_verdict(self, link: Link, is_gold: bool) -> tuple[Verdict, str]:
        cases = self.project.link_cases(self.run, self.index, self._matching)
        return (cases.gold if is_gold else cases.system).get(link.key, (Verdict.UNJUDGED, ""))

    def _arc_ink(self, link: Link) -> ArcInk:
        is_named = link.type in self.project.gold.schema.drawing
        return self.pens.of_arc(link.type if is_named else base_role(link.type))

    def _end(self, mention: Mention) -> End:
        start, end = drawable(mention.span, len(self.text))[0]
        return End(mention.key, start, one_line(self.text[start:end]))


def touches(fragment: tuple[int, int], start: int, stop: int) -> bool:
    return fragment[0] < stop and (fragment[1] > start or fragment[0] >= start)


def _weight(mark: Mark) -> tuple[bool, float, bool]:
    """A system's mention that is in several cases is drawn once, for the case that says most."""
    return mark.is_strong, mark.case.credit, mark.case.verdict.is_error

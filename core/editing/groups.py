"""Making the gold agree with a system on a link or a cluster."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ..model import Document, Link, LinkKind, Mention
from ..model.clusters import COREFERENCE, clusters_of, is_cluster_link
from ..model.entity_links import drawn_links
from ..scoring import Case, Verdict
from ..scoring.cases import LinkCases
from . import clusters, links, mentions
from .vocabulary import Vocabulary


class GroupTaking:
    """One edit. `cases` pair the two sides' mentions, and `fields` gives an answer as fields of a gold mention."""

    def __init__(
        self,
        gold: Document,
        system: Document,
        cases: Iterable[Case],
        vocabulary: Vocabulary,
        fields: Callable[[Mention, Mention | None], dict[str, Any]],
    ) -> None:
        self._gold, self._system, self._vocabulary, self._fields = gold, system, vocabulary, fields
        self._cases = {case.system.key: case for case in cases if case.system}

    def take(self, case: Case, judged: LinkCases) -> Document:
        ours, theirs = case.members or ((), ())
        if case.link is None or is_cluster_link(case.link):
            self._take_clusters(case.link.type if case.link else COREFERENCE, ours, theirs)
        else:
            self._take_link(case.link, case.gold is not None, judged)
        return self._gold

    def _partner(self, key: int) -> int | None:
        case = self._cases.get(key)
        return case.gold.key if case and case.gold else None

    def _end(self, key: int) -> int:
        """The gold's mention for the system's. It is added, or given that span and type, if a link needs it to be."""
        case = self._cases[key]
        assert case.system
        if case.gold is None:
            self._gold = mentions.add(self._gold, **self._fields(case.system, None))
            return self._gold.mentions[-1].key
        if case.verdict is not Verdict.CORRECT:
            fields = self._fields(case.system, case.gold) | {"attributes": case.gold.attributes}
            self._gold = mentions.update(self._gold, case.gold.key, **fields)
        return case.gold.key

    def _take_clusters(self, name: str, ours: Sequence[Mention], theirs: Sequence[Mention]) -> None:
        kind, keys = self._vocabulary.cluster_type(name), {mention.key for mention in ours}
        pointed = {mention.key for mention in theirs} or {key for key in self._cases if self._partner(key) in keys}
        answered = [each for each in clusters_of(self._system) if each.type == name and pointed & set(each.members)]
        wanted = [[self._end(key) for key in each.members] for each in answered]
        # What is right stays, so that as few lines change as can.
        for group in (*wanted, *([key] for key in sorted(keys.difference(*wanted)))):
            for key in group:
                own = clusters.cluster_with(self._gold, key, name)
                if own and not set(own.members) <= set(group):
                    self._gold = clusters.split(self._gold, own, set(own.members) & set(group))
            for key in group[1:]:
                self._gold = clusters.merge(self._gold, group[0], key, name, kind.as_chain)

    def _take_link(self, link: Link, is_gold: bool, judged: LinkCases) -> None:
        """A wrong type or direction is one disagreement, so the system's link takes the place of the gold's."""
        ends = set(link.members if is_gold else map(self._partner, link.members))

        def at_issue(document: Document, verdicts: dict[int, tuple[Verdict, str]]) -> list[Link]:
            wrong = {key for key, (verdict, _) in verdicts.items() if verdict.is_error}
            return [each for each in drawn_links(document) if each.key in wrong and each.kind is link.kind]

        olds = [each for each in at_issue(self._gold, judged.gold) if set(each.members) == ends]
        news = [each for each in at_issue(self._system, judged.system) if set(map(self._partner, each.members)) == ends]
        old, new = (link, next(iter(news), None)) if is_gold else (next(iter(olds), None), link)
        if new is None:
            self._gold = links.delete(self._gold, link.key)
            return
        source, target = map(self._end, new.members)
        name = self._vocabulary.own_link_type(links.base_role(new.type) if new.kind is LinkKind.ARGUMENT else new.type)
        kind = links.LinkType(new.kind, name, new.roles)
        if old:
            self._gold = links.retype(self._gold, replace(old, members=(source, target)), kind)
        else:
            self._gold = links.add(self._gold, source, target, kind)
        if new.entities:  # It joins these ids, whichever mentions it is drawn between.
            own = self._gold.link(old.key) if old else self._gold.links[-1]
            self._gold = replace(
                self._gold,
                links=tuple(replace(each, entities=new.entities) if each is own else each for each in self._gold.links),
            )

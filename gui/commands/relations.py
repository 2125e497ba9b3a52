"""Commands for relations, event arguments and clusters."""

from collections.abc import Callable
from functools import partial

from ...core.editing import EditError, clusters, events, links
from ...core.editing.links import LinkType
from ...core.editing.mentions import in_text_order
from ...core.editing.schema_violations import may_link
from ...core.model import Link, LinkKind, Mention
from ...core.model.clusters import COREFERENCE, Cluster, clusters_of, is_cluster_link
from ...core.model.entity_links import drawn_links
from ...core.text.wording import plural
from ..dialogs.picker import Choice
from ..dialogs.tick_list import TickList
from ..state.selection import Focus
from .context import CommandContext


class RelationCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context = context
        self._selection = context.selection
        relations, groups = context.needs("relations", "relations"), context.needs("clusters", "clusters")
        mention = context.needs_mention
        context.actions.add("link", self._link, relations, mention)
        context.actions.add("pick_link", self._pick_link, relations, mention)
        context.actions.add(
            "reverse", self._reverse, relations, lambda: "" if self._selection.link else "Select a relation first"
        )
        for name, end in (("retarget", 1), ("change_source", 0)):
            context.actions.add(name, partial(self._pick_end, end), relations, self._needs_arc)
        context.actions.add(
            "copy_event", self._copy_event, context.needs("events", "events"), mention, self._needs_event
        )
        context.actions.add("join", self._join, groups, mention)
        context.actions.add("merge_clusters", self._merge, groups, mention)
        context.actions.add("leave", self._leave, groups, mention, self._needs_cluster)
        context.actions.add("split_cluster", self._split, groups, mention, self._needs_cluster)

    def _needs_arc(self) -> str:
        link = self._selection.link
        return (
            ""
            if link and link in self._context.document.links and not is_cluster_link(link)
            else "Select a relation or an argument first"
        )

    def _needs_event(self) -> str:
        return "" if self._context.mention.is_event else "Select an event first"

    def _copy_event(self) -> None:
        context, event = self._context, self._context.mention
        context.commit_new(f"Copy the event {context.named(event)}", events.copy(context.document, event))

    def _allows(self, kind: LinkKind, name: str, source: Mention, target: Mention) -> bool:
        schema = self._context.project.gold.schema
        return not schema.declares_types or may_link(schema, kind, name, source.type, target.type)

    def _pick_end(self, end: int) -> None:
        context, link = self._context, self._selection.link
        staying = link and context.document.mention(link.members[1 - end])
        if link and staying:
            context.pick_mention(
                f"New {'target' if end else 'source'} of {link.type}",
                (each for each in context.document.mentions if each.key not in link.members),
                lambda other: self.retarget(other.key, end),
                lambda other: self._allows(link.kind, link.type, *((staying, other) if end else (other, staying))),
            )

    def retarget(self, key: int, end: int = 1) -> None:
        context, link = self._context, self._selection.link
        if (refusal := context.needs_edits() or self._needs_arc()) or link is None:
            raise EditError(f"{refusal}.")
        name = (
            f"Lead {link.type} {'to' if end else 'from'} {self._named(key)} instead of {self._named(link.members[end])}"
        )
        context.commit(name, links.retarget(context.document, link, key, end), confirms=False)

    def _needs_cluster(self) -> str:
        return "" if clusters.cluster_with(self._context.document, self._context.mention.key) else "It is in no cluster"

    def _cluster(self) -> Cluster:
        if (cluster := clusters.cluster_with(self._context.document, self._context.mention.key)) is None:
            raise EditError("The mention is in no cluster.")
        return cluster

    def _link(self) -> None:
        source = self._context.mention
        others = (mention for mention in self._context.document.mentions if mention.key != source.key)
        schema = self._context.project.gold.schema
        kinds = [(LinkKind.ARGUMENT, role.name) for role in schema.event_types.get(source.type, ())]
        kinds += [(LinkKind.RELATION, name) for name in schema.relations]

        def is_allowed(target: Mention) -> bool:
            return not schema.declares_types or any(self._allows(*kind, source, target) for kind in kinds)

        title = f"Link {self._context.named(source)} to"
        self._context.pick_mention(title, others, lambda to: self.connect(source.key, to.key), is_allowed)

    def connect(self, source_key: int, target_key: int) -> None:
        context = self._context
        if refusal := context.needs("relations", "relations")():
            raise EditError(f"{refusal}.")
        ends = f"from {self._named(source_key)} to {self._named(target_key)}"

        def add(link_type: LinkType) -> None:
            context.commit(
                f"Add {link_type.name} {ends}", links.add(context.document, source_key, target_key, link_type)
            )

        self._pick_type(f"Link {ends}", source_key, target_key, add)

    def retype(self, link: Link) -> None:
        context = self._context
        if len(link.members) != 2 or link.kind is LinkKind.CLUSTER:
            raise EditError("A cluster has no type to change.")

        def change(link_type: LinkType) -> None:
            context.commit(f"Change {link.type} to {link_type.name}", links.retype(context.document, link, link_type))

        self._pick_type(f"Change {link.type} to", link.members[0], link.members[1], change)

    def _pick_type(self, title: str, source_key: int, target_key: int, picked: Callable[[LinkType], None]) -> None:
        vocabulary, document = self._context.vocabulary(), self._context.document
        source, target = document.mention(source_key), document.mention(target_key)
        if source and target:
            choices = [
                Choice(
                    kind.name,
                    kind,
                    kind.kind + (f" · {plural(uses, 'use')}" if uses else ""),
                    is_forbidden=not self._allows(kind.kind, kind.name, source, target),
                )
                for kind, uses in vocabulary.link_types(source, target).items()
            ]
            self._context.pick(
                title,
                choices,
                picked,
                lambda text: [
                    Choice(text, kind, f"new {kind.kind}") for kind in vocabulary.new_link_types(text, source)
                ],
                labels="links",
            )

    def _named(self, key: int) -> str:
        mention = self._context.document.mention(key)
        return self._context.named(mention) if mention else "?"

    def _pick_link(self) -> None:
        key = self._context.mention.key
        choices = [
            Choice(link.type, link.key, " → ".join(map(self._named, link.members)))
            for link in drawn_links(self._context.document)
            if key in link.members and not is_cluster_link(link)
        ]
        if not choices:
            raise EditError("The mention has no relation or argument.")
        self._context.pick(
            "Select a link",
            choices,
            lambda key: self._selection.select(self._selection.document_index, Focus(link=key)),
        )

    def _reverse(self) -> None:
        if link := self._selection.link:
            self._context.commit(f"Reverse {link.type}", links.reverse(self._context.document, link))

    def _cluster_type(self) -> LinkType:
        """The type of the mention's cluster; else Coreference, unless the schema has only another kind."""
        context = self._context
        schema, own = context.project.gold.schema, clusters.cluster_with(context.document, context.mention.key)
        fitting = [
            name
            for name in sorted(schema.equivalences | {COREFERENCE}, key=lambda name: name != COREFERENCE)
            if any(context.mention.type in first.targets for first, _ in schema.relations.get(name, ()))
        ]
        return context.vocabulary().cluster_type(own.type if own else next(iter(fitting), COREFERENCE))

    def _outsiders(self, cluster_type: str) -> list[Mention]:
        document, mention = self._context.document, self._context.mention
        own = clusters.cluster_with(document, mention.key, cluster_type)
        inside = set(own.members if own else (mention.key,))
        return [other for other in document.mentions if other.key not in inside and other.is_event == mention.is_event]

    def _join(self) -> None:
        context, mention, kind = self._context, self._context.mention, self._cluster_type()

        def join(other: Mention) -> None:
            revised = clusters.join(context.document, mention.key, other.key, kind.name, kind.as_chain)
            context.commit(f"Put {context.named(mention)} in the cluster of {context.named(other)}", revised)

        leaves = " leaves its cluster and" if clusters.cluster_with(context.document, mention.key, kind.name) else ""
        context.pick_mention(f"{context.named(mention)}{leaves} joins the cluster of", self._outsiders(kind.name), join)

    def _merge(self) -> None:
        context, mention, kind = self._context, self._context.mention, self._cluster_type()

        def merge(other: Mention) -> None:
            revised = clusters.merge(context.document, mention.key, other.key, kind.name, kind.as_chain)
            context.commit(f"Merge the clusters of {context.named(mention)} and {context.named(other)}", revised)

        clustered = {key for cluster in clusters_of(context.document) for key in cluster.members}
        outsiders = self._outsiders(kind.name)
        in_clusters = [other for other in outsiders if other.key in clustered]
        context.pick_mention(
            f"Merge the cluster of {context.named(mention)} with that of", in_clusters or outsiders, merge
        )

    def _leave(self) -> None:
        context, mention = self._context, self._context.mention
        revised = clusters.remove_members(context.document, self._cluster(), {mention.key})
        context.commit(f"Take {context.named(mention)} out of its cluster", revised)

    def _split(self) -> None:
        context, mention, cluster = self._context, self._context.mention, self._cluster()
        members = in_text_order(other for other in context.document.mentions if other.key in cluster.members)
        later = members[members.index(mention) :] if members[0] is not mention else [mention]

        def split(moving: list[Mention]) -> None:
            if not 0 < len(moving) < len(members):
                raise EditError("Tick some of the mentions, not none or all.")
            revised = clusters.split(context.document, cluster, {each.key for each in moving})
            context.commit(f"Split the cluster of {context.named(mention)}", revised)

        choices = [context.mention_choice(member) for member in members]
        dialog = TickList(
            context.actions.page,
            "Split the cluster",
            "The ticked mentions become a cluster of their own.",
            choices,
            later,
        )
        dialog.accepted.connect(lambda: context.actions.run_command(split, dialog.ticked()))
        dialog.open()

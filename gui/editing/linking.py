"""Commands for relations, event arguments and clusters."""

from collections.abc import Callable

from ...core.editing import EditError, clusters, links
from ...core.editing.links import LinkType
from ...core.editing.mentions import in_text_order
from ...core.model import Link, LinkKind, Mention
from ...core.model.clusters import COREFERENCE, Cluster, clusters_of, is_cluster_link
from ...core.model.problems import counted
from ..dialogs.picker import Choice
from ..dialogs.tick_list import TickList
from ..selection import Focus
from .editor import Editor


class Linking:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._selection = editor.selection
        relations, groups = editor.needs("relations", "relations"), editor.needs("clusters", "clusters")
        mention = editor.needs_mention
        editor.command("link", self._link, relations, mention)
        editor.command("pick_link", self._pick_link, relations, mention)
        editor.command(
            "reverse", self._reverse, relations, lambda: "" if self._selection.link else "Select a relation first"
        )
        editor.command("join", self._join, groups, mention)
        editor.command("merge_clusters", self._merge, groups, mention)
        editor.command("leave", self._leave, groups, mention, self._needs_cluster)
        editor.command("split_cluster", self._split, groups, mention, self._needs_cluster)

    def _needs_cluster(self) -> str:
        return "" if clusters.cluster_with(self._editor.document, self._editor.mention.key) else "It is in no cluster"

    def _cluster(self) -> Cluster:
        if (cluster := clusters.cluster_with(self._editor.document, self._editor.mention.key)) is None:
            raise EditError("The mention is in no cluster.")
        return cluster

    def _link(self) -> None:
        source = self._editor.mention
        others = (mention for mention in self._editor.document.mentions if mention.key != source.key)
        self._editor.pick_mention(
            f"Link {self._editor.named(source)} to", others, lambda to: self.connect(source.key, to.key)
        )

    def connect(self, source_key: int, target_key: int) -> None:
        editor = self._editor
        if refusal := editor.needs("relations", "relations")():
            raise EditError(f"{refusal}.")
        ends = f"from {self._named(source_key)} to {self._named(target_key)}"

        def add(link_type: LinkType) -> None:
            editor.commit(f"Add {link_type.name} {ends}", links.add(editor.document, source_key, target_key, link_type))

        self._pick_type(f"Link {ends}", source_key, target_key, add)

    def retype(self, link: Link) -> None:
        editor = self._editor
        if len(link.members) != 2 or link.kind is LinkKind.CLUSTER:
            raise EditError("A cluster has no type to change.")

        def change(link_type: LinkType) -> None:
            editor.commit(f"Change {link.type} to {link_type.name}", links.retype(editor.document, link, link_type))

        self._pick_type(f"Change {link.type} to", link.members[0], link.members[1], change)

    def _pick_type(self, title: str, source_key: int, target_key: int, picked: Callable[[LinkType], None]) -> None:
        vocabulary, document = self._editor.vocabulary(), self._editor.document
        source, target = document.mention(source_key), document.mention(target_key)
        if source and target:
            choices = [
                Choice(kind.name, kind, kind.kind + (f" · {counted(uses, 'use')}" if uses else ""))
                for kind, uses in vocabulary.link_types(source, target).items()
            ]
            self._editor.pick(
                title,
                choices,
                picked,
                lambda text: [
                    Choice(text, kind, f"new {kind.kind}") for kind in vocabulary.new_link_types(text, source)
                ],
                labels="links",
            )

    def _named(self, key: int) -> str:
        mention = self._editor.document.mention(key)
        return self._editor.named(mention) if mention else "?"

    def _pick_link(self) -> None:
        key = self._editor.mention.key
        choices = [
            Choice(link.type, link.key, " → ".join(map(self._named, link.members)))
            for link in self._editor.document.links
            if key in link.members and not is_cluster_link(link)
        ]
        if not choices:
            raise EditError("The mention has no relation or argument.")
        self._editor.pick(
            "Select a link", choices, lambda key: self._selection.select(self._selection.index, Focus(link=key))
        )

    def _reverse(self) -> None:
        if link := self._selection.link:
            self._editor.commit(f"Reverse {link.type}", links.reverse(self._editor.document, link))

    def _cluster_type(self) -> LinkType:
        """That of the mention's cluster; else Coreference, unless the schema has only another kind."""
        editor = self._editor
        schema, own = editor.project.gold.schema, clusters.cluster_with(editor.document, editor.mention.key)
        fitting = [
            name
            for name in sorted(schema.equivalences | {COREFERENCE}, key=lambda name: name != COREFERENCE)
            if any(editor.mention.type in first.targets for first, _ in schema.relations.get(name, ()))
        ]
        return editor.vocabulary().cluster_type(own.type if own else next(iter(fitting), COREFERENCE))

    def _outsiders(self, cluster_type: str) -> list[Mention]:
        document, mention = self._editor.document, self._editor.mention
        own = clusters.cluster_with(document, mention.key, cluster_type)
        inside = set(own.members if own else (mention.key,))
        return [other for other in document.mentions if other.key not in inside and other.is_event == mention.is_event]

    def _join(self) -> None:
        editor, mention, kind = self._editor, self._editor.mention, self._cluster_type()

        def join(other: Mention) -> None:
            revised = clusters.join(editor.document, mention.key, other.key, kind.name, kind.as_chain)
            editor.commit(f"Put {editor.named(mention)} in the cluster of {editor.named(other)}", revised)

        leaves = " leaves its cluster and" if clusters.cluster_with(editor.document, mention.key, kind.name) else ""
        editor.pick_mention(f"{editor.named(mention)}{leaves} joins the cluster of", self._outsiders(kind.name), join)

    def _merge(self) -> None:
        editor, mention, kind = self._editor, self._editor.mention, self._cluster_type()

        def merge(other: Mention) -> None:
            revised = clusters.merge(editor.document, mention.key, other.key, kind.name, kind.as_chain)
            editor.commit(f"Merge the clusters of {editor.named(mention)} and {editor.named(other)}", revised)

        clustered = {key for cluster in clusters_of(editor.document) for key in cluster.members}
        outsiders = self._outsiders(kind.name)
        in_clusters = [other for other in outsiders if other.key in clustered]
        editor.pick_mention(
            f"Merge the cluster of {editor.named(mention)} with that of", in_clusters or outsiders, merge
        )

    def _leave(self) -> None:
        editor, mention = self._editor, self._editor.mention
        revised = clusters.remove_members(editor.document, self._cluster(), {mention.key})
        editor.commit(f"Take {editor.named(mention)} out of its cluster", revised)

    def _split(self) -> None:
        editor, mention, cluster = self._editor, self._editor.mention, self._cluster()
        members = in_text_order(other for other in editor.document.mentions if other.key in cluster.members)
        later = members[members.index(mention) :] if members[0] is not mention else [mention]

        def split(moving: list[Mention]) -> None:
            if not 0 < len(moving) < len(members):
                raise EditError("Tick some of the mentions, not none or all.")
            revised = clusters.split(editor.document, cluster, {each.key for each in moving})
            editor.commit(f"Split the cluster of {editor.named(mention)}", revised)

        choices = [editor.mention_choice(member) for member in members]
        dialog = TickList(
            editor.widget, "Split the cluster", "The ticked mentions become a cluster of their own.", choices, later
        )
        dialog.accepted.connect(lambda: editor.guarded(split, dialog.ticked()))
        dialog.open()

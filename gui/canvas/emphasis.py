"""What is focused, hovered or selected. It changes how rows are painted and never where anything is."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ...core.model import Fragment, Span
from ..state.selection import Focus
from .scene import Arc, Mark, Scene


class Group(Struct, frozen=True):
    """Some mentions and links of the gold, or of one system, in one document."""

    index: int
    owner: object
    """The run, or None for the gold."""
    mentions: frozenset[int]
    links: frozenset[int] = frozenset()

    @classmethod
    def of(cls, scene: Scene, is_gold: bool, mentions: Sequence[int], links: Sequence[int] = ()) -> "Group":
        return cls(scene.index, None if is_gold else scene.run, frozenset(mentions), frozenset(links))

    def _covers(self, scene: Scene, is_gold: bool) -> bool:
        return scene.index == self.index and self.owner is (None if is_gold else scene.run)

    def has(self, scene: Scene, mark: Mark) -> bool:
        return self._covers(scene, mark.is_gold) and mark.mention.key in self.mentions

    def has_case(self, scene: Scene, mark: Mark) -> bool:
        """Whether the mark, or the mention that it is paired with, is in the group."""
        other = mark.case.system if mark.is_gold else mark.case.gold
        is_paired = other is not None and self._covers(scene, not mark.is_gold) and other.key in self.mentions
        return is_paired or self.has(scene, mark)

    def has_arc(self, scene: Scene, arc: Arc) -> bool:
        if not self._covers(scene, arc.is_gold):
            return False
        return arc.link.key in self.links if self.links else not self.mentions.isdisjoint(arc.link.members)


NOTHING = Group(-1, None, frozenset())


class Emphasis(Struct):
    index: int = -1
    """The document that the focus, the ranges and the caret are in."""
    focus: Focus = Focus()
    focused: Group = NOTHING
    hovered: Group = NOTHING
    cluster: Group = NOTHING
    """While a cluster is picked, all else fades."""
    extra_text: Fragment | None = None
    preview: Span = ()
    """The focused mention's span while one of its ends is dragged."""
    caret: int | None = None
    found: Mapping[int, Sequence[Fragment]] = {}
    """Search hits by document, in text order."""

    def is_faded(self, scene: Scene, mark: Mark) -> bool:
        if self.cluster.index == scene.index:
            return not self.cluster.has_case(scene, mark)
        return not (mark.is_strong or self.focused.has_case(scene, mark) or self.hovered.has(scene, mark))

"""Going from mention to mention, and along links, with the keyboard."""

from collections.abc import Iterator

from ...core.model import Link
from ...core.model.clusters import is_cluster_link
from ...core.model.entity_links import drawn_links
from ...core.project import Run
from ...core.scoring import Case
from ..state.selection import Focus
from .focusing import focused_cluster
from .scene import Scene
from .view import Canvas


class Stepper:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._selection = canvas, canvas.selection
        self._came_from: int | None = None
        """The gold mention whose links are being stepped through."""

    def to_mention(self, forwards: bool) -> None:
        """Across documents, and round again after the last."""
        selection = self._selection
        count, step = len(selection.project.gold.documents), 1 if forwards else -1
        for turn in range(count + 1):
            index = (selection.document_index + turn * step) % count
            stops = sorted(self._stops(index), key=lambda stop: stop[0].place)[::step]
            if turn == 0:
                stops = self._ahead(stops, forwards)
            if stops:
                selection.select_case(index, *stops[0], reveal=True)
                return

    def _stops(self, index: int) -> Iterator[tuple[Case, Run | None]]:
        """What is drawn and not faded. A gold mention is one stop, however many columns show it."""
        seen: set[int] = set()
        for scene in self._canvas.sheet.scenes(index):
            for position, case in enumerate(scene.cases):
                if scene.stands_out(position) and scene.is_drawn(case) and not (case.gold and case.gold.key in seen):
                    seen.update([case.gold.key] if case.gold else [])
                    yield case, scene.run

    def _ahead(self, stops: list[tuple[Case, Run | None]], forwards: bool) -> list[tuple[Case, Run | None]]:
        focus, caret = self._selection.focus, self._canvas.keys.caret
        here = [
            place
            for place, (case, run) in enumerate(stops)
            if (focus.gold == case.gold.key if case.gold else focus.answer == (run, case.mention.key))
        ]
        if here:
            return stops[here[-1] + 1 :]
        return [stop for stop in stops if (stop[0].place[0] >= caret) == forwards]

    def to_link(self) -> None:
        """Through the mention's arcs and clusters, and then back to the mention."""
        selection = self._selection
        if selection.focus.gold is not None:
            self._came_from = selection.focus.gold
        elif (link := selection.link) is None:
            return
        elif self._came_from not in (focused_cluster(selection) or link).members:
            self._came_from = next(iter(link.members), None)
        if self._came_from is not None:
            keys = [
                link.key for link in _links_of(self._canvas.sheet.scenes(selection.document_index)[0], self._came_from)
            ]
            later = keys[keys.index(selection.focus.link) + 1 :] if selection.focus.link in keys else keys
            selection.select(selection.document_index, Focus(link=later[0]) if later else Focus(self._came_from))

    def to_other_end(self) -> None:
        """In a cluster, that is its next member."""
        selection = self._selection
        if selection.focus.gold is not None:
            self.to_link()
        if link := selection.link:
            members = set((focused_cluster(selection) or link).members)
            keys = [m.key for m in sorted(selection.document.mentions, key=lambda m: m.span) if m.key in members]
            if keys:
                place = keys.index(self._came_from) + 1 if self._came_from in keys else 0
                selection.select(selection.document_index, Focus(keys[place % len(keys)]), reveal=True)


def _links_of(scene: Scene, key: int) -> list[Link]:
    """A cluster counts once, however many links it is stored as."""
    arcs = [link for link in drawn_links(scene.document) if key in link.members and not is_cluster_link(link)]
    return [*(cluster.links[0] for _, cluster in scene.side(True).clusters.get(key, ())), *arcs]

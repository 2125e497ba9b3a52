"""What the selection's focus means for the canvas."""

from ...core.model import Span
from ...core.model.clusters import Cluster, clusters_of, is_cluster_link
from ...core.scoring import Case
from ..state.selection import Selection
from .case_index import drawable
from .document_layout import DocumentLayout
from .emphasis import NOTHING, Group
from .scene import Scene


def focused_cluster(selection: Selection) -> Cluster | None:
    link = selection.link
    if link is None or not is_cluster_link(link):
        return None
    return next((cluster for cluster in clusters_of(selection.document) if link in cluster.links), None)


def focused_groups(selection: Selection) -> tuple[Group, Group]:
    """What has the focus, and the cluster that it picks."""
    focus, index = selection.focus, selection.document_index
    if focus.gold is not None:
        return Group(index, None, frozenset({focus.gold})), NOTHING
    if focus.answer:
        return Group(index, focus.answer[0], frozenset({focus.answer[1]})), NOTHING
    if link := selection.link:
        cluster = focused_cluster(selection)
        group = Group(index, None, frozenset((cluster or link).members), frozenset({link.key}))
        return group, group if cluster else NOTHING
    return NOTHING, NOTHING


def focus_span(selection: Selection) -> Span:
    """The focus's fragments; for a link, those of its mentions."""
    focus, length = selection.focus, len(selection.document.text or "")
    if focus.text:
        return drawable((focus.text,), length)
    if focus.answer:
        answer = focus.answer[0].predictions[selection.document_index]
        mentions = [answer and answer.mention(focus.answer[1])]
    elif link := selection.link:
        members = set((focused_cluster(selection) or link).members)
        mentions = [mention for mention in selection.document.mentions if mention.key in members]
    else:
        mentions = [selection.mention]
    return tuple(sorted(fragment for mention in mentions if mention for fragment in drawable(mention.span, length)))


def focus_offsets(selection: Selection) -> list[int]:
    """The first and last character of each fragment."""
    return [offset for start, end in focus_span(selection) for offset in (start, max(start, end - 1))]


def pin_focus(sheet: DocumentLayout) -> None:
    """A hidden mention is drawn for as long as it has the focus."""
    selection = sheet.selection
    if pinned := [scene for scene in sheet.pinned if scene.index != selection.document_index]:
        for scene in pinned:
            scene.pinned = None
        sheet.forget([scene.index for scene in pinned], keep_scenes=True)
    has_mention = selection.focus.gold is not None or selection.focus.answer is not None
    scenes = sheet.scenes(selection.document_index) if has_mention or sheet.pinned else []
    for scene in scenes:
        case = _hidden_focus(selection, scene)
        if case is not scene.pinned:
            scene.pinned = case
            sheet.forget([scene.index], keep_scenes=True)
    sheet.pinned = [scene for scene in scenes if scene.pinned]


def _hidden_focus(selection: Selection, scene: Scene) -> Case | None:
    focus, case = selection.focus, None
    if focus.gold is not None:
        case = next((case for case in scene.cases if case.gold and case.gold.key == focus.gold), None)
    elif focus.answer and focus.answer[0] is scene.run:
        case = next((case for case in scene.cases if case.system and case.system.key == focus.answer[1]), None)
    return case if case and not scene.is_drawn(case) else None

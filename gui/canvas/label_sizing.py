"""Chooses each label's words and width from the room that it has."""

from PySide6.QtCore import QRectF

from ...core.scoring import Verdict
from ..widgets.theme import GLYPHS
from .captions import Glyph, decoration, label_forms
from .metrics import Metrics
from .options import Part
from .scene import Mark, Scene
from .shapes import Label, Piece, collide
from .shaping import Interval

_ALWAYS_ROOM_FOR = 140
"""A label is stacked rather than cut shorter than this."""
_MOST_OVERHANG = 170


class LabelSizer:
    """For one line."""

    def __init__(self, scene: Scene, metrics: Metrics, widest: float) -> None:
        self._scene, self._metrics, self._widest = scene, metrics, widest
        self._chosen: dict[tuple[int, tuple[str, ...]], str] = {}

    def label(self, piece: Piece, neighbours: list[Interval]) -> Label:
        metrics, mark, (left, right) = self._metrics, piece.mark, piece.home
        label = Label(piece, QRectF(), "…", piece.fragment == mark.fragments[0])
        extras = 2 * metrics.padding
        if label.is_head:
            self._decorate(label)
            extras += sum(width for _, width in (*label.glyphs, *label.badges))
            # A label may take half of the way to its neighbours.
            gaps = [max(left - b, a - right) for a, b in neighbours if not collide((a, b), (left, right), -0.5)]
            label.text = self._words(mark, right - left + min([_MOST_OVERHANG * metrics.unit, *gaps]), extras)
        width = min(self._widest, round(metrics.width(label.text) + extras))
        label.rect = QRectF(round((left + right - width) / 2), 0, width, metrics.label_height)
        return label

    def _decorate(self, label: Label) -> None:
        scene, metrics, mark = self._scene, self._metrics, label.piece.mark
        if scene.options.shows(Part.ATTRIBUTES):
            label.decoration = decoration(scene.project.gold.schema, mark.mention)
        verdict, glyphs = mark.case.look, label.decoration.glyphs
        if GLYPHS[verdict] and (not mark.is_gold or (mark.case.system is None and verdict is not Verdict.CORRECT)):
            glyphs = (Glyph(GLYPHS[verdict], is_left=True), *glyphs)
        label.glyphs = tuple((glyph, metrics.bold_width(glyph.text) + 4 * metrics.unit) for glyph in glyphs)
        label.badges = tuple(
            (badge, max(metrics.label_height, metrics.bold_width(str(badge.number)) + 8 * metrics.unit))
            for badge in scene.badges(mark)
        )

    def _words(self, mark: Mark, room: float, extras: float) -> str:
        """Gold and the system shorten the same label in the same way, or they would seem to disagree."""
        forms = tuple(form + "?" * bool(mark.suggestion) for form in label_forms(self._scene.project, mark.mention))
        place = (mark.case.place[0], forms)
        if place not in self._chosen:
            limit = min(max(room - extras, _ALWAYS_ROOM_FOR * self._metrics.unit), self._widest - extras)
            self._chosen[place] = self._metrics.fitted(forms, min(room - extras + self._metrics.padding, limit), limit)
        return self._chosen[place]

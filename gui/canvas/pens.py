"""Colours and line styles: by verdict, by type, and as visual.conf asks."""

from collections import Counter
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QColor

from ...core.project import Project
from ...core.scoring import Verdict
from ..widgets.theme import Theme

Dashes = tuple[float, ...]
"""Lengths of dashes and gaps, in widths of the pen. Empty for a solid line."""

_DOTTED: Dashes = (1, 1.5)
UNDERLINES: dict[Verdict, Dashes] = {
    Verdict.PARTIAL: (4, 1.5, 1, 1.5),
    Verdict.WRONG: (3, 1.5),
    Verdict.MISSED: (3, 1.5),
    Verdict.UNKNOWN: _DOTTED,
    Verdict.IGNORED: _DOTTED,
    Verdict.UNUSED: (1, 3),
}
_TYPE_COLOURS = (
    *("#3b7dd8", "#e08a00", "#9b59c7", "#12a08c", "#dc4f7d", "#7d9c1c"),
    *("#1fa6cf", "#a9703f", "#d6483a", "#6a68dd", "#c256b8", "#b39b00"),
)


class Ink(Struct, frozen=True):
    stroke: QColor
    fill: QColor
    """Of a label."""
    text: QColor
    wash: QColor
    """Of a highlight. It is translucent, so that nested highlights deepen."""


class ArcInk(Struct, frozen=True):
    colour: QColor
    dashes: Dashes = ()
    has_arrow: bool = True


def mixed(base: QColor, other: QColor, share: float) -> QColor:
    channels = ((base.redF(), other.redF()), (base.greenF(), other.greenF()), (base.blueF(), other.blueF()))
    return QColor.fromRgbF(*(a + (b - a) * share for a, b in channels))


def translucent(colour: QColor, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def dashes_of(written: str) -> Dashes:
    lengths = tuple(float(part) for part in written.split("-") if part.isdecimal() and 0 < float(part) < 100)
    return lengths * 2 if len(lengths) % 2 else lengths


class Pens:
    def __init__(self, project: Project, theme: Theme) -> None:
        self.theme = theme
        self.paper, self.text, self.muted = QColor(theme.paper), QColor(theme.ink), QColor(theme.muted)
        self._project = project
        self._drawing = project.gold.schema.drawing
        self._by_verdict = {verdict: self._ink(theme.mark(verdict)) for verdict in Verdict}
        quiet = mixed(self.paper, self.muted, 0.55)
        self._by_verdict[Verdict.UNJUDGED] = Ink(quiet, self.paper, self.muted, translucent(quiet, 0.2))
        self._by_type = {"": self._ink(self.muted)}

    def of_verdict(self, verdict: Verdict) -> Ink:
        return self._by_verdict[verdict]

    @cached_property
    def _ranks(self) -> dict[str, int]:
        """The first labels, and then the commonest types, get the most distinct colours. Edits do not change them."""
        counts = Counter(
            [mention.type for document in self._project.baseline_gold.documents for mention in document.mentions]
        )
        names = dict.fromkeys(
            self._project.task.comparable_type(name)
            for name in (*self._project.labels.names, *dict(counts.most_common()))
        )
        return {name: rank for rank, name in enumerate(names)}

    def of_type(self, name: str) -> Ink:
        if name not in self._by_type:
            self._by_type[name] = self._configured(name) or self._ink(self._own_colour(name))
        return self._by_type[name]

    def of_share(self, share: float | None) -> Ink:
        """From the colour of errors through yellow to that of right answers.

        None is for a mention that is not scored.
        """
        if share is None:
            return self.of_verdict(Verdict.UNJUDGED)
        end = self.theme.mark(Verdict.CORRECT if share > 0.5 else Verdict.WRONG)
        ink = self._ink(colour := mixed(QColor("#d9c02b"), end, abs(2 * share - 1)))
        return replace(ink, wash=translucent(colour, 0.45 - 0.25 * share))

    def of_cluster(self, number: int) -> QColor:
        return QColor(_TYPE_COLOURS[(number - 1) % len(_TYPE_COLOURS)]).darker(125)

    def of_arc(self, name: str) -> ArcInk:
        style = {**self._drawing.get("ARC_DEFAULT", {}), **self._drawing.get(name, {})}
        colour = QColor(style.get("color", ""))
        colour = self.legible(colour) if colour.isValid() and colour.hsvSaturation() else self.muted
        return ArcInk(colour, dashes_of(style.get("dashArray", "")), style.get("arrowHead") != "none")

    def legible(self, colour: QColor) -> QColor:
        """visual.conf was written for a white page, and its colours are often pale."""
        lightness = max(colour.lightnessF(), 0.62) if self.theme.is_dark else min(colour.lightnessF(), 0.38)
        return QColor.fromHslF(max(0, colour.hslHueF()), min(colour.hslSaturationF(), 0.75), min(lightness, 0.75))

    def _own_colour(self, name: str) -> QColor:
        rank = self._ranks.setdefault(self._project.task.comparable_type(name), len(self._ranks))
        colour = (
            QColor(_TYPE_COLOURS[rank]) if rank < len(_TYPE_COLOURS) else QColor.fromHsv(rank * 137 % 360, 150, 180)
        )
        if (own := self._project.labels.named(name)) and QColor(own.colour).isValid():
            colour = QColor(own.colour)
        return mixed(colour, QColor("white"), 0.18) if self.theme.is_dark else colour

    def _ink(self, colour: QColor) -> Ink:
        share = 0.3 if self.theme.is_dark else 0.2
        return Ink(colour, mixed(self.paper, colour, share), self.text, translucent(colour, share + 0.02))

    def _configured(self, name: str) -> Ink | None:
        style = {**self._drawing.get("SPAN_DEFAULT", {}), **self._drawing.get(name, {})}
        fill, text, border = (QColor(style.get(key, "")) for key in ("bgColor", "fgColor", "borderColor"))
        if not fill.isValid():
            return None
        if self.theme.is_dark:
            return self._ink(self.legible(fill))
        if not text.isValid():
            text = self.text if fill.lightnessF() > 0.45 else self.paper
        return Ink(border if border.isValid() else self.legible(fill), fill, text, translucent(fill, 0.35))

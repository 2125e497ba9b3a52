"""The key to the marks: its entries, their places and their painting. The legend and exported figures share it."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from ...core.scoring import Verdict
from ..widgets.theme import GLYPHS
from . import strokes
from .captions import one_line, type_of
from .document_layout import DocumentLayout
from .metrics import Metrics
from .pens import Ink, mixed

_ROW, _GAP = 24, 14
_MOST_TYPES = 40
_VERDICTS = (
    (Verdict.CORRECT, "correct", "Gold and the system agree"),
    (Verdict.PARTIAL, "partial", "The label is right, but the boundary or a scored attribute differs"),
    (Verdict.WRONG, "wrong", "Both mark it, with different labels"),
    (Verdict.MISSED, "missed", "Only the gold marks it"),
    (Verdict.SPURIOUS, "spurious", "Only the system marks it"),
    (Verdict.UNKNOWN, "unknown", "Not scored, because the entity is unknown"),
    (Verdict.IGNORED, "not scored", "Optional, or outside the evaluated part"),
)


class Entry(Struct, frozen=True):
    text: str
    help: str
    ink: Ink
    verdict: Verdict = Verdict.CORRECT
    is_underlined: bool = True
    is_highlighted: bool = True
    type: str | None = None
    is_hidden: bool = False


def entries(sheet: DocumentLayout, indices: Iterable[int]) -> list[Entry]:
    """Types are those of the given documents, commonest first."""
    worded = sheet.selection.project.worded
    return [e if e.type else replace(e, text=worded(e.text), help=worded(e.help)) for e in _entries(sheet, indices)]


def _entries(sheet: DocumentLayout, indices: Iterable[int]) -> list[Entry]:
    pens, project = sheet.pens, sheet.selection.project
    plain = mixed(pens.paper, pens.text, 0.7)
    neutral = Ink(plain, pens.paper, pens.text, pens.of_verdict(Verdict.IGNORED).wash)
    sides = [
        Entry("gold", "An underline, and a label above the line, is the gold's", neutral, is_highlighted=False),
        Entry("system", "A highlight, and a label below the line, is the system's", neutral, is_underlined=False),
    ]
    if sheet.options.shares and sheet.selection.runs:
        tip = "The share of the systems that get it right"
        steps = {
            "nobody right": 0,
            "a quarter": 0.25,
            "half": 0.5,
            "three quarters": 0.75,
            "all right": 1,
            "not scored": None,
        }
        return [Entry(text, tip, pens.of_share(share)) for text, share in steps.items()]
    if sheet.runs[0] and not sheet.options.by_type:
        absent = Verdict.PARTIAL if project.task.label_field == "entity" else Verdict.UNKNOWN
        verdicts = [
            Entry(f"{GLYPHS[v]} {word}", tip, pens.of_verdict(v), v, v is not Verdict.SPURIOUS, v is not Verdict.MISSED)
            for v, word, tip in _VERDICTS
            if v is not absent
        ]
        tip = "Gold that is no part of this task, or that the system did not answer"
        return [
            *sides,
            *verdicts,
            Entry("other", tip, pens.of_verdict(Verdict.UNJUDGED), is_highlighted=False),
        ]
    documents = [
        document
        for index in indices
        for document in (project.gold.documents[index], *(run.predictions[index] for run in sheet.runs if run))
    ]
    counts = Counter(
        [
            mention.type or type_of(project, mention)
            for document in documents
            if document
            for mention in document.mentions
        ]
    )
    types = []
    for name, _ in counts.most_common(_MOST_TYPES):
        title, is_hidden = project.task.type_name(name) or "(no type)", name in sheet.options.hidden_types
        tip = f"{title}: click to {'show' if is_hidden else 'hide'} it"
        types.append(Entry(one_line(title), tip, pens.of_type(name), type=name, is_hidden=is_hidden))
    nothing = Entry(
        "No mentions here", "Select some words to add one", neutral, is_underlined=False, is_highlighted=False
    )
    return (sides if sheet.runs[0] else []) + (types or [nothing])


def arrange(listed: list[Entry], metrics: Metrics, width: float) -> list[tuple[Entry, QRectF]]:
    placed: list[tuple[Entry, QRectF]] = []
    x = y = 0.0
    for entry in listed:
        size = min(width, 220, metrics.width(entry.text) + 8)
        if x and x + size > width:
            x, y = 0, y + _ROW
        placed.append((entry, QRectF(round(x), y, size, _ROW)))
        x += size + _GAP
    return placed


def paint(painter: QPainter, placed: list[tuple[Entry, QRectF]], metrics: Metrics, colour: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(metrics.small)
    for entry, rect in placed:
        band = rect.adjusted(0, 2, 0, -6)
        painter.setOpacity(0.45 if entry.is_hidden else 1)
        if entry.is_highlighted:
            strokes.highlight(painter, band, entry.ink, entry.verdict, 1)
        if entry.is_underlined:
            strokes.underline(painter, band.left(), band.right(), band.bottom() + 1, entry.ink, entry.verdict, 1)
        painter.setPen(colour)
        painter.drawText(band, strokes.CENTRED, metrics.fitted((entry.text,), rect.width(), rect.width() - 6))
        if entry.is_hidden:
            painter.drawLine(QLineF(band.left(), band.center().y(), band.right(), band.center().y()))
    painter.setOpacity(1)

"""Colours, glyphs and words for verdicts, in light and dark."""

from html import escape

from msgspec import Struct
from PySide6.QtGui import QColor, QGuiApplication, QPalette

from ...core.scoring import Verdict

GLYPHS = {
    Verdict.CORRECT: "✓",
    Verdict.PARTIAL: "◐",
    Verdict.WRONG: "≠",
    Verdict.SPURIOUS: "+",
    Verdict.MISSED: "−",
    Verdict.UNKNOWN: "?",
    Verdict.IGNORED: "○",
    Verdict.UNUSED: "○",
    Verdict.UNJUDGED: "",
}


class Theme(Struct, frozen=True):
    is_dark: bool
    window: str
    paper: str
    ink: str
    muted: str
    line: str
    selected: str
    accent: str
    """For gold, in the sense of the gold standard."""
    good: str
    bad: str
    neutral: str
    """These three are for text, so they have more contrast than the marks' colours."""

    def mark(self, verdict: Verdict) -> QColor:
        if verdict is Verdict.CORRECT:
            return QColor("#009e73")
        if verdict in (Verdict.PARTIAL, Verdict.UNKNOWN):
            return QColor("#3d9fdb" if self.is_dark else "#0072b2")
        return QColor("#d55e00" if verdict.is_error else self.muted)

    def text(self, verdict: Verdict) -> QColor:
        if verdict in (Verdict.PARTIAL, Verdict.UNKNOWN):
            return QColor(self.neutral)
        return QColor(self.good if verdict is Verdict.CORRECT else self.bad if verdict.is_error else self.muted)


LIGHT = Theme(
    False, "#f3f3f1", "#ffffff", "#1f2124", "#6b7078", "#d9d9d5", "#e2e9f7", "#946c00", "#007a59", "#b54e00", "#0068a3"
)
DARK = Theme(
    True, "#1b1c1f", "#25272b", "#e7e7e4", "#9da2aa", "#3e4147", "#36425a", "#e0b43c", "#45cfa6", "#ff9a52", "#6dbcf0"
)


def current() -> Theme:
    """Follows the application's palette. A widget hears of a change through QEvent.PaletteChange."""
    return DARK if QGuiApplication.palette().color(QPalette.ColorRole.Base).lightness() < 128 else LIGHT


def palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(QColor(theme.paper), QColor(theme.window))
    for colour, roles in (
        (theme.window, (role.Window, role.AlternateBase)),
        (theme.paper, (role.Base, role.Button, role.ToolTipBase)),
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.selected, (role.Highlight,)),
        (theme.neutral, (role.Link, role.Accent)),
        (theme.line, (role.Mid,)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor("#70747b" if theme.is_dark else "#a3a6ab"))
    return result


def plain_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML. This makes sure that a user's text is shown as it is."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""

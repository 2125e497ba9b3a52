"""Small widgets that several panels use. Labels are plain text, since they show users' text."""

import sys
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from . import theme


def label(text: str = "", role: str = "", wraps: bool = False) -> QLabel:
    """The role picks a look from the style sheet."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setProperty("role", role)
    result.setWordWrap(wraps)
    if wraps:
        result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy = result.sizePolicy()
        policy.setHeightForWidth(True)
        result.setSizePolicy(policy)
    return result


def button(text: str, handler: Callable[[], object]) -> QPushButton:
    result = QPushButton(text)
    result.setAutoDefault(False)
    result.clicked.connect(lambda: handler())
    return result


def action_button(text: str, action: QAction, role: str = "") -> QPushButton:
    """Enabled while the action is. Its tooltip says why when it is not."""
    result = button(text, action.trigger)
    result.setProperty("role", role)
    follow_action(result, action)
    return result


def link_button(text: str, action: QAction) -> QPushButton:
    """A quiet button. Clicking it leaves the keyboard where it is."""
    result = action_button(text, action, "link")
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return result


def menu_button(text: str, actions: Iterable[QAction] = ()) -> QPushButton:
    result = QPushButton(f"{text} ▾")
    result.setProperty("role", "link")
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setMenu(menu := QMenu(result))
    menu.addActions(list(actions))
    return result


def heading_row(title: str, *others: QWidget) -> QHBoxLayout:
    """A panel's title, with what stands at the other end of its line."""
    row = QHBoxLayout()
    row.setContentsMargins(6, 2, 2, 0)
    row.setSpacing(0)
    row.addWidget(label(title, "heading"), 1)
    for each in others:
        row.addWidget(each)
    return row


def thin_bar(name: str) -> QProgressBar:
    bar = QProgressBar(textVisible=False)
    bar.setProperty("role", "thin")
    bar.setAccessibleName(name)
    return bar


def follow_action(widget: QWidget, action: QAction) -> None:
    _Follower(widget, action)


class _Follower(QObject):
    def __init__(self, widget: QWidget, action: QAction) -> None:
        super().__init__(widget)
        self._widget, self._action = widget, action
        action.changed.connect(self._on_project_changed)
        self._on_project_changed()

    def _on_project_changed(self) -> None:
        self._widget.setEnabled(self._action.isEnabled())
        self._widget.setToolTip(self._action.toolTip())


def narrow_box(name: str, tip: str) -> QComboBox:
    """A combo box that gives way in a narrow window."""
    box = QComboBox(maxVisibleItems=20, minimumContentsLength=8)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    box.setToolTip(tip)
    box.setMaximumWidth(260)
    return box


def fill(box: QComboBox, names: list[str], current: str) -> None:
    if names != [box.itemText(place) for place in range(box.count())]:
        box.clear()
        box.addItems(names)
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
    box.setCurrentIndex(names.index(current) if names else -1)


def literal(text: str) -> str:
    """For a menu or button, where & marks a key."""
    return text.replace("&", "&&")


def card() -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    return frame


def empty_state(text: str, action: QAction | None = None) -> QWidget:
    page = QWidget()
    row = QHBoxLayout(page)
    row.addStretch()
    row.addWidget(label(text, "muted"))
    if action:
        row.addWidget(button(action.text().replace("&", ""), action.trigger))
    row.addStretch()
    return page


class ElidedLabel(QLabel):
    """Plain text that gives way instead of widening the window. The tooltip has all of it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._lead, self._is_warning = "", False
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAccessibleDescription(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_text(self, text: str, is_warning: bool = False, lead: str = "") -> None:
        """The lead comes first, in bold."""
        self._lead, self._is_warning = lead, is_warning
        self.setText(lead + text)
        self.setToolTip(theme.plain_tooltip(lead + text))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.current(), self.contentsRect()
        rest = self.text().removeprefix(self._lead)
        with QPainter(self) as painter:
            for text, is_lead in ((self._lead, True), (rest, False)):
                font = self.font()
                font.setBold(is_lead)
                painter.setFont(font)
                painter.setPen(QColor(colours.ink if is_lead else colours.bad if self._is_warning else colours.muted))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
                painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
                rect.setLeft(rect.left() + painter.fontMetrics().horizontalAdvance(shown))


class RowButton(QPushButton):
    """A text at each end, shortened to fit. Clicking it leaves the keyboard with the canvas."""

    def __init__(self, left: str, right: str = "", role: str = "", colour: QColor | None = None) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.reserved = 0
        """Pixels between the two texts that a subclass paints."""
        self._padding = 3 if role == "row" else 8
        self.left, self.right, self._colour = " ".join(left.split()), " ".join(right.split()), colour
        self.setAccessibleName(f"{left} {right}".strip())
        self.setToolTip(theme.plain_tooltip(f"{left}\n{right}".strip()))

    def set_left(self, text: str) -> None:
        self.left = " ".join(text.split())
        self.setAccessibleName(f"{text} {self.right}".strip())
        self.setToolTip(theme.plain_tooltip(f"{text}\n{self.right}".strip()))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, self.fontMetrics().height() + (4 if self.property("role") == "row" else 8))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, arg__1: QPaintEvent) -> None:
        super().paintEvent(arg__1)
        colours, metrics = theme.current(), self.fontMetrics()
        area = self.rect().adjusted(self._padding, 0, -self._padding, 0)
        room = max(area.width() // 2, area.width() - metrics.horizontalAdvance(self.left) - 12)
        right = metrics.elidedText(self.right, Qt.TextElideMode.ElideRight, room)
        left = metrics.elidedText(
            self.left, Qt.TextElideMode.ElideRight, area.width() - metrics.horizontalAdvance(right) - 8 - self.reserved
        )
        with QPainter(self) as painter:
            painter.setPen(self.palette().buttonText().color() if self.isEnabled() else QColor(colours.muted))
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft, left)
            painter.setPen(self._colour or QColor(colours.muted))
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, right)


class Banner(QFrame):
    """A line above the panels that stays until it is answered."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", "banner")
        self.message = label(wraps=True)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(10, 4, 4, 4)
        self._row.addWidget(self.message, 1)
        self.buttons: dict[str, QPushButton] = {}
        self._shows_progress = False
        self.hide()

    def say(self, text: str, choices: Mapping[str, Callable[[], object]] | None = None) -> None:
        self._show(text, {**(choices or {}), "Dismiss": self.hide})

    def say_progress(self, text: str, cancel: Callable[[], object]) -> None:
        """Shows progress, unless a message is waiting for an answer."""
        if self.isHidden():
            self._show(text, {"Cancel": cancel})
            self._shows_progress = True
        elif self._shows_progress:
            self.message.setText(text)

    def end_progress(self) -> None:
        if self._shows_progress:
            self.hide()

    def _show(self, text: str, choices: Mapping[str, Callable[[], object]]) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self._shows_progress = False
        self.message.setText(text)
        self.buttons = {title: button(title, self.hide) for title in choices}
        for title, each in self.buttons.items():
            each.clicked.connect(lambda _=False, handler=choices[title]: handler())
            self._row.addWidget(each)
        self.show()


def in_native_keys(text: str) -> str:
    """Qt's Ctrl is the Command key on macOS."""
    if sys.platform != "darwin":
        return text
    return text.replace("Ctrl+", "⌘").replace("Ctrl", "⌘").replace("Alt+", "⌥").replace("Alt", "⌥")


class WhileShown(QObject):
    """A request runs the work at once if the widget is in sight, and else once when it next comes into sight."""

    def __init__(self, widget: QWidget, work: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._work, self._is_due = widget, work, True
        widget.installEventFilter(self)

    def request(self) -> None:
        self._is_due = not self._widget.isVisible()
        if not self._is_due:
            self._work()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._is_due and event.type() is QEvent.Type.Show:
            self.request()
        return False

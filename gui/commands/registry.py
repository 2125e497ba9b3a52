"""Commands as data. One table feeds the menus, the keys and the buttons' hints."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from ...core.editing import EditError
from ...core.model import InputError
from ...core.project import Project
from ..dialogs.messages import tell
from .keyboards import keys_on

Refusal = Callable[[], str]
"""Says why a command does not apply now; empty if it does."""
_NOTHING_OPEN = "Open a gold file first"
_MAC_ROLES = {
    "settings": QAction.MenuRole.PreferencesRole,
    "about": QAction.MenuRole.AboutRole,
    "quit": QAction.MenuRole.QuitRole,
}
"""Without them, Qt guesses from the titles what belongs in macOS's application menu."""


class Command(Struct, frozen=True):
    """A menu entry with its keys. The registry makes an action of it."""

    name: str
    menu: str
    """A path such as "&View" or "&View/&Colour by"."""
    title: str
    keys: tuple[str, ...] = ()
    tip: str = ""
    checkable: bool = False
    group: str = ""
    """Commands of one group exclude each other."""
    starts_section: bool = False
    text_key: str = ""
    """A key that runs it only in the text, and only while it applies. Otherwise the key does its usual work."""


class CommandRegistry(QObject):
    """The window's commands as actions. Each is enabled while none of its refusals has anything to say."""

    status_message = Signal(str)
    status_warning = Signal(str)

    def __init__(self, commands: Iterable[Command], parent: QWidget) -> None:
        super().__init__(parent)
        self.page = parent
        """What the commands' dialogs belong to."""
        self._conditions: dict[str, Sequence[Refusal]] = {}
        self.commands = {command.name: command for command in commands}
        self._actions: dict[str, QAction] = {}
        self._refusals: dict[str, str] = {}
        self._bound: set[str] = set()
        self._running = 0
        groups: dict[str, QActionGroup] = {}
        for command in self.commands.values():
            action = self._actions[command.name] = QAction(command.title, self)
            if command.text_key:
                action.setIconText(action.iconText())
                action.setText(f"{command.title}\t{command.text_key}")
            action.setShortcuts([QKeySequence(key) for key in keys_on(sys.platform, command.name, command.keys)])
            action.setMenuRole(_MAC_ROLES.get(command.name, QAction.MenuRole.NoRole))
            action.setCheckable(command.checkable or bool(command.group))
            if command.group:
                if command.group not in groups:
                    groups[command.group] = QActionGroup(self)
                groups[command.group].addAction(action)
            self.allow(command.name, _NOTHING_OPEN)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def bind(self, name: str, handler: Callable[[], object]) -> QAction:
        """An action is disabled until it has a handler, so no control is ever dead."""
        self[name].triggered.connect(lambda: handler())
        self._bound.add(name)
        self.allow(name)
        return self[name]

    def add(self, name: str, handler: Callable[[], object], *refusals: Refusal) -> None:
        """For a command that applies only at times, or that may fail with a message."""
        self._conditions[name] = refusals
        self.bind(name, partial(self.run_command, handler))

    def run_command(self, handler: Callable[..., object], *arguments: Any) -> None:
        self._running += 1
        try:
            handler(*arguments)
        except EditError as error:
            self.status_warning.emit(f"Not done. {error}")
        except InputError as error:
            tell(self.page, "The change was not made, because it could not be recorded.", error)
        finally:
            self._running -= 1
        self.refresh()

    def refresh(self) -> None:
        """A command sends several signals that lead here, so it is done once, when the command ends."""
        answers: dict[Refusal, str] = {}
        for name, refusals in () if self._running else self._conditions.items():
            answer = ""
            for refusal in refusals:
                if answer := answers[refusal] if refusal in answers else answers.setdefault(refusal, refusal()):
                    break
            self.allow(name, answer)

    def refuse_unbound(self, refusal: str) -> None:
        for name in self._actions.keys() - self._bound:
            if self._refusals[name] == _NOTHING_OPEN:
                self.allow(name, refusal)

    def withdraw_unbound(self, refusal: str) -> None:
        """Hides the commands that have no handler. Their keys still say why nothing happens."""
        for name in self._actions.keys() - self._bound:
            self.allow(name, refusal)
            self[name].setVisible(False)

    def allow(self, name: str, refusal: str = "") -> None:
        """Enables the action, or disables it and says why."""
        if self._refusals.get(name) == refusal:
            return
        action, command, self._refusals[name] = self[name], self.commands[name], refusal
        key = self.key_text(name)
        tip = refusal or (command.tip or action.iconText()) + (f" ({key})" if key else "")
        action.setEnabled(not refusal)
        action.setToolTip(tip)
        action.setStatusTip(tip)

    def with_keys(self, keys: QKeySequence) -> QAction | None:
        return next((each for each in self._actions.values() if keys in each.shortcuts()), None)

    def key_text(self, name: str) -> str:
        text = self[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        text = (text or self.commands[name].text_key).replace("Return", "Enter")
        return text.replace("Right", "→").replace("Left", "←")


def needs_edits(project: Project) -> str:
    own = project.format
    return "" if own.capabilities.edits else f"{own.title} is only read; use Save as to get a file to edit"

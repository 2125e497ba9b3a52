"""Finding any command by its name."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from ..dialogs.picker import Choice, Picker
from .registry import CommandRegistry


def show_palette(home: QWidget, actions: CommandRegistry) -> Picker:
    """Commands that do not apply now come last, and picking one says why."""

    def run(name: str) -> None:
        if actions[name].isEnabled():
            actions[name].trigger()
        else:
            actions.status_warning.emit(f"Not done. {actions[name].toolTip()}.")

    choices = []
    for name in sorted(actions.commands, key=lambda name: not actions[name].isEnabled()):
        command, action = actions.commands[name], actions[name]
        if action.isVisible() and name != "find_command":
            menu = command.menu.replace("&", "").replace("/", " ▸ ")
            detail = (
                " · ".join(filter(None, (actions.key_text(name), menu))) if action.isEnabled() else action.toolTip()
            )
            choices.append(Choice(command.title.replace("&", ""), name, detail, f"{menu} {command.tip}"))
    picker = Picker(home, "Find a command", choices, run, digits_pick=False)
    picker.field.setPlaceholderText("Type a part of its name")
    picker.if_empty = "No command has these words"
    window = home.window()
    picker.show_at(window.mapToGlobal(QPoint(window.width() // 2 - 260, 70)), width=560)
    return picker

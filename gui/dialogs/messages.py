"""Questions and messages. None of them blocks: the answer comes through a callback."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ...core.formats.overwriting import refuse_to_replace
from ...core.model import InputError
from ...core.project import Project
from ...core.project.input_files import input_files
from ..state.settings import settings
from ..widgets.flags import without_flags

Choices = Mapping[str, Callable[[], object] | None]


def ask(
    parent: QWidget, headline: str, explanation: str, choices: Choices, details: str = "", default: int = 0
) -> QMessageBox:
    """Esc picks the last choice."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Goldsmith")
    box.setIcon(QMessageBox.Icon.Warning if len(choices) == 1 else QMessageBox.Icon.Question)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(f"{headline}\n\n{explanation}".strip())
    buttons = [box.addButton(title, QMessageBox.ButtonRole.AcceptRole) for title in choices]
    box.setDetailedText(details)
    box.setDefaultButton(buttons[default])
    box.setEscapeButton(buttons[-1])
    handlers = dict(zip(buttons, choices.values(), strict=True))

    def answered() -> None:
        if handler := next((handler for each, handler in handlers.items() if each is box.clickedButton()), None):
            handler()

    box.finished.connect(answered)
    box.open()
    return box


def tell(parent: QWidget, headline: str, explanation: object = "", details: str = "") -> QMessageBox:
    return ask(parent, headline, without_flags(str(explanation)), {"OK": None}, details)


def choose_paths(
    parent: QWidget,
    title: str,
    mode: QFileDialog.FileMode,
    chosen: Callable[[list[Path]], object],
    name_filter: str = "",
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(settings().value("folder", "")), name_filter)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    if mode is QFileDialog.FileMode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def accepted() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        settings().setValue("folder", str(paths[0].parent))
        chosen(paths)

    dialog.accepted.connect(accepted)
    dialog.open()
    return dialog


def choose_file_to_save(
    parent: QWidget, projects: Iterable[Project], what: str, titles: Mapping[str, str], chosen: Callable[[Path], object]
) -> QFileDialog:
    """`titles` name the formats, by their suffixes. The path that is passed on ends in one of those, and is
    neither an input of the projects nor an annotation file."""

    def check(paths: list[Path]) -> None:
        if paths[0].suffix.lower() not in titles:
            tell(parent, f"The {what} was not saved.", f"Its name must end in {', '.join(titles)}.")
            return
        try:
            refuse_to_replace(paths, input_files(projects))
        except InputError as error:
            tell(parent, f"The {what} was not saved.", error)
        else:
            chosen(paths[0])

    filters = {f"{title} (*{suffix})": suffix[1:] for suffix, title in titles.items()}
    dialog = choose_paths(parent, f"Save the {what}", QFileDialog.FileMode.AnyFile, check, ";;".join(filters))
    dialog.setDefaultSuffix(next(iter(filters.values())))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name]))
    return dialog

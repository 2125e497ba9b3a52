"""The toolbar: the workspaces, the commonest commands, what is drawn, and the search."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QSizePolicy, QToolBar, QToolButton, QWidget

from ..commands.registry import CommandRegistry
from ..controllers.layers import LayerController, layer_choices
from ..state.selection import Selection
from ..state.workspace import Workspace
from ..widgets import narrow_box, theme
from ..widgets.icons import icons

_ICONS = {
    "open": "folder-open",
    "save": "save",
    "undo": "undo-2",
    "redo": "redo-2",
    "side_by_side": "columns-2",
    "find_command": "command",
}
_FILTERS = ("show_all", "show_errors", "show_avoided", "show_differences")


def _segments(actions: Iterable[QAction]) -> QFrame:
    """Buttons that exclude each other, joined into one control."""
    frame = QFrame()
    frame.setProperty("role", "segments")
    row = QHBoxLayout(frame)
    row.setContentsMargins(2, 2, 2, 2)
    row.setSpacing(0)
    for action in actions:
        row.addWidget(segment := QToolButton())
        segment.setDefaultAction(action)
    return frame


class Toolbar(QToolBar):
    def __init__(
        self, selection: Selection, actions: CommandRegistry, search_box: QWidget, layers: LayerController
    ) -> None:
        super().__init__("Toolbar", movable=False, iconSize=QSize(18, 18))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._selection = selection
        self._actions = actions
        self._theme: theme.Theme | None = None
        self.addWidget(_segments(actions[workspace] for workspace in Workspace))
        self.addSeparator()
        self._add_icons("open", "save", "undo", "redo")
        self.addSeparator()
        if not selection.project.task.adapter:
            self.addWidget(_segments((actions["overlay"], actions["labels"])))
        self.show_button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.show_button.setProperty("role", "menu")
        self.show_button.setToolTip("Which mentions stand out")
        self.show_button.addActions([actions[name] for name in _FILTERS])
        self._needing_systems = [self.addWidget(self.show_button)]
        self.layer = narrow_box("Layer", f"The layer that is scored and edited ({actions.key_text('next_layer')})")
        self.layer.setMinimumContentsLength(12)
        for name, title in layer_choices(selection.project).items():
            self.layer.addItem(title, name)
        self.layer.setCurrentIndex(self.layer.findData(layers.wanted))
        self.layer.activated.connect(lambda: layers.switch(self.layer.currentData()))
        self.addWidget(self.layer).setVisible(bool(self.layer.count()))
        self.system = QComboBox(placeholderText="No system", minimumContentsLength=16)
        self.system.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.system.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.system.setAccessibleName("System")
        self.system.setToolTip(f"The system drawn over the text ({actions.key_text('next_system')})")
        self.system.activated.connect(self._choose)
        self._needing_systems.append(self.addWidget(self.system))
        self._add_icons("side_by_side")
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.addWidget(search_box)
        self._add_icons("find_command")
        selection.view_changed.connect(self._refresh)
        self._refresh()

    def _add_icons(self, *names: str) -> None:
        for action in map(self._actions.__getitem__, names):
            action.setIconVisibleInMenu(False)
            self.addAction(action)
            if widget := self.widgetForAction(action):
                widget.setProperty("role", "icon")

    def event(self, event: QEvent) -> bool:
        if (
            event.type() in (QEvent.Type.PaletteChange, QEvent.Type.Show)
            and self.isVisible()
            and self._theme is not theme.current()
        ):
            self._theme = theme.current()
            for name, picture in zip(_ICONS, icons(_ICONS.values()), strict=True):
                self._actions[name].setIcon(picture)
        return super().event(event)

    def _refresh(self) -> None:
        run, runs = self._selection.run, self._selection.runs
        self.system.clear()
        self.system.setPlaceholderText(
            self._selection.project.worded("Systems are hidden" if self._selection.is_blind else "No system")
        )
        self.system.addItems(list(map(self._selection.project.short_name, runs)))
        self.system.setCurrentIndex(runs.index(run) if run else -1)
        self.system.setEnabled(bool(runs))
        self.show_button.setText(f"Show: {self._selection.show.value.lower()}")
        for action in self._needing_systems:
            action.setVisible(bool(self._selection.project.runs))

    def _choose(self, row: int) -> None:
        self._selection.choose_run(self._selection.project.runs[row])

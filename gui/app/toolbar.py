from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QToolBar, QWidget

from ..commands.registry import CommandRegistry
from ..controllers.layers import LayerController, layer_choices
from ..state.selection import Selection
from ..widgets import literal, narrow_box

_GROUPS = (
    ("open", "save", "undo", "redo"),
    ("overlay", "labels"),
    ("show_all", "show_errors", "show_avoided", "show_differences"),
)


_GAP, _AROUND_A_TITLE = 4, 28


class Toolbar(QToolBar):
    def __init__(
        self, selection: Selection, actions: CommandRegistry, search_box: QWidget, layers: LayerController
    ) -> None:
        super().__init__("Toolbar", movable=False, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._selection = selection
        self._actions = actions
        for group in _GROUPS:
            self.addActions([actions[name] for name in group])
            self.addSeparator()
        self.layer = narrow_box("Layer", f"The layer that is scored and edited ({actions.key_text('next_layer')})")
        self.layer.setMinimumContentsLength(12)
        for name, title in layer_choices(selection.project).items():
            self.layer.addItem(title, name)
        self.layer.setCurrentIndex(self.layer.findData(layers.wanted))
        self.layer.activated.connect(lambda: layers.switch(self.layer.currentData()))
        self.addWidget(self.layer).setVisible(bool(self.layer.count()))
        self.system = QComboBox(placeholderText="No system", minimumContentsLength=18)
        self.system.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.system.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.system.setAccessibleName("System")
        self.system.setToolTip(f"The system drawn over the text ({actions.key_text('next_system')})")
        self.system.activated.connect(self._choose)
        self.addWidget(self.system)
        self.addAction(actions["compare"])
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.addWidget(search_box)
        selection.view_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """Qt would drop the search box first, which is the one control that is in no menu."""
        first, *_ = self.actions()
        spare = [self._actions[name] for name in _GROUPS[0]]
        others = (self.widgetForAction(each) for each in self.actions() if each.isVisible() and each not in spare)
        needed = sum((each.minimumWidth() or each.sizeHint().width()) + _GAP for each in others if each)
        needed += sum(self.fontMetrics().horizontalAdvance(each.iconText()) + _AROUND_A_TITLE for each in spare)
        if needed > self.width():
            for action in spare:
                self.removeAction(action)
        elif first not in spare:
            self.insertActions(first, spare)

    def _refresh(self) -> None:
        run, compared_run, runs = self._selection.run, self._selection.compared_run, self._selection.runs
        self.system.clear()
        self.system.setPlaceholderText("Systems are hidden" if self._selection.is_blind else "No system")
        self.system.addItems([each.name for each in runs])
        self.system.setCurrentIndex(runs.index(run) if run else -1)
        self.system.setEnabled(bool(runs))
        name = (
            self.fontMetrics().elidedText(compared_run.name, Qt.TextElideMode.ElideRight, 110) if compared_run else ""
        )
        self._actions["compare"].setIconText(f"Beside {literal(name)}" if compared_run else "Compare with…")
        self._make_room()

    def _choose(self, row: int) -> None:
        self._selection.choose_run(self._selection.project.runs[row])

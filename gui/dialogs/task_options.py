"""A field for each option of each task, shown for the task at hand."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QWidget

from ...core.scoring import TASK_NAMES, Options, Task, task_class
from ...core.scoring.options import ValueOption
from .path_field import FILE, FOLDER, PathField


class TaskOptions(QObject):
    changed = Signal()

    def __init__(self, form: QFormLayout, parent: QObject) -> None:
        super().__init__(parent)
        self._form = form
        self._given = Options()
        self._defaults: dict[str, float] = {}
        self.fields: dict[str, QWidget] = {}
        for task in map(task_class, TASK_NAMES):
            for option in task.file_options:
                field = PathField(option.title, f"Optional. {option.help}", FOLDER if option.is_folder else FILE)
                field.changed.connect(self.changed)
                self._add(option.field, option.title, field)
            for option in task.value_options:
                self._defaults[option.field] = option.default
                self._add(option.field, option.title, self._value_field(option))
        self.set(Options())

    def _value_field(self, option: ValueOption) -> QWidget:
        if option.choices:
            field = QComboBox()
            field.addItems(option.choices)
            field.currentIndexChanged.connect(self.changed)
        else:
            field = QDoubleSpinBox(maximum=1, singleStep=0.05, decimals=4)
            field.valueChanged.connect(self.changed)
        field.setToolTip(option.help)
        return field

    def _add(self, name: str, title: str, field: QWidget) -> None:
        self.fields[name] = field
        self._form.addRow(title, field)
        self._form.setRowVisible(field, False)

    def set(self, options: Options) -> None:
        self._given = options
        for name, field in self.fields.items():
            value: Any = getattr(options, name)
            if isinstance(field, PathField):
                field.set_path(value)
            elif isinstance(field, QComboBox):
                field.setCurrentIndex(int(self._defaults[name]) if value is None else value)
            elif isinstance(field, QDoubleSpinBox):
                field.setValue(self._defaults[name] if value is None else value)

    def get(self) -> Options:
        return replace(self._given, **{name: self._value(name) for name in self.fields})

    def _value(self, name: str) -> Any:
        field = self.fields[name]
        if isinstance(field, PathField):
            return field.path()
        value = field.value() if isinstance(field, QDoubleSpinBox) else field.property("currentIndex")
        return None if value == self._defaults[name] else value

    def show_for(self, task: Task | None) -> None:
        """With no task, because loading failed, whatever is filled in stays in reach: it may be the cause."""
        for name, field in self.fields.items():
            is_shown = self._form.isRowVisible(field) or self._value(name) is not None
            self._form.setRowVisible(field, name in task.option_names if task else is_shown)

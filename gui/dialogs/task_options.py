"""A field for each option of the formats and tasks, shown for those at hand."""

from collections.abc import Container, Iterable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from ...core.formats.encodings import UNDECODABLE
from ...core.model import InputError
from ...core.project.reading_options import ColumnOption
from ...core.scoring import TASK_NAMES, Options, task_class
from ...core.scoring.options import ChoiceOption, FileOption, ValueOption
from .path_field import FILE, FOLDER, PathField

Described = FileOption | ValueOption | ChoiceOption | ColumnOption


def options_of_tasks() -> list[Described]:
    return [option for task in map(task_class, TASK_NAMES) for option in (*task.file_options, *task.value_options)]


class TaskOptions(QObject):
    """Options that have no field here pass through unchanged."""

    changed = Signal()

    def __init__(self, form: QFormLayout, parent: QObject, described: Iterable[Described]) -> None:
        super().__init__(parent)
        self._form = form
        self._given = Options()
        self._defaults: dict[str, object] = {}
        self.fields: dict[str, QWidget] = {}
        for option in {option.field: option for option in described}.values():
            field = self.fields[option.field] = self._field(option)
            field.setToolTip(option.help)
            form.addRow(option.title, field)
            form.setRowVisible(field, False)
        self.set(Options())

    def _field(self, option: Described) -> QWidget:
        self._defaults[option.field] = option.default if isinstance(option, ValueOption) else None
        if isinstance(option, FileOption):
            field = PathField(option.title, f"Optional. {option.help}", FOLDER if option.is_folder else FILE)
            field.changed.connect(self.changed)
        elif isinstance(option, ColumnOption):
            self._defaults[option.field] = 0
            field = QSpinBox()
            field.setSpecialValueText("Recognise from the tags")
            field.valueChanged.connect(self.changed)
        elif option.choices:
            field = QComboBox()
            choices = option.choices.items() if isinstance(option, ChoiceOption) else enumerate(option.choices)
            for value, title in choices:
                field.addItem(title, value)
            field.currentIndexChanged.connect(self.changed)
        else:
            field = QDoubleSpinBox(maximum=1, singleStep=0.05, decimals=4)
            field.valueChanged.connect(self.changed)
        return field

    def set(self, options: Options) -> None:
        self._given = options
        for name, field in self.fields.items():
            value: Any = self._defaults[name] if getattr(options, name) is None else getattr(options, name)
            if isinstance(field, PathField):
                field.set_path(value)
            elif isinstance(field, QComboBox):
                if field.findData(value) < 0 and isinstance(value, str):  # Such as an encoding from the command line.
                    field.addItem(value, value)
                field.setCurrentIndex(max(0, field.findData(value)))
            else:
                field.setProperty("value", value)

    def get(self) -> Options:
        return replace(self._given, **{name: self._value(name) for name in self.fields})

    def _value(self, name: str) -> Any:
        field = self.fields[name]
        if isinstance(field, PathField):
            return field.path()
        value = field.currentData() if isinstance(field, QComboBox) else field.property("value")
        return None if value == self._defaults[name] else value

    def show_after(self, error: Exception) -> None:
        self.show_for(None)
        if isinstance(error, InputError) and error.problem.code in UNDECODABLE and "encoding" in self.fields:
            self._form.setRowVisible(self.fields["encoding"], True)

    def show_for(self, heeded: Container[str] | None) -> None:
        """With none, as loading failed, the fields stay. One that is filled in always does: it may be at fault."""
        for name, field in self.fields.items():
            is_wanted = self._form.isRowVisible(field) if heeded is None else name in heeded
            self._form.setRowVisible(field, is_wanted or self._value(name) is not None)

"""A field for each option of the formats and tasks, shown for those at hand."""

from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from ...core.io.encodings import UNDECODABLE
from ...core.model import InputError
from ...core.options import ENCODING, Option, Options
from .path_field import FILE, FOLDER, PathField

_LARGEST = 1_000_000


class TaskOptions(QObject):
    """Options that have no field here pass through unchanged."""

    changed = Signal()

    def __init__(self, form: QFormLayout, parent: QObject, declared: Iterable[Option[Any]]) -> None:
        super().__init__(parent)
        self._form = form
        self._given = Options()
        self._declared = {option.name: option for option in declared if option.has_field}
        self.fields = {name: self._field(option) for name, option in self._declared.items()}
        for name, field in self.fields.items():
            field.setToolTip(self._declared[name].help)
            form.addRow(self._declared[name].title, field)
            form.setRowVisible(field, False)
        self.set(Options())

    def _field(self, option: Option[Any]) -> QWidget:
        if option.kind is Path:
            field = PathField(option.title, f"Optional. {option.help}", FOLDER if option.is_folder else FILE)
            field.changed.connect(self.changed)
        elif option.choices:
            field = QComboBox()
            for value, title in option.choices.items():
                field.addItem(title, value)
            field.currentIndexChanged.connect(self.changed)
        elif option.kind is bool:
            field = QCheckBox()
            field.toggled.connect(self.changed)
        elif option.kind is str:
            field = QLineEdit()
            field.textChanged.connect(self.changed)
        else:
            field = QSpinBox() if option.kind is int else QDoubleSpinBox(singleStep=0.05, decimals=4)
            field.setProperty("minimum", _least_shown(option))
            field.setProperty("maximum", _LARGEST if option.most is None else option.most)
            field.setSpecialValueText("Automatic" if _least_shown(option) < option.least else "")
            field.valueChanged.connect(self.changed)
        return field

    def set(self, options: Options) -> None:
        self._given = options
        for name, field in self.fields.items():
            value = options[option := self._declared[name]]
            if isinstance(field, PathField):
                field.set_path(value)
            elif isinstance(field, QComboBox):
                if field.findData(value) < 0 and isinstance(value, str):  # Such as an encoding from the command line.
                    field.addItem(value, value)
                field.setCurrentIndex(max(0, field.findData(value)))
            else:
                field.metaObject().userProperty().write(field, _blank(option) if value is None else value)

    def get(self) -> Options:
        return self._given.changed(**{name: self._value(name) for name in self.fields})

    def _value(self, name: str) -> Any:
        """None where it is as if it were not set."""
        field, option = self.fields[name], self._declared[name]
        if isinstance(field, PathField):
            return field.path()
        if isinstance(field, QComboBox):
            return None if field.currentData() == option.default else field.currentData()
        value = field.metaObject().userProperty().read(field)
        return None if value == (_blank(option) if option.default is None else option.default) else value

    def show_after(self, error: Exception) -> None:
        self.show_for(None)
        if isinstance(error, InputError) and error.problem.code in UNDECODABLE and ENCODING.name in self.fields:
            self._form.setRowVisible(self.fields[ENCODING.name], True)

    def show_for(self, heeded: Container[str] | None) -> None:
        """With none, as loading failed, the fields stay. One that is filled in always does: it may be at fault."""
        for name, field in self.fields.items():
            is_wanted = self._form.isRowVisible(field) if heeded is None else name in heeded
            self._form.setRowVisible(field, is_wanted or self._value(name) is not None)


def _least_shown(option: Option[Any]) -> float:
    """A whole number with no default has one more step, which stands for “not set”."""
    return option.least - (option.kind is int and option.default is None)


def _blank(option: Option[Any]) -> object:
    return option.kind(_least_shown(option)) if option.kind in (int, float) else option.kind()

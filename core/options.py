"""Options. Each is declared once by its format or task; flags, keywords, fields and storage follow from that."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from .io.archives import on_disk
from .io.encodings import USUAL_ENCODINGS, UTF8, Encodings, lies_in
from .model import Corpus

_Value = TypeVar("_Value")
ALL_PEERS, OTHER_PEERS = "all", "others"


class Option(Struct, Generic[_Value], frozen=True, eq=False):
    """A setting of a format or task. `some_name` is the keyword, and `--some-name` the flag."""

    name: str
    kind: type[_Value]
    """Path, str, int, float or bool. An option with a tuple of paths is set only by Goldsmith itself."""
    title: str
    help: str
    default: _Value | None = None
    """What holds while it is not set."""
    choices: Mapping[_Value | None, str] = {}
    """The only values that it takes, with their titles. None names the state in which it is not set."""
    least: float = 0
    most: float | None = None
    is_folder: bool = False
    takes_numbers: bool = False
    """Of a string: a whole number from 1 up stands for its digits."""
    has_field: bool = True
    """It is offered in the window."""
    in_signature: bool = True
    changes_labels: bool = False
    """The same file has other labels with another value, so a patch holds only for its own."""
    names_a_layer: bool = False
    """It is unset when the user switches to another."""
    for_systems: str = ""
    """The name of the option whose place it takes when a system is read."""
    needed_for: Callable[[Corpus], bool] | None = None
    """Of a switch: whether a corpus that is written in the format must be read back with it."""

    def checked(self, value: object) -> Any:
        """The value in its own kind, or a ValueError."""
        if self.kind is Path and isinstance(value, str | PathLike):
            return Path(value)
        if self.kind is tuple and isinstance(value, list | tuple):
            return tuple(map(Path, value))
        if self.takes_numbers and isinstance(value, int):
            if value < 1:
                raise ValueError(f"{self.name} must be at least 1, not {value!r}")
            return value
        if self.kind is bool:
            return bool(value) if self.choices else bool(value) or None
        if self.choices and value not in list(self.choices):
            allowed = ", ".join(str(each) for each in self.choices if each is not None)
            raise ValueError(f"{self.name} must be one of {allowed}, not {value!r}")
        if self.kind in (int, float) and isinstance(value, int | self.kind):
            if not self.least <= value <= (value if self.most is None else self.most):
                reach = f"at least {self.least:g}" if self.most is None else f"{self.least:g} to {self.most:g}"
                raise ValueError(f"{self.name} must be {reach}, not {value!r}")
        elif not isinstance(value, self.kind):
            raise ValueError(f"{self.name} must be of the type {self.kind.__name__}, not {value!r}")
        return value


class Options:
    """The values of the options that are set. They never change; `changed` gives others."""

    def __init__(self, **values: Any) -> None:
        self.given: Mapping[str, Any] = {name: value for name, value in values.items() if value is not None}

    def __getitem__(self, option: Option[_Value]) -> _Value | None:
        value: Any = self.given.get(option.name, option.default)
        return cast(_Value, str(value)) if option.takes_numbers and value is not None else value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and self.given == other.given

    def __hash__(self) -> int:
        return hash(frozenset(self.given.items()))

    def __repr__(self) -> str:
        return f"Options({self.given})"

    def changed(self, **values: Any) -> "Options":
        """None unsets an option."""
        return Options(**{**self.given, **values})

    @property
    def peers(self) -> str | None:
        return self[PEERS]

    @property
    def file_encodings(self) -> tuple[tuple[Path, str], ...]:
        return self.given.get("file_encodings", ())

    @property
    def encodings(self) -> Encodings:
        """What is named for a file in an archive holds for its unpacked copy too."""
        own = ((each, name) for path, name in self.file_encodings for each in {path, on_disk(path)})
        return Encodings(self[ENCODING] or UTF8, tuple(own))

    @property
    def repairs(self) -> tuple[tuple[Path | None, str], ...]:
        """The codes of causes, each for one file or folder or for all. A repair is made only where its cause is."""
        return self.given.get("repairs", ())

    def repairs_for(self, path: Path) -> set[str]:
        return {code for place, code in self.repairs if place is None or lies_in(path, place)}


PEERS = Option(
    "peers",
    str,
    "The files are",
    "Of annotators, the labels are read and their agreement is measured",
    choices={
        None: "A gold and systems",
        ALL_PEERS: "All annotators', the one named as gold too",
        OTHER_PEERS: "A gold to adjudicate, and annotators'",
    },
)
ENCODING = Option("encoding", str, "Encoding", "Of all the files", choices={None: "UTF-8", **USUAL_ENCODINGS})
TOKENS = Option("tokens", Path, "Token tables", "Only if they are not in tkn/ beside the gold", is_folder=True)
LAYER = Option(
    "layer",
    str,
    "Layer",
    "Which of the gold's layers is scored: its name, a column's number, or all",
    in_signature=False,
    takes_numbers=True,
)

GENERAL_OPTIONS = ("layer", "peers", "encoding", "file_encodings", "repairs")
"""The names of those that hold for every format and task."""

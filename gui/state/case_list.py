"""The cases of the systems on show in all documents, as the filter keeps them."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from ...core.project import ProjectEvent, Run
from ...core.scoring.cases import AnyCase
from .jobs import SlicedWork
from .selection import Selection


class CaseList(QObject):
    """Collecting can mean judging a whole corpus, so it happens only while a cell is chosen or the list is shown."""

    changed = Signal()

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self._selection = selection
        self.by_document: dict[int, list[tuple[AnyCase, Run | None]]] = {}
        self._is_shown = False
        self._work = SlicedWork(self)
        selection.documents_changed.connect(self._forget)
        selection.view_changed.connect(self._forget)
        selection.project_changed.connect(self._on_project_changed)

    @property
    def is_complete(self) -> bool:
        return len(self.by_document) == len(self._selection.project.gold.documents)

    @property
    def count(self) -> int:
        return sum(map(len, self.by_document.values()))

    def set_shown(self, is_shown: bool) -> None:
        self._is_shown = is_shown
        self._restart()

    def _forget(self) -> None:
        self.by_document = {}
        self._restart()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is not ProjectEvent.Kind.SAVED:
            for index in list(event.items):
                self.by_document.pop(index, None)
            self._restart()

    def _restart(self) -> None:
        self._work.start(self._collect() if self._is_shown or self._selection.query else iter(()))
        self._work.work_a_while()
        if not self.is_complete:
            self.changed.emit()

    def _collect(self) -> Iterator[None]:
        chosen = self._selection
        for index in range(len(chosen.project.gold.documents)):
            if index not in self.by_document:
                self.by_document[index] = chosen.listed(index)
                if not self.is_complete:
                    yield
        self.changed.emit()

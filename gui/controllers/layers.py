"""Switching the layer that is scored and edited, and asking how to read a file that fits two readings."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ...core.loading.project import with_layer
from ...core.model.layers import ALL_LAYERS
from ...core.project import Project
from ...core.tasks import declared_options
from ..commands.registry import CommandRegistry
from ..dialogs.columns import ColumnsDialog
from ..dialogs.messages import tell
from ..state.jobs import Job
from ..widgets import Banner


def layer_choices(project: Project) -> dict[str, str]:
    """By the value of the option, each with its title. Empty for a gold with one layer."""
    layers = project.gold.layers
    choices = {each.name: each.name for each in layers if layers[1:]}
    return choices | ({ALL_LAYERS: "All layers"} if sum(not each.holds_links for each in layers) > 1 else {})


def layer_in_view(project: Project) -> str:
    return ALL_LAYERS if project.gold.shown[1:] else project.gold.shown[0].name


class LayerController(QObject):
    switched = Signal(object, object)
    """A copy of the project for `take_view`, and the key of a mention to select or None."""
    reload_requested = Signal()
    wanted_for_all = Signal(str)
    """In a shared task, the layer for all test sets."""

    def __init__(self, project: Project, actions: CommandRegistry, banner: Banner, is_shared_task: bool) -> None:
        super().__init__(actions.page)
        self._is_shared_task = is_shared_task
        self._project, self._actions, self._banner = project, actions, banner
        self._job: Job | None = None
        self.wanted = layer_in_view(project)
        actions.add("next_layer", self._next, lambda: "" if project.gold.layers[1:] else "This gold has one layer")

    def _next(self) -> None:
        names = list(layer_choices(self._project))
        self.switch(names[(names.index(self.wanted) + 1) % len(names)])

    def switch(self, layer: str, key: int | None = None) -> None:
        """The systems are read again for it in the background. The gold, its edits and its history stay."""
        if self._job:
            self._job.cancel()
        self._banner.end_progress()
        self.wanted, snapshot = layer, self._project.snapshot()
        if layer != layer_in_view(self._project) and self._is_shared_task:
            self.wanted_for_all.emit(layer)
        elif layer != layer_in_view(self._project):
            self._job = job = Job(lambda job: with_layer(snapshot, layer, job.report), self)
            job.progressed.connect(lambda doing, _: self._actions.status_message.emit(f"{doing} for {layer}…"))
            job.succeeded.connect(lambda twin: self.switched.emit(twin, key))
            job.failed.connect(partial(tell, self._actions.page, "The layer cannot be shown."))
            job.start()

    def ask_about_columns(self) -> None:
        """If the gold's file can be read in two ways, and the user has not said which."""
        project = self._project
        if problem := next((each for each in project.gold.problems if each.choice_of), None):
            option = declared_options()[problem.choice_of]

            def choose(value: str) -> None:
                project.set_options(project.task.options.changed(**{option.name: value}))
                self.reload_requested.emit()

            ColumnsDialog(self._actions.page, project.gold.path, project.task.options, option, choose).open()

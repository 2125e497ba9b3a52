"""The registry of what only some formats and tasks need in the window. Each part is imported when it is needed."""

from importlib import import_module

from ...core.formats import Capabilities
from ...core.project import Project
from ..controllers.host import OpenGold
from .base import Extension

_NIF_HOLDS = Capabilities(plain_mentions=True, entities=True, facts=True)


def extension_for(project: Project) -> Extension:
    """The task's, or else the format's."""
    name = next(
        (each for each in (project.task.name, project.format.name) if each in ("alignment", "linking", "nif")), ""
    )
    return import_module(f".{name}", __name__).EXTENSION if name else Extension()


def offer_web_services(opened: OpenGold) -> None:
    """A run can be collected from a NIF service for any gold whose task NIF can answer."""
    project = opened.project

    def refusal() -> str:
        if project.gold.documents[0].text is None:
            return "This needs a gold with texts"
        return "" if project.task.fits(_NIF_HOLDS) else f"NIF holds nothing to score for “{project.task.title}”"

    def collect() -> None:
        from .nif.collect import CollectDialog

        dialog = CollectDialog(opened.actions.page, project)
        dialog.collected.connect(lambda path: opened.systems.load([path]))
        dialog.open()

    opened.actions.add("collect_run", collect, refusal)

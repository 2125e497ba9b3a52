"""The impact of corrections as one HTML page."""

from ...project import Project
from ...text.wording import plural
from ...version import VERSION
from ..impact import Impact
from ..significance import figures
from .templates import filled

_MOST_CAUSES = 25


def impact_page(project: Project, impact: Impact) -> bytes:
    names = (
        {column.key: name for name, column in figures(project, project.first_matching).items()} if project.runs else {}
    )
    return filled(
        "impact.html",
        name=project.name,
        task=project.task.title,
        figure=names.get(impact.figure, impact.figure),
        impact=impact,
        most_causes=_MOST_CAUSES,
        version=VERSION,
        plural=plural,
    )

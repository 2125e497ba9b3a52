"""The impact of corrections as one HTML page."""

from collections.abc import Sequence
from datetime import date

from ...project import Project
from ...storage.frozen_editions import FrozenEdition
from ...text.wording import plural
from ...version import VERSION
from ..impact import Impact
from ..significance import figures
from .templates import filled

_MOST_CAUSES = 25


def impact_page(project: Project, impact: Impact, editions: Sequence[FrozenEdition] = ()) -> bytes:
    """`editions` are the one before and the one after, if they have names."""
    names = (
        {column.key: name for name, column in figures(project, project.first_matching).items()} if project.runs else {}
    )
    return filled(
        "impact.html",
        name=project.name,
        task=project.task.title,
        figure=names.get(impact.figure, impact.figure),
        impact=impact,
        editions=editions,
        today=date.today().isoformat(),
        most_causes=_MOST_CAUSES,
        version=VERSION,
        plural=plural,
    )

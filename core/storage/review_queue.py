"""A project's review queue outside the window, with the verdicts of its project file."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ..project.project import Project
from ..reviewing.queue import ReviewQueue
from ..reviewing.ranking import find_suspects
from ..reviewing.tagger_evidence import tagging_for
from . import migration
from .project_file import ProjectFile
from .review_decisions import Review


def review_queue(
    project: Project,
    project_file: Path | None = None,
    model: Path | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> ReviewQueue:
    """Judged places are left out, and the rest is ranked by what their verdicts teach. The file is only read."""
    inputs = project.review_input
    suspects = find_suspects(inputs, tagging=tagging_for(inputs, model, progress) if model else None)
    with closing(ProjectFile(None)) as copy:
        if project_file:
            with closing(ProjectFile(project_file)) as file:
                file.copy_into(copy)
            migration.upgrade(copy, project.gold, project.task.options)
        for event in copy.events().values():
            project.log.record(event, is_stored=True)
        review = Review(project, lambda: copy)
        steady = review.steadied(suspects, has_encoder=bool(model))
        due = [e for e in steady if not review.decision_on(e) and not (e.is_conditional and e.obstacle(project.gold))]
        return ReviewQueue(project.gold, due, review.lessons)

"""After adjudication, the patch that leads from each annotator's file to the agreed gold."""

from collections.abc import Callable

from ..editing.patches.diffing import diff
from ..editing.patches.file import patch_bytes
from ..formats.base import reading_for
from ..formats.parts.texts import texts_folder
from ..loading.repairs import read_gold
from ..project import Project
from ..text.names import file_name
from .patches import with_options


def annotator_patches(project: Project, progress: Callable[[float], None] = lambda done: None) -> dict[str, bytes]:
    """By file name."""
    gold, options, found = project.gold, project.task.options, dict[str, bytes]()
    reading = reading_for(options, project.texts or texts_folder(gold))
    for run in project.runs:
        progress(len(found) / len(project.runs))
        own = read_gold(run.path, reading, options.repairs_for(run.path))
        patch = diff(own, gold, project.author, "Settled in adjudication.")
        found[f"{file_name(run.name)}.patch.json"] = patch_bytes(with_options(patch, own, options))
    return found

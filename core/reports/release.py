"""A release of a gold: its files, the patch from an earlier edition, and a report of what that does to the results."""

from collections.abc import Callable, Sequence

from ..editing.log import HistoryEntry
from ..editing.patches.diffing import diff
from ..editing.patches.file import patch_bytes
from ..loading.signature import gold_hash
from ..model import Corpus
from ..project import Project
from ..storage.frozen_editions import FrozenEdition, files_of
from ..storage.patches import publication, with_options
from ..text.names import file_name
from .html.impact_page import impact_page
from .impact import impact


def release_files(
    project: Project,
    entries: Sequence[HistoryEntry],
    earlier: tuple[FrozenEdition, Corpus],
    edition: FrozenEdition,
    progress: Callable[[float], None] = lambda done: None,
) -> dict[str, bytes]:
    """By their places in the release's folder. `entries` are the history's edits that are done.

    The patch has their authors and reasons if they lead from the earlier edition, and is else the bare difference.
    """
    (old, before), gold = earlier, project.gold
    published = publication(gold, entries[old.edits :])
    fits = gold_hash(published.before) == gold_hash(before) and not diff(before, published.before).changes
    patch, before = (published.patch, published.before) if fits else (diff(before, gold), before)
    page = impact_page(project, impact(project, before, patch, progress), (old, edition))
    files = {f"gold/{place}": data for place, data in files_of(gold).items()}
    stem = file_name(project.name)
    return files | {
        f"{stem}.patch.json": patch_bytes(with_options(patch, gold, project.task.options)),
        f"{stem}.impact.html": page,
    }

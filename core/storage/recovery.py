"""Finding the edits that never reached the gold files, and making them again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec import Struct

from ..editing.edit import DocumentEdit, Edit, EditError
from ..editing.log import LogAction, LogRecord
from ..editing.replay import adds_a_duplicate, replay
from ..project.project import Project
from .gold_files import stored_name


class Unsaved(Struct, frozen=True):
    number: int
    origin: int
    """The number of the event that first made the edit."""
    event: LogRecord
    part: DocumentEdit
    file_has_changed: bool
    order: int
    """Of the part in its edit."""


def find_unsaved(
    project: Project,
    events: Mapping[int, LogRecord],
    saved_up_to: int,
    hashes: Mapping[str, str],
    landed: Mapping[str, tuple[int, str]],
) -> list[Unsaved]:
    """In order, without the steps that cancel each other."""
    gold = project.gold
    stacks: dict[object, list[Unsaved]] = defaultdict(list)
    steps: list[tuple[int, LogRecord, int]] = []
    in_files = max([saved_up_to, *(up_to for up_to, _ in landed.values())])
    for (number, event), origin in zip(events.items(), _origins(events), strict=True):
        if steps and steps[-1][2] == origin and steps[-1][0] > in_files:
            steps.pop()
        else:
            steps.append((number, event, origin))
    # Later steps build on a changed text, so none may be left out from between them.
    may_cancel = not any(event.edit.changes_text for number, event, _ in steps if number > saved_up_to)
    for number, event, origin in steps:
        if not event.edit.parts:  # The user stepped over an edit that no longer fitted.
            for stack in stacks.values():
                stack[:] = [each for each in stack if each.origin != origin]
        for order, part in enumerate(event.edit.parts if number > saved_up_to else ()):
            index = project.places.index_of(part)
            file = gold.path if index is None or part.adds_document else project.format.file_of(gold, gold.at(index))
            name = stored_name(file, gold.path)
            up_to, last_hash = landed.get(name, (saved_up_to, hashes.get(name)))
            if number <= up_to:
                continue
            # Steps that were made on different texts may cover different parts of the edit.
            is_current = index is not None and not part.adds_document and project.places.has_same_text(part, index)
            stack = stacks[index if is_current else (part.document, part.index, part.anchor and part.anchor.text)]
            if may_cancel and stack and stack[-1].origin == origin and stack[-1].number != number:
                stack.pop()
            else:
                stack.append(Unsaved(number, origin, event, part, gold.digests.get(file) != last_hash, order))
    found = (unsaved for stack in stacks.values() for unsaved in stack)
    return sorted(found, key=lambda unsaved: (unsaved.number, unsaved.order))


def _origins(events: Mapping[int, LogRecord]) -> Iterator[int]:
    done: list[int] = []
    undone: list[int] = []
    for number, event in events.items():
        if event.step is LogAction.DO:
            undone = [number]
        source, target = (done, undone) if event.step is LogAction.UNDO else (undone, done)
        target.append(source.pop() if source else number)
        yield target[-1]


def restore(project: Project, unsaved: list[Unsaved]) -> list[str]:
    """Returns a line for each edit that no longer fits."""
    refused = []
    for each in unsaved:
        name = each.event.edit.name
        try:
            edit = replay(Edit(name, (each.part,)), project.gold, project.places, each.file_has_changed)
            if each.file_has_changed and any(adds_a_duplicate(part, project.gold) for part in edit.parts):
                raise EditError("The file has that already.")
        except EditError as error:
            refused.append(f"{'Undo ' if each.event.step is LogAction.UNDO else ''}{name}: {error}")
            for entry in (
                entry for entry in project.log.entries if any(part is each.part for part in entry.edit.parts)
            ):
                rest = tuple(part for part in entry.edit.parts if part is not each.part)
                entry.edit = Edit(entry.edit.name if rest else f"{name} (no longer fits the file)", rest)
        else:
            project.apply(edit)
    return refused

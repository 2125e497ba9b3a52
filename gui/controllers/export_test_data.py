"""Writing the gold without its labels, as test data for participants."""

from pathlib import Path

from ...core.formats import format_named, usual_target, writable_names
from ...core.formats.stripping import GIVEN, stripped
from ...core.io.writing import in_the_way, name_files, write_files
from ...core.model import InputError
from ..commands.context import CommandContext
from ..dialogs.messages import choose_file_to_save, tell
from ..dialogs.picker import Choice


class TestDataController:
    def __init__(self, context: CommandContext) -> None:
        self._context, self._project, self._actions = context, context.project, context.actions
        context.actions.add("export_bare", self._choose_given, self._needs_texts)

    def _needs_texts(self) -> str:
        return "" if self._project.gold.documents[0].text is not None else "This needs a gold with texts"

    def _choose_given(self) -> None:
        usual = self._project.task.usually_given
        choices = [Choice(GIVEN[name], name) for name in sorted(GIVEN, key=lambda name: name != usual)]
        self._context.pick("What participants are given", choices, self._choose_file)

    def _choose_file(self, given: str) -> None:
        """The gold's own format comes first, if it is one file with the texts."""
        formats = (usual_target(self._project.gold), *map(format_named, writable_names()))
        titles: dict[str, str] = {}
        for each in (each for each in formats if each.suffix and each.capabilities.text):
            titles |= {suffix: each.title for suffix in (each.suffix, *each.other_suffixes) if suffix not in titles}
        page = self._actions.page
        choose_file_to_save(page, [self._project], "test data", titles, lambda path: self._write(given, path))

    def _write(self, given: str, path: Path) -> None:
        try:
            files = stripped(self._project.gold, given, path)
            if others := [each for each in in_the_way(files) if each != path]:
                raise InputError("exists", f"it would also replace {name_files(others)}; choose another name", path)
            write_files(files)
            self._actions.status_message.emit(f"Wrote the gold without its annotations to {path.name}.")
        except InputError as error:
            tell(self._actions.page, "The test data was not saved.", error)

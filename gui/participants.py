"""The commands for a challenge whose participants run web services."""

from collections.abc import Callable
from pathlib import Path

from ..core.formats import Abilities
from ..core.formats.storage import write_files
from ..core.model import InputError
from ..core.project.questioning import GIVEN, usually_given
from .dialogs.messages import choose_file_to_save, tell
from .dialogs.picker import Choice
from .editing.editor import Editor

_CAN_HOLD = Abilities(plain_mentions=True, entities=True, facts=True)
"""As NIF, whose module is too slow to load only for this."""
_SYNTAXES = {".ttl": "Turtle", ".nt": "N-Triples", ".rdf": "RDF/XML", ".jsonld": "JSON-LD"}


class Participants:
    def __init__(self, editor: Editor, load_systems: Callable[[list[Path]], object]) -> None:
        self._editor, self._load_systems = editor, load_systems
        editor.command("export_bare", self._choose_given, self._needs_texts)
        editor.command("collect_run", self._collect, self._needs_texts, self._needs_fitting_task)

    def _needs_texts(self) -> str:
        return "" if self._editor.project.gold.documents[0].text is not None else "This needs a gold with texts"

    def _needs_fitting_task(self) -> str:
        task = self._editor.project.task
        return "" if _CAN_HOLD.fit(task.name) else f"NIF holds nothing to score for “{task.title}”"

    def _collect(self) -> None:
        from .dialogs.collect import CollectDialog

        dialog = CollectDialog(self._editor.widget, self._editor.project)
        dialog.collected.connect(lambda path: self._load_systems([path]))
        dialog.open()

    def _choose_given(self) -> None:
        usual = usually_given(self._editor.project.task.name)
        choices = [Choice(GIVEN[name], name) for name in sorted(GIVEN, key=lambda name: name != usual)]
        self._editor.pick("What participants are given", choices, self._choose_file)

    def _choose_file(self, given: str) -> None:
        choose_file_to_save(
            self._editor.widget, [self._editor.project], "test data", _SYNTAXES, lambda path: self._write(given, path)
        )

    def _write(self, given: str, path: Path) -> None:
        from ..core.formats.nif.questions import questions

        gold = self._editor.project.gold
        try:
            write_files({path: questions(gold, gold.documents, given, path)})
            self._editor.said.emit(f"Wrote the gold without its annotations to {path.name}.")
        except InputError as error:
            tell(self._editor.widget, "The test data was not saved.", error)

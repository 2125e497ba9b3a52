"""Offering and making the remedies for problems of whole files."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from ..core.model import Problem
from ..core.model.problems import LEFT_OUT, counted
from ..core.project import Run
from ..core.project.remedies import Kind, Remedy, exchanged_request, remedy_for, repaired_options, with_encoding
from ..core.scoring import Options
from .dialogs.encoding import EncodingDialog
from .system_files import SystemFiles
from .workspace import Workspace


class Repairing(QObject):
    reload_requested = Signal()
    open_requested = Signal(object)

    def __init__(self, workspace: Workspace, systems: SystemFiles) -> None:
        super().__init__(workspace)
        self._workspace, self._project, self._systems = workspace, workspace.project, systems
        workspace.panels.problems.remedies_chosen.connect(self.make)
        systems.loaded.connect(self._tell_of_run)
        systems.refused.connect(lambda problem: self._say(f"Not scored: {_named(problem)}", problem))

    def tell_of_trouble(self) -> None:
        """On opening: the gravest thing, above the text."""
        project = self._project
        remedies = self._remedies(project.problems)
        offers = [remedy for remedy in remedies if remedy.kind is not Kind.TAKE_BACK]
        if unusable := self._workspace.keeping.desk.unusable_files:
            first, *others = unusable
            more = f" ({counted(len(others), 'more file')} cannot be used either.)" if others else ""
            self._say(f"Not scored: {_named(first)}{more}", first)
        elif offers:
            more = f" ({counted(len(offers) - 1, 'more repair')} on offer.)" if offers[1:] else ""
            self._say(_named(offers[0].problem) + more, offers[0].problem)
        elif of_gold := [remedy for remedy in remedies if remedy.path == project.gold.path]:
            self._say(f"{_named(of_gold[0].problem)} Saving writes the repair into the gold.", of_gold[0].problem)
        elif note := project.gold.left_out:
            self._say(f"{note}.", None)
        elif project.runs and (left_out := [problem for problem in project.problems if problem.code in LEFT_OUT]):
            more = f" ({counted(len(left_out) - 1, 'more notice')} like it.)" if left_out[1:] else ""
            self._say(_named(left_out[0]) + more, None)

    def _remedies(self, problems: Sequence[Problem]) -> list[Remedy]:
        return [remedy for problem in problems if (remedy := remedy_for(problem, self._project))]

    def _tell_of_run(self, run: Run) -> None:
        if remedies := sorted(self._remedies(run.problems), key=lambda remedy: remedy.kind is Kind.TAKE_BACK):
            self._say(_named(remedies[0].problem), remedies[0].problem)

    def _say(self, text: str, problem: Problem | None) -> None:
        workspace, remedy = self._workspace, problem and remedy_for(problem, self._project)
        choices: dict[str, Callable[[], object]] = {remedy.title: partial(self.make, [remedy])} if remedy else {}
        workspace.banner.say(text, choices | {"Show problems": lambda: workspace.show_panel(workspace.panels.problems)})

    def make(self, remedies: Sequence[Remedy]) -> None:
        """They are of one kind."""
        first, options = remedies[0], self._project.task.options
        if first.kind is Kind.EXCHANGE:
            self.open_requested.emit(exchanged_request(self._workspace.keeper.request(), first.path))
        elif first.kind is Kind.ENCODING:
            EncodingDialog(self._workspace, first.problem, partial(self._name_encoding, remedies)).open()
        else:
            for remedy in remedies:
                options = repaired_options(self._project, options, remedy)
            self._read_again(options, remedies)

    def _name_encoding(self, remedies: Sequence[Remedy], name: str, for_all: bool) -> None:
        options = self._project.task.options
        for remedy in remedies:
            options = with_encoding(options, remedy.problem.file or remedy.path, remedy.path, name, for_all)
        self._read_again(options, remedies, for_all)

    def _read_again(self, options: Options, remedies: Sequence[Remedy], everything: bool = False) -> None:
        paths = list(dict.fromkeys(remedy.path for remedy in remedies))
        self._workspace.banner.hide()
        self._project.set_reading_options(options)
        if everything or self._project.gold.path in paths:
            self.reload_requested.emit()
        else:
            self._systems.load(paths, is_asked_for=True)


def _named(problem: Problem) -> str:
    line = f", line {problem.line}" if problem.line else ""
    stop = "" if problem.message.endswith("?") else "."
    return f"{problem.file.name if problem.file else ''}{line}: {problem.message}{stop}"

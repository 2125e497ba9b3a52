"""Offering and making the fixes for problems of whole files."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from ...core.loading.quick_fixes import (
    Kind,
    QuickFix,
    exchanged_request,
    quick_fix_for,
    repaired_options,
    with_encoding,
)
from ...core.model import Problem
from ...core.model.problems import LEFT_OUT, OTHER_LAYERS
from ...core.options import Options
from ...core.project import Project, Run
from ...core.storage.session_store import SessionStore
from ...core.text.wording import plural
from ..dialogs.encoding import EncodingDialog
from ..widgets import Banner
from ..widgets.flags import without_flags
from .systems import SystemsController

_SHOWN = set(LEFT_OUT) - {OTHER_LAYERS}
"""The toolbar shows that there are other layers."""


class RepairController(QObject):
    reload_requested = Signal()
    open_requested = Signal(object)
    problems_requested = Signal()

    def __init__(self, project: Project, store: SessionStore, banner: Banner, systems: SystemsController) -> None:
        super().__init__(systems)
        self._project, self._store, self._journal = project, store, store.journals[project]
        self._banner, self._systems = banner, systems
        systems.loaded.connect(self._tell_of_run)
        systems.refused.connect(lambda problem: self._say(f"Not scored: {_named(problem)}", problem))

    def tell_of_trouble(self) -> None:
        """On opening: the gravest thing, above the text."""
        project = self._project
        quick_fixes = self._quick_fixes(project.problems)
        offers = [quick_fix for quick_fix in quick_fixes if quick_fix.kind is not Kind.TAKE_BACK]
        if unusable := self._store.session.unusable_files:
            first, *others = unusable
            more = f" ({plural(len(others), 'more file')} cannot be used either.)" if others else ""
            self._say(f"Not scored: {_named(first)}{more}", first)
        elif offers:
            more = f" ({plural(len(offers) - 1, 'more repair')} on offer.)" if offers[1:] else ""
            self._say(_named(offers[0].problem) + more, offers[0].problem)
        elif of_gold := [quick_fix for quick_fix in quick_fixes if quick_fix.path == project.gold.path]:
            self._say(f"{_named(of_gold[0].problem)} Saving writes the repair into the gold.", of_gold[0].problem)
        elif note := project.gold.left_out:
            self._say(f"{note}.", None)
        elif project.runs and (left_out := [problem for problem in project.problems if problem.code in _SHOWN]):
            more = f" ({plural(len(left_out) - 1, 'more notice')} like it.)" if left_out[1:] else ""
            self._say(_named(left_out[0]) + more, None)

    def _quick_fixes(self, problems: Sequence[Problem]) -> list[QuickFix]:
        return [quick_fix for problem in problems if (quick_fix := quick_fix_for(problem, self._project))]

    def _tell_of_run(self, run: Run) -> None:
        if quick_fixes := sorted(
            self._quick_fixes(run.problems), key=lambda quick_fix: quick_fix.kind is Kind.TAKE_BACK
        ):
            self._say(_named(quick_fixes[0].problem), quick_fixes[0].problem)

    def _say(self, text: str, problem: Problem | None) -> None:
        quick_fix = problem and quick_fix_for(problem, self._project)
        choices: dict[str, Callable[[], object]] = (
            {quick_fix.title: partial(self.make, [quick_fix])} if quick_fix else {}
        )
        self._banner.say(text, choices | {"Show problems": self.problems_requested.emit})

    def make(self, quick_fixes: Sequence[QuickFix]) -> None:
        """Makes quick fixes, which are all of one kind."""
        first, options = quick_fixes[0], self._project.task.options
        if first.kind is Kind.EXCHANGE:
            self.open_requested.emit(exchanged_request(self._journal.request(), first.path))
        elif first.kind is Kind.ENCODING:
            EncodingDialog(self._banner.window(), first.problem, partial(self._name_encoding, quick_fixes)).open()
        else:
            for quick_fix in quick_fixes:
                options = repaired_options(self._project, options, quick_fix)
            self._read_again(options, quick_fixes)

    def _name_encoding(self, quick_fixes: Sequence[QuickFix], name: str, for_all: bool) -> None:
        options = self._project.task.options
        for quick_fix in quick_fixes:
            options = with_encoding(options, quick_fix.problem.file or quick_fix.path, quick_fix.path, name, for_all)
        self._read_again(options, quick_fixes, for_all)

    def _read_again(self, options: Options, quick_fixes: Sequence[QuickFix], everything: bool = False) -> None:
        paths = list(dict.fromkeys(quick_fix.path for quick_fix in quick_fixes))
        self._banner.hide()
        self._project.set_options(options)
        if everything or self._project.gold.path in paths:
            self.reload_requested.emit()
        else:
            self._systems.load(paths, is_asked_for=True)


def _named(problem: Problem) -> str:
    line = f", line {problem.line}" if problem.line else ""
    stop = "" if problem.message.endswith("?") else "."
    return f"{problem.file.name if problem.file else ''}{line}: {without_flags(problem.message)}{stop}"

"""What is wrong in the files, grouped by cause. A row leads to its place, and may offer a fix."""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from ...core.checks.findings import Finding, by_cause, fixed
from ...core.checks.gold import GoldChecks
from ...core.loading.checking import findings_of, validated_run, written_line
from ...core.loading.quick_fixes import QuickFix, quick_fix_for
from ...core.model import Problem, Severity
from ...core.project import ProjectEvent, Run
from ...core.project.session import Session
from ...core.text.wording import plural
from ..commands.context import CommandContext
from ..state.jobs import Job, SlicedWork
from ..state.selection import Focus
from ..widgets import action_button, empty_state, label, theme
from ..widgets.flags import without_flags
from .table import LazyTable

_CALM_MILLISECONDS = 80
"""The text and the scores come first."""
_Row = tuple[list[Finding], Finding | None]
"""A group, and one of its findings or None for the row that heads it."""


class ProblemsPanel(QWidget):
    changed = Signal()
    quick_fixes_chosen = Signal(list)

    def __init__(self, context: CommandContext, session: Session) -> None:
        super().__init__()
        self._session, self._context, self._selection = session, context, context.selection
        self._checks, self._work = GoldChecks(), SlicedWork(self)
        self.is_pending = False
        self._findings: list[Finding] = []
        self._quick_fixes: dict[Problem, QuickFix] = {}
        self._validated: dict[Run, list[Problem]] = {}
        self._unfolded: set[str] = set()
        self.rows: list[_Row] = []
        widths = {"File": 170, "Line": 55, "Kind": 70, "Fix": 200, "Cause": 0}
        self.table = LazyTable("Problems", widths, self._cells, self._colour)
        self.detail = label(wraps=True)
        self.detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.detail.setContentsMargins(6, 2, 6, 4)
        self.detail.hide()
        listing = QVBoxLayout(page := QWidget())
        listing.setContentsMargins(0, 0, 0, 0)
        listing.addWidget(self.table, 1)
        listing.addWidget(self.detail)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(page)
        self._pages.addWidget(empty_state("No problem was found in the files."))
        context.actions.add("fix_problem", lambda: self._fix(False), lambda: self._needs_fix(False))
        context.actions.add("fix_alike", lambda: self._fix(True), lambda: self._needs_fix(True))
        self.controls = QWidget()
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        row.addWidget(action_button("Fix", context.actions["fix_problem"]))
        row.addWidget(action_button("Fix all like this", context.actions["fix_alike"]))
        self.setFocusProxy(self.table)
        self.table.picked.connect(self._go_to)
        self.table.clicked.connect(lambda index: self._fold(index.row()))
        self.table.toggled.connect(self._fold)
        self._selection.documents_changed.connect(self._forget_places)
        self._selection.project_changed.connect(self._on_project_changed)
        self._refresh()
        self._work.start(self._check())
        self._validate_runs()

    def current(self) -> list[Problem]:
        """This benchmark's problems, and the files of any benchmark that could not be used at all."""
        return [finding.problem for finding in self._findings]

    def count(self) -> int:
        return sum(problem.severity is not Severity.NOTE for problem in self.current())

    def _validate_runs(self) -> None:
        project = self._selection.project
        self._validated = {run: found for run, found in self._validated.items() if run in project.runs}
        if runs := [run for run in project.runs if run not in self._validated]:
            self._validated |= {run: [] for run in runs}

            def work(job: Job) -> dict[Run, list[Problem]]:
                return {run: job.report("", 0) or validated_run(run, project.task.options) for run in runs}

            job = Job(work, self)
            job.succeeded.connect(self._validated_all)
            job.start()

    def _validated_all(self, found: dict[Run, list[Problem]]) -> None:
        self._validated |= {run: problems for run, problems in found.items() if run in self._validated}
        self._refresh()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.RUNS_CHANGED and not self._selection.project.waiting:
            self._validate_runs()
        if event.kind is not ProjectEvent.Kind.SAVED:
            self.is_pending = True
            self._work.start(self._check(), _CALM_MILLISECONDS)

    def _forget_places(self) -> None:
        self._findings = [each for each in self._findings if each.index is None]
        self._lay_out_rows()

    def _check(self) -> Iterator[None]:
        yield from self._checks.catch_up(self._selection.project.gold)
        for run in self._selection.runs:
            yield from run.flush_pending()
        self._refresh()
        self.is_pending = False

    def _refresh(self) -> None:
        project = self._selection.project
        read = (*self._session.unusable_files, *project.problems, *chain(*self._validated.values()))
        findings = findings_of(read, project.gold, self._checks.findings)
        if findings != self._findings or not findings:
            self._findings = findings
            self._quick_fixes = {
                each.problem: quick_fix for each in findings if (quick_fix := quick_fix_for(each.problem, project))
            }
            self._lay_out_rows()
            self.changed.emit()

    def _lay_out_rows(self) -> None:
        current, self.rows = self.table.currentIndex().row(), []
        for group in by_cause(self._findings):
            if len(group) > 1:
                self.rows.append((group, None))
            if len(group) == 1 or group[0].problem.code in self._unfolded:
                self.rows += [(group, finding) for finding in group]
        self.table.set_count(len(self.rows))
        self.table.setColumnHidden(self.table.titles.index("Fix"), not any(map(self._fix_title, self._findings)))
        self.table.show_row(min(current, len(self.rows) - 1))
        self._pages.setCurrentIndex(0 if self.rows else 1)
        self._explain()
        self._context.actions.refresh()

    def _fix_title(self, finding: Finding) -> str:
        fix = finding.fix or self._quick_fixes.get(finding.problem)
        return fix.title if fix else ""

    def _explain(self) -> None:
        """The whole message, which a row cuts short, and the line of the file that it is about."""
        row = self.table.currentIndex().row()
        self.detail.setVisible(row >= 0)
        if row >= 0:
            finding = self.rows[row][1] or self.rows[row][0][0]
            problem, options = finding.problem, self._selection.project.task.options
            line = (
                problem.file
                and problem.line
                and finding.index is None
                and written_line(problem.file, problem.line, options.encodings)
            )
            self.detail.setText(
                f"{without_flags(problem.message)} ({problem.code})"
                + (f"\nLine {problem.line}:  {line}" if line else "")
            )

    def _fold(self, row: int) -> None:
        group, finding = self.rows[row]
        if finding is None:
            self._unfolded ^= {group[0].problem.code}
            self._lay_out_rows()

    def _cells(self, row: int) -> list[str]:
        group, finding = self.rows[row]
        problem = (finding or group[0]).problem
        file, kind = problem.file.name if problem.file else "", problem.severity.capitalize()
        message = without_flags(problem.message)
        if finding is None:
            fixes = sum(map(bool, map(self._fix_title, group)))
            sign = "▾" if problem.code in self._unfolded else "▸"
            cause = f"{sign} {len(group):,} like this: {message}"
            files = len({each.problem.file for each in group})
            return [
                file if files == 1 else plural(files, "file"),
                "",
                kind,
                plural(fixes, "fix", "fixes") if fixes else "",
                cause,
            ]
        line, fix = str(problem.line or ""), self._fix_title(finding)
        return [file, line, "", fix, f"    {message}"] if group[1:] else [file, line, kind, fix, message]

    def _colour(self, row: int, column: int) -> QColor | None:
        colours = {Severity.ERROR: theme.current().bad, Severity.NOTE: theme.current().muted}
        colour = colours.get(self.rows[row][0][0].problem.severity)
        return QColor(colour) if colour else None

    def _go_to(self, row: int) -> None:
        group, finding = self.rows[row]
        finding = finding or group[0]
        ids = [document.id for document in self._selection.project.gold.documents]
        if run := next((run for run in self._selection.runs if finding.problem.file in (run.path, *run.digests)), None):
            self._selection.choose_run(run)
        self._explain()
        if finding.index is not None:
            self._selection.select(finding.index, Focus(finding.mention), reveal=True)
        elif finding.problem.doc in ids:
            self._selection.select(ids.index(finding.problem.doc), reveal=True)
        self._context.actions.refresh()

    def _fixable(self, all_alike: bool) -> list[Finding]:
        if (row := self.table.currentIndex().row()) < 0:
            return []
        group, finding = self.rows[row]
        return [each for each in (group if all_alike else [finding or group[0]]) if self._fix_title(each)]

    def _needs_fix(self, all_alike: bool) -> str:
        if self.table.currentIndex().row() < 0:
            return "Select a row in the Problems panel first"
        if not (findings := self._fixable(all_alike)):
            return "This has no certain fix; correct it by hand"
        return self._context.needs_edits() if findings[0].fix else ""

    def _fix(self, all_alike: bool) -> None:
        for _ in self._check():  # A fix that was found before the last edit may no longer be right.
            pass
        findings = self._fixable(all_alike)
        if quick_fixes := [self._quick_fixes[each.problem] for each in findings if each.problem in self._quick_fixes]:
            self.quick_fixes_chosen.emit(quick_fixes)
        elif findings:
            first = findings[0]
            name = first.fix.title if first.fix and len(findings) == 1 else f"Fix {plural(len(findings), 'problem')}"
            self._context.commit_many(name, fixed(self._context.project.gold, findings))
            if first.index is not None:
                self._selection.select(first.index, Focus(first.mention), reveal=True)

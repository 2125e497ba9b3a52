"""The review queue: the current suspect beside the list of all."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QMenu, QPushButton, QStackedLayout, QWidget

from ....core.options import ALL_PEERS
from ....core.review.decisions import ReviewOutcome
from ....core.storage.session_store import SessionStore
from ....core.text.wording import plural
from ...commands.context import CommandContext
from ...widgets import ElidedLabel, label, theme
from ..table import LazyTable
from .card import Card, headline
from .queue import Queue
from .verdicts import Verdicts

HEADER = ("No.", "Verdict", "Document", "Proposal", "Reason")
_MORE = ("review_again", "review_reopen", "write_patch", "write_impact", "save_table")
_ADJUDICATE_FIRST = "The open gold is one annotator's file. To settle the disagreements, choose Review ▸ Adjudicate."


class ReviewPanel(QWidget):
    wanted = Signal()

    def __init__(self, context: CommandContext, store: SessionStore) -> None:
        super().__init__()
        self._context, self._store, self._project = context, store, context.project
        self.queue = queue = Queue(context.selection, store.journals[context.project])
        self._verdicts = Verdicts(context, queue, self.isVisible)
        context.actions.add("review", self._start)
        context.actions.add("review_again", self._search_again, self._needs_own_gold)
        context.actions.add("review_blind", self._switch)
        context.actions.add("review_sample", self._switch)
        self.card = Card(context.selection, context.actions, queue)
        widths = dict[str, int](zip(HEADER[:-1], (44, 125, 110, 0), strict=True))
        self.table = LazyTable("Suspects", widths, self.cells, self._colour)
        self.notice, self.progress = label(role="muted", wraps=True), ElidedLabel("Progress of the review")
        self._lay_out()
        self.table.picked.connect(queue.go)
        queue.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        page, actions = QWidget(), self._context.actions
        halves = QHBoxLayout(page)
        halves.setContentsMargins(0, 0, 0, 0)
        halves.addWidget(self.card, 1)
        halves.addWidget(self.table, 1)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(page)
        self._pages.addWidget(self.notice)
        self.controls = QWidget()
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.progress, 1)
        for name, title in (("review_blind", "Blind"), ("review_sample", "Sample")):
            box = QCheckBox(title)
            box.setToolTip(actions.commands[name].tip)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.clicked.connect(actions[name].trigger)
            actions[name].toggled.connect(box.setChecked)
            row.addWidget(box)
        more = QPushButton("More")
        more.setMenu(menu := QMenu(more))
        menu.addActions([actions[name] for name in _MORE])
        row.addWidget(more)

    def restore_switches(self) -> None:
        """A blind review must still be blind when it is taken up again."""
        for name in ("review_blind", "review_sample"):
            self._context.actions[name].setChecked(bool(self._store.recall(name)))
        self._follow_switches()

    def _switch(self) -> None:
        self._store.remember(
            **{name: self._context.actions[name].isChecked() for name in ("review_blind", "review_sample")}
        )
        self._follow_switches()
        self.wanted.emit()

    def _follow_switches(self) -> None:
        actions = self._context.actions
        self._context.selection.set_blind(actions["review_blind"].isChecked())
        self.queue.mix_sample(actions["review_sample"].isChecked())

    def _needs_own_gold(self) -> str:
        return "Adjudicate first" if self._project.task.options.peers == ALL_PEERS else ""

    def _start(self) -> None:
        self.wanted.emit()
        self.queue.reveal()
        self._context.actions.page.setFocus()

    def _search_again(self) -> None:
        self.queue.search()
        self.wanted.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.window().isVisible():
            self._context.actions.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.setColumnWidth(HEADER.index("Document"), max(90, self.width() // 12))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        queue = self.queue
        if not (queue.has_started or self._needs_own_gold()):
            queue.search(keeps_place=queue.has_dropped)
        self._pages.setCurrentIndex(0 if queue.entries else 1)
        self.notice.setText(self._why_empty())
        self.progress.set_text("" if queue.state else " · ".join(self._progress()))
        self.table.set_count(len(queue.entries))
        self.table.show_row(queue.place)
        self.card.refresh()
        self._context.actions.refresh()

    def _why_empty(self) -> str:
        if self._needs_own_gold() and not self.queue.patch_name:
            return _ADJUDICATE_FIRST
        advice = "" if self._project.runs else " Systems' answers would add to the signals."
        return self.queue.state or f"Nothing looks suspect.{advice} Tick Sample to check labels at random."

    def _progress(self) -> list[str]:
        queue, left = self.queue, len(self.queue.open_suspects)
        if queue.patch_name:
            return [f"{queue.patch_name}: {left:,} of {plural(len(queue.entries), 'change')} open"]
        counts = queue.review.counts()
        parts = [f"{counts.total():,} judged, {left:,} open"]
        if unfitting := queue.review.unfitting:
            parts.append(f"{plural(len(unfitting), 'verdict no longer fits', 'verdicts no longer fit')} the text")
        if estimate := queue.review.estimate(queue.sample.population):
            low, high = estimate.interval
            found = f"{estimate.wrong} of {estimate.judged} sampled"
            parts.append(
                f"outside the queue, about {estimate.left:,.0f} wrong labels (95%: {low:,.0f}–{high:,.0f}; {found})"
            )
        return [*parts, *(f"{ruling}: {counts[ruling]:,}" for ruling in ReviewOutcome if counts[ruling])]

    def cells(self, row: int) -> list[str]:
        queue, suspect = self.queue, self.queue.entries[row]
        if decision := queue.review.decision_on(suspect):
            verdict = ": ".join(filter(None, (decision.ruling, decision.note)))
        elif queue.is_moot(suspect):
            verdict = "already there" if queue.patch_name else "changed since"
        else:
            verdict = "conflict" if suspect.obstacle(self._project.gold) else "sample" * suspect.is_sample
        document, proposal = self._project.gold.documents[suspect.index].label, next(iter(suspect.proposals), None)
        title = (decision and decision.taken) or headline(suspect, proposal)
        taken = (each for each in suspect.proposals[1:] if title in (each.fix.title, each.both and each.both.title))
        return [str(row + 1), verdict, document, title, next((each.reason for each in taken), suspect.reason)]

    def _colour(self, row: int, column: int) -> QColor | None:
        colours, decision = theme.current(), self.queue.review.decision_on(self.queue.entries[row])
        if column == HEADER.index("Verdict") and self.cells(row)[column].startswith(("conflict", ReviewOutcome.UNSURE)):
            return QColor(colours.bad)
        return QColor(colours.muted) if decision or column == 0 else None

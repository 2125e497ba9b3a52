"""The review queue: the list of all suspects, and the card of the current one."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QVBoxLayout

from ....core.options import ALL_PEERS
from ....core.reviewing.decisions import ReviewOutcome
from ....core.storage.session_store import SessionStore
from ....core.text.wording import plural
from ...commands.context import CommandContext
from ...state.encoder import EncoderState
from ...state.workspace import Workspace
from ...widgets import heading_row, label, menu_button, theme, thin_bar
from ...widgets.painted_list import PaintedList, draw_left, draw_right
from .card import Card, headline
from .queue import Queue
from .same_words import SameWords
from .verdicts import Verdicts

HEADER = ("No.", "Verdict", "Document", "Proposal", "Reason")
_GLYPHS = {
    ReviewOutcome.RIGHT: "✓",
    ReviewOutcome.BOTH: "✓",
    ReviewOutcome.UNSURE: "?",
    "conflict": "!",
    "sample": "⚄",
    "already": "–",
    "changed": "–",
}
"""By how the verdict's words start. A verdict that has changed the gold has a pencil."""
_MORE = ("encoder", "review_again", "review_reopen", "annotator_patches", "write_patch", "write_impact", "save_table")
_ADJUDICATE_FIRST = "The open gold is one annotator's file. To settle the disagreements, choose Review ▸ Adjudicate."


class ReviewPanel(QFrame):
    """The list. The window gives its `card` a place of its own."""

    def __init__(self, context: CommandContext, store: SessionStore, encoder: EncoderState) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._context, self._store, self._project = context, store, context.project
        self.queue = queue = Queue(context.selection, store.journals[context.project], encoder)
        self._verdicts = Verdicts(context, queue, self.isVisible)
        context.actions.add("review_again", self._search_again, self._needs_own_gold)
        context.actions.add("review_blind", self._switch)
        context.actions.add("review_sample", self._switch)
        self.card = Card(context.selection, context.actions, queue, self._verdicts)
        self.elsewhere = SameWords(context.selection, queue)
        self.list = PaintedList("Suspects", lambda: len(queue.entries), self._paint, self._describe)
        self.notice, self.progress, self._bar = (
            label(role="muted", wraps=True),
            label(role="muted", wraps=True),
            thin_bar("Suspects judged"),
        )
        self._order = label("The order follows your verdicts.", "muted", wraps=True)
        self._lay_out()
        self.list.moved.connect(queue.go)
        queue.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        actions, layout, switches = self._context.actions, QVBoxLayout(self), QHBoxLayout()
        for name, title in (("review_blind", "Blind"), ("review_sample", "Mix in a sample")):
            box = QCheckBox(title)
            box.setToolTip(actions.commands[name].tip)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.clicked.connect(actions[name].trigger)
            actions[name].toggled.connect(box.setChecked)
            switches.addWidget(box)
        switches.addStretch(1)
        layout.setContentsMargins(6, 4, 6, 6)
        layout.setSpacing(4)
        layout.addLayout(heading_row("Suspects", menu_button("More", (actions[name] for name in _MORE))))
        for widget in (self._bar, self.progress, self.notice, self.list):
            layout.addWidget(widget, int(widget is self.list))
        layout.addWidget(self._order)
        layout.addLayout(switches)

    def bring_up(self) -> None:
        self._context.selection.set_workspace(Workspace.REVIEW)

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
        self.bring_up()

    def _follow_switches(self) -> None:
        actions = self._context.actions
        self._context.selection.set_blind(actions["review_blind"].isChecked())
        self.queue.mix_sample(actions["review_sample"].isChecked())

    def _needs_own_gold(self) -> str:
        return "Adjudicate first" if self._project.task.options.peers == ALL_PEERS else ""

    def _search_again(self) -> None:
        self.queue.search(anew=True)
        self.bring_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.window().isVisible():
            self._context.actions.refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        queue = self.queue
        if not (queue.has_started or self._needs_own_gold()):
            queue.search(keeps_place=queue.has_dropped, waits=queue.waits)
        self.notice.setText(self._why_empty())
        self.notice.setVisible(not queue.entries)
        self.progress.setText("" if queue.state else " · ".join(self._progress()))
        self.progress.setVisible(not queue.state)
        self._order.setVisible(queue.learns)
        self._bar.setMaximum(max(1, len(queue.entries)))
        self._bar.setValue(len(queue.judged))
        self.list.refresh()
        self.list.show_row(queue.place)
        self.card.refresh()
        self._context.actions.refresh()

    def _why_empty(self) -> str:
        if self._needs_own_gold() and not self.queue.patch_name:
            return _ADJUDICATE_FIRST
        advice = "" if self._project.runs else " Systems' answers, or the encoder under More, would add to the signals."
        return self.queue.state or f"Nothing looks suspect.{advice} Mix in a sample to check labels at random."

    def _progress(self) -> list[str]:
        queue, left = self.queue, self.queue.open_count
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

    def _describe(self, row: int) -> list[str]:
        _, verdict, _, title, reason = self.cells(row)
        gold = self._project.gold
        return [title, gold.title_of(gold.documents[self.queue.entries[row].index]), reason, verdict]

    def _paint(self, painter: QPainter, area: QRect, row: int) -> None:
        colours, (_, verdict, _, title, _) = theme.current(), self.cells(row)
        glyph = next((each for start, each in _GLYPHS.items() if verdict.startswith(start)), "✎" * bool(verdict))
        draw_left(painter, area, glyph, colours.bad if glyph in "?!" else colours.muted, 12)
        suspect, ink = (
            self.queue.entries[row],
            colours.muted if verdict not in ("", "sample", "conflict") else colours.ink,
        )
        proposal = next((each for each in suspect.proposals if each.fix.title == title), None)
        if proposal and proposal.summary:
            room = max(area.width() // 2, area.width() - painter.fontMetrics().horizontalAdvance(suspect.words) - 8)
            draw_right(
                painter,
                area,
                painter.fontMetrics().elidedText(proposal.summary, Qt.TextElideMode.ElideRight, room),
                colours.muted,
            )
            title = " ".join(suspect.words.split())
        draw_left(painter, area, title, ink)

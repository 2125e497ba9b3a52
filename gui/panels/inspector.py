"""The selected mention: what the gold says, what every system says, and what can be done."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QColor, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from ...core.editing.accept_prediction import with_counterpart
from ...core.editing.mentions import delete
from ...core.editing.schema_violations import SchemaCheck
from ...core.editing.side_effects import side_effects
from ...core.model import Entity, Link, LinkKind, Mention, Span
from ...core.model.clusters import clusters_of, is_cluster_link
from ...core.model.entities import page_of
from ...core.model.entity_links import drawn_links
from ...core.model.spans import describe, overlap
from ...core.project import Run
from ...core.reports.case_rows import case_row
from ...core.reviewing.suggestions import LONGEST
from ...core.scoring import Case, Verdict
from ...core.text.wording import plural, quote
from ..commands.registry import CommandRegistry
from ..state.selection import Focus, Selection
from ..state.suggestions import Suggestions
from ..state.workspace import Workspace
from ..widgets import RowButton, label, theme
from ..widgets.browser import open_in_browser
from .annotate.elsewhere import Elsewhere
from .tally import TallyButton

_LISTED_LINKS = 12
_AFTER_THE_SCORES_MS = 30
_PLAIN_WORDS = {"": "yes", "true": "yes", "false": "no"}

_LINES_FOR_ALL_BUTTONS, _LINES_FOR_ONE_BUTTON = 19, 12


MOST_NAMED = 4
"""With more systems than this, equal answers are grouped."""


class Said(NamedTuple):
    """One system's answer, and what a click on it does."""

    run: Run
    text: str
    colour: QColor
    choose: Callable[[], object]


class Inspector(QFrame):
    """Shows the selected case, with buttons for the commands that apply to it."""

    attribute_requested = Signal(str)
    layer_requested = Signal(str, int)
    """The name of another layer, and the key of a mention to select in it."""

    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._selection = selection
        self._project = selection.project
        self._actions = actions
        self.suggestions: Suggestions | None = None
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._buttons: dict[str, RowButton] = {}
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 8)
        layout.setSpacing(3)
        layout.addWidget(self._scroll, 1)
        titles = {
            "add": f"New {self._project.noun}",
            "take": self._project.worded("Take the system's answer"),
            "delete": "Delete",
            "next_error": "Next disagreement",
        }
        for name, title in titles.items():
            self._buttons[name] = RowButton(title, actions.key_text(name))
            self._buttons[name].clicked.connect(actions[name].trigger)
            layout.addWidget(self._buttons[name])
        self._warning = label(role="muted", wraps=True)
        layout.addWidget(self._warning)
        self._soon = QTimer(self, singleShot=True)  # Once for several signals, and after the text is drawn.
        self._soon.timeout.connect(self._rebuild)
        for signal in (
            selection.focus_changed,
            selection.view_changed,
            selection.workspace_changed,
        ):
            signal.connect(lambda: self._soon.isActive() or self._soon.start(0))
        selection.project_changed.connect(lambda: self._soon.start(_AFTER_THE_SCORES_MS))
        self._soon.start(0)

    @property
    def is_pending(self) -> bool:
        return self._soon.isActive()

    def changeEvent(self, arg__1: QEvent) -> None:
        if arg__1.type() is QEvent.Type.PaletteChange and self._scroll.widget() and self._theme is not theme.current():
            self._rebuild()

    def _rebuild(self) -> None:
        self._theme = theme.current()
        body = QWidget()
        body.setProperty("role", "paper")
        self._grid = QGridLayout(body)
        self._grid.setContentsMargins(0, 0, 2, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(1, 1)
        self._show_focus()
        self._grid.setRowStretch(self._grid.rowCount(), 1)
        # The old body may hold the button whose click led here, so it is deleted later.
        if old := self._scroll.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self._scroll.setWidget(body)
        selection, mention = self._selection, self._selection.mention
        lost = mention and side_effects(
            self._project.gold, {selection.document_index: delete(selection.document, mention.key)}
        )
        self._warning.setText(f"Deleting also removes {lost}.")
        self._warning.setVisible(bool(lost) and self._actions["delete"].isEnabled())
        self._buttons["take"].left = self._take_title()
        self._buttons["take"].update()
        self._show_buttons()

    def _show_focus(self) -> None:
        selection = self._selection
        if (group := selection.group) and not (group.link and group.gold):
            self._show_group(group)
        if link := selection.link:
            self._show_link(link)
        elif case := selection.case:
            self._show_case(case)
        elif fragment := selection.focus.text:
            self._heading((selection.document.text or "")[fragment[0] : fragment[1]], describe((fragment,)))
            self._show_suggestion()
            self._show_overlapping(None, (fragment,))
            self._show_answers(None, (fragment,))
            self._show_elsewhere((selection.document.text or "")[fragment[0] : fragment[1]], None)
        else:
            self._show_help()

    def _show_suggestion(self) -> None:
        if suggestion := self.suggestions and self.suggestions.current:
            self._section(f"Suggested by {suggestion.source}" if suggestion.source else "Suggested as a repeat")
            self._field("Accept", self._project.label_of(suggestion.mention), "accept_suggestion")
            self._field("Reject", "not here", "reject_suggestion")
            self._show_about(suggestion.mention)

    def _show_elsewhere(self, words: str, own: Mention | None) -> None:
        if self.suggestions and self._selection.workspace is Workspace.ANNOTATE and 0 < len(words) <= LONGEST:
            self._add(Elsewhere(self._selection, self._actions, self.suggestions.strings, words, own))

    def _show_about(self, mention: Mention) -> None:
        """What is known of the mention's entity, and the way to its page."""
        known = self._project.looked_up.get(mention.entity or "", Entity())
        if about := " · ".join(filter(None, (known.description, ", ".join(known.classes)))):
            self._sentence(about, theme.current().muted)
        if page := page_of(mention.entity or ""):
            address = QUrl(page)
            self._row(f"Open its page on {address.host().removeprefix('www.')}", "↗", partial(open_in_browser, address))

    def _take_title(self) -> str:
        selection, case = self._selection, self._selection.case
        if group := selection.pointed_group:
            return self._project.worded(f"Take the system's {'link' if group.link else 'cluster'}")
        deletes = (
            case and with_counterpart(case, selection.cases(selection.run, selection.document_index)).system is None
        )
        return self._project.worded("Agree with the system: delete" if deletes else "Take the system's answer")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_buttons()

    def _show_buttons(self) -> None:
        """A low panel keeps its room for the gold's and the systems' answers."""
        offered = [name for name in self._buttons if self._actions[name].isEnabled()]
        offered = [name for name in offered if not (name == "add" and self._selection.focus.answer)]
        lines = self.height() // self.fontMetrics().height()
        shown = offered if lines >= _LINES_FOR_ALL_BUTTONS else offered[: lines >= _LINES_FOR_ONE_BUTTON]
        for name, button in self._buttons.items():
            button.setVisible(name in shown)

    def _add(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 2)

    def _section(self, title: str, role: str = "heading") -> None:
        heading = label(title, role)
        heading.setContentsMargins(0, 4, 0, 0)
        self._add(heading)

    def _sentence(self, text: str, colour: QColor | str) -> QLabel:
        sentence = label(text, wraps=True)
        palette = sentence.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        sentence.setPalette(palette)
        self._add(sentence)
        return sentence

    def _heading(self, text: str, place: str) -> None:
        self._add(label(quote(text, 50), "title", wraps=True))
        self._add(label(place, "muted", wraps=True))

    def _field(self, name: str, value: str, command: str, handler: Callable[[], object] | None = None) -> None:
        action, row = self._actions[command], self._grid.rowCount()
        field = RowButton(value, self._actions.key_text(command))
        field.setAccessibleName(f"{name}: {value}")
        field.setEnabled(action.isEnabled())
        field.setToolTip(theme.plain_tooltip(f"{value}\n{action.toolTip()}".strip()))
        field.clicked.connect(lambda: (handler or action.trigger)())
        self._grid.addWidget(label(name if len(name) < 13 else f"{name[:11]}…", "muted"), row, 0)
        self._grid.addWidget(field, row, 1)

    def _row(self, left: str, right: str, handler: Callable[[], object], colour: QColor | None = None) -> RowButton:
        row = RowButton(left, right, "row", colour)
        row.clicked.connect(lambda: handler())
        self._add(row)
        return row

    def _show_help(self) -> None:
        key = self._actions.key_text
        self._add(label("Nothing is selected", "title", wraps=True))
        has_keys = self._selection.workspace is Workspace.ANNOTATE and any(
            each.key for each in self._project.labels.labels
        )
        adding = (
            "Select words, with the mouse or the arrow keys, and press a label's key."
            if has_keys
            else f"Select text and press {key('add')} to add one."
        )
        steps = ["Click a mention to see and correct it.", adding]
        if self._selection.run:
            steps.append(
                self._project.worded(
                    f"{key('next_error')} goes to the next place where the system and the gold disagree."
                )
            )
        self._add(
            label(
                "\n\n".join([*steps, f"{key('keys')} lists all keys, and {key('find_command')} finds any command."]),
                "muted",
                wraps=True,
            )
        )

    def _show_case(self, case: Case) -> None:
        document, mention = self._selection.document, case.mention
        facts = describe(case.span), ",".join(mention.tokens), case.gold and mention.id and f"id {mention.id}"
        self._heading(document.text_of(mention), " · ".join(filter(None, facts)))
        if case.explanation:
            sentence = self._sentence(case.explanation, theme.current().text(case.look))
            sentence.setToolTip(theme.plain_tooltip("\n".join(self._project.task.categories(case))))
        if case.gold:
            self._section("Gold", "gold")
            self._show_fields(case.gold)
            for line in SchemaCheck(self._project.gold.schema, document).with_links(case.gold)[:3]:
                self._sentence(f"Warning: {line}", theme.current().bad)
        else:
            self._show_overlapping(None, case.span)
        self._show_answers(case.gold, case.span)
        if case.gold:
            self._show_overlapping(case.gold, case.span)
            self._show_relatives(case.gold)
        self._show_elsewhere(document.text_of(mention), case.gold)

    def _show_group(self, case: Case) -> None:
        *_, gold, system, _ = case_row(self._project, self._selection.document, case)
        self._sentence(
            f"{case.link.type if case.link else 'Cluster'}: {case.explanation}", theme.current().text(case.verdict)
        )
        self._sentence(
            f"Gold: {gold or 'none'}\n{self._project.worded('System')}: {system or 'none'}", theme.current().muted
        )

    def _show_overlapping(self, own: Mention | None, span: Span) -> None:
        family = (own.key, own.parent, *own.children) if own else ()
        others = [m for m in self._selection.document.mentions if m.key not in family and overlap(m.span, span)]
        if others:
            self._section("Gold that overlaps it", "gold")
        for other in others[:_LISTED_LINKS]:
            self._mention_row("", other)
        document = self._selection.document
        if hidden := [m for m in document.others if isinstance(m, Mention) and overlap(m.span, span)]:
            self._section("Other layers")
        for other in hidden[:_LISTED_LINKS]:
            words = "" if other.span == span else f" {quote(document.text_of(other), 16)}"
            said = other.type or self._project.entity_name(other)
            self._row(other.layer, said + words, partial(self.layer_requested.emit, other.layer, other.key))

    def _show_fields(self, mention: Mention) -> None:
        project, can = self._project, self._project.capabilities
        if can.entities and (mention.entity is not None or project.task.label_field == "entity"):
            self._field("Entity", self._entity(mention) or "none", "entity")
            self._show_about(mention)
        if mention.type or can.types:
            self._field("Type", project.task.type_name(mention.type), "type")
        if len(self._selection.document.shown) > 1:
            self._add(label(f"In the layer {mention.layer}", "muted", wraps=True))
        scored = dict.fromkeys(
            project.task.attributes if mention.is_event and (project.runs or can.attributes) else (), "not set"
        )
        rules = project.gold.schema.attributes.items()
        declared = {name: "not set" if rule.values else "false" for name, rule in rules if mention.type in rule.targets}
        for name, value in (scored | declared | dict(mention.attributes)).items():
            self._field(
                name[:1].upper() + name[1:],
                _PLAIN_WORDS.get(value, value),
                "attribute",
                partial(self.attribute_requested.emit, name),
            )
        if can.clusters:
            clusters = enumerate(clusters_of(self._selection.document), 1)
            own = (
                f"{number}: {plural(len(c.members), 'mention')}" for number, c in clusters if mention.key in c.members
            )
            self._field("Cluster", next(own, "none"), "join")
        if can.notes:
            self._field("Note", mention.note, "note")

    def _entity(self, mention: Mention) -> str:
        name = self._project.entity_name(mention)
        return name if name == (mention.entity or "").strip("<>") else f"{name} · {mention.entity}"

    def _show_answers(self, gold: Mention | None, span: Span) -> None:
        selection = self._selection
        if selection.runs:
            self._section(self._project.worded("Systems"))
        said, current = list[Said](), None
        for run in selection.runs:
            cases = self._project.cases_near(run, selection.document_index, selection.matching, span)
            case = next((c for c in cases if c.gold and c.gold.key == gold.key), None) if gold else None
            nearby = [c for c in cases if c.system and overlap(c.system.span, span)]
            case = case or next(iter(sorted(nearby, key=lambda c: c.system is None or c.system.span != span)), None)
            colour = theme.current().text(case.look if case else Verdict.UNJUDGED)
            said.append(Said(run, self._answer(run, case, span, nearby), colour, partial(self._choose, run, case)))
            if run is selection.run and case and case.system and not (gold and gold.entity == case.system.entity):
                current = case.system
        self._list_answers(said)
        if current:
            self._show_about(current)

    def _list_answers(self, said: list[Said]) -> None:
        """A row for each system or, if they are many, for each answer. A click on that goes through its systems."""
        run, groups = self._selection.run, dict[object, list[Said]]()
        for each in said:
            groups.setdefault(each.text if len(said) > MOST_NAMED else each.run, []).append(each)
        for group in sorted(groups.values(), key=len, reverse=True):
            first, runs = group[0], [each.run for each in group]
            following = group[(runs.index(run) + 1) % len(runs)] if run in runs else first
            if len(said) > MOST_NAMED:
                row = TallyButton(first.text, [each.name for each in runs], len(runs) / len(said), first.colour)
                row.clicked.connect(lambda _=False, choose=following.choose: choose())
                self._add(row)
            else:
                row = self._row(self._project.short_name(first.run), first.text, first.choose, first.colour)
            row.setCheckable(True)
            row.setChecked(run in runs)

    def _answer(self, run: Run, case: Case | None, span: Span, nearby: list[Case]) -> str:
        document = self._selection.document
        if run.predictions[self._selection.document_index] is None:
            return "document not answered"
        if case is None or case.system is None:
            state = "missed" if case and case.verdict is Verdict.MISSED else "nothing"
            return (
                f"{state}; has {quote(document.text_of(other), 20)}"
                if nearby and (other := nearby[0].system)
                else state
            )
        answer, gold = case.system, case.gold
        label_text = self._project.label_of(answer)
        if self._project.task.label_field == "type" and label_text == answer.type:
            label_text = self._project.gold.schema.labels.get(answer.type, (label_text,))[0]
        differing = [
            value for name, value in answer.attributes if gold and (gold.attribute(name) or "").lower() != value.lower()
        ]
        parts = [label_text, *differing, *([quote(document.text_of(answer), 20)] if answer.span != span else [])]
        return f"{theme.GLYPHS[case.look]} {' · '.join(parts)}"

    def _choose(self, run: Run, case: Case | None) -> None:
        selection = self._selection
        selection.choose_run(run)
        if case and selection.focus.gold is None:
            selection.select_case(selection.document_index, case, run)

    def _go_to(self, focus: Focus) -> None:
        self._selection.select(self._selection.document_index, focus, reveal=True)

    def _mention_row(self, title: str, mention: Mention) -> None:
        text = quote(self._selection.document.text_of(mention), 24)
        self._row(f"{title} {text}".strip(), self._project.label_of(mention), partial(self._go_to, Focus(mention.key)))

    def _show_relatives(self, mention: Mention) -> None:
        document = self._selection.document
        family = [other for other in document.mentions if other.key == mention.parent or other.parent == mention.key]
        if family:
            self._section("Alternative readings")
        for other in family:
            self._mention_row("of" if other.key == mention.parent else "or", other)
        links = [link for link in drawn_links(document) if mention.key in link.members and not is_cluster_link(link)]
        if links:
            self._section("Links")
        for link in links[:_LISTED_LINKS]:
            is_source = link.members[0] == mention.key
            other = document.mention(link.members[is_source])
            text = quote(document.text_of(other), 24) if other else ""
            self._row(f"{link.type} {'→' if is_source else '←'}", text, partial(self._go_to, Focus(link=link.key)))
        if len(links) > _LISTED_LINKS:
            self._row(f"All {len(links)}…", self._actions.key_text("pick_link"), self._actions["pick_link"].trigger)

    def _show_link(self, link: Link) -> None:
        document = self._selection.document
        self._add(label(link.type, "title", wraps=True))
        self._add(label(" · ".join(filter(None, (link.kind, link.id.strip("*0123456789new") and link.id))), "muted"))
        if judged := self._selection.link_cases.gold.get(link.key):
            self._sentence(judged[1], theme.current().text(judged[0]))
        for line in SchemaCheck(self._project.gold.schema, document).of(link):
            self._sentence(f"Warning: {line}", theme.current().bad)
        self._section("Gold", "gold")
        is_cluster = link.kind is LinkKind.CLUSTER
        if not is_cluster:
            self._field("Type", link.type, "type")
        if self._actions["note"].isEnabled():
            self._field("Note", self._project.format.note_on(link), "note")
        for place, key in enumerate(link.members[:_LISTED_LINKS]):
            if mention := document.mention(key):
                self._mention_row("" if is_cluster else "to" if place else "from", mention)
        if self._actions["retarget"].isEnabled():
            self._row("Change the target…", self._actions.key_text("retarget"), self._actions["retarget"].trigger)

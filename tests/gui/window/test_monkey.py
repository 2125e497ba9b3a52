"""Seeded random work in the real window. GOLDSMITH_MONKEY=SEEDS,STEPS makes it a long run."""

import os
import random
import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractItemView, QApplication, QDialog, QMessageBox

from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.gui.dialogs.text_editor import TextEditor
from goldsmith.gui.state.selection import Focus

SEEDS, STEPS = map(int, os.environ.get("GOLDSMITH_MONKEY", "1,60").split(","))
# They leave the gold, or would reach beyond this machine.
NEVER = ("quit", "close", "demo_", "open", "new_gold", "fetch_names", "wikidata", "entity_page", "encoder", "collect")
EDITS = (
    "add",
    "take",
    "delete",
    "type",
    "entity",
    "undo",
    "redo",
    "end_right",
    "start_left",
    "link",
    "join",
    "correct_text",
)
KEYS = (
    "1",
    "2",
    "3",
    "5",
    "8",
    "0",
    "Tab",
    "Return",
    "Escape",
    "Right",
    "Shift+Right",
    "Down",
    "J",
    "Ctrl+Right",
    "Space",
)
WORDS = ("", "", "", "a", "PER", "Q60", "<b>&", "two words", "=1")


class Monkey:
    def __init__(self, user, seed):
        self.user, self.random, self.steps = user, random.Random(seed), []

    def step(self):
        act = self.random.choice(
            [self.select, self.select, self.command, self.command, self.edit, self.edit, self.key, self.click]
        )
        self.steps.append(act.__name__)
        act()
        for _ in range(8):
            if not self.answer():
                break
        while self.answer(gives_up=True):
            pass
        self.user.wait_until_open()

    def select(self):
        documents = self.user.project.gold.documents
        document = documents[index := self.random.randrange(len(documents))]
        focus = Focus(self.random.choice(document.labels).key) if document.labels else Focus()
        if document.text and self.random.random() < 0.3:
            words = [each.span() for each in re.finditer(r"\w+", document.text)]
            focus = Focus(text=self.random.choice(words)) if words else focus
        self.user.selection.select(index, focus, reveal=True)
        self.user.page.setFocus()

    def command(self, names=None):
        commands = self.user.window.commands
        offered = [
            each for each in names or commands.commands if each in commands.commands and not each.startswith(NEVER)
        ]
        if enabled := [each for each in offered if commands[each].isEnabled() and commands[each].isVisible()]:
            self.steps.append(name := self.random.choice(enabled))
            self.user.choose(name)

    def edit(self):
        self.select()
        self.command(EDITS)

    def key(self):
        self.user.page.setFocus()
        self.steps.append(key := self.random.choice(KEYS))
        self.user.press(key)

    def click(self):
        page = self.user.page
        views = [each.viewport() for each in page.findChildren(QAbstractItemView) if each.isVisible()]
        widgets = (*views, page.panels.bar, page.centre.focusProxy())
        if (widget := self.random.choice(widgets)).isVisible() and widget.width() and widget.height():
            widget = widget.viewport() if hasattr(widget, "viewport") else widget
            self.steps.append(widget.parent().accessibleName())
            self.user.click(
                widget, QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))
            )

    def answer(self, gives_up=False):
        """Whatever is asking. False if nothing is."""
        user = self.user
        user.settle()
        if popup := QApplication.activePopupWidget():
            popup.close()
        elif dialogs := [each for each in user.window.findChildren(QDialog) if each.isVisible()]:
            dialog = QApplication.activeModalWidget() or dialogs[-1]
            if isinstance(dialog, QMessageBox) and not gives_up:
                self.steps.append((button := self.random.choice(dialog.buttons())).text())
                user.click(button)
            else:
                dialog.reject()
        elif user.picker or isinstance(QApplication.focusWidget(), TextEditor):
            (user.picker.field if user.picker else QApplication.focusWidget()).setFocus()
            self.steps.append(words := self.random.choice(WORDS))
            user.type(words)
            user.press(*["Escape"] if gives_up else [*["Down"] * self.random.randrange(3), "Return"])
        else:
            return False
        if not QApplication.activeModalWidget():
            user.activate(user.window)
        return True


def files_of(gold):
    """A new label is written to brat's settings at once, and is no edit."""
    paths = sorted(gold.rglob("*")) if gold.is_dir() else [gold]
    return {each: each.read_bytes() for each in paths if each.is_file() and each.suffix != ".conf"}


def scores_of(user):
    return {run.name: run.full_scores().values for run in user.project.runs}


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("demo", DEMOS)
def test_random_work_breaks_nothing(user, demo, seed):
    request = demo_request(demo)
    original, monkey = files_of(request.gold), Monkey(user.open(request), f"{demo} {seed}")
    try:
        for _ in range(STEPS):
            monkey.step()
    finally:
        print(*monkey.steps[-60:], sep=" · ")
    project, journal = user.project, user.page.opened.journal
    journal.save()
    live, again, done = scores_of(user), journal.request(), project.log.done
    while project.log.done:
        project.undo()
    journal.save()
    assert files_of(request.gold) == original
    for _ in range(done):
        project.redo()
    journal.save()
    assert project.log.done and scores_of(user.restart(again)) == live

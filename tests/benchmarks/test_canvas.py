"""The canvas at two lengths of text.

The two sizes take turns, so that a busy machine slows both alike. The figures are printed, never asserted.
"""

import gc
import random
import time
from pathlib import Path
from statistics import median

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from goldsmith.core.model import Corpus, Document, Link, LinkKind, Mention
from goldsmith.core.options import Options
from goldsmith.core.project import Project, Run
from goldsmith.core.tasks import task_class
from goldsmith.gui.commands.registry import CommandRegistry
from goldsmith.gui.commands.view_table import VIEW_COMMANDS
from goldsmith.gui.panels.text import TextPanel
from goldsmith.gui.state.selection import Selection
from goldsmith.gui.widgets.application import application

SIZES = (20_000, 1_000_000)
CHARACTERS_PER_MENTION = 50
WORDS = "the dock workers marched on Monday and port fired twelve of them by evening after two sides met".split()  # noqa: SIM905
TYPES = ("Conflict_Attack", "Contact_Meet", "Life_Die", "Movement_Transport-Person")
ROUNDS, STEPS, WHEEL_NOTCH = 15, 50, 96


def project_of(size, is_one_paragraph):
    """One mention in 50 is discontinuous and one in 10 starts an arc. The system is wrong about one in 5."""
    chance = random.Random(1)
    parts, gold, system, length = [], [], [], 0
    while length < size:
        word = chance.choice(WORDS)
        if length >= len(gold) * CHARACTERS_PER_MENTION:
            key, span = len(gold), ((length, length + len(word)),)
            span += ((length + 20, length + 24),) if key % 50 == 7 else ()
            gold.append(Mention(key, span, chance.choice(TYPES), is_event=True))
            system.append(Mention(key, span, "Justice_Sue" if key % 5 == 0 else gold[-1].type, is_event=True))
        ends_sentence = len(parts) % 20 == 19
        parts.append(
            word + (".\n" if len(parts) % 100 == 99 and not is_one_paragraph else ". A " if ends_sentence else " ")
        )
        length += len(parts[-1])
    text = "".join(parts)
    links = tuple(Link(size + key, LinkKind.RELATION, "After", (key, key + 1)) for key in range(0, len(gold) - 1, 10))
    corpus = Corpus(Path("gold"), "brat", "gold", (Document("d", text, tuple(gold), links),))
    project = Project(corpus, task_class("events")(Options()))
    answers = Corpus(Path("system"), "brat", "system", (Document("d", text, tuple(system)),))
    project.add_run(Run(answers, corpus, project.task))
    return project


def milliseconds(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - start), result


def first_paint(project, view, window):
    """From no panel at all to its pixels."""
    selection = Selection(project)
    actions = CommandRegistry(VIEW_COMMANDS, selection)
    panel = TextPanel(selection, actions, window)
    actions[view].trigger()
    panel.resize(900, 700)
    panel.show()
    panel.grab()
    return panel


def scroll_step(panel):
    panel.canvas.scroll_by(WHEEL_NOTCH)
    panel.canvas.viewport().repaint()


def judge(project):
    """A fresh task, as the one that scored the run still holds its comparison."""
    project.task = type(project.task)(project.task.options)
    project.cases(project.runs[0], 0, project.first_matching)
    project.link_cases(project.runs[0], 0, project.first_matching)


@pytest.mark.parametrize("view", ["overlay", "labels"])
@pytest.mark.parametrize("is_one_paragraph", [False, True], ids=["paragraphs", "one-paragraph"])
def test_cost_against_length(qtbot, report, view, is_one_paragraph):
    application()
    window = QWidget()
    qtbot.addWidget(window)
    window.resize(1800, 700)
    with qtbot.waitExposed(window):
        window.show()
    projects = [project_of(size, is_one_paragraph) for size in SIZES]
    judging = [milliseconds(judge, each)[0] for each in projects]
    gc.collect()
    paints, steps = ([], []), ([], [])
    for _ in range(ROUNDS):
        for project, times in zip(projects, paints, strict=True):
            cost, panel = milliseconds(first_paint, project, view, window)
            times.append(cost)
            panel.close()
    panels = [first_paint(project, view, window) for project in projects]
    for panel, size in zip(panels, SIZES, strict=True):
        panel.move(900 * SIZES.index(size), 0)
        panel.canvas.reveal(0, size - SIZES[0])
    QApplication.processEvents()
    for _ in range(STEPS):
        for panel, times in zip(panels, steps, strict=True):
            times.append(milliseconds(scroll_step, panel)[0])
    assert all(
        panel.canvas.rows()[0][0].start > size - SIZES[0] + 2000 for panel, size in zip(panels, SIZES, strict=True)
    )
    figures = {"first paint": map(median, paints), "scroll step": map(median, steps), "judging": judging}
    shown = (f"{name} {small:.0f} and {large:.0f} ms" for name, (small, large) in figures.items())
    report(f"20,000 and 1,000,000 characters, {view}{', one paragraph' * is_one_paragraph}", "; ".join(shown))

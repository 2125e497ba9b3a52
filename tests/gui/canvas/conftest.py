"""A text panel in a bare window, over documents that a test makes up or over the demo data."""

from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from goldsmith.core.model import Corpus, Schema
from goldsmith.core.options import Options
from goldsmith.core.project import Project, Run
from goldsmith.core.tasks import task_class
from goldsmith.gui.commands.registry import CommandRegistry
from goldsmith.gui.commands.view_table import VIEW_COMMANDS
from goldsmith.gui.panels.text import TextPanel
from goldsmith.gui.state.selection import Selection
from goldsmith.gui.widgets.application import application, set_theme

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def _project(documents, *systems, schema=Schema()):  # noqa: B008
    gold = Corpus(Path("gold"), "tbf", "gold", tuple(documents), schema)
    project = Project(gold, task_class("events")(Options()))
    for number, answers in enumerate(systems, 1):
        system = Corpus(Path(f"system{number}"), "brat", f"system{number}", tuple(answers))
        project.add_run(Run(system, gold, project.task))
    return project


@pytest.fixture(scope="session")
def make_project(qapp):
    """Takes the gold's documents, then each system's."""
    application()
    return _project


class Session(QMainWindow):
    """The panel, and what a user does to it."""

    def __init__(self, project, qtbot):
        super().__init__()
        self.qtbot, self.project = qtbot, project
        self.selection, self.commands = Selection(project, self), CommandRegistry(VIEW_COMMANDS, self)
        self.panel = TextPanel(self.selection, self.commands)
        self.canvas = self.panel.canvas
        self.setCentralWidget(self.panel)
        self.addToolBar("").addWidget(self.panel.search_box)

    def at(self, offset, index=None, column=0):
        point = self.canvas.point_of(self.selection.document_index if index is None else index, offset, column)
        assert point.x() >= 0, "the character is not on screen"
        return point

    def is_on_screen(self, index, offset):
        return self.canvas.point_of(index, offset).x() >= 0

    def click(self, point, modifiers=PLAIN):
        self.qtbot.mouseClick(self.canvas.viewport(), LEFT, modifiers, point)

    def double_click(self, point, modifiers=PLAIN):
        self.click(point, modifiers)
        self.qtbot.mouseDClick(self.canvas.viewport(), LEFT, modifiers, point)

    def move(self, point: QPoint, buttons=Qt.MouseButton.NoButton, modifiers=PLAIN):
        viewport = self.canvas.viewport()
        places = QPointF(point), QPointF(viewport.mapToGlobal(point))
        event = QMouseEvent(QEvent.Type.MouseMove, *places, Qt.MouseButton.NoButton, buttons, modifiers)
        QApplication.sendEvent(viewport, event)

    def hold(self, start, end, modifiers=PLAIN):
        self.qtbot.mousePress(self.canvas.viewport(), LEFT, modifiers, start)
        self.move(end, LEFT, modifiers)

    def let_go(self, point, modifiers=PLAIN):
        self.qtbot.mouseRelease(self.canvas.viewport(), LEFT, modifiers, point)

    def drag(self, start, end, modifiers=PLAIN):
        self.hold(start, end, modifiers)
        self.let_go(end, modifiers)

    def press(self, *keys):
        for key in keys:
            self.qtbot.keySequence(QApplication.focusWidget(), key)

    def drawn(self, shapes="pieces", column=0):
        return [shape for row, _ in self.canvas.rows() if row.line for shape in getattr(row.drawings[column], shapes)]

    def picture(self):
        return self.canvas.viewport().grab().toImage()


@pytest.fixture
def show(qtbot, make_project):
    """Opens a project, or documents as `make_project` takes them."""

    def opened(first, *systems, **options):
        set_theme("light")
        session = Session(first if isinstance(first, Project) else make_project(first, *systems, **options), qtbot)
        qtbot.addWidget(session)
        session.resize(800, 560)
        with qtbot.waitActive(session):
            session.show()
            session.activateWindow()
        session.panel.setFocus()
        return session

    return opened

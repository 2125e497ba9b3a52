"""Works the window as a user does: with the mouse and keys."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox

from goldsmith.gui.app.window import MainWindow
from goldsmith.gui.dialogs.picker import Picker

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow()
        self.window.resize(1280, 720)
        self.window.show()
        self.activate(self.window)

    def activate(self, widget):
        widget.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is widget)

    def open(self, request, timeout=20_000):
        self.window.opener.open(request)
        return self.wait_until_open(timeout)

    def wait_until_open(self, timeout=20_000):
        def is_open():
            return self.page is not None and self.window.loading is None and not self.project.waiting

        self.qtbot.waitUntil(is_open, timeout=timeout)
        self.activate(self.window)
        self.settle()
        return self

    def settle(self):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        while self.page and any(
            each.is_pending for each in (self.page.opened.leaderboard, self.page.panels.problems, self.page.inspector)
        ):
            QApplication.processEvents()

    @property
    def page(self):
        return self.window.page

    @property
    def project(self):
        return self.page.opened.project

    @property
    def selection(self):
        return self.page.opened.selection

    @property
    def canvas(self):
        return self.page.centre.canvas

    @property
    def status(self):
        return self.window.statusBar().currentMessage()

    def press(self, *keys, waits=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle() if waits else QApplication.processEvents()

    def type(self, text):
        assert QApplication.focusWidget(), "no widget has the keyboard"
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.settle()

    def pick(self, text):
        assert self.picker
        self.type(text)
        self.press("Return")

    def pick_label(self, name):
        """Adds it to the label set, if that lacks it."""
        self.pick(name)
        if self.project.labels.named(name) is None:
            self.answer("Add")

    @property
    def picker(self):
        return next((picker for picker in self.window.findChildren(Picker) if picker.isVisible()), None)

    def click(self, widget, point=None):
        QTest.mouseClick(widget, LEFT, NO_KEY, point or widget.rect().center())
        self.settle()

    def click_row(self, view, row, column=0):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def click_button(self, parent, text):
        buttons = parent.findChildren(QAbstractButton)
        self.click(next(b for b in buttons if b.isVisible() and (b.text() or b.accessibleName()).startswith(text)))

    def choose(self, name):
        """For commands without a key. Menus cannot open on the offscreen platform."""
        action = self.window.commands[name]
        assert action.isEnabled(), action.toolTip()
        action.trigger()
        self.settle()

    def choose_in(self, box, text):
        """With the arrow keys, as lists cannot drop down on the offscreen platform."""
        distance = [box.itemText(place) for place in range(box.count())].index(text) - box.currentIndex()
        box.setFocus()
        self.press(*["Down" if distance > 0 else "Up"] * abs(distance))

    def show_system(self, name):
        cells = self.page.live_scores.cells
        self.click_row(self.page.live_scores.list, [each.standing.run.name for each in cells].index(name))
        self.page.setFocus()
        return self

    def show_tab(self, title):
        """In Compare, if this workspace lacks it."""
        bar = self.page.panels.bar
        place = next(i for i in range(bar.count()) if bar.tabText(i).startswith(title))
        if not bar.isTabVisible(place):
            self.press("F9")
        if place != bar.currentIndex() or self.page.panels.current is None:
            self.click(bar, bar.tabRect(place).center())

    def show_document(self, document_id):
        row = [document.id for document in self.project.gold.documents].index(document_id)
        if self.page.gap.isVisible():
            self.click_button(self.page.gap, "Documents")
        self.click_row(self.page.documents.list, row)

    def point(self, offset):
        return self.canvas.point_of(self.selection.document_index, offset)

    def offset(self, text):
        return self.selection.document.text.index(text)

    def click_text(self, text):
        self.click(self.canvas.viewport(), self.point(self.offset(text) + 1))

    def drag(self, start: QPoint, end: QPoint, modifier=NO_KEY, waits=True):
        viewport = self.canvas.viewport()
        QTest.mousePress(viewport, LEFT, modifier, start)
        for point in ((start + end) / 2, end):
            where = QPointF(point), QPointF(viewport.mapToGlobal(point))
            QApplication.sendEvent(
                viewport, QMouseEvent(QEvent.Type.MouseMove, *where, Qt.MouseButton.NoButton, LEFT, modifier)
            )
        QTest.mouseRelease(viewport, LEFT, modifier, end)
        if waits:
            self.settle()

    def select_text(self, text, modifier=NO_KEY):
        """Drags from inside the first word to inside the last, and leaves the rest to snapping."""
        start = self.offset(text)
        self.drag(self.point(start + 1), self.point(start + len(text) - 1), modifier)

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.window, kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, NO_KEY))

    def confirm(self, button):
        self.qtbot.waitUntil(button.isEnabled, timeout=10_000)
        self.click(button)

    def fill(self, field, path):
        self.click(field.edit)
        self.press("Ctrl+A")
        self.type(str(path))

    def dialog(self, kind):
        def shown():
            return [each for each in self.window.findChildren(kind) if each.isVisible()]

        self.qtbot.waitUntil(lambda: bool(shown()), timeout=20_000)
        dialog = shown()[-1]
        self.activate(dialog)
        return dialog

    def answer(self, choice):
        """Returns what the message said."""
        box = self.dialog(QMessageBox)
        text = box.text()
        self.click_button(box, choice)
        if self.window.isVisible():
            self.activate(QApplication.activeModalWidget() or self.window)
        return text

    def go_ahead(self):
        """If an edit asks whether it may remove more than its name says."""
        if any(box.isVisible() for box in self.window.findChildren(QMessageBox)):
            assert "This also removes" in self.answer("Go ahead")

    @property
    def score_model(self):
        """As it is on screen, or as it would be if it were shown."""
        if not (panel := self.page.panels.scores).isVisible():
            panel.model.refresh()
        return panel.model

    def scores(self, key, is_change=False):
        """What the table shows, by system."""
        model = self.score_model
        column = next(i for i, h in enumerate(model.headings) if (h.column.key, h.is_change) == (key, is_change))
        lines = ((row, line) for row, line in enumerate(model.rows) if model.cell(row, column))
        shown = ((row, line) for row, line in lines if line.standing.project is self.project)
        return {line.system: model.index(row, column).data().lstrip("*~") for row, line in shown}

    def cell_index(self, system, key, benchmark=None):
        model = self.score_model
        wanted = (system, benchmark or self.project.name, key)
        cells = ((r, c, model.cell(r, c)) for r in range(model.rowCount()) for c in range(model.columnCount()))
        return next(
            model.index(row, column)
            for row, column, cell in cells
            if cell and (cell.standing.run.name, cell.standing.project.name, cell.column.key) == wanted
        )

    def click_cell(self, system, key, benchmark=None):
        self.show_tab("Scores")
        index, scores = self.cell_index(system, key, benchmark), self.page.panels.scores
        cell = scores.model.cell(index.row(), index.column())
        self.click_row(scores.table, index.row(), index.column())
        self.qtbot.waitUntil(lambda: self.page.case_list.is_complete, timeout=20_000)
        return cell

    @property
    def standings(self):
        return {
            each.run.name: each for each in self.page.opened.leaderboard.table.standings if each.project is self.project
        }

    def mention(self, text):
        document = self.selection.document
        return next((mention for mention in document.mentions if document.text_of(mention) == text), None)

    def restart(self, request):
        """As after quitting with nothing unsaved."""
        self.close()
        self.__init__(self.qtbot)
        return self.open(request)

    @property
    def labelled(self):
        document = self.selection.document
        return [(document.text_of(each), each.type) for each in sorted(document.mentions, key=lambda each: each.span)]

    @property
    def selected_words(self):
        place = self.selection.focus.text
        return place and self.selection.document.text[slice(*place)]

    def close(self):
        self.window.close_unasked()
        self.window.deleteLater()
        self.settle()

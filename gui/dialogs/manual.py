"""The pages of docs/, with no browser and no network."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextBlock, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QListWidget, QTextBrowser, QVBoxLayout, QWidget

from ... import resources
from ..widgets import label
from ..widgets.browser import open_in_browser

FOLDER = resources.FOLDER.parent / "docs"
_CONTENTS = "README.md"
_PICTURE_WIDTH = 700


def anchor_of(heading: str) -> str:
    """As GitHub makes them, so that one link works in both."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _source(page: str) -> str:
    return (FOLDER / page).read_text(encoding="utf-8")


class _Page(QTextBrowser):
    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        picture = QImage(str(FOLDER / QUrl(name).path()))
        picture.setDevicePixelRatio(self.devicePixelRatio())
        width = min(picture.width(), round(_PICTURE_WIDTH * self.devicePixelRatio()))
        return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))

    def show_markdown(self, text: str) -> None:
        features = QTextDocument.MarkdownFeature
        self.document().setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        self.document().setDocumentMargin(14)
        for table in (frame for frame in self.document().rootFrame().childFrames() if isinstance(frame, QTextTable)):
            look = table.format()
            look.setCellPadding(4)
            look.setTopMargin(8)
            look.setBorder(0)
            table.setFormat(look)
        for block in self.blocks():
            if (spacing := block.blockFormat()).headingLevel() > 1:
                spacing.setTopMargin(16)
                QTextCursor(block).setBlockFormat(spacing)
        self.moveCursor(QTextCursor.MoveOperation.Start)


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Goldsmith's manual")
        listed = re.findall(r"\[([^]]+)\]\(([\w-]+\.md)\)", _source(_CONTENTS))
        self._titles = {_CONTENTS: "Contents", **{page: title for title, page in listed}}
        self._shown = _CONTENTS
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.pages, self.text = QListWidget(), _Page(openLinks=False)
        self.pages.addItems(list(self._titles.values()))
        self._nothing = label("No page has these words.", "muted")
        self._nothing.hide()
        side, layout = QVBoxLayout(), QHBoxLayout(self)
        for widget, name in ((self.search, "Search"), (self._nothing, ""), (self.pages, "Pages")):
            widget.setAccessibleName(name)
            widget.setFixedWidth(self.pages.sizeHintForColumn(0) + 30)
            side.addWidget(widget)
        layout.addLayout(side)
        layout.addWidget(self.text, 1)
        self.pages.currentRowChanged.connect(self._show_row)
        self.text.anchorClicked.connect(self._on_project_changed)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.resize(self.screen().availableSize().boundedTo(parent.size()).shrunkBy(self.contentsMargins()) * 0.9)

    def show_page(self, page: str, anchor: str = "") -> None:
        self.pages.setCurrentRow(list(self._titles).index(page))
        headings = (block for block in self.text.blocks() if block.blockFormat().headingLevel())
        if block := next((each for each in headings if anchor_of(each.text()) == anchor), None):
            self.text.moveCursor(QTextCursor.MoveOperation.End)  # So that the heading comes to the top.
            self.text.setTextCursor(QTextCursor(block))

    def _show_row(self, row: int) -> None:
        self._shown = list(self._titles)[row]
        self.text.show_markdown(_source(self._shown))
        self._find_next()

    def _on_project_changed(self, link: QUrl) -> None:
        if link.isRelative():
            self.search.clear()
            self.show_page(link.path() or self._shown, link.fragment())
        else:
            open_in_browser(link)

    def _filter(self, words: str) -> None:
        having = [page for page in self._titles if words.casefold() in " ".join(_source(page).casefold().split())]
        for row, page in enumerate(self._titles):
            self.pages.setRowHidden(row, page not in having)
        self._nothing.setVisible(not having)
        if having and self._shown not in having:
            self.show_page(having[0])
        else:
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self._find_next()

    def _find_next(self) -> None:
        if (words := self.search.text()) and not self.text.find(words):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(words)


def show_manual(parent: QWidget, page: str = _CONTENTS) -> None:
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show()
    manual.activateWindow()
    manual.show_page(page)

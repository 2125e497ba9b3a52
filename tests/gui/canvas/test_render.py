import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from goldsmith.core.model import Document, InputError, Mention
from goldsmith.gui.canvas.render import render
from goldsmith.gui.state.selection import Focus
from goldsmith.gui.widgets import theme

FIRST = Document("first", "Bob <b>&hit</b>\nAnn \x01left", (Mention(0, ((8, 11),), "<i>Attack\x02", is_event=True),))
DOCUMENTS = [replace(FIRST, title="<R&D>\x03"), Document("long", "Line\n" * 1200, title="A long one"), Document("bare")]


@pytest.fixture
def project(make_project):
    return make_project(DOCUMENTS, DOCUMENTS, DOCUMENTS)


def words_in(svg):
    return "".join(text.text or "" for text in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text"))


def test_svg_keeps_the_users_words_as_text_for_both_systems(project, tmp_path):
    render(project, tmp_path / "out.svg", doc=None, view="labels")
    words = words_in(tmp_path / "out.svg")
    assert (words.count("Bob <b>&hit</b>"), words.count("<i>Attack")) == (2, 4)
    assert "system1" in words and "system2" in words
    texts = list(ElementTree.parse(tmp_path / "out.svg").iterfind(".//{*}text"))
    assert all(text.get("font-family").endswith(", sans-serif") and text.get("textLength") for text in texts)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_png_is_twice_the_width_and_has_the_marks(project, tmp_path, colours):
    render(project, tmp_path / "out.PNG", doc="first", view="overlay", dark=colours.is_dark, width=400)
    image = QImage(str(tmp_path / "out.PNG"))
    assert (image.width(), image.pixelColor(0, 0)) == (800, QColor(colours.paper))
    assert any(image.pixelColor(x, y) == QColor("#009e73") for x in range(0, 400, 4) for y in range(200))


def test_pdf_is_one_fitted_page_unless_the_document_is_long(project, tmp_path):
    def pages(doc):
        render(project, tmp_path / "out.pdf", doc=doc, view="labels")
        return len(re.findall(rb"/Type /Page\b", (tmp_path / "out.pdf").read_bytes()))

    assert pages("first") == 1
    assert pages("A long one") > 10


@pytest.mark.parametrize(
    ("doc", "name", "code"),
    [
        ("nowhere", "out.png", "unknown-document"),
        ("bare", "out.png", "missing-text"),
        ("first", "out.gif", "wrong-kind"),
        ("long", "out.png", "too-long"),
    ],
)
def test_what_cannot_be_drawn_is_refused_and_leaves_no_file(project, tmp_path, doc, name, code):
    with pytest.raises(InputError) as refusal:
        render(project, tmp_path / name, doc=doc, view="overlay")
    assert (refusal.value.problem.code, list(tmp_path.iterdir())) == (code, [])


def test_the_menu_exports_the_selected_lines_in_the_current_view(show, tmp_path, monkeypatch):
    session = show(DOCUMENTS)
    session.press("Ctrl+2", "Ctrl+5")
    session.selection.select(0, Focus(text=(0, 3)))
    session.commands["export_view"].trigger()
    dialog = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QFileDialog) and each.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "figure.svg"))
    dialog.accept()
    words = words_in(tmp_path / "figure.svg")
    assert words.count("<i>Attack") == 2 and "Bob" in words and "Ann" not in words

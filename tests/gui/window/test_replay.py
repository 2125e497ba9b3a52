"""Real golds, labelled anew from their bare texts by the cheapest route: one sticky label at a time.

An action is a selection, a click or a key. Scrolling is not counted.
"""

import re

from PySide6.QtCore import QPoint

from goldsmith.core.formats import read
from goldsmith.core.project import OpenRequest
from goldsmith.gui.dialogs.label_set import LabelSetDialog
from goldsmith.gui.dialogs.new_gold import NewGoldDialog
from support import CONFORMANCE, needs_shared
from support.samples import write

pytestmark = needs_shared


def marks(documents):
    return [sorted((each.span, each.type) for each in document.mentions) for document in documents]


def replay(user, documents):
    """`documents` are by their indices. Returns the number of actions."""
    actions, canvas = 0, user.canvas
    for row, name in enumerate(user.project.labels.names):
        wanted = [
            (index, m.span[0]) for index, document in documents.items() for m in document.mentions if m.type == name
        ]
        if wanted and user.page.labels.sticky != name:
            user.click_row(user.page.labels.list, row)
            actions += 1
        for index, (start, end) in wanted:
            canvas.reveal(index, start)
            canvas.reveal(index, end - 1, gently=True)
            first, last = canvas.point_of(index, start), canvas.point_of(index, end - 1)
            user.drag(first - QPoint(1, 0), last + QPoint(5, 0), waits=False)
            actions += 1
    return actions


def test_litbank_is_labelled_anew(user, tmp_path, record_property):
    original = read(CONFORMANCE / "wild/litbank-brat")
    user.press("Ctrl+N")
    dialog = user.dialog(NewGoldDialog)
    for text in original.path.glob("*.txt"):
        write(tmp_path / "texts" / text.name, text.read_text("utf-8"))
    user.fill(dialog.texts, tmp_path / "texts")
    user.click(dialog.labels)
    user.type("PER, FAC, GPE, LOC, VEH, ORG")
    user.fill(dialog.target, tmp_path / "gold")
    user.confirm(dialog.create_button)
    user.wait_until_open()
    actions = 0
    for index, document in enumerate(original.documents):
        actions += replay(user, {index: document}) + 1
        user.press("Ctrl+Return")
    user.press("Ctrl+S")
    mentions = sum(len(each.mentions) for each in original.documents)
    record_property("actions and mentions", (actions, mentions))
    assert marks(read(tmp_path / "gold").documents) == marks(original.documents)
    assert user.page.documents.progress.text() == "9 of 9 done" and actions / mentions < 1.06


def test_wnut_is_labelled_anew(user, tmp_path, record_property):
    posts = re.split(r"\n\s*\n", (CONFORMANCE / "columns/wnut17/emerging.test.annotated").read_text("utf-8"))[:150]
    original = write(tmp_path / "original.conll", "\n\n".join(posts) + "\n")
    bare = write(tmp_path / "gold.conll", re.sub(r"\t[BI]-\S+", "\tO", original.read_text("utf-8")))
    documents = read(original).documents
    user.open(OpenRequest(bare)).choose("edit_labels")
    dialog = user.dialog(LabelSetDialog)
    for name in sorted({each.type for document in documents for each in document.mentions}):
        user.click_button(dialog, "&Add a label")
        user.type(name)
        user.press("Return")
    user.click(dialog.save_button)
    user.activate(user.window)
    actions, mentions = replay(user, dict(enumerate(documents))), sum(len(each.mentions) for each in documents)
    user.press("Ctrl+S")
    record_property("actions and mentions", (actions, mentions))
    assert bare.read_bytes() == original.read_bytes() and actions / mentions < 1.1

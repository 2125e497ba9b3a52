"""The queue that learns, its question, the places like it, and the encoder."""

from goldsmith.core.project import OpenRequest
from goldsmith.gui.dialogs.alike import AlikeDialog
from goldsmith.gui.dialogs.form import FormDialog
from support.hub import hub
from support.tiny_model import gold_with_errors, gold_with_habits, tiny_model


def reviewing(user):
    user.press("F7")
    user.qtbot.waitUntil(lambda: not user.page.review.queue.state, timeout=30_000)
    return user.page.review.queue


def open_words(queue):
    return [(each.words, each.index) for each in queue.entries[queue.place :]]


def test_the_order_follows_the_verdicts_and_outlasts_a_restart(user, tmp_path):
    queue = reviewing(user.open(request := OpenRequest(gold_with_habits(tmp_path / "gold.conll"))))
    card, same = user.page.review.card, user.page.review.elsewhere
    assert card.title.text() == "Should “Oslo” be LOC here?"
    assert [each.title for each in card.choices] == ["Keep the gold: ORG", "Change to LOC"]
    user.qtbot.waitUntil(lambda: "LOC 30 · ORG 4" in same.title.text())
    user.click(card.choices[0])
    assert queue.current.words == "Acme"
    user.click(card.choices[1])
    user.press("Ctrl+S")
    order = open_words(queue)
    assert open_words(reviewing(user.restart(request))) == order


def test_one_decision_is_taken_to_the_places_like_it_as_one_step(user, tmp_path):
    queue = reviewing(user.open(OpenRequest(gold := gold_with_habits(tmp_path / "gold.conll"))))
    original = gold.read_bytes()
    assert user.page.review.card.alike.left == "And at 4 places like this one…"
    user.press("8")
    user.dialog(AlikeDialog)
    user.press("Down", "Space")
    user.click_button(user.dialog(AlikeDialog), "Take it at 4 places")
    user.activate(user.window)
    user.press("Ctrl+S")
    assert gold.read_text("utf-8").count("Oslo B-ORG") == 1 and user.project.log.done == 1 and queue.open_count == 6
    user.press("Ctrl+Z", "Ctrl+S")
    assert gold.read_bytes() == original and queue.open_count == 10


def test_every_fifth_entry_stays_the_samples_own(user, tmp_path):
    queue = reviewing(user.open(OpenRequest(gold_with_habits(tmp_path / "gold.conll"))))
    user.choose("review_sample")
    drawn = [each for each in queue.entries if each.is_sample]
    user.press(*"121121")
    assert [each for each in queue.entries if each.is_sample] == drawn
    assert [each.is_sample for each in queue.entries[:10]] == [False, False, False, False, True] * 2


def test_the_model_is_downloaded_only_after_a_yes_and_joins_the_queue(user, tmp_path, monkeypatch):
    gold, wrong = gold_with_errors(tmp_path / "gold.conll")
    with hub(tmp_path, monkeypatch) as (_, asked):
        queue = reviewing(user.open(OpenRequest(gold)))
        user.choose("encoder")
        assert "download 71" in user.dialog(FormDialog).fields["&Model"].currentText()
        user.click_button(user.dialog(FormDialog), "Cancel")
        assert not asked and not queue.entries
        user.choose("encoder")
        user.click_button(user.dialog(FormDialog), "OK")
        user.qtbot.waitUntil(lambda: queue.current is not None, timeout=30_000)
        assert {each.words for each in queue.entries[:2]} == set(wrong)
        queue = reviewing(user.restart(OpenRequest(gold)))
        user.qtbot.waitUntil(lambda: queue.current is not None, timeout=30_000)
        assert len(asked) == 3


def test_the_encoder_suggests_mentions_in_documents_that_have_none_yet(user, tmp_path):
    user.open(OpenRequest(gold_with_errors(tmp_path / "gold.conll", 30, 30)[0])).choose("encoder")
    dialog = user.dialog(FormDialog)
    user.choose_in(dialog.fields["&Model"], "A model in a folder")
    user.fill(dialog.fields["&Folder"], tiny_model(tmp_path / "model"))
    user.click_button(dialog, "OK")
    user.qtbot.waitUntil(lambda: user.page.encoder.tagging is not None, timeout=30_000)
    user.activate(user.window)
    user.click_row(user.page.documents.list, 45)
    user.choose("next_suggestion")
    for _ in range(2):
        user.choose("accept_suggestion")
    assert [each.type for each in user.project.gold.documents[45].mentions] == ["PER", "LOC"]

"""HIPE's figures and the surface-form F1 on small cases, worked out from the definitions."""

import pytest

from goldsmith.core import score
from support.layered import HIPE, HIPE_SYSTEM, hipe
from support.samples import write


def scored(tmp_path, gold, system, **options):
    return score(write(tmp_path / "gold", gold), write(tmp_path / "run", system), **options).runs[0].scores


def rows(*tokens):
    """Each is a token, a tag and perhaps a link. A bare name starts a document."""
    lines = (
        f"# document_id = {each}" if " " not in each else "{} {} O O {} _".format(*f"{each} _".split())
        for each in tokens
    )
    return hipe("\n".join(lines))


def counts(scores, regime):
    return [scores[f"hipe.{regime}.micro.{name}"] for name in ("tp", "fp", "fn")]


def test_the_two_regimes_and_the_means_over_documents(tmp_path):
    scores = scored(tmp_path, HIPE, HIPE_SYSTEM)

    # Harbour has two of three right. In ferry, the one answer is too short.
    assert (counts(scores, "strict"), counts(scores, "fuzzy")) == ([2, 2, 2], [3, 1, 1])
    assert scores["hipe.strict.macro_doc.f1"] == pytest.approx((2 / 3 + 0) / 2)
    assert scores["hipe.fuzzy.macro_doc.recall"] == pytest.approx((2 / 3 + 1) / 2)


def test_an_unanswered_document_lowers_only_the_mean_recall(tmp_path):
    gold = rows("one", "Lund B-loc", "two", "Tarn B-loc")
    scores = scored(tmp_path, gold, rows("Lund B-LOC", "Tarn O"))

    assert [scores[f"hipe.strict.macro_doc.{name}"] for name in ("precision", "recall", "f1")] == [1, 0.5, 1]


def test_an_answer_takes_the_leftmost_gold_mention_whatever_its_type(tmp_path):
    scores = scored(tmp_path, rows("d", "Odes B-work", "12 B-scope"), rows("Odes B-scope", "12 I-scope"))

    assert (counts(scores, "fuzzy"), scores["type.micro.recall"]) == ([0, 1, 2], 0.5)


def test_a_changed_token_costs_a_strict_hit_and_a_hash_token_is_skipped(tmp_path):
    gold = rows("d", "Lund B-loc", "and O", "#Tarn B-loc", "Ilse B-pers", "#x O", "Marrow B-pers")
    scores = scored(tmp_path, gold, rows("Lunt B-loc", "and O", "Ilse S-pers", "Marrow B-pers"))

    assert (counts(scores, "strict"), counts(scores, "fuzzy"), scores["hipe.strict.changed_tokens"]) == (
        [2, 1, 1],
        [3, 0, 0],
        1,
    )


def test_ranked_links_count_up_to_the_cutoff(tmp_path):
    first, third = (scored(tmp_path, HIPE, HIPE_SYSTEM, layer="NEL-LIT", cutoff=each) for each in (None, 3))

    # “Bay” is outside the system's mention, and its link is a mention of its own.
    assert (counts(first, "fuzzy"), counts(third, "fuzzy"), counts(third, "strict")) == (
        [3, 2, 1],
        [4, 1, 0],
        [3, 2, 1],
    )


def test_a_surface_form_counts_once_and_must_be_right_in_place(tmp_path):
    words = ["Lund", "Lund", "Lund", "Tarn", "Tarn", "Oslo"]
    gold, system = (
        "".join(map("{} {}\n\n".format, words, tags.split())) for tags in ("B-L B-L B-L B-L O B-L", "B-L B-L O O B-L O")
    )
    scores = scored(tmp_path, gold, system)

    assert [scores[f"surface.{name}"] for name in ("precision", "recall", "f1")] == pytest.approx([1 / 2, 1 / 3, 2 / 5])

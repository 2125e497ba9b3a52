"""ELEVANT's figures. Each case is one short article, with the counts that its rules give."""

import json
from collections import Counter

import pytest

from goldsmith.core import score
from goldsmith.core.tasks.linking import has_tokenizer
from support.figures import of_counts
from support.samples import write

PERSON, PLACE, COMPANY, NIL = "Q215627", "Q27096213", "Q43229", "<NIL>"
ENTITIES = {
    "ada": ("Ada Lund", PERSON),
    "bo": ("Bo Lund", PERSON),
    "denmark": ("Denmark", PLACE),
    "oslo": ("Oslo", PLACE),
    "club": ("Oslo FC", COMPANY),
    "firm": ("Vega", COMPANY),
    "star": ("Vega", "OTHER"),
    "chess": ("chess", "OTHER"),
}
SURFACES = "text\tdemonym\ttop_entities\ttop_is_location\nDanish\t1\t\t0\nOslo\t0\toslo\t1\nAlpha\t0\tstar\t0\n"
SHORT = {"true_positives": "+", "false_positives": "!", "false_negatives": "-", "errors": "!", "total": "/"}

# “+” is a true positive, “!” a false positive or an error, “-” a false negative, and “/” counts in a total.
FOUND = "+ner /ner_fn.all /ner_fn.partial_overlap /ner_fn.other /ner_fp.wrong_span "
RIGHT = f"+entity_named +{PERSON} {FOUND} /wrong_disambiguation.all /wrong_disambiguation.other "
ADA = f"{RIGHT} /ner_fn.partially_included "
MISLINKED = f"!entity_named -entity_named {FOUND} !wrong_disambiguation.all /wrong_disambiguation.all "
MISSED = "-entity_named -ner !ner_fn.all /ner_fn.all /ner_fn.partial_overlap /ner_fn.other "
SPURIOUS = "!ner !ner_fp.all /ner_fp.wrong_span "
PARTLY = f"{MISSED} {SPURIOUS} -{PERSON} !{PERSON} !entity_named !ner_fp.other /ner_fn.partially_included "
BO_FOR_ADA = f"{MISLINKED} -{PERSON} !{PERSON} "
REFERRED = "/wrong_coreference.undetected /wrong_coreference.wrong_mention_referenced "


def error(name):
    return f"!{name} /{name} "


def mislinked_as(name):
    return error(f"wrong_disambiguation.{name}")


CASES = {
    "right": ([("Ada Lund", "ada")], [("Ada Lund", "ada")], ADA),
    "partial name": ([("Lund", "ada")], [("Lund", "bo")], BO_FOR_ADA + mislinked_as("partial_name")),
    "demonym": (
        [("Danish", "denmark")],
        [("Danish", "star")],
        f"{MISLINKED} -{PLACE} !OTHER " + mislinked_as("demonym"),
    ),
    "metonymy": (
        [("Oslo", "club")],
        [("Oslo", "oslo")],
        f"{MISLINKED} -{COMPANY} !{PLACE} " + mislinked_as("metonymy"),
    ),
    "rare": ([("Alpha", "firm")], [("Alpha", "star")], f"{MISLINKED} -{COMPANY} !OTHER " + mislinked_as("rare")),
    "other entity": ([("Vega", "firm")], [("Vega", "star")], f"{MISLINKED} -{COMPANY} !OTHER " + mislinked_as("other")),
    "not a candidate": (
        [("Vega", "ada")],
        [("Vega", "bo", "bo", "star")],
        BO_FOR_ADA + mislinked_as("other") + mislinked_as("wrong_candidates"),
    ),
    "another candidate": (
        [("Vega", "ada")],
        [("Vega", "bo", "bo", "ada")],
        BO_FOR_ADA
        + mislinked_as("other")
        + mislinked_as("multiple_candidates")
        + "/wrong_disambiguation.wrong_candidates",
    ),
    "missed": ([("Vega", "firm")], [], f"{MISSED} -{COMPANY} !ner_fn.other"),
    "missed hyperlink": (
        [("Link", "firm")],
        [],
        f"{MISSED} -{COMPANY} !ner_fn.other " + error("other_errors.hyperlink"),
    ),
    "missed in lower case": (
        [("chess", "chess")],
        [],
        "-entity_non_named -ner -OTHER " + error("ner_fn.all") + error("ner_fn.lowercased"),
    ),
    "part": ([("Ada Lund", "ada")], [("Lund", "bo")], f"{PARTLY} !ner_fn.partially_included"),
    "overlap": ([("Ada Lund", "ada")], [("Sir Ada", "ada")], f"{PARTLY} !ner_fn.partial_overlap !ner_fp.wrong_span"),
    "spurious in lower case": ([], [("chess", "chess")], f"{SPURIOUS} !entity_non_named !OTHER !ner_fp.lowercased"),
    "unknown to the gold": (
        [("Vega", NIL)],
        [("Vega", "star")],
        f"{SPURIOUS} !entity_unknown !OTHER " + error("ner_fp.groundtruth_unknown"),
    ),
    "both unknown": ([("Vega", NIL)], [("Vega", NIL)], "/ner_fp.groundtruth_unknown"),
    "missed pronoun": ([("she", "ada")], [], f"-coref_pronominal {error('wrong_coreference.undetected')}"),
    "spurious pronoun": ([], [("she", "ada")], "!coref_pronominal wrong_coreference.false_detection"),
    "another antecedent": (
        [("Ada Lund", "ada"), ("the poet", "ada")],
        [("Ada Lund", "ada"), ("the poet", "bo")],
        f"{ADA} {REFERRED} !coref_nominal -coref_nominal !wrong_coreference.wrong_mention_referenced",
    ),
    "mislinked antecedent": (
        [("Vega", "ada"), ("she", "ada")],
        [("Vega", "bo"), ("she", "bo")],
        f"{BO_FOR_ADA} {mislinked_as('other')} {REFERRED} !coref_pronominal -coref_pronominal "
        + error("wrong_coreference.reference_wrongly_disambiguated"),
    ),
}
REQUIRED = {
    "unknown to the gold": f"!entity_unknown -entity_unknown !OTHER -OTHER {FOUND} /ner_fp.groundtruth_unknown "
    + mislinked_as("all")
    + mislinked_as("other"),
    "both unknown": f"+entity_unknown +OTHER {FOUND} /ner_fp.groundtruth_unknown "
    "/wrong_disambiguation.all /wrong_disambiguation.other",
}
TEXT = "Sir Ada Lund , Danish , Oslo , Alpha , Vega , Link , chess , the poet , she ."
WORD_TOTALS = {"/ner_fp.all", "/ner_fp.lowercased", "/ner_fp.other"}


def article(number, gold, system):
    def span(words):
        return [TEXT.index(words), TEXT.index(words) + len(words)]

    def label(place, words, entity):
        name, kind = ENTITIES.get(entity, ("Unknown", "OTHER"))
        return {"id": place, "span": span(words), "entity_id": entity, "name": name, "type": kind}

    return {
        "id": number,
        "title": "",
        "text": TEXT,
        "hyperlinks": [[span("Link"), "Link"]],
        "labels": [label(place, *each) for place, each in enumerate(gold)],
        "entity_mentions": [{"span": span(words), "id": to, "candidates": more} for words, to, *more in system],
    }


def scored(folder, *cases):
    lines = "".join(json.dumps(article(number, *case[:2])) + "\n" for number, case in enumerate(cases))
    table = "".join(f"{key}\t{name}\t{kind}\t\n" for key, (name, kind) in ENTITIES.items())
    tables = {
        "entities": write(folder / "entities.tsv", "id\tname\ttypes\tkind\n" + table),
        "surfaces": write(folder / "surfaces.tsv", SURFACES),
    }
    return score(write(folder / "both.jsonl", lines), **tables).runs[0].scores


def counts(scores, mode):
    found = Counter()
    for key, value in scores.items():
        own_mode, _, name = key.split(".", 2)
        group, _, figure = name.rpartition(".")
        is_count = figure in SHORT or figure == "false_detection"
        if own_mode == mode and value and is_count and group not in ("all", "entity", "coref"):
            found[SHORT[figure] + group if figure in SHORT else name] = value
    return {key: value for key, value in found.items() if key not in WORD_TOTALS}


@pytest.mark.parametrize("name", CASES)
def test_a_case_counts_where_the_rules_say(tmp_path, name):
    scores, expected = scored(tmp_path, CASES[name]), CASES[name][2]

    assert counts(scores, "IGNORED") == Counter(expected.split())
    assert counts(scores, "REQUIRED") == Counter(REQUIRED.get(name, expected).split())


@pytest.mark.parametrize("mode", ["IGNORED", "REQUIRED"])
def test_sums_and_ratios_follow_from_the_cases(tmp_path, mode):
    scores = scored(tmp_path, *CASES.values())
    total = Counter(" ".join(REQUIRED.get(n, c[2]) if mode == "REQUIRED" else c[2] for n, c in CASES.items()).split())
    entity, coref = ("entity_named", "entity_non_named", "entity_unknown"), ("coref_nominal", "coref_pronominal")
    sums = {"entity": entity, "coref": coref, "all": entity + coref}
    groups = [key.removesuffix("f1") for key in scores if key.startswith(mode) and key.endswith(".f1")]

    assert len(groups) == 8 + 1 + 30
    for group in groups:
        name = group.split(".")[-2]
        tp, fp, fn = (sum(total[sign + part] for part in sums.get(name, [name])) for sign in "+!-")
        expected = of_counts(group, tp, fp, fn) | {f"{group}ground_truth": tp + fn, f"{group}false_positives": fp}
        assert {key: scores[key] for key in expected} == pytest.approx(expected)


@pytest.mark.skipif(not has_tokenizer(), reason="word totals need the tokenizer extra")
def test_false_detections_are_set_against_the_words(tmp_path):
    scores = scored(tmp_path, CASES["right"])
    totals = [scores[f"IGNORED.error_categories.ner_fp.{name}.total"] for name in ("all", "lowercased", "other")]

    assert totals == [12, 4, 8]

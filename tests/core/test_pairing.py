import json

import pytest

from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.standings import ranked
from support.samples import jsonl, label, sample, write

TEXTS = ["Ada met Bob in Rome.", "Oslo is far from Lima.", "Eve sings."]
GOLD = [
    {"id": n, "title": "", "text": text, "labels": [label(0, 0, 3, f"Q{n}", "Name")]} for n, text in enumerate(TEXTS)
]
PERFECT = [article | {"entity_mentions": [{"span": [0, 3], "id": f"Q{article['id']}"}]} for article in GOLD]
F1 = "IGNORED.mention_types.all.f1"


def scored(folder, *systems, gold=GOLD):
    paths = [write(folder / f"system{n}.jsonl", jsonl(articles)) for n, articles in enumerate(systems)]
    return open_project(OpenRequest(write(folder / "gold.jsonl", jsonl(gold)), tuple(paths)))


@pytest.mark.parametrize(
    ("articles", "codes"),
    [
        (PERFECT[::-1], ["document-order"]),
        ([article | {"id": article["id"] + 1} for article in PERFECT], []),
        ([article | {"id": 0} for article in PERFECT], []),
        ([PERFECT[0] | {"text": "Ada met Bob in Bonn."}, *PERFECT[1:]], ["text-differs"]),
    ],
    ids=["reordered", "numbered from 1", "ids not unique", "one text differs"],
)
def test_articles_find_their_gold(tmp_path, articles, codes):
    (run,) = scored(tmp_path, articles).runs
    assert (run.scores.values[F1], run.coverage, [problem.code for problem in run.problems]) == (1, 1, codes)


def test_ids_written_as_addresses_count_as_wrong_and_the_warning_says_why(tmp_path):
    address = "http://www.wikidata.org/entity/Q0"
    (run,) = scored(tmp_path, [GOLD[0] | {"entity_mentions": [{"span": [0, 3], "id": address}]}]).runs

    assert run.scores.values[F1] == 0
    assert [problem.code for problem in run.problems] == ["id-spelling", "missing-documents"]
    assert f"“{address}” against “Q0”" in run.problems[0].message


def test_whole_numbers_written_with_a_point_are_read(tmp_path):
    as_floats = json.loads(json.dumps(PERFECT), parse_int=float)
    (run,) = scored(tmp_path, as_floats, gold=as_floats).runs
    assert run.scores.values[F1] == 1


def test_masked_gold_pairs_without_a_warning(tmp_path):
    masked = [article | {"text": article["text"][:4] + "*" * (len(article["text"]) - 4)} for article in GOLD]
    assert scored(tmp_path, PERFECT, gold=masked).problems == []


def test_a_run_that_answers_some_documents_is_not_ranked(tmp_path):
    project = scored(tmp_path, PERFECT[:1], [PERFECT[0], GOLD[1], GOLD[2]])
    partial, complete = project.runs

    assert (partial.coverage, partial.scores.values[F1]) == (1 / 3, 1)
    assert [(each.run, each.rank) for each in ranked(project, project.runs, None, F1)] == [
        (complete, 1),
        (partial, None),
    ]


def test_systems_are_scored_against_the_opened_gold_not_their_own_copy(tmp_path):
    corrected = [GOLD[0] | {"labels": []}, *GOLD[1:]]
    assert scored(tmp_path, PERFECT, gold=corrected).runs[0].scores.values[F1] == pytest.approx(0.8)


def test_a_system_for_another_corpus_gets_no_score(tmp_path):
    with pytest.raises(InputError, match="No documents pair"):
        scored(tmp_path, [article | {"text": "Quite different words here."} for article in PERFECT])
    request = sample(tmp_path, "tbf")
    write(request.systems[0], "#BeginOfDocument other\n#EndOfDocument\n")
    with pytest.raises(InputError, match="No documents pair"):
        open_project(request)


def test_a_doubled_extension_pairs_with_the_plain_id(tmp_path):
    request = sample(tmp_path, "brat")
    expected = open_project(request).runs[0].scores.values
    for path in list(request.gold.iterdir()):
        path.rename(path.with_stem(f"{path.stem}.tkn"))

    assert open_project(request).runs[0].scores.values == expected

"""The table of all systems, gaps, buckets, shared tasks and editions."""

import json
import shutil
from collections import Counter

import pytest

import goldsmith.core as library
from goldsmith.core.comparison.buckets import TRAINING, TYPE, bucket_scores, facets
from goldsmith.core.comparison.gaps import REST, best_and_majority, gap_between
from goldsmith.core.comparison.table import Group, Outcome, cases_by_row, complete_table, group_counts, outcome_of
from goldsmith.core.comparison.teams import Role
from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.session import UNPAIRED, open_session
from goldsmith.core.model.work import finished
from goldsmith.core.project.request import OpenRequest
from goldsmith.core.reports.leaderboard import MEAN, RANK, Leaderboard
from goldsmith.core.reports.standings import teams_of
from goldsmith.core.reports.table_view import Grouping, TableView
from goldsmith.core.text.names import file_name, short_names
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.corpora import TASKS, generated
from support.shared_task import shared_task_folders

WORDS = ["Ann", "met", "Bo", "Li", "in", "Oslo", "today"]
TAGS = {
    "gold": "B-PER O B-PER I-PER O B-LOC O",
    "a": "B-PER O B-PER O O B-LOC B-DATE",
    "b": "B-PER O O O O B-ORG B-DATE",
    "c": "B-PER O O O O B-ORG O",
}


@pytest.fixture
def small(tmp_path):
    for name, tags in TAGS.items():
        (tmp_path / f"{name}.conll").write_text(
            "".join(f"{word} {tag}\n" for word, tag in zip(WORDS, tags.split(), strict=True)), encoding="utf-8"
        )
    gold, *systems = (tmp_path / f"{name}.conll" for name in TAGS)
    return OpenRequest(gold, tuple(systems))


def table_of(request):
    project = open_project(request)
    return complete_table(project, project.runs, project.first_matching)


def check_columns_and_gaps(project):
    for matching in project.task.matchings:
        table, key = complete_table(project, project.runs, matching), project.task.ranking_key(matching)
        for place, run in enumerate(project.runs):
            for index, rows in enumerate(table.by_document):
                own = [case for case in project.any_cases(run, index, matching) if case.gold or case.system]
                found = list(zip(rows, cases_by_row(project, run, rows, matching), strict=True))
                assert Counter(map(repr, own)) == Counter(repr(case) for _, case in found if case)
                assert all(row.cells[place] == outcome_of(case) for row, case in found if case)
                assert all(row.cells[place] in (Outcome.NOTHING, Outcome.UNSCORED) for row, case in found if not case)
        whole = (project.runs[0].scores.figure(key) or 0) - (project.runs[1].scores.figure(key) or 0)
        gap = finished(gap_between(table.rows(), 0, 1, whole, facets(project)[TYPE].bucket_of))
        assert sum(gap.by_type.values()) == pytest.approx(whole) == sum(gap.by_error.values())
        yield key, gap


@pytest.mark.parametrize("task", TASKS)
def test_each_column_is_the_runs_own_cases_and_the_parts_of_a_gap_add_up(tmp_path, task):
    (_, gap), *_ = check_columns_and_gaps(open_project(generated(tmp_path, task, 6, 40, systems=3)))
    assert gap.whole and len(gap.by_error) > 1
    if task in ("spans", "linking", "alignment"):
        assert REST not in gap.by_type


@pytest.mark.parametrize("demo", DEMOS)
def test_the_same_holds_on_the_demos(demo):
    assert list(check_columns_and_gaps(open_project(demo_request(demo))))


def test_the_rows_of_a_small_case(small):
    rows = table_of(small).rows()
    assert [(row.words, row.is_gold, [Outcome(cell).title for cell in row.cells]) for row in rows] == [
        ("Ann", True, ["right", "right", "right"]),
        ("Bo Li", True, ["wrong boundary", "missed", "missed"]),
        ("Oslo", True, ["right", "wrong label", "wrong label"]),
        ("today", False, ["false alarm", "false alarm", "nothing"]),
    ]
    assert group_counts(rows) == dict.fromkeys(Group, 1)
    # The best choice has 2 right of 2 answers. The majority gives Ann, Oslo as ORG and today: 1 right of 3.
    assert finished(best_and_majority(rows)) == pytest.approx((2 * 2 / 5, 2 * 1 / 6))


def test_a_gap_worked_out_by_hand(small):
    """a has 2 right of 4 answers, and c 1 of 2. So the mean F1 is 17/35, and the mean number of items is 6."""
    table = table_of(small)
    gap = finished(gap_between(table.rows(), 0, 2, 4 / 7 - 2 / 5, facets(table.project)[TYPE].bucket_of))
    assert (gap.only_right, gap.own_false_alarms) == ((1, 0), (1, 0))
    assert gap.by_type == pytest.approx({"LOC": 2 / 6, "PER": -17 / 35 / 6, "DATE": -17 / 35 / 6})


def test_buckets_have_their_own_f1(small):
    table = table_of(small)
    found = facets(table.project, {"Ann", "today"})
    scores = {title: bucket_scores(table.rows(), found[title], 1) for title in ("Mention length", TRAINING)}
    assert [each.f1 for each in scores["Mention length"]["1 word"]] == pytest.approx([4 / 5, 2 / 5, 2 / 4])
    assert [each.f1 for each in scores[TRAINING]["seen"]] == pytest.approx([2 / 3, 2 / 3, 1])
    assert [each.f1 for each in scores[TRAINING]["unseen"]] == pytest.approx([2 / 4, 0, 0])


def test_a_buckets_interval_holds_its_figure(tmp_path):
    table = table_of(generated(tmp_path, "spans", 30, 30, systems=2))
    for own in bucket_scores(table.rows(), facets(table.project)[TYPE], 30).values():
        assert all(each.interval[0] < each.f1 < each.interval[1] for each in own)


def test_the_command_and_the_function_give_the_same_cases(small):
    data = json.loads(goldsmith("cases", small.gold, *small.systems, "--json").stdout)
    assert data == library.cases(small.gold, *small.systems) and data["systems"] == ["a", "b", "c"]
    assert [(each["text"], each["gold"], each["right"], each["answers"]) for each in data["cases"][2:]] == [
        ("Oslo", "LOC", 1, ["LOC", "ORG", "ORG"]),
        ("today", None, 0, ["DATE", "DATE", None]),
    ]
    assert "wrong boundary: PER “Bo”\tmissed" in goldsmith("cases", small.gold, *small.systems).stdout


@needs_shared
def test_no_system_gets_472_of_wnut17s_mentions():
    folder = CONFORMANCE / "columns" / "wnut17"
    data = library.cases(folder / "emerging.test.annotated", folder / "submissions")
    of_gold = [each for each in data["cases"] if each["gold"]]
    assert (len(data["systems"]), len(of_gold), sum(not each["right"] for each in of_gold)) == (7, 1079, 472)


def test_short_names_keep_what_tells_them_apart():
    names = [f"xlm-roberta-large-lr{rate}-seed{seed}-final-checkpoint" for rate in (1, 2) for seed in (10, 11, 2)]
    short = short_names([*names, "crf"])
    assert len(set(short.values())) == 7 and max(map(len, short.values())) <= 22
    assert "lr2" in short[names[4]] and "seed11" in short[names[4]] and short["crf"] == "crf"
    assert (file_name("../a b"), file_name("CON")) == ("a_b", "_CON")


@pytest.fixture
def shared_task(tmp_path):
    return shared_task_folders(tmp_path)


def test_a_shared_task_is_paired_by_texts_and_ranked_by_the_mean(shared_task):
    session = open_session(shared_task)
    assert [[run.name for run in each.runs] for each in session.projects] == [
        ["baseline", "kite_1", "kite_2", "wren_1"],
        ["baseline", "kite_1", "wren_1"],
    ]
    assert [(each.code, each.file.name) for each in session.unusable] == [(UNPAIRED, "stray.conll")]
    assert teams_of(session, TableView()) == {
        "baseline": ["baseline"],
        "kite": ["kite_1", "kite_2"],
        "wren": ["wren_1"],
    }

    def summary(**view):
        table = Leaderboard(session, TableView(grouping=Grouping.MATRIX, **view))
        return [(line.system, line.summary[RANK].value, line.summary[MEAN].text) for line in table.lines]

    assert summary() == [
        ("wren_1", 1, "83.33"),
        ("kite_1", 2, "66.67"),
        ("kite_2", None, "100.00"),
        ("baseline", None, "0.00"),
    ]
    assert summary(best_per_team=True)[:2] == [("kite", 1, "83.33"), ("wren", 1, "83.33")]


def test_every_teams_report_names_no_other_team_and_no_gold(shared_task, tmp_path):
    assert goldsmith("report", shared_task.gold, *shared_task.systems, "--teams", "-o", tmp_path / "out").exit_code in (
        0,
        1,
    )
    assert sorted(each.name for each in (tmp_path / "out").iterdir()) == ["baseline.html", "kite.html", "wren.html"]
    page = (tmp_path / "out" / "kite.html").read_text("utf-8")
    assert "kite_2" in page and "How sure the results are" in page
    assert not any(word in page for word in ("wren", "baseline", "Oslo", "Lima"))


@needs_shared
def test_the_hipe_folders_open_as_one_and_a_run_given_the_mentions_is_not_ranked(tmp_path):
    folder = CONFORMANCE / "columns" / "hipe"
    shutil.copytree(folder / "submissions", tmp_path / "runs")
    session = open_session(OpenRequest(folder / "gold", (tmp_path / "runs",)))
    assert [len(each.runs) for each in session.projects] == [9, 7, 5] and not session.unusable
    roles = {
        (each.entry.team, each.entry.role, each.rank is None) for each in Leaderboard(session, TableView()).standings
    }
    assert roles == {
        ("neurbsl", Role.BASELINE, True),
        ("team5", Role.ORACLE, True),
        *((f"team{n}", Role.ENTRANT, False) for n in (1, 2, 4)),
    }
    own = Leaderboard(session, TableView(track="bundle5")).standings
    assert {each.entry.team for each in own if each.rank} == {"team5"}

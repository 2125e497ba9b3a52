"""`goldsmith report`, read back with an HTML parser."""

import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.loading.session import open_session
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.html import page
from goldsmith.core.reports.html.sessions import snapshot
from goldsmith.core.reports.table_view import TableView
from support.commands import goldsmith
from support.plots import ODD, odd_request
from support.results import results_folder
from support.samples import sample


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.words, self.attributes, self._tag = source, defaultdict(list), defaultdict(list), ""
        self.tags = set()
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self._tag = tag
        self.tags.add(tag)
        for name, value in attrs:
            self.attributes[name].append(value)

    def handle_endtag(self, tag):
        self._tag = ""

    def handle_data(self, data):
        self.words[self._tag].append(data)


def run(*arguments):
    return goldsmith("report", *arguments)


@pytest.fixture
def report(tmp_path):
    def written(*arguments):
        result = run(*arguments, "-o", tmp_path / "report.html")
        assert result.exit_code == 0, result.output
        return Page((tmp_path / "report.html").read_text(encoding="utf-8"))

    return written


@pytest.mark.parametrize("demo", DEMOS)
def test_it_has_the_scores_plots_and_every_error_and_loads_nothing(demo):
    session = open_session(demo_request(demo))
    project, shown = session.projects[0], Page(page.report_page(session, TableView()).decode())
    matching, indices = project.first_matching, range(len(project.gold.documents))
    best = max(each.scores.figure(session.task.ranking_key(matching)) for each in project.runs)
    assert f"{best * 100:.2f}" in shown.words["b"]
    assert len(shown.words["mark"]) == sum(each.errors(i, matching) for each in project.runs for i in indices) > 0
    assert shown.source.count("<svg") == 5 + len(project.runs)
    assert {address.removeprefix("#") for address in shown.attributes["href"]} <= set(shown.attributes["id"])
    assert "src" not in shown.attributes and not {"script", "link"} & shown.tags


def test_odd_names_and_mentions_stay_text(report, tmp_path):
    request = odd_request(tmp_path)
    shown = report(request.gold, *request.systems)
    assert all(set(ODD) <= set(shown.words[tag]) for tag in ("a", "mark", "text"))
    assert not {"script", "img"} & shown.tags


def test_a_teams_report_names_no_other_system_and_no_rank(report, tmp_path):
    folder = results_folder(tmp_path / "results")
    others = re.compile(r"\bgood\b|\bhalf\b|old_deprecated|class=\"rank\"")
    whole, own = report(folder), report(folder, "--team", "poor", "--with-gold")
    assert len(set(others.findall(whole.source))) == 4 and not others.search(own.source)
    assert own.words["h1"] == ["poor on 2 benchmarks"] and own.words["mark"]
    assert not others.search(report(folder, "--team", "poor").source)
    assert "Wiki" not in report(folder, "--team", "half").words["h2"]


def test_figures_that_are_slow_to_count_are_in_it():
    session = open_session(demo_request("linking"))
    assert not any(each.has_slow_tallies for each in session.projects[0].runs)
    page.report_page(session, TableView())
    assert all(each.has_slow_tallies for each in session.projects[0].runs)


def test_too_many_errors_are_sampled_and_it_says_so(monkeypatch):
    monkeypatch.setattr(page, "MOST_ERRORS", 1)
    session = open_session(demo_request("events"))
    shown = Page(page.report_page(session, TableView()).decode())
    assert len(shown.words["mark"]) <= 12 * 3 and any(words.startswith("Only ") for words in shown.words["p"])


def test_a_snapshot_stays_as_it_was(tmp_path):
    session = open_session(OpenRequest(results_folder(tmp_path)))
    kept, project = snapshot(session), session.projects[0]
    before = page.report_page(snapshot(session), TableView())
    project.edit("Delete", {1: replace(project.gold.documents[1], mentions=())})
    assert page.report_page(kept, TableView()) == before != page.report_page(session, TableView())


def test_gold_alone_gets_its_statistics(report, tmp_path):
    assert report(sample(tmp_path, "brat").gold).words["h1"] == ["Statistics of gold"]


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        (("--team", "nobody", "-o", "out.html"), 2, "The systems are “system”"),
        (("-o", "gold.jsonl"), 2, "must end in .html"),
        (("-o", "gold.jsonl/out.html"), 1, "cannot be written"),
    ],
)
def test_a_wrong_call_is_explained_and_writes_nothing(tmp_path, monkeypatch, flags, code, words):
    request = sample(tmp_path, "elevant")
    monkeypatch.chdir(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = run(request.gold, *request.systems, *flags)
    assert result.exit_code == code and words in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

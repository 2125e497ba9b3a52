"""N-Quads and OKE task 3: reading, the rules, editing, and what is written."""

import random
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from goldsmith.core.editing import EditError, statements
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError, Statement
from goldsmith.core.project import OpenRequest
from goldsmith.core.project.case_query import CaseQuery
from goldsmith.core.scoring import Verdict
from goldsmith.core.scoring.statistics.formula import Formula
from goldsmith.core.storage.journal import Journal
from goldsmith.gui.app.cli import command_line
from support.samples import snapshot
from support.statements import held, quads_demo, random_statement_edit

ODD = (
    "\ufeff# two pages, mixed\r\n"
    '_:a\t<name>  "Tart"@en <one> . # kept\r\n'
    '_:b <name> "Soup" <two>.\r\n'
    "\r\n"
    '_:a <note> "caf\\u00E9" <one> .\r\n'
    "_:b <image> </a b.png> <two> ."
)


def project_of(folder, gold, system=""):
    for name, text in (("gold.nq", gold), ("system.nq", system)):
        (folder / name).write_bytes(text.encode())
    return open_project(OpenRequest(folder / "gold.nq", (folder / "system.nq",)))


def written(project):
    return project.format.write(project.gold, project.gold.path)[project.gold.path].decode()


def take_all(project, run):
    for index in range(len(project.gold.documents)):
        while run.errors(index, "quads"):
            cases = project.statement_cases(run, index, "quads")
            case = next(case for case in cases if case.verdict.is_error)
            assert project.edit("Take", {index: statements.take(project.gold.at(index), case, cases, project.adapter)})


def test_a_save_changes_only_the_edited_lines(tmp_path):
    project = project_of(tmp_path, ODD)
    one, two, _ = project.gold.documents
    assert written(project) == ODD

    changed = statements.change(one, Statement(0, "_:a", "<name>", '"Pie"'))
    added = statements.add(changed, Statement(0, "_:a", "<yield>", '"8"'))
    project.edit("Edit", {0: added, 1: statements.remove(two, two.statements[0])})

    expected = ODD.replace('"Tart"@en', '"Pie"').replace('_:b <name> "Soup" <two>.\r\n', "")
    assert written(project) == expected.replace("_:b <image>", '_:a <yield> "8" <one> .\r\n_:b <image>')


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('_:a <name> "Ivo" .', "names no page"),
        ('_:a <name> "Ivo <page> .', "lacks its closing quote"),
        ('_:a <name> "C:\\x" <page> .', "backslash"),
        ('"Ivo" <name> "Ivo" <page> .', "the subject must be"),
        ('_:a name "Ivo" <page> .', "the predicate must be an <address>, but here is “name"),
        ('_:a <name> "Ivo" <page>', "must end with a dot"),
        ("_:a <name>", "the line ends"),
        ("_:a <b> <c> <page> . _:a <b> <d> <page> .", "one statement"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    (tmp_path / "bad.nq").write_text(f"# fine\n_:a <b> <c> <page> .\n{line}\n", encoding="utf-8")

    with pytest.raises(InputError, match=r"bad\.nq, line 3: ") as raised:
        read(tmp_path / "bad.nq")
    assert cause in str(raised.value)


def test_escapes_do_not_matter_and_the_likest_values_are_near_misses(tmp_path):
    gold = '_:a <n> "\\uD83D\\uDE00" <p> .\n_:a <i> "2 eggs" <p> .\n_:a <i> "Salt" <p> .\n_:a <t> "5" <p> .\n'
    system = '_:x <n> "\u00a0😀" <p> .\n_:x <i> "salt" <p> .\n_:x <u> "5" <p> .\n'
    project = project_of(tmp_path, gold, system)

    assert [(case.verdict, case.explanation) for case in project.statement_cases(project.runs[0], 0, "quads")] == [
        (Verdict.CORRECT, "Matched"),
        (Verdict.MISSED, "Missing: the system lacks it"),
        (Verdict.WRONG, "Near miss: only the case differs"),
        (Verdict.WRONG, "Near miss: another predicate"),
    ]
    assert [project.runs[0].scores.values[f"quads.{name}"] for name in ("tp", "fp", "fn")] == [1, 2, 3]


def test_two_empty_files_agree(tmp_path):
    assert project_of(tmp_path, "").runs[0].scores.values["quads.macro.f1"] == 1


def test_a_taken_quad_joins_the_golds_own_node_and_repeats_go_together(tmp_path):
    gold = '_:cook <name> "A" <p> .\n_:x <old> "1" <p> .\n_:y <old> "1" <p> .\n'
    project = project_of(tmp_path, gold, '_:x <name> "A" <p> .\n_:x <age> "3" <p> .\n<s> <b> <c> <new> .\n')

    take_all(project, project.runs[0])

    assert written(project) == '_:cook <name> "A" <p> .\n_:cook <age> "3" <p> .\n<s> <b> <c> <new> .\n'
    assert project.log.done == 3


@pytest.mark.parametrize(
    ("field", "text", "term"),
    [
        (2, 'say "hi"', '"say \\"hi\\""'),
        (2, '"Tarte"@fr', '"Tarte"@fr'),
        (2, "schema:Recipe", "<http://schema.org/Recipe>"),
        (2, "https://a.example/b", "<https://a.example/b>"),
        (1, "name", "<http://schema.org/name>"),
        (0, "_:b", "_:b"),
    ],
)
def test_typed_terms(tmp_path, field, text, term):
    adapter = project_of(tmp_path, ODD).adapter

    assert adapter.typed(adapter.parts[field], text, []) == term


def test_a_term_that_would_break_the_file_is_refused(tmp_path):
    project = project_of(tmp_path, ODD)

    with pytest.raises(EditError, match="the object must be"):
        project.edit("Add", {0: statements.add(project.gold.at(0), Statement(0, "_:a", "<b>", '"open'))})


def test_a_missing_dataset_counts_as_empty_and_lowers_the_coverage(tmp_path):
    request = quads_demo(tmp_path)
    (request.systems[0] / "Recipe.nq").unlink()

    run = open_project(request).runs[0]

    values = run.scores.values
    assert (run.coverage, values["quads.datasets.Recipe.f1"]) == (5 / 8, 0)
    others = values["quads.datasets.Restaurant.f1"] + values["quads.datasets.SportsEvent.f1"]
    assert values["quads.macro.f1"] == pytest.approx(others / 3)


def test_each_column_has_as_many_cases_as_it_counts_and_the_same_formula(tmp_path):
    project = open_project(quads_demo(tmp_path))
    for run in project.runs:
        cases = [case for index in range(len(run.predictions)) for case in project.statement_cases(run, index, "quads")]
        for column in (each for columns in project.task.column_sets("quads", run.total).values() for each in columns):
            for term in column.terms:
                holding = [case for case in cases if term.keys[0] in case.counts]
                assert len(holding) == run.total[term.keys[0]]
                assert all(map(CaseQuery.of_column(column).holds, holding))
            if column.is_ratio:
                formula = Formula(project.task, column.key, [run.tallies])
                total = formula.counts(run.tallies).sum(axis=1, keepdims=True)
                assert formula(total)[0] == pytest.approx(run.scores.values[column.key])


@given(seed=st.integers(0, 10**6))
@settings(max_examples=25)
def test_live_scores_equal_those_of_the_saved_files_and_undo_gives_the_bytes_back(seed):
    with tempfile.TemporaryDirectory() as folder:
        request, generator = quads_demo(Path(folder)), random.Random(seed)
        original, project = snapshot(request.gold), open_project(request)
        journal = Journal(project)
        for _ in range(25):
            edit = [lambda: random_statement_edit(project, generator, range(4))] * 5
            generator.choice([project.undo, project.redo, *edit])()
        journal.save()
        assert [run.scores for run in project.runs] == [run.scores for run in open_project(request).runs]
        while project.undo():
            pass
        journal.save()
        journal.close()
        assert snapshot(request.gold) == original


@given(seed=st.integers(0, 10**6))
@settings(max_examples=25)
def test_edits_and_their_history_survive_a_restart_at_any_point(seed):
    with tempfile.TemporaryDirectory() as folder:
        request, generator = quads_demo(Path(folder)), random.Random(seed)
        project = open_project(request)
        journal, original = Journal(project), held(project.gold)
        for move in generator.choices(["edit", "undo", "redo", "save", "restart"], [8, 2, 1, 1, 2], k=24):
            if move == "edit":
                random_statement_edit(project, generator, [0, 1, 3])
            elif move == "restart":
                journal.close()
                before, project = project, open_project(request)
                journal = Journal(project)
                assert journal.restore() == []
                assert held(project.gold) == held(before.gold)
                assert [run.scores for run in project.runs] == [run.scores for run in before.runs]
            else:
                getattr(journal if move == "save" else project, move)()
        while project.undo():
            pass
        journal.close()
        assert held(project.gold) == original


def test_the_other_commands_work_or_say_why_not(tmp_path):
    pytest.importorskip("PySide6")
    request = quads_demo(tmp_path)

    def run(*arguments):
        return CliRunner().invoke(command_line(), list(map(str, arguments)))

    assert run("convert", request.gold, tmp_path / "copy").exit_code == 0
    assert snapshot(tmp_path / "copy") == snapshot(request.gold)
    assert run("report", request.gold, *request.systems, "-o", tmp_path / "page.html").exit_code == 0
    assert "<mark>schema:cookTime</mark>" in (tmp_path / "page.html").read_text("utf-8")
    refusals = {
        "holds only mentions": ("convert", request.gold, tmp_path / "out.tbf"),
        "name a folder": ("convert", request.gold, tmp_path / "one.nq"),
        "no text to draw": ("render", request.gold, "-o", tmp_path / "page.png"),
        "nothing to score": ("score", request.gold, request.systems[0], "--task", "spans"),
    }
    for cause, arguments in refusals.items():
        result = run(*arguments)
        assert (result.exit_code, cause in result.output) == (1, True), result.output

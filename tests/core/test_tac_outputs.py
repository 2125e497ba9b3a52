"""No converter or TAC tool writes onto annotations unasked, and the visualizer takes the official flags."""

import pytest

from goldsmith.core.loading.project import open_project
from goldsmith.gui.app import window_commands
from support.commands import goldsmith
from support.samples import write

TBF = "#BeginOfDocument d\ng\td\tE1\tt1\tran\tGo\tActual\n#EndOfDocument\n"
SCORER = ("tac", "scorer", "-g", "g.tbf", "-s", "g.tbf", "-t", "tkn")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "g.tbf", TBF)
    write(tmp_path / "tkn/d.tab", "t0\tMira\t0\t4\nt1\tran\t5\t8\n")
    write(tmp_path / "b/d.txt", "Mira ran")
    write(tmp_path / "b/d.ann", "T1\tGo 5 8\tran\nE1\tGo:T1\n")


@pytest.mark.parametrize("held", ["", TBF])
@pytest.mark.parametrize(
    ("command", "output"),
    [
        *(((*SCORER, flag, "x.ann"), "x.ann") for flag in ("-o", "-d", "-c")),
        (("tac", "token2char", "-s", "g.tbf", "-t", "tkn", "-o", "x.tbf"), "x.tbf"),
        (("tac", "brat2tbf", "-d", "b", "-o", "x"), "x.tbf"),
        (("convert", "b", "x.ann"), "x.ann"),
        (("convert", "b", "x"), "x/d.ann"),
    ],
)
def test_an_annotation_file_is_replaced_only_when_asked(tmp_path, command, output, held):
    path = write(tmp_path / output, held)
    assert goldsmith(*command).exit_code == 1 and path.read_text("utf-8") == held
    assert goldsmith(*command, "--overwrite").exit_code == 0 and path.read_text("utf-8") != held


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ((*SCORER, "-a", "out"), "out/sequencing.txt"),
        (("tac", "validator", "-s", "g.tbf", "-tm", "-t", "tkn"), "g.tbf.errlog"),
    ],
)
def test_a_log_with_a_fixed_name_spares_annotations_too(tmp_path, command, output):
    path = write(tmp_path / output, TBF)
    assert goldsmith(*command).exit_code == 1 and path.read_text("utf-8") == TBF


def test_a_script_can_run_twice():
    for _ in range(2):
        assert goldsmith(*SCORER, "-o", "report", "-d", "diff", "-c", "coref", "-a", "out").exit_code == 0
        assert goldsmith("tac", "token2char", "-s", "g.tbf", "-t", "tkn", "-o", "char.tbf").exit_code == 0
        assert goldsmith("tac", "validator", "-s", "char.tbf").exit_code == 0


def test_visualize_takes_the_official_flags(tmp_path, monkeypatch):
    opened, tbf = [], "#BeginOfDocument d\nrun\td\tE1\tt1\tran\tMove\tActual\n#EndOfDocument\n"
    monkeypatch.setattr(window_commands, "_show_window", opened.append)
    gold, comparison = write(tmp_path / "gold.tbf", tbf), tmp_path / "diff.txt"
    tables = write(tmp_path / "usual" / "d.tab", "t0\tAda\t0\t2\nt1\tran\t4\t6\n").parent
    goldsmith("tac", "scorer", "-g", gold, "-s", gold, "-t", tables, "--eval_mode", "token", "-d", comparison)
    write(tmp_path / "odd" / "d.tokens", "t0\tAda\tNN\t0\t2\nt1\tran\tVB\t4\t6\n")
    folder = write(tmp_path / "odd" / "d.src", "Ada ran").parent
    flags = ("-t", folder, "-x", folder, "-of", "3,4", "-te", ".tokens", "-se", ".src", "-v", "pages")

    assert goldsmith("tac", "visualize", "-d", comparison, *flags).exit_code == 0
    (document,) = open_project(opened[0]).gold.documents
    assert (document.text, document.mentions[0].span) == ("Ada ran", ((4, 7),))

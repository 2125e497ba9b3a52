"""Test data for participants is in the gold's format, has its texts, and gives no label away."""

import json

import pytest

from goldsmith.core.formats import ReadOptions, format_named, read
from goldsmith.core.io.text_files import read_stored
from support.commands import goldsmith
from support.more_formats import GOLDS, request_for
from support.samples import sample, write
from support.statements import alignment_demo, quads_demo

SECRET = "SECRET"
HIDING = {
    "gold.conll": "# SECRET\n-DOCSTART- X X O\n\nMira SECRET B-SECRET B-SECRET\nran SECRET O O\n\nSo X O O\n",
    "gold.jsonl": json.dumps({"id": 4, "text": "Mira ran", "label": [[0, 4, SECRET]], "cats": {SECRET: 1}}),
    "gold.pubtator": "1|t|Mira ran\n1|a|Far.\n1\t0\t4\tMira\tSECRET\tSECRET\n1\tCID\tSECRET\tSECRET\n",
    "gold.tbf": "#BeginOfDocument d\n# SECRET\nSECRET\td\tE1\t0,4\tMira\tSECRET\tSECRET\t0.5\n#EndOfDocument\n",
    "gold/sub/d.ann": "T1\tSECRET 0 4\tMira\nT2\tSECRET 0 99\tbad\nSECRET\n#1\tAnnotatorNotes T1\tSECRET\n",
}


def strip(gold, target, *flags):
    result = goldsmith("strip", gold, "-o", target, *flags)
    assert result.exit_code == 0, result.output
    return read(target)


def written(folder):
    return "".join(read_stored(file).decode() for file in folder.rglob("*") if file.is_file())


@pytest.mark.parametrize("name", [*GOLDS, "brat", "elevant", "tbf"])
def test_the_test_data_has_the_golds_format_and_texts_and_no_label(tmp_path, name):
    path = (request_for if name in GOLDS else sample)(tmp_path / "in", name).gold
    gold = read(path)
    target = tmp_path / "out" / f"blind{path.suffix}"
    assert goldsmith("strip", path, "-o", target).exit_code == 0
    blind = format_named(gold.format).read(target, ReadOptions())

    assert [each.text for each in blind.documents] == [each.text if name != "tbf" else None for each in gold.documents]
    assert not any(each.mentions or each.links for each in blind.documents)
    labels = {part for each in gold.documents for m in each.mentions for part in (m.type, m.entity, m.name) if part}
    texts = "".join(each.text or "" for each in gold.documents)
    assert [label for label in labels if label in written(target.parent) and label not in texts] == []


@pytest.mark.parametrize("given", ["nothing", "spans"])
@pytest.mark.parametrize("name", HIDING)
def test_no_other_column_key_comment_or_unread_line_gives_a_label_away(tmp_path, name, given):
    write(tmp_path / "in" / name, HIDING[name])
    write(tmp_path / "in/gold/sub/d.txt", "Mira ran")
    own = name.partition("/")[0]
    blind = strip(tmp_path / "in" / own, tmp_path / "out" / own, "--given", given)

    assert SECRET not in written(tmp_path / "out")
    assert (tmp_path / "out" / name).is_file() and blind.format == read(tmp_path / "in" / own).format
    assert [m.span for each in blind.documents for m in each.mentions] == [((0, 4),)] * (given == "spans")


def test_conll_keeps_its_tokens_and_sentences(tmp_path):
    gold = write(tmp_path / "gold.conll", "U.S.\tB-LOC\nwon't\tO\n.\tO\nNo\tO\n\nOslo\tB-LOC\n")
    strip(gold, tmp_path / "blind.conll")
    assert (tmp_path / "blind.conll").read_text("utf-8") == "U.S.\tO\nwon't\tO\n.\tO\nNo\tO\n\nOslo\tO\n\n"
    assert strip(gold, tmp_path / "blind.ttl").format == "nif"


@pytest.mark.parametrize("demo", [alignment_demo, quads_demo])
def test_a_gold_of_statements_keeps_none(tmp_path, demo):
    gold = demo(tmp_path).gold
    blind = strip(gold, tmp_path / f"blind{gold.suffix}")
    assert blind.format == read(gold).format and not any(each.statements for each in blind.documents)


def test_annotations_in_the_way_are_not_replaced_unasked(tmp_path):
    gold, other = (sample(tmp_path / name, "brat").gold for name in "ab")
    before = written(tmp_path)
    assert goldsmith("strip", gold, "-o", other).exit_code == 1
    assert goldsmith("strip", gold, "-o", gold, "--overwrite").exit_code == 1
    assert written(tmp_path) == before
    assert not any(each.mentions for each in strip(gold, other, "--overwrite").documents)

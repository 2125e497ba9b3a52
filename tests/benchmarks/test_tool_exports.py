"""Reading other tools' real files, beside a bare parse of the same bytes."""

import json
from xml.parsers import expat

import pytest

from goldsmith.core.formats import ReadOptions, recognise
from support import CONFORMANCE, needs_shared
from support.timing import in_turns

PARSERS = {
    "json.loads": json.loads,
    "json.loads of the lines": lambda data: list(map(json.loads, data.splitlines())),
    "expat": lambda data: expat.ParserCreate().Parse(data, True),
    "splitting": lambda data: [line.split("\t") for line in data.decode().splitlines()],
}
FILES = {
    "label-studio-annotators/LEOKA_team_1.json": "json.loads",
    "biored-bioc-json/Dev.BioC.JSON": "json.loads",
    "crossner-tokens-tags/train.json": "json.loads",
    "skillspan-tokens-tags/dev.json": "json.loads of the lines",
    "scierc-dygie/dev.json": "json.loads of the lines",
    "bc5cdr-bioc-xml/CDR_sample.gold.BioC.xml": "expat",
    "xmi-mulms/poly_09.xmi": "expat",
    "webanno-chains/coref.tsv": "splitting",
    "gum-corefud/GUM_news_iodine.conllu": "splitting",
    "norne/no_bokmaal-ud-dev.conllu": "splitting",
    "litbank-conll2012/105_persuasion_brat.conll": "splitting",
}


@needs_shared
@pytest.mark.parametrize("name", FILES)
def test_against_a_bare_parse(report, name):
    path = CONFORMANCE / "wild" / name
    own = recognise(path)
    ours, bare = in_turns(lambda: own.read(path, ReadOptions()), lambda: PARSERS[FILES[name]](path.read_bytes()))
    assert any(each.mentions for each in own.read(path, ReadOptions()).documents)
    report(f"Read {name}, against {FILES[name]}", f"{ours / bare:.1f} times ({1000 * ours:.0f} ms)", "10 times")

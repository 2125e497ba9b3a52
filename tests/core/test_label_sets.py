"""Label sets, brat's configuration files, and the checks against them."""

import shutil
from contextlib import closing, contextmanager

import pytest
from msgspec.structs import replace

from goldsmith.core.checks.gold import check_gold
from goldsmith.core.editing.label_sets import extended, near_miss
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.model.labels import Label, LabelSet
from goldsmith.core.project.request import OpenRequest
from goldsmith.core.storage.journal import Journal
from support import CONFORMANCE, needs_shared
from support.annotating import CONF, bare_brat, tagged
from support.samples import sample, write


@contextmanager
def opened(request):
    project = open_project(request)
    with closing(Journal(project)) as journal:
        journal.annotation.open_labels()
        yield project, journal.annotation


def breaches(path):
    return sorted(each.problem.message for each in check_gold(read(path)) if each.problem.code == "schema-breach")


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("Location", "LOC"),
        ("per", "PER"),
        ("Orgnization", "Organization"),
        ("work of art", "WORK_OF_ART"),
        ("Vehicle", ""),
        ("P", ""),
    ],
)
def test_near_misses(name, meant):
    assert near_miss(name, ["LOC", "PER", "Organization", "WORK_OF_ART"]) == meant


def test_keys_stay_when_another_type_becomes_the_commonest(tmp_path):
    request = OpenRequest(tagged(tmp_path / "gold.conll", "Bo/B-PER Al/B-PER Tarn/B-LOC"))
    with opened(request):
        tagged(request.gold, "Bo/B-ORG Al/B-ORG Tarn/B-LOC Ro/B-ORG")
    with opened(request) as (project, _):
        assert {each.name: each.key for each in project.labels.labels} == {"LOC": "2", "ORG": "1"}


def test_a_label_set_is_written_to_brats_files_and_read_back(tmp_path):
    request = bare_brat(tmp_path, "# Ours.\r\n" + CONF.replace("\n", "\r\n"))
    write(request.gold / "kb_shortcuts.conf", "P per\nT Theme\n")
    labels = (Label("PER", "1", "#ff0000", "A person: no title"), Label("LOC", "L"), Label("Meet", "M", is_event=True))
    with opened(request) as (project, annotation):
        annotation.set_labels(LabelSet(labels, "First.\n\n  Second.", True))
        assert project.gold.schema.event_types == {"Meet": ()}
    assert read(request.gold).schema.label_set == LabelSet(labels, "First.\n\n  Second.")
    assert (
        (request.gold / "annotation.conf").read_bytes().startswith(b"# Ours.\r\n[entities]\r\nPER\r\nLOC\r\n!ORG\r\n")
    )
    assert (request.gold / "kb_shortcuts.conf").read_text("utf-8") == "T Theme\n1\tPER\nL\tLOC\nM\tMeet\n"


def test_a_colleagues_change_to_the_files_is_kept(tmp_path):
    request = bare_brat(tmp_path)
    with opened(request) as (project, annotation):
        write(
            request.gold / "annotation.conf",
            CONF.replace("ORG", "ORG\nTheirs") + "# goldsmith-definition LOC: A place\n",
        )
        annotation.set_labels(extended(project.labels, [Label("Ours")]))
    labels = read(request.gold).schema.label_set
    assert {"Theirs", "Ours"} <= {*labels.names} and labels.named("LOC").definition == "A place"


def test_a_configuration_above_the_folder_is_left_alone(tmp_path):
    request, above = bare_brat(tmp_path, ""), write(tmp_path / "annotation.conf", CONF)
    with opened(request) as (project, annotation):
        annotation.set_labels(extended(project.labels, [Label("Ours")]))
    assert above.read_text("utf-8") == CONF and read(request.gold).schema.entity_types == ("PER", "LOC", "ORG", "Ours")


def test_a_first_configuration_allows_all_that_the_gold_holds(tmp_path):
    request = sample(tmp_path, "brat")
    with opened(request) as (project, annotation):
        annotation.set_labels(replace(project.labels, is_edited=True))
    assert read(request.gold).schema.declares_types and breaches(request.gold) == []


@needs_shared
@pytest.mark.parametrize("name", ["tutorials/bio", "tutorials/news", "corpora/bionlp_ge", "corpora/bionlp_id"])
def test_a_new_label_changes_nothing_else_in_a_real_configuration(tmp_path, name):
    gold = shutil.copytree(CONFORMANCE / "brat" / name, tmp_path / "gold", copy_function=shutil.copyfile)
    gold.chmod(0o755)
    before = read(gold).schema
    lines = (gold / "annotation.conf").read_text("utf-8").splitlines()
    with opened(OpenRequest(gold)) as (project, annotation):
        annotation.set_labels(extended(project.labels, [Label("Ours")]))
    after = read(gold).schema
    assert [each for each in (gold / "annotation.conf").read_text("utf-8").splitlines() if each != "Ours"] == lines
    assert after.entity_types == (*before.entity_types, "Ours") and after.drawing == before.drawing


@pytest.mark.parametrize(
    ("rule", "forbidden"),
    [
        ("", ["across the edge of", "inside", "on the same span as"]),
        ("ENTITY-NESTING\tArg1:LOC, Arg2:PER", ["across the edge of", "on the same span as"]),
        ("ENTITY-NESTING\tArg1:PER, Arg2:LOC", ["across the edge of", "inside", "on the same span as"]),
        ("<OVERLAP>\tArg1:PER, Arg2:LOC, <OVL-TYPE>:cross|equal", ["inside"]),
        ("<OVERLAP>\tArg1:<ENTITY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>", []),
    ],
)
def test_overlaps_follow_the_rules(tmp_path, rule, forbidden):
    a = "T1\tPER 0 9\tIlse Marn\nT2\tLOC 0 4\tIlse\nT3\tLOC 5 14\tMarn flew\nT4\tPER 18 22\tTarn\nT5\tLOC 18 22\tTarn\n"
    request = bare_brat(tmp_path, CONF.replace("[relations]", f"[relations]\n{rule}"), a=a)
    assert breaches(request.gold) == [f"annotation.conf allows no LOC {each} PER" for each in forbidden]


@pytest.mark.parametrize(
    ("role", "is_missing"),
    [
        ("Who", 0),
        ("Who?", 0),
        ("Who+", 0),
        ("Who{2}", 1),
        ("Who{2-3}", 1),
        ("Who{0-3}", 0),
        ("Who:PER, At", 1),
        ("Who:PER, At*", 0),
    ],
)
def test_required_arguments(tmp_path, role, is_missing):
    request = bare_brat(
        tmp_path,
        CONF.replace("[events]", f"[events]\nFly\t{role}:PER"),
        a="T1\tPER 0 4\tIlse\nT2\tFly 10 14\tflew\nE1\tFly:T2 Who:T1\n",
    )
    assert ["requires Fly" in each for each in breaches(request.gold)] == [True] * is_missing

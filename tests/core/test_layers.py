"""Columns and span groups as layers of one gold."""

import json

import pytest

from goldsmith.core import load, score
from goldsmith.core.checks.gold import check_gold
from goldsmith.core.editing import mentions
from goldsmith.core.editing.edit import EditError
from goldsmith.core.editing.layers import carried_along
from goldsmith.core.loading.project import open_project, with_layer
from goldsmith.core.model import InputError
from goldsmith.core.project import OpenRequest
from support.commands import goldsmith
from support.layered import HIPE, layered_sample
from support.samples import write


def opened(tmp_path, name, layer=None):
    project = open_project(layered_sample(tmp_path, name))
    if layer:
        project.take_view(with_layer(project, layer))
    return project


def written(project):
    return next(iter(project.format.write(project.gold, project.gold.path).values())).decode()


def named(project, words, index=0):
    return next(each for each in project.gold.documents[index].mentions if each.text == words)


@pytest.mark.parametrize(
    ("name", "layers", "counts"),
    [
        ("hipe", ["NE-COARSE-LIT", "NE-FINE-LIT", "NE-NESTED", "NEL-LIT"], [4, 4, 1]),
        ("nested", ["column 3", "column 4"], [5, 5]),
        ("groups", ["names", "roles"], [3, 2]),
    ],
)
def test_every_layer_is_read_and_the_main_one_is_the_default(tmp_path, name, layers, counts):
    gold = layered_sample(tmp_path, name).gold

    assert load(gold).layers == layers and set(load(gold).to_dataframe().layer) == {layers[0]}
    assert load(gold, layer="all").to_dataframe().layer.value_counts().to_dict() == dict(
        zip(layers, counts, strict=False)
    )
    with pytest.raises(InputError, match=f"no layer “none”; its layers are “{layers[0]}”"):
        load(gold, layer="none")


def test_nested_columns_are_scored_alone_or_together(tmp_path):
    request = layered_sample(tmp_path, "nested")
    found = [score(request.gold, *request.systems, layer=each).runs[0].scores for each in (None, 4, "all")]

    assert [(each["strict.micro.recall"], each["strict.micro.system"]) for each in found] == [
        (0.8, 5),
        (0.8, 4),
        (0.8, 9),
    ]
    assert (
        "|layer:column 4|"
        in json.loads(goldsmith("score", request.gold, *request.systems, "--layer", "4", "--json").stdout)["signature"]
    )


def test_with_all_in_view_a_new_mention_goes_where_there_is_room(tmp_path):
    project = opened(tmp_path, "nested", "all")
    project.edit("Add", {0: mentions.add(project.gold.documents[0], ((4, 8),), type="FAC")})

    assert "2\tPort\tB-ORG\tB-FAC\n" in written(project)


def test_one_history_covers_all_layers(tmp_path):
    project = opened(tmp_path, "hipe", "NE-FINE-LIT")
    project.edit(
        "Retype", {0: mentions.update(project.gold.documents[0], named(project, "Tarn,").key, type="loc.phys")}
    )
    project.take_view(with_layer(project, "NEL-LIT"))
    project.edit("Link", {0: mentions.update(project.gold.documents[0], named(project, "Tarn,").key, entity="Q9")})

    assert "Tarn,\tB-loc\t_\tB-loc.phys\t_\t_\tO\tQ9\t_\t_\n" in written(project)
    assert project.runs[0].scores.values["hipe.fuzzy.micro.tp"] == 4
    assert project.undo() and project.undo() and written(project) == HIPE


def test_a_deletion_is_carried_along_or_else_is_a_problem(tmp_path):
    project = opened(tmp_path, "hipe")
    old = project.gold.documents[1]
    alone = mentions.delete(old, old.mentions[0].key)
    carried, layers = carried_along(project.gold.layers, old, alone)
    project.edit("Delete", {1: carried})
    assert layers == ["NE-FINE-LIT", "NEL-LIT"] and check_gold(project.gold) == []
    assert "Lund\tO\t_\tO\t_\t_\tO\t_\t_\t_\n" in written(project)

    project.undo()
    project.edit("Delete", {1: alone})
    assert [each.problem.message.partition(" but")[0] for each in check_gold(project.gold)] == [
        "“Lund Bay” is in NE-FINE-LIT",
        "“Lund” is in NEL-LIT",
        "“Bay” is in NEL-LIT",
    ]


def test_a_new_type_and_new_boundaries_are_carried_along(tmp_path):
    project = opened(tmp_path, "hipe")
    old = project.gold.documents[1]
    revised = mentions.update(
        old, old.mentions[0].key, type="org", span=((old.text.index("Bay"), old.text.index(" at")),)
    )
    project.edit("Change", {1: carried_along(project.gold.layers, old, revised)[0]})

    assert "Lund\tO\t_\tO\t_\t_\tO\t_\t_\t_\nBay\tB-org\t_\tB-org\t_\t_\tO\tQ33\t_\t_\n" in written(project)


def test_a_link_must_lie_on_a_mention_or_a_token(tmp_path):
    project = opened(tmp_path, "hipe", "NEL-LIT")

    with pytest.raises(EditError, match="a link lies on one mention of NE-COARSE-LIT"):
        project.edit("Add", {1: mentions.add(project.gold.documents[1], ((0, 7),), entity="Q1")})


def test_where_two_readings_fit_the_user_decides(tmp_path):
    path = write(tmp_path / "two", "Ann B-PER O\nsails O B-ACT\n\nBo B-PER O\nrows O B-ACT\n")
    asked = open_project(OpenRequest(path))

    assert [each.choice_of for each in asked.problems if each.choice_of] == ["last_column"] and not asked.runs
    assert score(path, last_column="prediction").runs[0].scores["strict.micro.system"] == 2
    assert load(path, last_column="layer").layers == ["column 2", "column 3"]


def test_links_go_with_their_mentions_into_another_format(tmp_path):
    goldsmith("convert", layered_sample(tmp_path, "hipe").gold, tmp_path / "out.jsonl")

    assert list(load(tmp_path / "out.jsonl").to_dataframe().entity) == ["Q11", "<NIL>", "Q22", "Q33"]

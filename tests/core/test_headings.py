"""A heading of the score table means one thing, in whichever set of columns it stands."""

from collections import defaultdict

import pytest

from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.loading.project import open_project


@pytest.mark.parametrize("demo", DEMOS)
def test_a_heading_has_one_meaning(demo):
    project = open_project(demo_request(demo))
    for matching in project.task.matchings:
        sets = project.task.column_sets(matching, project.runs[0].total)
        columns = [column for each in sets.values() for column in each]
        keys = defaultdict(set)
        for column in columns:
            keys[column.group, column.title].add(column.key)

        assert {heading: held for heading, held in keys.items() if len(held) > 1} == {}
        # A word is not both a column and a group of other columns. “Other” is also an entity type.
        assert {column.group for column in columns} & {column.title for column in columns} <= {"Other"}

"""That a column's terms count exactly the cases which they pick."""

from functools import cache

from goldsmith.core.project.case_query import CaseQuery, group_cases
from goldsmith.core.scoring.columns import Unit


def columns_of(task, total):
    sets = (task.column_sets(matching, total) for matching in task.matchings)
    return list(dict.fromkeys(column for each in sets for columns in each.values() for column in columns))


def picked(task, gold, system, column):
    if column.unit is Unit.MENTION:
        cases = task.cases(gold, system, column.matching)
    else:
        cases = group_cases(task.link_cases(gold, system, column.matching), gold, system, column.unit)
    return list(filter(CaseQuery.of_column(column).holds, cases))


def assert_terms_count_cases(task, gold, system):
    tally, cases = task.tally(gold, system), cache(lambda matching: task.cases(gold, system, matching))
    for column in columns_of(task, tally):
        assert column.terms and column.help, column.key
        for term in column.terms if column.unit is Unit.MENTION else ():
            held = [case for case in cases(column.matching) if set(term.keys) & set(case.counts)]
            assert sum(tally[key] for key in term.keys) == len(held), (column.key, term.title)

"""Samples and random edits for golds of statements."""

import shutil

from goldsmith import resources
from goldsmith.core.editing import statements
from goldsmith.core.project import OpenRequest


def quads_demo(folder):
    root = shutil.copytree(resources.FOLDER / "demo" / "quads", folder / "quads")
    return OpenRequest(root / "gold", tuple(root / name for name in ("gleaner", "harvester", "sifter")))


def alignment_demo(folder):
    root = shutil.copytree(resources.FOLDER / "demo" / "alignment", folder / "alignment")
    return OpenRequest(
        root / "reference.rdf", tuple(root / name for name in ("anchor.rdf", "bridge.sssom.tsv", "canal.tsv"))
    )


def held(gold):
    return sorted((each.triple, each.attributes) for document in gold.documents for each in document.statements)


def random_statement_edit(project, generator, indices):
    index, run, adapter = generator.choice(indices), generator.choice(project.runs), project.adapter
    document = project.gold.documents[index]
    cases = project.statement_cases(run, index, project.first_matching)
    errors, move = list(filter(adapter.can_be_taken, cases)), generator.choice(["take", "remove", "change", "add"])
    if move == "take" and errors:
        revised = statements.take(document, generator.choice(errors), cases, adapter)
    elif len(document.statements) < 2:
        return None
    else:
        (statement, other), part = generator.sample(document.statements, 2), generator.choice(adapter.parts)
        changed = part.set(statement, part.of(other))
        operation = {"remove": statements.remove, "change": statements.change}.get(move, statements.add)
        revised = operation(document, changed)
    return project.edit(move, {index: revised})


def column(user, place):
    table = user.page.centre.table
    return [table.cells(row)[place] for row in range(table.model().rowCount())]


def selected(user):
    table = user.page.centre.table
    (index,) = table.selectionModel().selectedRows()
    return table.cells(index.row())


def click_statement(user, *words):
    table = user.page.centre.table
    user.click_row(table, next(row for row in range(table.model().rowCount()) if {*words} <= {*table.cells(row)}))

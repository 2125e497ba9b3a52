"""Knowledge from ELEVANT's cases. Facts about entities and texts, never verdicts: gold edits leave them true."""

from collections.abc import Iterable
from pathlib import Path

from ...formats.elevant.cases import CaseEntity, RecordedCase, read_cases
from ...model import UNKNOWN_ENTITIES, Entity, InputError, Problem
from ...model.items import NUMERIC_KINDS
from .knowledge import LOCATION, OTHER, Recorded, may_be_demonym, may_be_metonymy

_ROWS = {
    f"DISAMBIGUATION_{row.upper()}_{outcome}": (row, outcome == "WRONG")
    for row in ("demonym", "metonymy", "partial_name", "rare", "other")
    for outcome in ("WRONG", "CORRECT")
} | {"DISAMBIGUATION_WRONG_OTHER": ("other", True)}  # Its name in older files.


def read_recorded(paths: Iterable[Path]) -> tuple[Recorded, dict[Path, Problem]]:
    """The files are optional, so a damaged one counts up to the damage."""
    recorded, problems = Recorded(), {}
    for path in paths:
        try:
            for case in read_cases(path, RecordedCase):
                _learn(recorded, case)
        except InputError as error:
            problem = error.problem
            message = f"{problem.message}; figures that need the rest of this file are approximate or left out"
            problems[path.resolve()] = Problem(problem.code, message, path, problem.line)
    return recorded, problems


def _learn(recorded: Recorded, case: RecordedCase) -> None:
    answer = case.predicted_entity or CaseEntity()
    if answer.entity_id and answer.looked_up:
        name, written = "Unknown" if answer.name is None else answer.name, answer.type or OTHER
        # A numeric kind is written in place of the types.
        entity = Entity(name, (), written) if written in NUMERIC_KINDS else Entity(name, tuple(written.split("|")))
        recorded.entities[answer.entity_id] = entity
    if case.true_entity:
        for row, is_error in {_ROWS[label] for each in case.error_labels.values() for label in each if label in _ROWS}:
            _learn_text(recorded, case.text, case.true_entity, answer, row, is_error)


def _learn_text(recorded: Recorded, text: str, gold: CaseEntity, answer: CaseEntity, row: str, is_error: bool) -> None:
    """A case is in the first row that fits, so it also shows that the rows before do not."""
    gold_id, types = gold.entity_id or "", (gold.type or OTHER).split("|")
    if may_be_demonym(types):
        recorded.demonyms[text] = row == "demonym"
    is_open = gold_id not in UNKNOWN_ENTITIES and may_be_metonymy(types) and row != "demonym"
    if is_open and (not is_error or LOCATION in (answer.type or "").split("|")):
        recorded.places[text] = row == "metonymy"
    if row in ("rare", "other"):
        answers = recorded.rare.setdefault(text, {}).setdefault(gold_id, {})
        answers[(answer.entity_id or "") if is_error else gold_id] = row == "rare"
        if row == "rare":
            answers[gold_id] = True

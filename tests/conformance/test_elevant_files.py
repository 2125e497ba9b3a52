"""The files that Goldsmith writes for ELEVANT, against those that ELEVANT wrote."""

import json
import shutil

import pytest

from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.session import open_session
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.elevant_files import Source, elevant_folder
from goldsmith.core.tasks import linking
from support import needs_shared
from support.linking import CASES, FOLDER, case_of, flattened, official, unmarked

pytestmark = needs_shared


def export(folder, target):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(linking, "has_tokenizer", lambda: False)  # test_linking.py checks the slow word totals.
        session = open_session(OpenRequest(folder))
        write_files(elevant_folder([Source.of(project) for project in session.projects], target).files)
    return target


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return export(FOLDER, tmp_path_factory.mktemp("elevant"))


def test_results_have_the_official_keys_and_figures(written):
    for case in CASES:
        ours = flattened(json.loads((written / case["results"]).read_bytes()))
        expected = official(case, "exact_with_surfaces")

        assert {key: ours[key] for key in expected} == pytest.approx(expected, abs=1e-12), case["results"]
        if "example" not in case["results"]:  # Its file is from an older ELEVANT.
            assert ours.keys() == flattened(json.loads((FOLDER / case["results"]).read_bytes())).keys()


@pytest.mark.parametrize("run", ["rel/rel__2014_.kore50", "synthetic/random.edge-cases"])
def test_cases_equal_the_official_ones(written, run):
    def articles(root):
        lines = (root / f"evaluation-results/{run}.eval_cases.jsonl").read_bytes().splitlines()
        cases = [(number, case) for number, line in enumerate(lines) for case in json.loads(line)]
        for _, case in cases:
            case["candidates"].sort(key=lambda each: each["entity_id"])  # ELEVANT writes a set.
        return len(lines), cases

    (count, ours), (expected_count, expected) = articles(written), articles(FOLDER)

    assert count == expected_count
    for our, theirs in zip(ours, expected, strict=True):
        assert our == theirs


def test_files_whose_labels_are_current_come_out_byte_for_byte(written):
    copies = [path for path in written.rglob("*.json*") if ".eval_" not in path.name]

    assert len(copies) > 60
    for path in copies:
        assert path.read_bytes() == (FOLDER / path.relative_to(written)).read_bytes(), path.name


def test_cases_written_without_tables_teach_nothing_false(tmp_path):
    def only_kore50(folder, names):
        return [name for name in names if "." in name and "kore50" not in name]

    target = export(shutil.copytree(FOLDER, tmp_path / "bare", ignore=only_kore50), tmp_path / "out")
    runs = open_session(OpenRequest(target)).projects[0].runs

    assert len(runs) == 5
    for run in runs:
        case = case_of(run.path)
        expected, given = official(case, "exact_with_surfaces"), unmarked(run.scores)
        both = expected.keys() & given.keys()
        assert {key: given[key] for key in both} == pytest.approx({key: expected[key] for key in both})

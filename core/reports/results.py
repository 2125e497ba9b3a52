"""The results of `goldsmith score` and of the Python API."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct, to_builtins

from ..loading.signature import signature
from ..project import Project

if TYPE_CHECKING:
    import pandas


class RunResult(Struct, frozen=True):
    name: str
    coverage: float
    scores: dict[str, float | None]
    reasons: dict[str, str]
    approximate: dict[str, str]


class Results(Struct, frozen=True):
    task: str
    signature: str
    runs: list[RunResult]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        """What `goldsmith score --json` prints."""
        return {"task": self.task, "signature": self.signature, "runs": to_builtins(self.runs)}

    def to_dataframe(self) -> "pandas.DataFrame":
        """A row per system, a column per key. A null is NaN."""
        import pandas

        rows = [{"coverage": run.coverage, **run.scores} for run in self.runs]
        names = pandas.Index([run.name for run in self.runs], name="system")
        return pandas.DataFrame(rows, index=names, dtype="float64")


def results_of(project: Project) -> Results:
    runs = []
    for run in project.runs:
        scores = run.full_scores()
        reasons, approximate = (
            {key: text for key, text in remarks.items() if key in scores.values}
            for remarks in (scores.reasons, scores.approximate)
        )
        runs.append(RunResult(run.name, run.coverage, scores.values, reasons, approximate))
    return Results(project.task.name, signature(project), runs, [str(problem) for problem in project.problems])

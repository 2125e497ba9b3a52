"""The three files that the SEALS client writes about an interactive run."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from .session import Session, statistics

_HEADER = (
    *("Test Case ID", "Total Requests", "Distinct Requests", "True Positives", "True Negatives"),
    *("False Positives", "False Negatives", "Precision", "Negative Precision"),
)


def log_files(sessions: Sequence[Session], folder: Path) -> dict[Path, bytes]:
    rows: list[Iterable[object]] = [_HEADER]
    questions: list[object] = []
    intervals: list[object] = []
    for session in sessions:
        task = session.reference.label
        rows.append((task, *statistics([session]).values()))
        answers = sorted(session.answers.values(), key=lambda answer: not answer.is_yes)
        questions += task, *(f"{answer.mapping}\t{answer.outcome}" for answer in answers)
        intervals += task, *session.intervals
    rows.append(("Global", *statistics(sessions).values()))
    contents = {
        "interactive_results.txt": ["\t".join(map(str, row)) for row in rows],
        "interactive_query_log.txt": questions,
        "interactive_request_intervals.txt": intervals,
    }
    return {
        folder / name: "".join(f"{line}\n" for line in lines).encode(errors="replace")
        for name, lines in contents.items()
    }

"""Whose run each is, in which track, and whether it competes."""

import re
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from ..project import Project, Run
from ..project.session import Session

_PIECE = re.compile(r"[^\W_]+")
_TRACK_WORDS = ("track", "bundle", "task", "subtask")
_TRACK = re.compile(rf"({'|'.join(_TRACK_WORDS)})[a-z]?\d*", re.IGNORECASE)
_NUMBER = re.compile(r"(run|r|sub|submission|v)?\d+|run|final", re.IGNORECASE)
_BASELINE, _ORACLE = (
    re.compile(r"baseline|bsl(?![a-z])", re.IGNORECASE),
    re.compile(r"oracle|upper.?bound", re.IGNORECASE),
)


class Role(StrEnum):
    """Only entrants are ranked. An oracle is also left out of the table of all systems."""

    ENTRANT = "entrant"
    BASELINE = "baseline"
    ORACLE = "oracle"


class Entry(Struct, frozen=True, omit_defaults=True):
    team: str
    track: str = ""
    role: Role = Role.ENTRANT


def guessed_entry(session: Session, project: Project, run: Run, shown_track: str = "") -> Entry:
    """The team is the run's folder if the runs lie in several, and else its name up to a track or a number."""
    team, track = _team_and_track(run.name)
    named = session.folder.systems if session.folder else ()
    if run.path.parent not in (*named, project.gold.path.parent) and any(
        each.path.parent != run.path.parent for each in project.runs
    ):
        team = run.path.parent.name
    return Entry(team, track, _role(project, run, shown_track) if session.is_shared_task else Role.ENTRANT)


@lru_cache(4096)
def _team_and_track(name: str) -> tuple[str, str]:
    pieces = list(_PIECE.finditer(name))[1:]
    track = next((each for each in pieces if _TRACK.fullmatch(each[0])), None)
    end = next((each.start() for each in pieces if each is track or _NUMBER.fullmatch(each[0])), None)
    team = name[:end].rstrip("_-. (") or name
    if track and track[0].lower() in _TRACK_WORDS and (following := pieces[pieces.index(track) + 1 :]):
        return team, name[track.start() : following[0].end()]  # As in track_2.
    return team, track[0] if track else ""


def _role(project: Project, run: Run, shown_track: str) -> Role:
    """A run that was given the gold's mentions competes only where most of its rivals were given them too."""
    if _BASELINE.search(run.name):
        return Role.BASELINE
    rivals = [each.repeats_gold for each in project.runs if shown_track in ("", _team_and_track(each.name)[1])]
    is_favoured = run.repeats_gold and 2 * sum(rivals) <= len(rivals)
    return Role.ORACLE if is_favoured or _ORACLE.search(run.name) else Role.ENTRANT

"""How the user has set up the score table. It is stored in the project file, so a new field needs a default."""

from enum import StrEnum

from msgspec import Struct

from ..comparison.teams import Entry

_PATTERN_SECONDS = 0.05


class Grouping(StrEnum):
    BENCHMARK = "benchmark"
    SYSTEM = "system"
    NONE = "none"
    MATRIX = "matrix"
    """One figure: a row per system and a column per benchmark."""


class NameFilter(Struct, frozen=True, omit_defaults=True):
    pattern: str = ""
    hidden: frozenset[str] = frozenset()

    @property
    def fault(self) -> str:
        """Why the pattern cannot be used. It then hides nothing."""
        import regex

        try:
            regex.compile(self.pattern)
        except regex.error as error:
            return str(error)
        return ""

    def passes(self, name: str) -> bool:
        return name not in self.hidden and self.matches(name)

    def matches(self, name: str) -> bool:
        if not self.pattern:
            return True
        import regex  # Most tables have no pattern, and it would delay the command line.

        try:
            return bool(regex.search(self.pattern, name, regex.IGNORECASE, timeout=_PATTERN_SECONDS))
        except (regex.error, TimeoutError):
            return True


class TableView(Struct, frozen=True, omit_defaults=True):
    matching: str = ""
    """Empty for the task's first."""
    column_set: str = ""
    """One of the task's, or OWN_SET. Empty for the task's first."""
    own_groups: tuple[tuple[str, str], ...] = ()
    """The user's own set: names of a set and of a group in it."""
    figure: tuple[str, str] | None = None
    """The group and title of the column that the matrix shows. None for the one that ranks."""
    sort: tuple[str, str] | None = None
    """The group and title of a heading. None sorts by rank."""
    worst_first: bool = False
    grouping: Grouping = Grouping.BENCHMARK
    systems: NameFilter = NameFilter()
    benchmarks: NameFilter = NameFilter()
    hides_deprecated: bool = False
    common_only: bool = False
    """Scores each benchmark on the documents that all its shown systems answer."""
    done_only: bool = False
    """Scores each benchmark on the documents that are marked as done."""
    entries: dict[str, Entry] = {}
    """By the name of a run, the team, track and role that the user has given it."""
    best_per_team: bool = False
    track: str = ""
    """Only the runs of this track are shown. Empty for all."""


OWN_SET = "My columns"

"""The table of the commands for a shared task, for editions and for releases."""

from .registry import Command

SCORES_MENU = "&Scores"
_EDITIONS = "&File/E&ditions and releases"
COMPARE_COMMANDS = (
    Command(
        "why",
        SCORES_MENU,
        "&Why one beats another",
        ("Ctrl+Shift+G",),
        "In place of the list of documents",
        True,
        starts_section=True,
    ),
    Command(
        "training_file",
        SCORES_MENU,
        "Name a &training file…",
        (),
        "To score what it labels apart from what it does not",
    ),
    Command("submissions", SCORES_MENU, "S&ubmissions and teams…", (), "Each file's test set, team, track and role"),
    Command("best_per_team", SCORES_MENU, "&Best run per team", checkable=True),
    Command("choose_track", SCORES_MENU, "Choose a trac&k…"),
    Command("freeze_edition", _EDITIONS, "&Freeze an edition…", (), "Keep the gold as it is now under a name"),
    Command(
        "count_from", _EDITIONS, "&Count Δ from…", (), "The edition that changes of scores and ranks are counted from"
    ),
    Command("write_release", _EDITIONS, "Write a &release…", (), "The gold, the patch from an edition, and its impact"),
)

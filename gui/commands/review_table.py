"""The table of the Review menu's commands."""

from .registry import Command

REVIEW_MENU = "&Review"
_SAMPLE_TIP = "Every fifth entry is a label drawn at random, for an estimate of the errors left"
REVIEW_COMMANDS = (
    Command("review_again", REVIEW_MENU, "Look for suspects again", (), "In the gold as it is now; verdicts stay"),
    Command("review_blind", REVIEW_MENU, "&Blind", (), "Hide the systems' names, answers, scores and ranks", True),
    Command("review_sample", REVIEW_MENU, "Mix in a random &sample", (), _SAMPLE_TIP, True),
    Command(
        "encoder",
        REVIEW_MENU,
        "Use the &encoder…",
        (),
        "A language model on this computer that finds errors and suggests mentions",
    ),
    Command("review_right", REVIEW_MENU, "The &gold is right", ("1",), starts_section=True),
    Command("review_take", REVIEW_MENU, "&Take the proposal", ("2",)),
    Command("review_both", REVIEW_MENU, "Both are &fine", ("3",), "An alternative or optional label, or else a note"),
    Command("review_unsure", REVIEW_MENU, "&Unsure…", ("4",), "Keep a note on it"),
    Command("review_take_2", REVIEW_MENU, "Take the second proposal", ("5",)),
    Command("review_take_3", REVIEW_MENU, "Take the third proposal", ("6",)),
    Command("review_take_4", REVIEW_MENU, "Take the fourth proposal", ("7",)),
    Command(
        "review_alike", REVIEW_MENU, "Take it here and at the places &like it…", ("8",), "After a preview, as one step"
    ),
    Command("review_previous", REVIEW_MENU, "Previous suspect", ("9",)),
    Command("review_next", REVIEW_MENU, "Next open suspect", ("0",)),
    Command("review_reopen", REVIEW_MENU, "Forget this verdict"),
    Command("open_peers", REVIEW_MENU, "&Compare annotators…", (), "Open their files as peers", starts_section=True),
    Command("adjudicate", REVIEW_MENU, "&Adjudicate into a new gold…", (), "Keep what all agree on, review the rest"),
    Command(
        "annotator_patches",
        REVIEW_MENU,
        "Write a patch for each annotator…",
        (),
        "From their own file to the agreed gold",
    ),
    Command("write_patch", REVIEW_MENU, "Write a &patch…", ("F8",), "The history's corrections", starts_section=True),
    Command("write_impact", REVIEW_MENU, "Write an &impact report…", ("Shift+F8",), "What they do to scores and ranks"),
    Command("apply_patch", REVIEW_MENU, "Apply or review a patch…"),
    Command("revert_patch", REVIEW_MENU, "Revert a patch…"),
)

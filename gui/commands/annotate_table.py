"""The table of the Annotate menu's commands."""

from .registry import Command

ANNOTATE_MENU = "&Annotate"
ANNOTATE_COMMANDS = (
    Command("edit_labels", ANNOTATE_MENU, "Edit the &labels…", (), "Their keys, colours, definitions and guidelines"),
    Command("guidelines", ANNOTATE_MENU, "Read the &guidelines", ("Ctrl+G",)),
    Command("next_suggestion", ANNOTATE_MENU, "Next suggestion", starts_section=True, text_key="Tab"),
    Command("accept_suggestion", ANNOTATE_MENU, "Accept the suggestion", text_key="Return"),
    Command("reject_suggestion", ANNOTATE_MENU, "Reject the suggestion", (), "It is not made again", text_key="Del"),
    Command(
        "suggest_repeats",
        ANNOTATE_MENU,
        "Suggest &repeats",
        (),
        "Other places of the words that you have labelled",
        True,
    ),
    Command(
        "suggest_answers",
        ANNOTATE_MENU,
        "Suggest the &system's answers",
        (),
        "Those of the system in the toolbar",
        True,
    ),
    Command("done_next", ANNOTATE_MENU, "&Done, next document", ("Ctrl+Return", "Ctrl+Enter"), starts_section=True),
    Command(
        "flag_document",
        ANNOTATE_MENU,
        "&Flag the document",
        ("Ctrl+Shift+F",),
        "Mark it to come back to, or take the flag away",
    ),
    Command("document_status", ANNOTATE_MENU, "Set the document's s&tatus…"),
    Command("comment_document", ANNOTATE_MENU, "&Comment on the document…", ("Shift+I",)),
)

"""The table of commands, and the menus made from it."""

from PySide6.QtWidgets import QMenu, QMenuBar

from ...core.loading.demos import DEMOS
from ..state.preferences import THEMES
from .annotate_table import ANNOTATE_COMMANDS, ANNOTATE_MENU
from .compare_table import COMPARE_COMMANDS, SCORES_MENU
from .registry import Command, CommandRegistry
from .review_table import REVIEW_COMMANDS, REVIEW_MENU
from .view_table import VIEW_COMMANDS

_FILE, _EDIT, _MENTION, _LINKS, _GO, _VIEW, _HELP = "&File", "&Edit", "&Mention", "&Links", "&Go", "&View", "&Help"
_SCORES, _TEXT = SCORES_MENU, "&Text"
_COPY, _GROUP = f"{_SCORES}/&Copy the table as", f"{_SCORES}/&Arrange"
_ENDS, _READINGS, _THEME = f"{_MENTION}/Move an end", f"{_MENTION}/Alternative readings", f"{_VIEW}/&Theme"
RECENT_MENU, DEMO_MENU = f"{_FILE}/Open &recent", f"{_FILE}/Open a &demo"

_OWN = (
    Command("open", _FILE, "&Open…", ("Ctrl+O",), "Choose gold and systems"),
    Command("open_folder", _FILE, "Open a &folder…", (), "Benchmarks with their results, or a gold with submissions"),
    Command("open_shared_task", _FILE, "Open a shared tas&k…", (), "A folder of test sets, and one of submissions"),
    Command("open_project", _FILE, "Open a &project…", ("Ctrl+Shift+O",)),
    Command("clear_recent", RECENT_MENU, "Clear this list", starts_section=True),
    *(Command(f"demo_{name}", DEMO_MENU, demo.title) for name, demo in DEMOS.items()),
    Command("new_gold", _FILE, "&New gold…", ("Ctrl+N",), "Start from plain texts or from a system's output"),
    Command("add_systems", _FILE, "&Add systems…", ("Ctrl+D",), starts_section=True),
    Command(
        "collect_run", _FILE, "Collect a run from a &web service…", (), "Post each document as NIF; uses the network"
    ),
    Command("remove_system", _FILE, "Remove this system"),
    Command("change_files", _FILE, "Files and options…", (), "Change the systems, texts, task or tables"),
    Command("save", _FILE, "&Save", ("Ctrl+S",), "Write the gold in its own format", starts_section=True),
    Command("save_as", _FILE, "Save as…", ("Ctrl+Shift+S",), "Write the gold under another name or in another format"),
    Command("export_again", _FILE, "Export again", ("Ctrl+E",), "Bring the last export up to date"),
    Command("export_bare", _FILE, "Export without annotations…", (), "The test data for participants"),
    Command("save_project", _FILE, "Save project as…", (), "Keep the list of files and the history in a named file"),
    Command("convert", _FILE, "&Convert a file…", (), "Convert any file or brat folder"),
    Command(
        "export_report",
        _FILE,
        "Write a &report…",
        (),
        "One HTML page with scores, plots and errors",
        starts_section=True,
    ),
    Command(
        "team_reports", _FILE, "Write every &team's report…", (), "A page for each team, which names no other team"
    ),
    Command(
        "export_elevant",
        _FILE,
        "Write &ELEVANT files…",
        (),
        "Results, cases and system files for the gold as it is now",
    ),
    Command("undo", _EDIT, "&Undo", ("Ctrl+Z",)),
    Command("redo", _EDIT, "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
    Command("everywhere", _EDIT, "Apply e&verywhere…", ("V",), "Change all places like this one", starts_section=True),
    Command("rename_type", _EDIT, "Rename a type…"),
    Command(
        "fix_problem", _EDIT, "&Fix this problem", ("Ctrl+J",), "The one in the Problems panel", starts_section=True
    ),
    Command("fix_alike", _EDIT, "Fix all problems like this", ("Ctrl+Shift+J",), "As one step that can be undone"),
    Command("set_scope", _EDIT, "Evaluate only the selected text", ("Shift+V",), starts_section=True),
    Command("clear_scope", _EDIT, "Evaluate the whole document"),
    Command("wikidata", _EDIT, "Look entities up in &Wikidata", (), "Uses the network", True, starts_section=True),
    Command(
        "fetch_names", _EDIT, "Fetch entities' names from Wikidata", (), "Sends their ids, and no text, to wikidata.org"
    ),
    Command("load_names", _EDIT, "Load a table of entities' names…", (), "With the columns id and name"),
    Command("correct_text", _TEXT, "&Correct the text", ("F2",), "Type over the selected words"),
    Command("split_token", _TEXT, "&Split the token…", ("Ctrl+T",), starts_section=True),
    Command("join_tokens", _TEXT, "&Join the tokens", ("Ctrl+Shift+T",), "The selected ones, or this one and the next"),
    Command("split_sentence", _TEXT, "Start a s&entence here", ("Alt+Return",), starts_section=True),
    Command("join_sentences", _TEXT, "Join with the &next sentence", ("Alt+Shift+Return",)),
    Command("add_document", _TEXT, "&Add a document…", starts_section=True),
    Command("rename_document", _TEXT, "&Rename the document…", ("Shift+F2",)),
    Command("remove_document", _TEXT, "Re&move the document…"),
    Command(
        "realign_systems",
        _TEXT,
        "&Write re-aligned systems…",
        (),
        "Copies whose offsets fit the corrected text",
        starts_section=True,
    ),
    Command("add", _MENTION, "&New mention…", ("N",), "Mark the selected text"),
    Command("repeat", _MENTION, "New mention with the last label", ("Shift+N",)),
    Command("take", _MENTION, "Take the system's &answer", ("A",)),
    Command("delete", _MENTION, "&Delete", ("Del", "Backspace")),
    Command("type", _MENTION, "&Type…", ("T",), starts_section=True),
    Command("entity", _MENTION, "&Entity…", ("E",)),
    Command("same_as", _MENTION, "Entity is the same as…", ("W",), "Its link into a knowledge base (owl:sameAs)"),
    Command("classes", _MENTION, "Entity's classes…", ("G",), "Add or remove a class induced from the text"),
    Command("nil", _MENTION, "Not in the knowledge base (NIL)", ("X",)),
    Command("attribute", _MENTION, "&Realis and attributes…", ("R",)),
    Command("optional", _MENTION, "&Optional", ("O",), checkable=True),
    Command("note", _MENTION, "Note…", ("I",)),
    Command("entity_page", _MENTION, "Open the entity's page", ("Shift+W",), "In the web browser"),
    Command(
        "copy_event", _MENTION, "Cop&y the event", ("U",), "A second event on this trigger, with the same arguments"
    ),
    Command("both_fine", _READINGS, "Add the system's answer as an alternative", ("B",)),
    Command("add_alternative", _READINGS, "Add an alternative…", ("Y",), "On the selected text, or another entity"),
    Command("set_parent", _READINGS, "Make this an alternative of…", ("Shift+Y",)),
    Command("end_right", _ENDS, "End a word later", ("Alt+Right", ".")),
    Command("end_left", _ENDS, "End a word earlier", ("Alt+Left", ",")),
    Command("start_left", _ENDS, "Start a word earlier", ("Alt+Shift+Left", "[")),
    Command("start_right", _ENDS, "Start a word later", ("Alt+Shift+Right", "]")),
    Command("end_down", _ENDS, "End a character later", ("Alt+Down",), starts_section=True),
    Command("end_up", _ENDS, "End a character earlier", ("Alt+Up",)),
    Command("start_up", _ENDS, "Start a character earlier", ("Alt+Shift+Up",)),
    Command("start_down", _ENDS, "Start a character later", ("Alt+Shift+Down",)),
    Command(
        "add_fragment", _MENTION, "Add a &fragment", ("F",), "Add the selected text to a mention", starts_section=True
    ),
    Command("remove_fragment", _MENTION, "Remove a fragment…", ("Shift+F",)),
    Command("split", _MENTION, "&Split…", ("S",)),
    Command("merge", _MENTION, "&Merge with…", ("M",)),
    Command("link", _LINKS, "&Link to…", ("L",), "Add a relation or an event argument"),
    Command("pick_link", _LINKS, "Select a link of this mention…", ("Shift+L",)),
    Command("reverse", _LINKS, "&Reverse the relation", ("D",)),
    Command("retarget", _LINKS, "Change the link's &target…", ("Shift+D",), "Or drag its arc to another mention"),
    Command("change_source", _LINKS, "Change the link's &source…"),
    Command("join", _LINKS, "Join the &cluster of…", ("C",), starts_section=True),
    Command("leave", _LINKS, "Leave the cluster", ("Shift+C",)),
    Command("merge_clusters", _LINKS, "Merge the cluster with…", ("Shift+M",)),
    Command("split_cluster", _LINKS, "Split the cluster…", ("Shift+S",)),
    Command("next_error", _GO, "&Next disagreement", ("Ctrl+Right",)),
    Command("previous_error", _GO, "&Previous disagreement", ("Ctrl+Left",)),
    Command("next_link_error", _GO, "Next disagreement on a link or cluster", ("H",)),
    Command("next_of_entity", _GO, "Next mention of this entity", ("Shift+E",)),
    Command("next_document", _GO, "Next document", ("Ctrl+PgDown",), starts_section=True),
    Command("previous_document", _GO, "Previous document", ("Ctrl+PgUp",)),
    Command("next_system", _GO, "Next system", ("Ctrl+Down",), starts_section=True),
    Command("previous_system", _GO, "Previous system", ("Ctrl+Up",)),
    Command(
        "next_layer", _GO, "Next &layer", ("Ctrl+L",), "Score and edit another layer of the gold", starts_section=True
    ),
    Command("next_benchmark", _GO, "Next benchmark", ("Ctrl+Shift+PgDown",), starts_section=True),
    Command("previous_benchmark", _GO, "Previous benchmark", ("Ctrl+Shift+PgUp",)),
    Command("annotate", _VIEW, "&Annotate", ("F5", "Alt+1"), "Label texts and correct the gold", group="workspace"),
    Command(
        "review", _VIEW, "&Review", ("F7", "Alt+2"), "Go through the likeliest errors in the gold", group="workspace"
    ),
    Command("compare", _VIEW, "&Compare", ("F9", "Alt+3"), "Rank systems and see where they differ", group="workspace"),
    Command("show_all", _VIEW, "All", (), "Show all mentions alike", group="show", starts_section=True),
    Command("show_errors", _VIEW, "Errors", (), "Fade all but the errors", group="show"),
    Command("show_avoided", _VIEW, "Avoided errors", (), "Fade all but the correct mentions", group="show"),
    Command("show_differences", _VIEW, "Differences", (), "Fade where both systems say the same", group="show"),
    Command("side_by_side", _VIEW, "Side by side with…", ("P",), "Put a second system beside this one"),
    Command("next_panel", _SCORES, "&Next panel", ("F6",), "Go through the tabs beside the text"),
    Command("previous_panel", _SCORES, "&Previous panel", ("Shift+F6",)),
    Command("enlarge", _SCORES, "&Enlarge the panels", ("Ctrl+B",), "Give the panels most of the window", True),
    Command("clear_cell", _SCORES, "Show all cases again", ("Q",), "Let go of the chosen cell or mark"),
    Command("table_rows", _SCORES, "&Rows…", ("Ctrl+R",), "Choose systems and benchmarks", starts_section=True),
    Command("table_columns", _SCORES, "C&olumns…", (), "Make your own set of columns"),
    Command("group_benchmark", _GROUP, "Group by &benchmark", group="grouping"),
    Command("group_system", _GROUP, "Group by &system", group="grouping"),
    Command("group_none", _GROUP, "&No groups", group="grouping"),
    Command("group_matrix", _GROUP, "Systems &against benchmarks", group="grouping"),
    Command("common_only", _SCORES, "Common &documents only", (), "Score what all shown systems answer", True),
    Command(
        "done_only",
        _SCORES,
        "&Finished documents only",
        (),
        "Scores and agreement keep to the documents that are done",
        True,
    ),
    Command("hide_deprecated", _SCORES, "&Hide “deprecated”", (), "Hide the names that hold this word", True),
    Command("copy_tsv", _COPY, "Copy as &TSV", ("Ctrl+Shift+C",), "For a spreadsheet"),
    Command("copy_csv", _COPY, "Copy as &CSV"),
    Command("copy_latex", _COPY, "Copy as &LaTeX", ("Ctrl+Shift+L",)),
    Command("copy_markdown", _COPY, "Copy as &Markdown"),
    Command("save_table", _SCORES, "&Save the table…"),
    Command("save_plot", _SCORES, "Save the p&lot…", (), "As PNG, SVG or TSV"),
    Command("table_names", _SCORES, "With the name columns", (), "Copy and save the rows’ names too", True),
)
_LAST = (
    *(Command(f"theme_{name}", _THEME, title, group="theme") for name, title in THEMES.items()),
    Command("close", _FILE, "Close", ("Ctrl+W",), starts_section=True),
    Command("quit", _FILE, "&Quit", ("Ctrl+Q",)),
    Command("settings", _EDIT, "Settin&gs…", ("Ctrl+,",), "Your name, the theme and the font", starts_section=True),
    Command("find_command", _HELP, "Find a &command…", ("Ctrl+K",), "Run any command by its name"),
    Command("first_steps", _HELP, "&First steps"),
    Command("manual", _HELP, "&Manual", ("Shift+F1",)),
    Command("keys", _HELP, "&Keys", ("F1",)),
    Command("about", _HELP, "&About Goldsmith", starts_section=True),
)
COMMANDS = (*_OWN, *ANNOTATE_COMMANDS, *REVIEW_COMMANDS, *COMPARE_COMMANDS, *VIEW_COMMANDS, *_LAST)


def build_menus(bar: QMenuBar, actions: CommandRegistry) -> dict[str, QMenu]:
    later = (_MENTION, _LINKS, _GO, _VIEW, ANNOTATE_MENU, REVIEW_MENU, _SCORES, _HELP)
    others = (each.menu for each in actions.commands.values() if "/" not in each.menu and each.menu not in later)
    menus = {title: bar.addMenu(title) for title in dict.fromkeys((_FILE, _EDIT, *others, *later))}
    for command in actions.commands.values():
        top, _, inner = command.menu.partition("/")
        if command.menu not in menus:
            menus[command.menu] = menus[top].addMenu(inner)
        menu = menus[command.menu]
        menu.setToolTipsVisible(True)
        if command.starts_section:
            menu.addSeparator()
        menu.addAction(actions[command.name])
    return menus


def hide_empty_menus(menus: dict[str, QMenu]) -> None:
    for menu in reversed(menus.values()):
        menu.menuAction().setVisible(any(each.isVisible() and not each.isSeparator() for each in menu.actions()))

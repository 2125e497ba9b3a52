from ..canvas.options import Part
from .registry import Command

_LAYER_TITLES = {
    Part.GOLD: "&Gold mentions",
    Part.SYSTEM: "&System's mentions",
    Part.ARCS: "&Relations and arguments",
    Part.CLUSTERS: "&Clusters",
    Part.ATTRIBUTES: "&Attributes",
    Part.UNUSED: "&Unused alternative readings",
    Part.OTHER_LAYERS: "&Other layers",
}

VIEW_COMMANDS: tuple[Command, ...] = (
    Command(
        "export_view",
        "&File",
        "Export &view…",
        (),
        "Save the document, or the selected lines, as PNG, SVG or PDF",
        starts_section=True,
    ),
    Command("copy", "&Edit", "&Copy text", ("Ctrl+C",), "Copy the selected text or mention", starts_section=True),
    Command("find", "&Edit", "&Find…", ("Ctrl+F",), "Search the texts, labels and entities of all documents"),
    Command("find_next", "&Edit", "Find next", ("F3",)),
    Command("find_previous", "&Edit", "Find previous", ("Shift+F3",)),
    Command(
        "overlay",
        "&View",
        "Overlay",
        ("Ctrl+1",),
        "Underline the gold and highlight the system",
        group="view",
        starts_section=True,
    ),
    Command("labels", "&View", "Labels", ("Ctrl+2",), "Gold's labels above the line, the system's below", group="view"),
    Command("colour_by_verdict", "&View", "Colour by &verdict", ("Ctrl+3",), group="colour", starts_section=True),
    Command("colour_by_type", "&View", "Colour by ty&pe", ("Ctrl+4",), group="colour"),
    Command("colour_by_share", "&View", "Colour by the s&hare of systems that are right", ("Ctrl+9",), group="colour"),
    Command("continuous", "&View", "All documents in one &scroll", ("Ctrl+5",), checkable=True, starts_section=True),
    Command("by_sentence", "&View", "One sentence a &line", ("Ctrl+8",), checkable=True),
    *(Command(f"layer_{layer}", "&View/Dra&w", title, checkable=True) for layer, title in _LAYER_TITLES.items()),
    Command("choose_types", "&View", "&Hide types…", ("Ctrl+6",), "Choose which types of mentions and links are drawn"),
    Command("zoom_in", "&View", "Zoom &in", ("Ctrl++", "Ctrl+="), starts_section=True),
    Command("zoom_out", "&View", "Zoom &out", ("Ctrl+-",)),
    Command("zoom_reset", "&View", "&Normal size", ("Ctrl+0",)),
    Command("next_mention", "&Go", "Next mention", ("J",), "The next mention that is not faded", starts_section=True),
    Command("previous_mention", "&Go", "Previous mention", ("K",), "The previous mention that is not faded"),
    Command("next_link", "&Go", "Next link of the mention", ("Shift+J",), "Step through its arcs and clusters"),
    Command("other_end", "&Go", "Other end of the link", ("Shift+K",), "The mention that the selected link leads to"),
    Command(
        "second_range",
        "&Go",
        "Select a second range",
        ("Ctrl+7",),
        "Keep the mention selected while the arrow keys select more text",
    ),
)

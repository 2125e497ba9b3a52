"""Core's messages name the command line's flags. The window names its own controls instead."""

import re

_QUOTATION_OR_FLAG = re.compile(r"“[^”]*”|(?<![\w-])(?:With |give |with |as in )?--([a-z][a-z-]*)(?: ([\w=,-]*[\w=]))?")
_TAKE_A_VALUE = ("repair", "encoding", "last-column", "tag-names")
_WHERE = "in File ▸ Files and options"


def without_flags(message: str) -> str:
    """What stands in quotation marks is the user's own text, and stays."""
    return _QUOTATION_OR_FLAG.sub(_reworded, message) if "--" in message else message


def _reworded(found: re.Match[str]) -> str:
    from ...core.tasks import declared_options

    flag, lead = found[1], found[0].partition("--")[0]
    rest = f" {found[2]}" if found[2] and flag not in _TAKE_A_VALUE else ""
    titles = {name.replace("_", "-"): each.title for name, each in declared_options().items()} | {"texts": "Texts"}
    if flag in ("repair", "encoding"):
        return f"{lead}the repair" if flag == "repair" else f"{lead}{found[2] or 'an encoding'}"
    if flag == "layer":
        return f"{lead}the toolbar{rest}"
    return f"{lead}“{titles[flag]}” {_WHERE}{rest}" if flag in titles else found[0]

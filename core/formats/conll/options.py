"""The options of column files."""

from ...options import Option

COLUMN = Option(
    "column", int, "Gold column", "Which column holds the gold's tags, counted from 1", least=1, in_signature=False
)
SYSTEM_COLUMN = Option(
    "system_column",
    int,
    "System column",
    "Which column holds a system's tags, counted from 1",
    least=1,
    in_signature=False,
    for_systems=COLUMN.name,
)
SCHEME = Option(
    "scheme",
    str,
    "Tags decode",
    "What an I tag with no B before it means",
    "conlleval",
    {"conlleval": "By conlleval's rules", "strict": "Strictly: ill-formed chunks are left out"},
    changes_labels=True,
)

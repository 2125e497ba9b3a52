"""The options of column files."""

from ...options import Option

COLUMN = Option(
    "column",
    str,
    "Gold column",
    "Which column holds the gold's tags: its heading, or its number from 1",
    takes_numbers=True,
    names_a_layer=True,
    in_signature=False,
)
SYSTEM_COLUMN = Option(
    "system_column",
    str,
    "System column",
    "Which column holds a system's tags: its heading, or its number from 1",
    takes_numbers=True,
    names_a_layer=True,
    in_signature=False,
    for_systems=COLUMN.name,
)
PREDICTION = "prediction"
LAST_COLUMN = Option(
    "last_column",
    str,
    "The last column is",
    "What the gold file's last column of tags is, where it could be either",
    choices={None: "Whichever fits", PREDICTION: "A system's prediction", "layer": "Another layer of the gold"},
    in_signature=False,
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

"""Small random damage to a file's text."""

import re

ODD = [
    "",
    "0",
    "-1",
    "3",
    "999999999999",
    "null",
    "[]",
    '""',
    "\t",
    "\n",
    " ",
    ",",
    ";",
    ":",
    "E1",
    "T1",
    "t3",
    "*",
    "#",
    "²",
    "\\ud83d",
]


def damaged(text, generator):
    for _ in range(generator.randint(1, 3)):
        lines, pieces = text.split("\n"), re.findall(r"\w+|.", text, re.DOTALL)
        kind = generator.randrange(6)
        if kind == 0:
            lines.insert(generator.randrange(len(lines)), generator.choice(lines))
        elif kind == 1:
            lines.pop(generator.randrange(len(lines)))
        elif pieces:
            words = [place for place, piece in enumerate(pieces) if piece[-1].isdigit() or kind == 2] or [0]
            pieces[generator.choice(words)] = generator.choice(ODD + [pieces[place] for place in words])
        text = "\n".join(lines) if kind < 2 else "".join(pieces)
    return text

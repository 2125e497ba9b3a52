"""The options of the spans task."""

from ...options import Option

CUTOFF = Option(
    "cutoff",
    int,
    "Links count up to rank",
    "In a layer of links, how many of a system's ranked links may be right",
    1,
    least=1,
)

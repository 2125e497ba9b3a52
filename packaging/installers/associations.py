"""The kinds of file that the installers tie to Goldsmith."""

from typing import NamedTuple


class Kind(NamedTuple):
    suffix: str
    title: str
    media_type: str
    is_own: bool = True
    """Otherwise other programs know it too, and Goldsmith is only offered under “Open with”."""


KINDS = (
    Kind("goldsmith", "Goldsmith project", "application/x-goldsmith"),
    Kind("tbf", "TAC KBP event file", "text/x-tbf"),
    Kind("conll", "CoNLL file", "text/x-conll"),
    Kind("ann", "brat annotations", "text/x-brat", False),
    Kind("jsonl", "JSON Lines file", "application/jsonl", False),
    Kind("ttl", "Turtle file", "text/turtle", False),
    Kind("rdf", "RDF file", "application/rdf+xml", False),
    Kind("nq", "N-Quads file", "application/n-quads", False),
)

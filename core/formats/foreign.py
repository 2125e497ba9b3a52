"""Well-known formats that Goldsmith does not read. They are told so as to be refused by name, and never misread."""

import re
from pathlib import Path

from ..model import InputError
from .recognition import has_keys

_ARRAY = r"\A\s*\[\s*\{"
_ADVICE = "convert it to span JSONL, CoNLL or brat"
# Name, a test of the file's first characters, and the way out. The first that fits wins.
_TABLE = (
    ("BioC XML", re.compile(r"\A\s*<(?s:.*?)<collection[\s>](?s:.*?)<document[\s>]"), "use the PubTator form"),
    ("BioC JSON", has_keys(r'infons"\s*:\s*\{'), "use the PubTator form"),
    ("UIMA CAS XMI", re.compile(r"\A\s*(?=<)(?s:.*?)<xmi:XMI\b"), "export it as CoNLL or NIF"),
    ("UIMA CAS JSON", has_keys(r'(%FEATURE_STRUCTURES|%TYPES|_referenced_fss)"\s*:'), "export it as CoNLL or NIF"),
    ("Label Studio JSON", has_keys(r'(from_name|completed_by|annotation_id)"\s*:'), "export it as CoNLL 2003"),
    ("DyGIE JSONL", has_keys(r'sentences"\s*:\s*\[\s*\[\s*"'), _ADVICE),
    (
        "JSON of tokens and tags",
        has_keys(r'(\w*tags?(_\w+)?|ner|labels)"\s*:\s*\[\s*("(O|[BI](-[^"]*)?)"|\d)'),
        _ADVICE,
    ),
    ("a JSON array of records", re.compile(_ARRAY), "put each record on a line of its own (JSONL)"),
    (
        "TAC EDL (neleval)",
        re.compile(r"\A\S+\t\d+\t\d+\t\S+\t[\d.]+\t\S+|\A(\S+\t){2}[^\t\n]+\t\S+:\d+-\d+\t"),
        _ADVICE,
    ),
)


def is_json_array(head: str) -> bool:
    return re.match(_ARRAY, head) is not None


def refuse_foreign(head: str, path: Path) -> None:
    for name, pattern, advice in _TABLE:
        if pattern.match(head):
            raise InputError(
                "unknown-format", f"this looks like {name}, which Goldsmith does not read; {advice}", path, 1
            )

"""Well-known formats that Goldsmith does not read. They are told so as to be refused by name, and never misread."""

import re
from pathlib import Path

from ..model import InputError
from .recognition import has_keys

_ARRAY = r"\A\s*\[\s*\{"
_ADVICE = "convert it to span JSONL, CoNLL or brat"
# Name, a test of the file's first characters, and the way out. The first that fits wins.
_TABLE = (
    ("UIMA CAS JSON", has_keys(r'(%FEATURE_STRUCTURES|%TYPES|_referenced_fss)"\s*:'), "export it as UIMA CAS XMI"),
    ("Label Studio's JSON-MIN", has_keys(r'(annotation_id|annotator)"\s*:\s*\d'), "export it as JSON"),
    ("WebAnno TSV 2", re.compile(r"\s*# (webanno\.custom|de\.tudarmstadt\.ukp)\.\S+ \|"), "export it as WebAnno TSV 3"),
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

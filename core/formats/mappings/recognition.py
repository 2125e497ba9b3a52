"""Telling the three formats by a file's first characters."""

import re

_IRI = r" *[A-Za-z][\w+.-]*:[^\t]+"
_ROW = re.compile(rf"{_IRI}\t{_IRI}")
_HEADER = re.compile(r"(?i) *(entity_?1|src_?entity) *\t *(entity_?2|tgt_?entity)")
SSSOM_COLUMNS = ("subject_id", "predicate_id", "object_id")


def _rows(head: str) -> list[str]:
    return [line for line in re.split(r"[\r\n]+", head, maxsplit=2000)[:2000] if line.strip() and line[0] != "#"]


is_alignment = re.compile(r"\A\s*<(?s:.*?)<([\w.-]+:)?(Alignment|entity1)[\s/>]").search


def is_sssom(head: str) -> bool:
    """The metadata alone may fill the head."""
    if rows := _rows(head):
        return {name.strip(' "') for name in rows[0].split("\t")}.issuperset(SSSOM_COLUMNS)
    return re.search(r"(?m)^#\s*curie_map:", head) is not None


def is_alignment_tsv(head: str) -> bool:
    rows = _rows(head)
    if rows and _HEADER.match(rows[0]):
        return True
    rows = rows[1:] if rows and not _ROW.match(rows[0]) else rows
    return 2 * sum(bool(_ROW.match(row)) for row in rows) > len(rows)


TESTS = {"alignment": is_alignment, "sssom": is_sssom, "alignment_tsv": is_alignment_tsv}

"""Tests of a file's first characters, for the formats that relate two entities in each row or cell."""

import re

from ..io.sheets import Sheet, column_name, sheet_of

_IRI = re.compile(r"[A-Za-z][\w+.-]*:.+")
_HEADER = re.compile(r"(?i)(entity_? ?1|src_? ?entity)\t(entity_? ?2|tgt_? ?entity).*")
SPACED_ROW = re.compile(r" *\w+://\S+ +\w+://\S+(?: +(?:[=<>?]|[-+.0-9eE]+)){0,2}\s*")
_TITLE_ROWS = 6
SSSOM_COLUMNS = ("subject_id", "predicate_id", "object_id")


def _rows(head: str) -> list[str]:
    lines = re.split(r"[\r\n]+", head, maxsplit=2000)[:2000]
    return [line for line in lines if line.strip(' \t;,|"') and not line.startswith(("#", '"#'))]


is_alignment = re.compile(r"\A\s*(?=<)(?s:.*?)<([\w.-]+:)?(Alignment|entity1)[\s/>]").search


def _sssom_columns(values: list[str]) -> set[str]:
    """A literal has a label and no id, so a file of literals may lack that column."""
    names = {re.sub(r"(?<=ject)_label$", "_id", column_name(value)) for value in values}
    return names.intersection(SSSOM_COLUMNS)


def is_sssom_header(values: list[str]) -> bool:
    return len(_sssom_columns(values)) == len(SSSOM_COLUMNS)


def is_sssom(head: str) -> bool:
    """The metadata alone may fill the head."""
    if rows := _rows(head):
        return bool(
            re.search("(?i)(ject|predicate)[_ ]id", head)
            and sheet_of(rows, lambda values: len(_sssom_columns(values)) > 1)
        )
    return re.search(r"(?m)^#\s*curie_map:", head) is not None


def is_mapping_row(values: list[str]) -> bool:
    return len(values) > 1 and all(map(_IRI.fullmatch, values[:2]))


def _is_header(values: list[str]) -> bool:
    return _HEADER.fullmatch("\t".join(values)) is not None


def mapping_sheet(lines: list[str]) -> Sheet:
    return sheet_of(lines, lambda values: _is_header(values) or is_mapping_row(values)) or Sheet()


def is_alignment_tsv(head: str) -> bool:
    rows = _rows(head)[:200]
    values = list(map(mapping_sheet(rows).values, rows))
    if any(map(_is_header, values[:_TITLE_ROWS])):
        return True
    fitting = [
        is_mapping_row(cells) or bool(SPACED_ROW.fullmatch(row)) for row, cells in zip(rows, values, strict=True)
    ]
    first = fitting.index(True) if any(fitting[:_TITLE_ROWS]) else 0
    return 2 * sum(fitting) > len(fitting) - first


TESTS = {"alignment": is_alignment, "sssom": is_sssom, "alignment_tsv": is_alignment_tsv}

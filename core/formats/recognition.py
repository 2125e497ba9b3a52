"""Tests of a file's first characters, for the formats that one pattern cannot tell."""

import re

_TAG = re.compile(r"O|[BIESLUM]([-_]\S+)?")
_ROWS = 2000


def _rows(head: str) -> list[str]:
    lines = re.split(r"\r\n?|\n", head, maxsplit=_ROWS)[:_ROWS]
    return [line.rstrip() for line in lines if line.strip() and not line.startswith(("#", "-DOCSTART-"))]


def is_json(head: str) -> bool:
    return re.match(r'\s*(\{|\[\s*".*\{)', head) is not None


def has_keys(pattern: str) -> "re.Pattern[str]":
    """A quote inside a JSON string is escaped, so a pattern that starts with a quoted key finds only keys."""
    return re.compile(rf'\A\s*[{{\[](?s:.*?)"(?:{pattern})')


def is_conll(head: str) -> bool:
    rows = [row.split() for row in _rows(head)]
    tags = [found for row in rows if len(row) > 1 and (found := list(filter(_TAG.fullmatch, row)))]
    is_plain = any(tag == "O" or len(tag) > 1 for found in tags for tag in found)
    if {len(row) for row in rows} == {2} and 10 * sum(row[1] == "O" for row in rows) > len(rows):
        return True  # Its other tags may be bare types.
    blanks = sum(len(row) == 2 and row[1] == "_" for row in rows)
    return is_plain and 2 * (len(tags) + blanks) >= len(rows) and sum(map(len, rows)) < 30 * len(rows)


is_simple = has_keys(r'entity_reference"\s*:').match
is_pubtator = re.compile(r"(?m)^[^|\t\n]+\|t\|.*\s+[^|\t\n]+\|a\||\A\s*\S+\|t\|").search
is_linking_xml = re.compile(r"\A\s*<(?s:.*?)<document\s[^<>]*\bdocName\s*=").search
# After ^^ stands a literal's datatype, and no page.
is_nquads = re.compile(
    r'\A(?:\s*#.*)*+\s*(<[^<>\n]*>|_:\S+)[ \t]*<[^<>\n]*>[ \t]*[<_"].*(?<!\^\^)<[^<>\n]*>[ \t]*\.'
).match
is_wikifier = re.compile(r"\A\s*<(?s:.*?)<ReferenceFileName\b").search
is_ldc = re.compile(r"\A\s*<(?s:.*)<(deft_ere|event_mention)\b|\A\s*<deft_ere\b").search


def is_ambiverse(head: str) -> bool:
    is_empty = '"text"' not in head and re.search(r'"matches"\s*:\s*\[\s*\]', head)
    return is_json(head) and '"matches"' in head and bool(is_empty or '"charOffset"' in head)


def unlabelled_json(head: str) -> str:
    """The format of JSON lines in which no mention tells it."""
    if '"id"' not in head and ('"predictions"' in head or ('"title"' in head and '"labels"' in head)):
        return "simple"
    return "jsonl" if '"text"' in head and '"id"' not in head else "elevant"


def is_aida(head: str) -> bool:
    """A mention's lines repeat its words. Where there is none, a line has a token and at most O."""
    rows = [row.split("\t") for row in _rows(head)]
    if any(len(row) > 3 and row[1] == "B" and row[2].startswith(row[0]) and not _TAG.fullmatch(row[3]) for row in rows):
        return 2 * sum(len(row) == 1 or row[1] in ("B", "I", "O") for row in rows) > len(rows)
    return head.lstrip().startswith("-DOCSTART- (") and all(
        " " not in row[0] and row[1:] in ([], ["O"]) for row in rows
    )


def is_linking_tsv(head: str) -> bool:
    """Unlike CoNLL with a column between token and tag, it has something there only in mentions, and no tags."""
    rows = [row.split("\t") for row in _rows(head)]
    tagged = [row for row in rows if len(row) > 2 and re.fullmatch(r"O|[BI](-\S+)?", row[2].strip())]
    plain = {row[1] for row in tagged if row[2][0] == "O"}
    linked = [row[1] for row in tagged if row[2][0] == "B"]
    if 2 * len(tagged) <= len(rows) or 2 * sum(bool(_TAG.fullmatch(cell)) for cell in linked) > len(linked):
        return False
    if 2 * sum(bool(re.search(r"^Q[0-9]+$|://|^<?NIL>?$", cell)) for cell in linked) > len(linked) or plain == {""}:
        return True
    return len(plain) == 1 and plain < {"_", "-", "O", "NIL", "<NIL>"} and not plain.issuperset(linked)


def is_nif(head: str) -> bool:
    """RDF in any syntax that names NIF's vocabulary. Other JSON may hold the name in a text, and has no “@” keys."""
    is_rdf = re.search(r'"@(context|id|graph)"\s*:', head) or not is_json(head)
    starts_as_rdf = re.match(r"(?:\s|#.*)*+(?:[<\[{]|_:|@?(?i:prefix|base)\s)", head)
    return bool(is_rdf and starts_as_rdf and "/nlp2rdf/ontologies/nif-core#" in head)


def is_comparison(head: str) -> bool:
    """Tells a comparison file from TBF, which starts alike. The last line of `head` may be cut off."""
    rows = [
        line
        for line in head.splitlines()[:-1]
        if line.strip() and not line.startswith(("#BeginOfDocument", "#EndOfDocument", "@coref\t"))
    ]
    return head.startswith("#BeginOfDocument") and (
        all("\t|\t" in row for row in rows) if rows else "#EndOfDocument \n" in head
    )


_HAS_RESULTS = has_keys(r'(annotations|predictions|completions)"\s*:\s*\[\s*(\]|\{(?s:.*?)"result"\s*:)')
_HAS_TOKENS = has_keys(r'(tokens?|words|sentence|text|str_words)"\s*:\s*\[\s*"')
_HAS_TAGS = has_keys(
    r'\w*(?i:tag|label|ner|pred)\w*"\s*:\s*\[\s*("|[0-9])|\w+"\s*:\s*\[\s*"(O|B-[^"]+)"\s*,\s*"(O|[BI]-[^"]+)"'
)


def is_label_studio(head: str) -> bool:
    return bool(re.search(r'"data"\s*:\s*\{', head) and _HAS_RESULTS.match(head))


def is_tagged(head: str) -> bool:
    has_spans = re.search(r'"start(_offset|_char)?"\s*:', head)
    return bool(_HAS_TOKENS.match(head) and _HAS_TAGS.match(head) and not has_spans)


def is_conllu(head: str) -> bool:
    """Ten columns that end in MISC. With a column of tags among them, it is CoNLL."""
    rows = [row.split("\t") for row in _rows(head)]
    words = [row for row in rows if len(row) == 10 and row[0][:1].isdecimal() and re.match(r"_$|[\w:\[\]]+=", row[9])]
    return 10 * len(words) > 8 * len(rows) and 3 * sum("O" in row[2:] for row in words) < len(words)

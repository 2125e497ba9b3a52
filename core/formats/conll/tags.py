"""From a sentence's tags to its chunks and back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain

Chunk = tuple[int, int, str]
"""The first token, the one past the last, and the type."""

OUTSIDE = "O"
UNTYPED = "Entity"
"""The type of a bare B or I."""
BARE = "IO"
"""The tagging in which a tag is only its type. It is read as if each had I- in front."""
NOT_GIVEN = frozenset({"_", "-", ""})
TAGGINGS = ("IOB2", "IOB1", "BIOES", "BILOU")

_TAG = re.compile(r"O|([BIESLUM])(?:[-_](.*\S))?")
_SAME_AS = {"L": "E", "U": "S", "M": "I"}
# The prefixes of a chunk of one token, and of the first, an inner and the last token of a longer one.
_PREFIXES = {"IOB2": "BBII", "IOB1": "IIII", "BIOES": "SBIE", "BILOU": "UBIL", "BMES": "SBME", BARE: "IIII"}
# A slip of the pen does not make IOB1 of IOB2, nor the other way round.
_IOB1_STARTS_PER_SLIP = 20


def is_tag(cell: str) -> bool:
    return _TAG.fullmatch(cell) is not None


def tags_among(cells: Iterable[str]) -> Iterator[str]:
    return filter(_TAG.fullmatch, cells)


@lru_cache(4096)
def as_tag(cell: str) -> str:
    """O for a cell that is no tag."""
    return cell.strip() if is_tag(cell.strip()) else OUTSIDE


@lru_cache(4096)
def parts(tag: str) -> tuple[str, str]:
    """The prefix, as one of B, I, O, E and S, and the type."""
    return _SAME_AS.get(tag[0], tag[0]), "" if tag == OUTSIDE else tag[2:] or UNTYPED


def with_prefix(cell: str) -> str:
    """Of a bare tag."""
    return OUTSIDE if cell.strip() in (OUTSIDE, *NOT_GIVEN) else f"I-{cell.strip()}"


def tagging_of(sentences: Sequence[Sequence[str]], golds: str = "") -> str:
    return tagging_of_column(Counter(chain.from_iterable(sentences)), sentences, golds)


def tagging_of_column(cells: Mapping[str, int], sentences: Iterable[Sequence[str]], golds: str = "") -> str:
    """`cells` counts all that the sentences hold. A system with nothing but B and I is held to the gold's tagging."""
    prefixes = {as_tag(cell)[0] for cell in cells}
    for tagging, own in (("BILOU", "LU"), ("BMES", "M"), ("BIOES", "ES")):
        if prefixes.intersection(own):
            return tagging
    if golds:
        return golds
    starts, inside = Counter[str](), sum(uses for cell, uses in cells.items() if as_tag(cell)[0] == "I")
    for tags in sentences:
        starts.update(tags[a][0] for a, _, kind in decode(tags) if not a or parts(tags[a - 1])[1] != kind)
        if inside <= _IOB1_STARTS_PER_SLIP * starts["B"]:
            break  # The rest cannot change it.
    return "IOB1" if starts["I"] > _IOB1_STARTS_PER_SLIP * starts["B"] else "IOB2"


def decode(tags: Sequence[str], strictly_as: str | None = None) -> list[Chunk]:
    """By conlleval's rules, where every tag but O is in a chunk. Strictly, only the well-formed chunks are left."""
    chunks: list[Chunk] = []
    open_type = ""
    for place, tag in enumerate(tags):
        if tag == OUTSIDE:
            open_type = ""
            continue
        prefix, kind = parts(tag)
        if kind == open_type and prefix in "IE":
            chunks[-1] = (chunks[-1][0], place + 1, kind)
        else:
            chunks.append((place, place + 1, kind))
        open_type = "" if prefix in "ES" else kind
    return well_formed(chunks, tags, strictly_as) if strictly_as else chunks


def well_formed(chunks: list[Chunk], tags: Sequence[str], tagging: str) -> list[Chunk]:
    if tagging == "IOB1":
        # Only the stray B is wrong: an I after it starts a chunk.
        stray = {a for a, _, kind in chunks if tags[a][0] == "B" and not (a and parts(tags[a - 1])[1] == kind)}
        return [(a + (a in stray), b, kind) for a, b, kind in chunks if a + (a in stray) < b]
    return [(a, b, kind) for a, b, kind in chunks if _is_well_formed(tuple(tags[a:b]), tagging)]


@lru_cache(4096)
def _is_well_formed(chunk: tuple[str, ...], tagging: str) -> bool:
    return [tag[0] for tag in chunk] == _prefixes(len(chunk), tagging)


def _prefixes(length: int, tagging: str) -> list[str]:
    single, first, inner, last = _PREFIXES[tagging]
    return [single] if length == 1 else [first, *[inner] * (length - 2), last]


def encode(chunks: Iterable[Chunk], length: int, tagging: str, is_typed: bool = True) -> list[str]:
    tags = [OUTSIDE] * length
    for first, past, kind in sorted(chunks):
        prefixes = _prefixes(past - first, tagging)
        if tagging == "IOB1" and first and parts(tags[first - 1])[1] == kind:
            prefixes[0] = "B"
        tags[first:past] = [f"{prefix}-{kind}" if is_typed or kind != UNTYPED else prefix for prefix in prefixes]
    return tags


def retagged(tags: Sequence[str], wanted: set[Chunk], tagging: str, is_strict: bool, is_typed: bool) -> list[str]:
    """Tags that decode to the wanted chunks. Ill-formed ones stay as they are, unless the change gives them a sense."""
    strictly_as = tagging if is_strict else None
    result, proper = list(tags), encode(wanted, len(tags), tagging, is_typed)
    wrong = set(decode(tags, strictly_as)) ^ wanted
    if tagging == "IOB1":  # Whether a chunk starts with B depends on the one before it.
        ends = {past for _, past, _ in wrong}
        wrong |= {chunk for chunk in wanted if chunk[0] in ends}
    for _ in tags:
        for first, past, _ in wrong:
            result[first:past] = proper[first:past]
        if not (wrong := set(decode(result, strictly_as)) ^ wanted):
            return result
    return proper

"""A reference and a system's alignment as sets, by the rules of the OAEI's SEALS client."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest

from ...formats.mappings import UNKNOWN, Identity, confidence_of, identity
from ...model import Document, Statement

Pair = tuple[str, str]


class MappingSet:
    """Of a mapping that is written several times, the most confident stands for all."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.mappings: dict[Identity, Statement] = {}
        self.repeats: list[Statement] = []
        for statement in statements:
            key = identity(statement.subject, statement.predicate, statement.object)
            if (held := self.mappings.setdefault(key, statement)) is not statement:
                if confidence_of(statement) > confidence_of(held):
                    self.mappings[key], statement = statement, held
                self.repeats.append(statement)
        self.unknown_pairs = {key[:2] for key in self.mappings if key[2] == UNKNOWN}


class _Itself:
    """Caches by identity, since hashing thousands of statements would cost as much as the work."""

    def __init__(self, statements: tuple[Statement, ...]) -> None:
        self.statements = statements

    def __hash__(self) -> int:
        return id(self.statements)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.statements is self.statements


@lru_cache(32)
def _cached_set(held: _Itself) -> MappingSet:
    return MappingSet(held.statements)


def mapping_set(document: Document) -> MappingSet:
    return _cached_set(_Itself(document.statements))


class Comparison:
    def __init__(self, gold: Document, system: Document, threshold: float | None = None) -> None:
        self.gold, self.system = mapping_set(gold), mapping_set(system)
        self.given = self.system.mappings
        if threshold:
            self.given = {key: each for key, each in self.given.items() if confidence_of(each) >= threshold}
        wanted, unknown = self.gold.mappings, self.gold.unknown_pairs
        self.correct = [key for key in wanted if key in self.given and key[:2] not in unknown]
        self._others: defaultdict[Pair, tuple[list[Identity], list[Identity]]] = defaultdict(lambda: ([], []))
        correct = set(self.correct)
        for side, keys in enumerate((wanted, self.given)):
            for key in keys:
                if key not in correct:
                    self._others[key[:2]][side].append(key)

    def all(self) -> Iterator[tuple[Identity | None, Identity | None, bool]]:
        yield from ((key, key, False) for key in self.correct)
        yield from self.others()

    def others(self) -> Iterator[tuple[Identity | None, Identity | None, bool]]:
        """The rest of both sides, set against each other pair by pair, and whether the pair is unknown."""
        for pair, (wanted, given) in self._others.items():
            is_unknown = pair in self.gold.unknown_pairs
            for gold, system in zip_longest(wanted, given):
                yield gold, system, is_unknown

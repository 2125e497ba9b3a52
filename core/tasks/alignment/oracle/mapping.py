"""The public values that the Oracle is asked about."""

from dataclasses import dataclass, field
from enum import StrEnum

from ....formats import mappings
from ....model import Statement


class Relation(StrEnum):
    """Of entity1 to entity2."""

    EQUIVALENT = mappings.EQUIVALENT
    NARROWER = mappings.NARROWER
    BROADER = mappings.BROADER
    UNKNOWN = mappings.UNKNOWN


_RELATIONS: dict[str, Relation] = {relation.value: relation for relation in Relation}


@dataclass(frozen=True, order=True, slots=True)
class Mapping:
    """Two are equal if entities and relation are, as written. Any other relation than the four stays a string."""

    entity1: str
    entity2: str
    relation: Relation | str = Relation.EQUIVALENT
    confidence: float = field(default=1.0, compare=False)

    def __post_init__(self) -> None:
        for name in ("entity1", "entity2", "relation"):
            value = getattr(self, name)
            if not (isinstance(value, str) and value.strip()) or mappings.UNPRINTABLE.search(value.strip()):
                raise ValueError(f"{name} must be a string on one line and not empty, not {value!r:.80}")
            object.__setattr__(self, name, value.strip())
        object.__setattr__(self, "relation", _RELATIONS.get(self.relation, self.relation))

    def __str__(self) -> str:
        return f"{self.entity1} {self.relation} {self.entity2}"


def identity_of(mapping: Mapping) -> mappings.Identity:
    return mappings.identity(mapping.entity1, str(mapping.relation), mapping.entity2)


def as_statement(mapping: Mapping, key: int = 0) -> Statement:
    return Statement(key, mapping.entity1, str(mapping.relation), mapping.entity2, mapping.confidence)

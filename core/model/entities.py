"""Entities that have no id, and are known only by a title."""

from . import NIL, Mention

NO_MAPPING = "<NO_MAPPING>"
NIL_SPELLINGS = frozenset({"", "NIL", NIL, "<unk>", "<UNK>", "<unk_wid>"})


def unmapped_title(mention: Mention) -> str:
    """The title by which a mention names an entity that has no id, if it does."""
    return entity_identity(NO_MAPPING, mention.name)[1] if mention.entity == NO_MAPPING else ""


def entity_identity(entity_id: str, name: str) -> tuple[str, str]:
    """Entities without an id differ by their titles."""
    return entity_id, name if entity_id == NO_MAPPING and name not in ("Unknown", "UnknownNoMapping") else ""

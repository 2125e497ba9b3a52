"""What an entity's id tells: whether it is one at all, and where the entity's page is."""

import re

from . import NIL, Mention

NO_MAPPING = "<NO_MAPPING>"
NIL_SPELLINGS = frozenset({"", "NIL", NIL, "<unk>", "<UNK>", "<unk_wid>"})


def unmapped_title(mention: Mention) -> str:
    """The title by which a mention names an entity that has no id, if it does."""
    return entity_identity(NO_MAPPING, mention.name)[1] if mention.entity == NO_MAPPING else ""


def entity_identity(entity_id: str, name: str) -> tuple[str, str]:
    """Entities without an id differ by their titles."""
    return entity_id, name if entity_id == NO_MAPPING and name not in ("Unknown", "UnknownNoMapping") else ""


def is_wikidata_item(entity_id: str) -> bool:
    return re.fullmatch(r"Q[1-9][0-9]*", entity_id) is not None


def page_of(entity_id: str) -> str:
    """The address of the entity's web page; empty if the id does not tell."""
    if is_wikidata_item(entity_id):
        return f"https://www.wikidata.org/wiki/{entity_id}"
    return entity_id if re.fullmatch(r"https?://[^\s<>]+", entity_id) else ""

"""What an edit of mentions removes besides, so that the user can be told first."""

from collections import Counter
from collections.abc import Mapping

from ..model import Corpus, Document, LinkKind
from ..model.clusters import clusters_of, is_cluster_link
from ..model.spans import overlap
from ..text.wording import plural


def side_effects(gold: Corpus, revised: Mapping[int, Document]) -> str:
    """As a list in words; empty if there are none."""
    lost: Counter[str] = Counter()
    for index, document in revised.items():
        lost.update(_lost(gold.at(index).flattened(), document.showing(document.shown).flattened()))
    return ", ".join(plural(number, noun) for noun, number in lost.items() if number)


def _lost(old: Document, new: Document) -> dict[str, int]:
    before, after = ({mention.key: mention for mention in each.mentions} for each in (old, new))
    gone = [mention for key, mention in before.items() if key not in after]
    changed = [mention for key, mention in after.items() if before.get(key) != mention]
    touched, kept = {mention.key for mention in (*gone, *changed)}, {link.key for link in new.links}
    unlinked = [link for link in old.links if link.key not in kept]
    kinds = Counter(link.kind for link in unlinked if not is_cluster_link(link) and touched & set(link.members))
    # A mention that is merged into another hands on what it can.
    heirs = {key for cluster in clusters_of(new) for key in cluster.members if key in touched}
    members = [key for cluster in clusters_of(old) for key in cluster.members if key not in after]
    merged = [
        m
        for m in gone
        if old.text == new.text
        and any(o.layer == m.layer and o.span != before.get(o.key, o).span and overlap(o.span, m.span) for o in changed)
    ]
    attributes = {pair for mention in changed for pair in mention.attributes}
    return {
        "mention": len(gone) * (old.text != new.text or old.tokens != new.tokens),
        "relation": kinds[LinkKind.RELATION],
        "event argument": kinds[LinkKind.ARGUMENT],
        "cluster membership": 0 if heirs else len(members),
        "alternative reading": sum(m.parent in before and m.parent not in after for m in gone),
        "note": sum(bool(m.note) and not any(m.note in other.note for other in changed) for m in gone),
        "attribute": sum(len(set(m.attributes) - attributes) for m in merged),
        "entity link": sum(m.entity not in (None, *(other.entity for other in changed)) for m in merged),
        "extra field": sum(len(item.extras) for item in (*gone, *unlinked)),
    }

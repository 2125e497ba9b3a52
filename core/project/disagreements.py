"""Two annotators' documents as cases. Unlike a scorer, this compares all that they mark."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence

from ..editing.links import base_role
from ..model import Document, Link, LinkKind, Mention
from ..model.clusters import clusters_of, is_cluster_link
from ..model.spans import overlap
from ..reviewing.inputs import place_of
from ..scoring import Case, Task, Verdict
from ..scoring.cases import LinkCases

_DEPTH = 3
"""How far down events are told apart by the arguments of their arguments."""


def _label(task: Task, mention: Mention) -> dict[str, Hashable]:
    kind = task.labels(mention)[:1] or (task.label_field == "type" and task.comparable_type(mention.type))
    return {
        "type": (kind, mention.is_event),
        "entity": mention.entity if task.label_field == "entity" or not mention.node else None,
        "attributes": mention.attributes,
        "role as an alternative": mention.parent is None,
    }


def _shapes(task: Task, document: Document) -> dict[int, Hashable]:
    """By key, what a mention says together with its arguments."""
    own = {m.key: (place_of(m), *_label(task, m).values()) for m in document.mentions}
    arguments = [link for link in document.links if link.kind is LinkKind.ARGUMENT]
    shapes: dict[int, Hashable] = dict(own)
    for _ in range(_DEPTH):
        held = defaultdict(set)
        for link in arguments:
            held[link.members[0]].add((base_role(link.type), shapes.get(link.members[1])))
        shapes = {key: (said, frozenset(held[key])) for key, said in own.items()}
    return shapes


def _targets(document: Document) -> Callable[[Mention], frozenset[Hashable]]:
    places, held = {m.key: place_of(m) for m in document.mentions}, defaultdict(set)
    for link in document.links:
        if link.kind is LinkKind.ARGUMENT:
            held[link.members[0]].add(places.get(link.members[1]))
    return lambda mention: frozenset(held[mention.key])


def _pairs(task: Task, gold: Document, other: Document) -> Iterator[tuple[Mention | None, Mention | None]]:
    """The most alike pair first, so events on one trigger go by their arguments."""
    shapes, targets = [_shapes(task, each) for each in (gold, other)], [_targets(each) for each in (gold, other)]
    ours, theirs = ({m.key: m for m in each.mentions} for each in (gold, other))
    features: list[Callable[[int, Mention], Hashable]] = [
        lambda side, m: shapes[side][m.key],
        lambda side, m: (place_of(m), m.type, targets[side](m)),
        lambda side, m: (place_of(m), *_label(task, m).values()),
        lambda side, m: place_of(m),
    ]
    for feature in features:
        piles: dict[Hashable, deque[int]] = defaultdict(deque)
        for key, mention in theirs.items():
            piles[feature(1, mention)].append(key)
        for key, mention in list(ours.items()):
            if pile := piles.get(feature(0, mention)):
                yield ours.pop(key), theirs.pop(pile.popleft())
    waiting = deque(sorted(theirs.values(), key=lambda m: m.span))
    for mention in sorted(ours.values(), key=lambda m: m.span):
        while waiting and waiting[0].span < mention.span and not overlap(waiting[0].span, mention.span):
            yield None, waiting.popleft()
        yield mention, waiting.popleft() if waiting and overlap(waiting[0].span, mention.span) else None
    yield from ((None, mention) for mention in waiting)


def peer_cases(task: Task, gold: Document, other: Document, scored: Sequence[Case]) -> list[Case]:
    """`scored` are the task's cases, which say what cells of the table a mention counts in."""
    of_gold = {case.gold.key: case.counts for case in scored if case.gold}
    of_other = {case.mention.key: case.counts for case in scored if not case.gold}
    cases = []
    for ours, theirs in _pairs(task, gold, other):
        if ours and theirs:
            said = _label(task, theirs)
            parts = ["span"] * (place_of(ours) != place_of(theirs))
            parts += [name for name, value in _label(task, ours).items() if value != said[name]]
            judged = (
                (Verdict.WRONG, f"They differ in {' and '.join(parts)}") if parts else (Verdict.CORRECT, "The same")
            )
        else:
            judged = _only(is_gold=theirs is None)
        counts = (of_gold.get(ours.key, ()) if ours else ()) + (of_other.get(theirs.key, ()) if theirs else ())
        cases.append(Case(ours, theirs, *judged, float(judged[0] is Verdict.CORRECT), counts))
    return cases


def _only(is_gold: bool) -> tuple[Verdict, str]:
    return (Verdict.MISSED, "This annotator lacks it") if is_gold else (Verdict.SPURIOUS, "Only this annotator has it")


def peer_links(task: Task, gold: Document, other: Document, scored: LinkCases) -> LinkCases:
    """Relations, arguments, and the clusters that the task does not compare."""
    pairs = [(ours.key, theirs.key) for ours, theirs in _pairs(task, gold, other) if ours and theirs]
    sides = _facts(gold, {key: key for key, _ in pairs}), _facts(other, {theirs: key for key, theirs in pairs})
    judged = [{m.key for case in scored.clusters for each in case.gold for m in each}]
    judged += [{m.key for case in scored.clusters for each in case.system for m in each}]
    verdicts = [
        {
            link.key: (Verdict.CORRECT, "The same") if fact in others else _only(is_gold=side == 0)
            for link, fact in sides[side].items()
            if not (is_cluster_link(link) and judged[side].issuperset(link.members))
        }
        for side, others in enumerate((set(sides[1].values()), set(sides[0].values())))
    ]
    return LinkCases(*verdicts, clusters=scored.clusters)


def _facts(document: Document, gold_keys: dict[int, int]) -> dict[Link, Hashable]:
    """What each link says, in the gold's keys. An end that only this side has equals no other."""

    def end(key: int) -> Hashable:
        return gold_keys.get(key, (id(gold_keys), key))

    clusters = {link: frozenset(map(end, each.members)) for each in clusters_of(document) for link in each.links}

    def fact(link: Link) -> Hashable:
        if link.kind is LinkKind.ARGUMENT:
            return link.kind, base_role(link.type), tuple(map(end, link.members))
        if link.entities:
            return link.type, frozenset(link.entities)
        roles = link.roles if len(set(link.roles)) == len(link.members) else range(len(link.members))
        ends = sorted(zip(roles, link.members, strict=True))
        return link.type, clusters.get(link) or tuple(end(key) for _, key in ends)

    return {link: fact(link) for link in document.links}

"""Events that share a trigger differ only in their arguments. This tells them apart, whatever their keys and ids."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

from msgspec import Struct

from .corpus import Document
from .items import LinkKind, Mention
from .spans import Span, merged

_DEPTH = 4
"""How far arguments that are events are followed. A file may hold a cycle."""


class Argument(Struct, frozen=True, order=True, array_like=True):
    role: str
    span: Span
    arguments: tuple["Argument", ...] = ()


Arguments = tuple[Argument, ...]


def base_role(role: str) -> str:
    """brat numbers a repeated role: Theme, Theme2."""
    return role.rstrip("0123456789") or role


def arguments_of(document: Document) -> dict[int, Arguments]:
    """By the key of each event that has any."""
    own: dict[int, list[tuple[str, int]]] = defaultdict(list)
    for link in (each for each in document.links if each.kind is LinkKind.ARGUMENT):
        own[link.members[0]].append((base_role(link.type), link.members[1]))
    spans = {mention.key: merged(mention.span) for mention in document.mentions} if own else {}
    found: dict[int, Arguments] = {}
    for _ in range(_DEPTH):
        found = {
            key: tuple(sorted({Argument(role, spans.get(end, ()), found.get(end, ())) for role, end in ends}))
            for key, ends in own.items()
        }
    return found


def sharing_a_trigger(document: Document) -> set[int]:
    events = {mention.key: merged(mention.span) or mention.tokens for mention in document.mentions if mention.is_event}
    counts = Counter(events.values())
    return {key for key, place in events.items() if counts[place] > 1}


def are_compatible(first: Arguments, second: Arguments) -> bool:
    """Whether one event only has more arguments than the other."""
    few, many = sorted((first, second), key=len)
    return all(
        any((a.role, a.span) == (b.role, b.span) and are_compatible(a.arguments, b.arguments) for b in many)
        for a in few
    )


Event = tuple[Mention, Arguments]


def paired(ours: Sequence[Event], theirs: Sequence[Event], label: Callable[[Mention], Hashable]) -> dict[int, int]:
    """Of two annotators' mentions on one span, which are the same one: places among ours, by places among theirs."""
    if len(ours) == len(theirs) == 1:
        return {0: 0}
    equal: dict[Hashable, list[int]] = defaultdict(list)
    for place, (mention, arguments) in reversed(list(enumerate(ours))):
        equal[label(mention), arguments].append(place)
    pairs = {n: free.pop() for n, (m, arguments) in enumerate(theirs) if (free := equal.get((label(m), arguments)))}
    left = {place for free in equal.values() for place in free}
    types = [Counter(mention.type for mention, _ in side) for side in (ours, theirs)]
    choices = []
    for n, (other, its) in (each for each in enumerate(theirs) if each[0] not in pairs):
        for place in left:
            mention, own = ours[place]
            is_alike = mention.type == other.type
            if are_compatible(own, its) or (is_alike and types[0][other.type] == types[1][other.type] == 1):
                cost = not is_alike, own != its, label(mention) != label(other), -len({*own} & {*its})
                choices.append((cost, n, place))
    for _, n, place in sorted(choices):
        if n not in pairs and place in left:
            pairs[n] = place
            left.remove(place)
    return pairs


def counterparts(ours: Document, theirs: Document, label: Callable[[Mention], Hashable]) -> Mapping[int, Mention]:
    """By the key of each of their mentions, ours on the same span that stands for the same thing, if there is one."""
    places: dict[Hashable, tuple[list[Event], list[Event]]] = defaultdict(lambda: ([], []))
    for side, document in enumerate((ours, theirs)):
        arguments = arguments_of(document)
        for each in (mention for mention in document.mentions if mention.parent is None):
            places[merged(each.span) or each.tokens][side].append((each, arguments.get(each.key, ())))
    return {
        second[n][0].key: first[place][0]
        for first, second in places.values()
        if first and second
        for n, place in paired(first, second, label).items()
    }

"""Which prediction belongs to which label, and which of several alternative readings counts."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from msgspec import Struct

from ...model import UNKNOWN_ENTITIES, Document, Fragment, Mention
from ...model.items import NUMERIC_KINDS


class Match(Struct, eq=False, gc=False):
    label: Mention | None
    prediction: Mention | None
    span: Fragment
    text: str
    root: Mention | None = None
    is_active: bool = True

    @property
    def is_root(self) -> bool:
        return self.label is not None and self.label.parent is None


class Matching(Struct):
    matches: list[Match]
    descendants: dict[int, list[Match]]
    """By the key of a root that has any."""
    dropped: list[Mention]
    """Predictions that the scorer passes over."""


def is_unknown(mention: Mention) -> bool:
    return mention.entity in UNKNOWN_ENTITIES or mention.entity is None


def is_numeric(label: Mention) -> bool:
    return _holds_numeric_kind(label.type)


@lru_cache(4096)
def _holds_numeric_kind(types: str) -> bool:
    return not NUMERIC_KINDS.isdisjoint(types.split("|"))


def is_optional(label: Mention) -> bool:
    has_flag = bool(label.attributes) and any(name in ("optional", "desc") for name, _ in label.attributes)
    return has_flag or _holds_numeric_kind(label.type)


def place(mention: Mention) -> Fragment:
    """ELEVANT has no discontinuous spans, so one from brat counts from its first start to its last end."""
    span = mention.span
    return span[0] if len(span) == 1 else (min(span, default=(0, 0))[0], max(span, default=(0, 0))[1])


def widened(span: Fragment, text: str) -> Fragment:
    start, end = span
    if not 0 <= start <= end <= len(text):
        return span
    while start > 0 and (text[start - 1].isalnum() or text[start - 1] in "'\"_"):
        start -= 1
    # ELEVANT never takes in the text's last character.
    while end < len(text) - 1 and (text[end].isalnum() or text[end] in "'\"_"):
        end += 1
    if start < end and text[start] == '"' and text.count('"', start, end) == 1:
        start += 1
    return start, end


def match(gold: Document, system: Document, text: str) -> Matching:
    # Of several on a span the last counts, but a brat mention with no entity displaces none that has one.
    answers = sorted(system.mentions, key=lambda mention: bool(mention.part_ids) and mention.entity is not None)
    predictions = {place(mention): mention for mention in answers}
    wide = {span: widened(span, text) for span in predictions}
    index = predictions | {wide[span]: mention for span, mention in predictions.items()}
    labelled: dict[int, Match] = {}
    label_spans: set[Fragment] = set()
    for label in gold.mentions:
        span = place(label)
        wide[span] = wide.get(span) or widened(span, text)
        label_spans.update((span, wide[span]))
        found = index.get(span) or index.get(wide[span])
        found = found if found is not None and found.entity is not None else None
        labelled[label.key] = Match(label, found, span, text[span[0] : span[1]], label, is_active=False)
    _share_out(labelled.values(), answers, wide)
    descendants = _Alternatives(labelled, wide).activate()

    scope = gold.scope or (0, len(text))
    matches = list(labelled.values())
    matches += [
        Match(None, mention, span, text[span[0] : span[1]])
        for span, mention in predictions.items()
        if scope[0] <= span[0] and span[1] <= scope[1] and mention.entity is not None
        if span not in label_spans and wide[span] not in label_spans
    ]
    matches.sort(key=_order)
    used = {found.prediction.key for found in matches if found.prediction}
    return Matching(matches, descendants, [mention for mention in predictions.values() if mention.key not in used])


def _share_out(matches: Collection[Match], answers: list[Mention], wide: dict[Fragment, Fragment]) -> None:
    """brat can link the same words twice. Each of those labels gets an answer of its own, where ELEVANT shares one."""
    if not any(each.part_ids for each in (*answers, *(found.label for found in matches if found.label))):
        return
    labels: dict[Fragment, list[Match]] = defaultdict(list)
    rivals: dict[Fragment, list[Mention]] = defaultdict(list)
    for found in (found for found in matches if found.is_root):
        labels[wide[found.span]].append(found)
    for answer in (answer for answer in answers if answer.entity is not None):
        rivals[wide[place(answer)]].append(answer)
    for span, waiting in labels.items():
        free = rivals[span][-len(waiting) :]
        if not (waiting[1:] and any(each and each.part_ids for each in (waiting[0].label, *free))):
            continue
        for feature in (lambda m: (m.entity, place(m)), lambda m: m.entity, place, lambda _: None):
            for found in waiting:
                found.prediction = next((m for m in free if found.label and feature(m) == feature(found.label)), None)
                free = [answer for answer in free if answer is not found.prediction]
            waiting = [found for found in waiting if found.prediction is None]


def _order(found: Match) -> tuple[Fragment, bool, int]:
    label = found.label
    number = 0 if label is None else int(label.id) if label.id.lstrip("-").isdecimal() else label.key
    return found.span, not found.is_root, number


class _Alternatives:
    def __init__(self, labelled: dict[int, Match], wide: dict[Fragment, Fragment]) -> None:
        self._labelled = labelled
        self._wide = wide

    def activate(self) -> dict[int, list[Match]]:
        descendants = {}
        for key, root in self._labelled.items():
            if not root.is_root:
                continue
            if not (root.label and root.label.children):
                root.is_active = True
                continue
            descendants[key] = self._below(root)
            for descendant in descendants[key]:
                descendant.root = root.label
            self._activate_reached(root)
        return descendants

    def _children(self, found: Match | None) -> list[Match]:
        keys = found.label.children if found and found.label else ()
        return [self._labelled[key] for key in keys if key in self._labelled]

    def _parent(self, found: Match) -> Match | None:
        return self._labelled.get(found.label.parent) if found.label and found.label.parent is not None else None

    def _below(self, top: Match) -> list[Match]:
        found = [top]
        for above in found:
            found += [child for child in self._children(above) if child not in found]
        return found[1:]

    def _activate_reached(self, root: Match) -> None:
        reached = [root]
        for found in reached:
            if self._is_right(found):
                found.is_active = True
                continue
            children = self._children(found)
            reached += [child for child in children if child not in reached]
            if not any(map(self._is_touched, children)):
                found.is_active = (
                    found.is_root
                    or self._is_attempted(found)
                    or (not self._has_answer(found) and any(map(self._is_touched, self._children(self._parent(found)))))
                )

    @staticmethod
    def _has_answer(found: Match) -> bool:
        return found.prediction is not None and bool(found.prediction.entity)

    def _is_right(self, found: Match) -> bool:
        if not (found.label and found.prediction and self._has_answer(found)):
            return False
        return found.label.entity == found.prediction.entity or (
            is_unknown(found.label) and is_unknown(found.prediction)
        )

    def _is_attempted(self, found: Match) -> bool:
        if found.is_root or not self._has_answer(found):
            return False
        parent = self._parent(found)
        return parent is None or self._wide[found.span] != self._wide[parent.span]

    def _is_touched(self, found: Match) -> bool:
        return any(self._is_right(each) or self._is_attempted(each) for each in (found, *self._below(found)))

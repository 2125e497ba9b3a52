"""The review queue: all signals together, one suspect for each place, the likeliest first."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from math import exp, log
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..checks.findings import Finding
from ..checks.gold import check_gold
from ..model import Corpus, Mention, Severity
from ..model.arguments import are_compatible
from ..model.spans import overlap, size
from .adjudication import link_suspects
from .ballots import GoldIndex
from .boundaries import suggest_boundaries
from .candidates import Candidate, Candidates, Kind
from .consistency import Consistency
from .inputs import ReviewInput, narrowed, place_of, stable_key
from .learning import traits_of
from .proposals import CHANGED, can_be_held, is_one_of_several, obstacle_for, proposal_for
from .questions import keeping_title, question_for, words_of
from .suspects import Proposal, Suspect
from .tagger_evidence import TaggerEvidence
from .voting import Voting

if TYPE_CHECKING:
    from ..encoder.tagging import Tagging

_PRIOR = -4.0
"""The log-odds that a label is wrong in one given way, before any evidence: about one in fifty."""
_LEAST_EVIDENCE = 0.5
_EVIDENCE_OF_A_CHECK = {Severity.ERROR: 8.0, Severity.WARNING: 6.0, Severity.NOTE: 0.5}
_MOST_PROPOSALS = 4
_NESTED = -1.0
_ADDED = 1.0
"""Of the corrections that keepers make, most add a mention."""
_SECOND_AT_A_PLACE = -3.0
_ERRORS_OF_A_SORT, _ABOUT_AS_STRONG = 0.002, 2.0


def find_suspects(
    inputs: ReviewInput, progress: Callable[[float], None] = lambda done: None, tagging: "Tagging | None" = None
) -> list[Suspect]:
    """`progress` is given the share that is done, and may raise to end the work."""
    indexes, candidates = [GoldIndex(inputs, document) for document in inputs.gold.documents], Candidates(inputs)
    voting = Voting(inputs, indexes, candidates)
    voting.count(lambda done: progress(0.6 * done))
    tagger = TaggerEvidence(inputs, indexes, candidates, tagging) if tagging and not inputs.are_peers else None
    if tagger:
        tagger.suggest(lambda _: progress(0.6))
    consistency = Consistency(inputs, indexes, candidates)
    if not inputs.are_peers:
        consistency.count(lambda done: progress(0.6 + 0.2 * done))
        consistency.suggest()
        suggest_boundaries(indexes, candidates)
    voting.weigh()
    progress(0.9)
    labels = sum(len(document.labels) for document in inputs.gold.documents)
    consistency.weigh()
    if tagger:
        tagger.weigh()
    kept = [candidate for candidate in candidates if _is_worth_a_look(inputs, candidate)]
    for candidate in kept:
        if isinstance(candidate.answer, Mention) and candidate.kind is not Kind.RELABEL:
            candidate.in_the_way = tuple(
                m for m in indexes[candidate.index].overlapping(candidate.answer.span) if m is not candidate.gold
            )
        candidate.evidence += _NESTED * _is_name_within_name(inputs, indexes[candidate.index], candidate)
    kept = [candidate for candidate in kept if inputs.are_peers or can_be_held(inputs, candidate)]
    if inputs.annotators:
        _discount_crowds(kept, labels)
        for candidate in kept:
            candidate.evidence += _ADDED * (candidate.kind is Kind.ADD)
    groups = list(_by_place(inputs, kept))
    if not inputs.are_peers:
        _discount_repeats(groups)
    suspects = [_suspect(inputs, group) for group in groups]
    if inputs.are_peers:
        suspects += link_suspects(inputs)
    else:
        suspects = _with_findings(inputs, suspects, check_gold(inputs.gold))
    return sorted(suspects, key=lambda suspect: (-suspect.score, suspect.index, suspect.span))


def _is_worth_a_look(inputs: ReviewInput, candidate: Candidate) -> bool:
    """A plain majority gets a place at the end. Only silence must come from systems that find such things."""
    if inputs.are_peers or candidate.evidence >= _LEAST_EVIDENCE:
        return bool(candidate.reasons)
    present = sum(annotator.predictions[candidate.index] is not None for annotator in inputs.annotators)
    return (candidate.answer is not None or candidate.support >= _LEAST_EVIDENCE) and 2 * len(
        candidate.voters
    ) > present


def _is_name_within_name(inputs: ReviewInput, index: GoldIndex, candidate: Candidate) -> bool:
    """As “Hungary” in “King of Hungary”, which systems mark whatever the gold's rules say."""
    gold, answer = candidate.gold, candidate.answer
    if not isinstance(answer, Mention):
        return False
    if not isinstance(gold, Mention):
        return any(index.overlapping(answer.span))
    return size(answer.span) < size(gold.span) and inputs.kind(answer) != inputs.kind(gold)


def _discount_crowds(candidates: Iterable[Candidate], labels: int) -> None:
    """A gold has few errors of any one sort. Many candidates of about one strength show a habit of the systems."""
    sorts: dict[Hashable, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        sorts[candidate.kind].append(candidate)
    expected = max(1.0, _ERRORS_OF_A_SORT * labels)
    for alike in sorts.values():
        strengths = sorted(candidate.evidence for candidate in alike)
        for candidate in alike:
            crowd = len(alike) - bisect_left(strengths, candidate.evidence - _ABOUT_AS_STRONG)
            candidate.evidence -= log(1 + crowd / expected)


def _discount_repeats(groups: list[list[Candidate]]) -> None:
    """A suspect on the words of a stronger one mostly asks the same question again."""
    asked = defaultdict[int, set[int]](set)
    for best in sorted((group[0] for group in groups), key=lambda each: -each.evidence):
        spans = (each.span for each in (best.gold, best.answer) if isinstance(each, Mention))
        own = {place for span in spans for start, end in span for place in range(start, min(end, start + 200))}
        best.evidence += _SECOND_AT_A_PLACE * (not own.isdisjoint(asked[best.index]))
        asked[best.index] |= own


def _score(evidence: float) -> float:
    return 1 / (1 + exp(-max(-30, _PRIOR + evidence)))


def _by_place(inputs: ReviewInput, candidates: Iterable[Candidate]) -> Iterator[list[Candidate]]:
    """Additions that overlap are one question, unless some annotator makes both."""
    of_gold: dict[tuple[int, int], list[Candidate]] = defaultdict(list)
    added: dict[int, list[list[Candidate]]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: -candidate.evidence):
        if candidate.gold:
            of_gold[candidate.index, candidate.gold.key].append(candidate)
            continue
        groups = added[candidate.index] if isinstance(candidate.answer, Mention) else ()
        if group := next((each for each in groups if _are_rivals(inputs, each, candidate)), None):
            group.append(candidate)
        else:
            added[candidate.index].append([candidate])
    yield from of_gold.values()
    yield from (group for groups in added.values() for group in groups)


def _are_rivals(inputs: ReviewInput, group: list[Candidate], candidate: Candidate) -> bool:
    first, new = group[0].answer, candidate.answer
    assert isinstance(first, Mention) and isinstance(new, Mention)
    is_near = overlap(first.span, new.span) or place_of(first) == place_of(new)
    if is_near and any(is_one_of_several(inputs, each) for each in (group[0], candidate)):
        own, other = (inputs.arguments(each.source, each.item) if each.source else () for each in (group[0], candidate))
        is_near = are_compatible(own, other)
    return is_near and all(set(each.voters).isdisjoint(candidate.voters) for each in group)


def _suspect(inputs: ReviewInput, candidates: list[Candidate]) -> Suspect:
    best, index = candidates[0], candidates[0].index
    added = [candidate for candidate in candidates if candidate.kind is Kind.ADD]
    keys = [inputs.key(index, best.gold)] if best.gold else [_key_of_new(inputs, candidate) for candidate in added]
    proposals = tuple(
        proposal_for(inputs, candidate)
        for candidate in (candidates if inputs.are_peers else candidates[:_MOST_PROPOSALS])
    )
    return Suspect(
        index,
        tuple(dict.fromkeys(keys)),
        words_of(inputs, index, best.gold or best.item),
        best.item.span if isinstance(best.item, Mention) else (),
        best.gold,
        proposals[0].reason,
        proposals,
        _score(best.evidence),
        obstacle_for(inputs, index, best.gold, added),
        traits=traits_of(inputs, best),
        question=question_for(inputs, best),
        keeping=keeping_title(inputs, best),
        backers=tuple(inputs.annotators[number].name for number in _backers(candidates)),
    )


def _backers(candidates: list[Candidate]) -> list[int]:
    against = {number for each in candidates for number in each.voters}
    return [number for number in candidates[0].backers if number not in against]


def _key_of_new(inputs: ReviewInput, candidate: Candidate) -> str:
    key = inputs.key(candidate.index, candidate.item, False)
    if candidate.source and isinstance(candidate.item, Mention):
        return narrowed(key, candidate.item.type, inputs.arguments(candidate.source, candidate.item))
    return key


def _with_findings(inputs: ReviewInput, suspects: list[Suspect], findings: Iterable[Finding]) -> list[Suspect]:
    """A problem at a place that is suspected anyway joins that suspect."""
    by_key = {suspect.keys: suspect for suspect in suspects if suspect.gold}
    for found in (_of_finding(inputs, each, each.index) for each in findings if each.index is not None):
        if other := by_key.get(found.keys):
            first, second = sorted((found, other), key=lambda each: (not each.proposals, -each.score))
            score = 1 - (1 - first.score) * (1 - second.score)
            proposals, reason = (*first.proposals, *second.proposals), f"{first.reason} {second.reason}"
            proposals = (replace(proposals[0], reason=reason), *proposals[1:]) if proposals else ()
            found = replace(first, reason=reason, proposals=proposals, score=score)
        by_key[found.keys] = found
    return [*by_key.values(), *(suspect for suspect in suspects if not suspect.gold)]


def _of_finding(inputs: ReviewInput, finding: Finding, index: int) -> Suspect:
    document, problem = inputs.gold.documents[index], finding.problem
    mention = None if finding.mention is None else document.mention(finding.mention)
    reason = f"A check found that {problem.message}."

    def obstacle(gold: Corpus) -> str:
        """A fix is worked out for the mention or the facts as they were."""
        now = gold.documents[index].mention(mention.key) if mention else gold.facts
        return "" if now == (mention or inputs.gold.facts) else CHANGED

    return Suspect(
        index,
        (inputs.key(index, mention) if mention else stable_key(document.id, problem.code, problem.message),),
        words_of(inputs, index, mention) if mention else "",
        mention.span if mention else (),
        mention,
        reason,
        (Proposal(finding.fix, reason),) if finding.fix else (),
        _score(_EVIDENCE_OF_A_CHECK[problem.severity]),
        obstacle,
    )

"""The review queue: all signals together, one suspect for each place, the likeliest first."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from math import exp, log

from msgspec.structs import replace

from ..model import Corpus, Mention, Severity
from ..model.arguments import are_compatible
from ..model.spans import overlap, size
from .adjudication import link_suspects
from .ballots import GoldIndex
from .boundaries import suggest_boundaries
from .checks import check_gold
from .consistency import Consistency
from .findings import Finding
from .leads import Kind, Lead, Leads
from .proposals import CHANGED, can_be_held, is_one_of_several, obstacle_for, proposal_for, words_of
from .subject import Subject, narrowed, place_of, stable_key
from .suspects import Proposal, Suspect
from .voting import Voting

_PRIOR = -4.0
"""The log-odds that a label is wrong in one given way, before any evidence: about one in fifty."""
_LEAST_EVIDENCE = 0.5
_EVIDENCE_OF_A_CHECK = {Severity.ERROR: 8.0, Severity.WARNING: 6.0, Severity.NOTE: 0.5}
_MOST_PROPOSALS = 4
_NESTED = -1.0
_ERRORS_OF_A_SORT, _ABOUT_AS_STRONG = 0.002, 2.0


def find_suspects(subject: Subject, progress: Callable[[float], None] = lambda done: None) -> list[Suspect]:
    """`progress` is given the share that is done, and may raise to end the work."""
    indexes, leads = [GoldIndex(subject, document) for document in subject.gold.documents], Leads(subject)
    voting = Voting(subject, indexes, leads)
    voting.count(lambda done: progress(0.6 * done))
    consistency = Consistency(subject, indexes, leads)
    if not subject.are_peers:
        consistency.count(lambda done: progress(0.6 + 0.2 * done))
        consistency.suggest()
        suggest_boundaries(indexes, leads)
    voting.weigh()
    progress(0.9)
    labels = sum(len(document.labels) for document in subject.gold.documents)
    consistency.weigh()
    kept = [lead for lead in leads if _is_worth_a_look(subject, lead)]
    for lead in kept:
        if isinstance(lead.answer, Mention) and lead.kind is not Kind.RELABEL:
            lead.in_the_way = tuple(m for m in indexes[lead.index].overlapping(lead.answer.span) if m is not lead.gold)
        lead.evidence += _NESTED * _is_name_within_name(subject, indexes[lead.index], lead)
    kept = [lead for lead in kept if subject.are_peers or can_be_held(subject, lead)]
    _discount_crowds(kept, labels)
    suspects = [_suspect(subject, group) for group in _by_place(subject, kept)]
    if subject.are_peers:
        suspects += link_suspects(subject)
    else:
        suspects = _with_findings(subject, suspects, check_gold(subject.gold))
    return sorted(suspects, key=lambda suspect: (-suspect.score, suspect.index, suspect.span))


def _is_worth_a_look(subject: Subject, lead: Lead) -> bool:
    """A plain majority gets a place at the end. Only silence must come from systems that find such things."""
    if subject.are_peers or lead.evidence >= _LEAST_EVIDENCE:
        return bool(lead.reasons)
    present = sum(voice.answers[lead.index] is not None for voice in subject.voices)
    return (lead.answer is not None or lead.support >= _LEAST_EVIDENCE) and 2 * len(lead.voters) > present


def _is_name_within_name(subject: Subject, index: GoldIndex, lead: Lead) -> bool:
    """As “Hungary” in “King of Hungary”, which systems mark whatever the gold's rules say."""
    gold, answer = lead.gold, lead.answer
    if not isinstance(answer, Mention):
        return False
    if not isinstance(gold, Mention):
        return any(index.overlapping(answer.span))
    return size(answer.span) < size(gold.span) and subject.kind(answer) != subject.kind(gold)


def _discount_crowds(leads: Iterable[Lead], labels: int) -> None:
    """A gold has few errors of any one sort. Where many leads are about as strong, they show a habit of the systems."""
    sorts: dict[Hashable, list[Lead]] = defaultdict(list)
    for lead in leads:
        sorts[lead.kind].append(lead)
    expected = max(1.0, _ERRORS_OF_A_SORT * labels)
    for alike in sorts.values():
        strengths = sorted(lead.evidence for lead in alike)
        for lead in alike:
            crowd = len(alike) - bisect_left(strengths, lead.evidence - _ABOUT_AS_STRONG)
            lead.evidence -= log(1 + crowd / expected)


def _score(evidence: float) -> float:
    return 1 / (1 + exp(-max(-30, _PRIOR + evidence)))


def _by_place(subject: Subject, leads: Iterable[Lead]) -> Iterator[list[Lead]]:
    """Additions that overlap are one question, unless some voice makes both."""
    of_gold: dict[tuple[int, int], list[Lead]] = defaultdict(list)
    added: dict[int, list[list[Lead]]] = defaultdict(list)
    for lead in sorted(leads, key=lambda lead: -lead.evidence):
        if lead.gold:
            of_gold[lead.index, lead.gold.key].append(lead)
            continue
        groups = added[lead.index] if isinstance(lead.answer, Mention) else ()
        if group := next((each for each in groups if _are_rivals(subject, each, lead)), None):
            group.append(lead)
        else:
            added[lead.index].append([lead])
    yield from of_gold.values()
    yield from (group for groups in added.values() for group in groups)


def _are_rivals(subject: Subject, group: list[Lead], lead: Lead) -> bool:
    first, new = group[0].answer, lead.answer
    assert isinstance(first, Mention) and isinstance(new, Mention)
    is_near = overlap(first.span, new.span) or place_of(first) == place_of(new)
    if is_near and any(is_one_of_several(subject, each) for each in (group[0], lead)):
        own, other = (subject.arguments(each.source, each.item) if each.source else () for each in (group[0], lead))
        is_near = are_compatible(own, other)
    return is_near and all(set(each.voters).isdisjoint(lead.voters) for each in group)


def _suspect(subject: Subject, leads: list[Lead]) -> Suspect:
    best, index = leads[0], leads[0].index
    added = [lead for lead in leads if lead.kind is Kind.ADD]
    keys = [subject.key(index, best.gold)] if best.gold else [_key_of_new(subject, lead) for lead in added]
    proposals = tuple(proposal_for(subject, lead) for lead in (leads if subject.are_peers else leads[:_MOST_PROPOSALS]))
    return Suspect(
        index,
        tuple(dict.fromkeys(keys)),
        words_of(subject, index, best.gold or best.item),
        best.item.span if isinstance(best.item, Mention) else (),
        best.gold,
        proposals[0].reason,
        proposals,
        _score(best.evidence),
        obstacle_for(subject, index, best.gold, added),
    )


def _key_of_new(subject: Subject, lead: Lead) -> str:
    key = subject.key(lead.index, lead.item, False)
    if lead.source and isinstance(lead.item, Mention):
        return narrowed(key, lead.item.type, subject.arguments(lead.source, lead.item))
    return key


def _with_findings(subject: Subject, suspects: list[Suspect], findings: Iterable[Finding]) -> list[Suspect]:
    """A problem at a place that is suspected anyway joins that suspect."""
    by_key = {suspect.keys: suspect for suspect in suspects if suspect.gold}
    for found in (_of_finding(subject, each, each.index) for each in findings if each.index is not None):
        if other := by_key.get(found.keys):
            first, second = sorted((found, other), key=lambda each: (not each.proposals, -each.score))
            score = 1 - (1 - first.score) * (1 - second.score)
            proposals, reason = (*first.proposals, *second.proposals), f"{first.reason} {second.reason}"
            proposals = (replace(proposals[0], reason=reason), *proposals[1:]) if proposals else ()
            found = replace(first, reason=reason, proposals=proposals, score=score)
        by_key[found.keys] = found
    return [*by_key.values(), *(suspect for suspect in suspects if not suspect.gold)]


def _of_finding(subject: Subject, finding: Finding, index: int) -> Suspect:
    document, problem = subject.gold.documents[index], finding.problem
    mention = None if finding.mention is None else document.mention(finding.mention)
    reason = f"A check found that {problem.message}."

    def obstacle(gold: Corpus) -> str:
        """A fix is worked out for the mention or the facts as they were."""
        now = gold.documents[index].mention(mention.key) if mention else gold.facts
        return "" if now == (mention or subject.gold.facts) else CHANGED

    return Suspect(
        index,
        (subject.key(index, mention) if mention else stable_key(document.id, problem.code, problem.message),),
        words_of(subject, index, mention) if mention else "",
        mention.span if mention else (),
        mention,
        reason,
        (Proposal(finding.fix, reason),) if finding.fix else (),
        _score(_EVIDENCE_OF_A_CHECK[problem.severity]),
        obstacle,
    )

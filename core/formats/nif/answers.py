"""A web service's answers, checked one by one and joined into one file."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...model import InputError
from ...model.rdf_terms import CONTEXT, IN_CONTEXT, IS_STRING, TYPE, Property, text_of, without_fragment
from .parsing import Parsed, parse_rdf
from .writing import new_file

_ANSWER = Path("answer")


def _documents(parsed: Parsed) -> dict[str, str]:
    return {
        without_fragment(subject): text_of(value)
        for subject, predicate, value in parsed.triples
        if predicate == IS_STRING and (subject, TYPE, CONTEXT) in parsed.triples
    }


def answer_to(question: bytes, data: bytes) -> Parsed:
    """Refuses an answer that would not pair with its document, and so would silently score nothing."""
    if data.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html")):
        raise InputError("bad-answer", "it is a web page, not NIF")
    answer = parse_rdf(data, _ANSWER)
    ((iri, text),) = _documents(parse_rdf(question, _ANSWER)).items()
    found = _documents(answer)
    if len(found) != 1:
        held = f"holds {len(found)} documents" if found else "has no nif:Context with a text"
        raise InputError("bad-answer", f"it {held}, and should repeat the document <{iri}>")
    ((own_iri, own_text),) = found.items()
    if len(own_text) != len(text):
        raise InputError("bad-answer", f"its text has {len(own_text):,} characters, and {len(text):,} were sent")

    def as_asked(term: str) -> str:
        """A service may name the document in its own way. GERBIL takes any answer as that to its question."""
        return iri + term.removeprefix(own_iri) if without_fragment(term) == own_iri else term

    return replace(
        answer, triples=[(as_asked(subject), name, as_asked(value)) for subject, name, value in answer.triples]
    )


def joined(answers: Sequence[Parsed], target: Path) -> bytes:
    subjects: dict[str, dict[Property, None]] = defaultdict(dict)
    for number, answer in enumerate(answers):
        # Blank nodes, and mentions whose IRI an earlier answer used, must not fall together.
        names = {term: f"{term}_{number}" for triple in answer.triples for term in triple if term.startswith("_:")}
        names |= {s: f"{s};answer={number}" for s, p, _ in answer.triples if p == IN_CONTEXT and s in subjects}
        for subject, predicate, value in answer.triples:
            subjects[names.get(subject, subject)][predicate, names.get(value, value)] = None
    return new_file({subject: list(properties) for subject, properties in subjects.items()}, target)

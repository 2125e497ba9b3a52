"""The TAC KBP scorer's report and comparison file, in its exact layout."""

from collections.abc import Iterator, Sequence

from ..model import InputError, Mention
from ..model.nuggets import realis
from ..model.ordering import natural_order
from ..model.spans import size
from ..scoring import Scores, Tally
from ..scoring.coreference import AVERAGED, METRICS
from ..scoring.metrics import WHOLE, harmonic, share
from ..tasks.events.comparison import Comparison
from ..tasks.events.figures import defined, gold_types
from ..tasks.events.mapping import LEVELS
from ..text.likeness import canonical
from ..text.wording import quote

_PARTS = ("precision", "recall", "f1")
_HEADINGS = "Prec  \tRec  \tF1   "
_HEADING_WIDTH = len(_HEADINGS)
_LONGEST_SPAN = 1_000_000


def _percent(value: float | None) -> str:
    return "nan" if value is None else f"{value * 100:.2f}"


def mention_report(comparisons: Sequence[Comparison], scores: Scores, total: Tally) -> Iterator[str]:
    width = max(len(name) for name in ("Doc ID", *(each.document_id for each in comparisons)))
    yield "========Document Mention Detection Results=========="
    yield " " * width + "\t" + "\t|\t".join(level.rjust(_HEADING_WIDTH) for level in LEVELS)
    yield "Doc ID".rjust(width) + "\t" + "\t|\t".join([_HEADINGS] * len(LEVELS))
    for each in comparisons:
        groups = []
        for level in LEVELS:
            credit = sum(pair.credit for pair in each.mapping(level))
            system, gold = len(each.system.mentions), len(each.gold.mentions)
            ratios = harmonic(share(credit, system * WHOLE), share(credit, gold * WHOLE))
            groups.append("\t".join(map(_percent, defined(ratios, system, gold))))
        yield each.document_id.rjust(width) + "\t" + "\t|\t".join(groups)

    width = max(map(len, ("Type", *gold_types(total))))
    yield from ("", "", "========Mention Type Results==========", "Type".rjust(width) + "\tPrec\tRec\tF1\t#Gold\t#Sys")
    for name in gold_types(total):
        ratios = (f"{scores.values[f'type.{name}.{part}']:.2f}" for part in _PARTS)
        yield "\t".join(
            (name.rjust(width), *ratios, *(str(scores.values[f"type.{name}.{n}"]) for n in ("gold", "system")))
        )

    width = max(map(len, LEVELS))
    yield from ("", "=======Final Mention Detection Results=========")
    yield "\t".join((" " * width, *(f"{name} Average".rjust(_HEADING_WIDTH) for name in ("Micro", "Macro"))))
    yield "\t".join(("Attributes".rjust(width), _HEADINGS, _HEADINGS))
    for level in LEVELS:
        values = (
            scores.values[f"mention.{level}.{average}.{part}"] for average in ("micro", "macro") for part in _PARTS
        )
        yield "\t".join((level.rjust(width), *map(_percent, values)))


def coreference_report(scores: Scores) -> Iterator[str]:
    yield from ("", "=======Final Mention Coreference Results=========")
    for metric in ("bcub", "ceafe", "ceafm", "muc", "blanc"):
        star = "" if metric in AVERAGED else " *"
        yield f"Metric : {metric}\tScore\t{_percent(scores.values[f'coref.{metric}.f1'])}{star}"
    yield f"Overall Average CoNLL score\t{_percent(scores.values['coref.average.f1'])}"
    yield from ("", "* Score not included for final CoNLL score.")


def coreference_log(scores: Scores, total: Tally) -> Iterator[str]:
    """The totals that the CoNLL scorer prints, in its wording."""
    for metric in METRICS:
        precision, recall, both = (f"{(scores.values[f'coref.{metric}.{part}'] or 0) * 100:g}%" for part in _PARTS)
        found, offered = (
            f"({total[f'coref.{metric}.{above}'] / WHOLE:.15g} / {total[f'coref.{metric}.{below}']})"
            for above, below in (("recalled", "gold"), ("precise", "system"))
        )
        if metric == "blanc":
            found, offered = (f"({scores.values[f'coref.blanc.{part}']:g} / 1)" for part in ("recall", "precision"))
        yield from ("", f"METRIC {metric}:", "", "====== TOTALS =======")
        label = "BLANC" if metric == "blanc" else "Coreference"
        yield f"{label}: Recall: {found} {recall}\tPrecision: {offered} {precision}\tF1: {both}"


def sequencing_report(scores: Scores) -> Iterator[str]:
    for kind in ("Subevent", "After", "All"):
        values = (scores.values[f"sequencing.{kind.lower()}.{part}"] for part in ("f1", "precision", "recall"))
        both, precision, recall = ("nan" if value is None else str(round(value * 100, 4)) for value in values)
        yield from ("", f"=======Event Sequencing Results for {kind} =======", "=== Temporal Awareness Score ===")
        yield from ("Evaluated considering implicit relations in recall as well", "Temporal Score\tF1\tP\tR")
        yield from (f"\t\t{both}\t{precision}\t{recall}\t", f"Overall Temporal Awareness Score (F1 score): {both}")
    yield ""


def comparison_file(comparison: Comparison, system_name: str, with_clusters: bool) -> Iterator[str]:
    def side(mention: Mention) -> str:
        if comparison.in_tokens:
            units = sorted(comparison.visible_tokens(mention), key=natural_order)
        elif size(comparison.visible_span(mention)) > _LONGEST_SPAN:
            message = f"{mention.id} in {quote(comparison.document_id)} is too long to list character by character"
            raise InputError("too-long", message)
        else:
            units = [str(offset) for start, end in comparison.visible_span(mention) for offset in range(start, end)]
        return "\t".join(
            (mention.id, ",".join(units), canonical(mention.type), canonical(realis(mention)), mention.text)
        )

    gold, system = comparison.gold, comparison.system
    pairs = {pair.gold: pair for pair in comparison.mapping("plain")}
    yield f"#BeginOfDocument {comparison.document_id}"
    for index, mention in enumerate(gold.mentions):
        pair = pairs.get(index)
        answer = f"{side(system.mentions[pair.system])}\t{pair.credit / WHOLE:.2f}" if pair else "-\t-"
        yield f"{system_name}\t{side(mention)}\t|\t{answer}"
    mapped = {pair.system for pair in pairs.values()}
    yield from (f"{system_name}\t-\t|\t{side(m)}\t-" for index, m in enumerate(system.mentions) if index not in mapped)
    for name, each in (("gold", gold), ("system", system)) if with_clusters else ():
        for cluster in each.written_clusters:
            members = (each.mentions[index] for index in cluster)
            yield f"@coref\t{name}\t" + ",".join(f"{mention.id}:{mention.text.replace(',', '')}" for mention in members)
    yield "#EndOfDocument "

"""Agreement as rows of words, for the terminal and the window."""

from ..reviewing.agreement import Agreement, Figures

HEADER = ("", "Labels", "Span F1", "F1", "Cohen’s κ", "Fleiss’ κ", "Krippendorff’s α")
LEGEND = (
    "F1 needs span and label to be equal. κ and α are on the labels of equal spans; for a type, on “this type or not”."
)


def _text(figure: float | None) -> str:
    return "–" if figure is None else f"{figure:.3f}"


def _row(name: str, own: Figures) -> list[str]:
    figures = own.span_f1, own.f1, own.cohen_kappa, own.fleiss_kappa, own.krippendorff_alpha
    return [name, f"{own.labels:,}", *map(_text, figures)]


def agreement_rows(agreement: Agreement) -> list[list[str]]:
    pairs = (
        [f"{each.first} and {each.second}", "", *map(_text, (each.span_f1, each.f1, each.cohen_kappa)), "", ""]
        for each in (agreement.pairs if len(agreement.pairs) > 1 else ())
    )
    types = (_row(f"Type {name}", figures) for name, figures in agreement.types.items())
    return [_row("All annotators", agreement.overall), *pairs, *types]

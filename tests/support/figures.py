"""Expected figures by the textbook formulas, for the tests of the scorers."""


def ratios(prefix, precision, recall, f1=None):
    f1 = (2 * precision * recall / (precision + recall) if precision else 0) if f1 is None else f1
    return {f"{prefix}precision": precision, f"{prefix}recall": recall, f"{prefix}f1": f1}


def of_counts(prefix, tp, fp, fn):
    return ratios(prefix, tp / (tp + fp), tp / (tp + fn)) if tp else ratios(prefix, 0, 0)


def mean_of(prefix, *groups):
    """Precision, recall and F1, each averaged on its own."""
    columns = zip(*(group.values() for group in groups), strict=True)
    return ratios(prefix, *(sum(column) / len(groups) for column in columns))

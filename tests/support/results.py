"""A folder in ELEVANT's layout, made from the sample articles."""

import json

from .samples import ARTICLES, PREDICTIONS, jsonl, write


def _perfect(article):
    return [{"span": label["span"], "id": label["entity_id"]} for label in article["labels"]]


def results_folder(folder):
    """Two benchmarks. On "news", "half" answers only the first article."""
    runs = {
        "good": list(map(_perfect, ARTICLES)),
        "poor": PREDICTIONS,
        "old_deprecated": [[], _perfect(ARTICLES[1])],
    }
    for bench in ("news", "wiki"):
        write(folder / f"benchmarks/{bench}.benchmark.jsonl", jsonl(ARTICLES))
        about = {"name": bench.title(), "description": f"All about <b>{bench}</b>"}
        write(folder / f"benchmarks/{bench}.metadata.json", json.dumps(about))
        for name, found in (runs | ({"half": runs["good"][:1]} if bench == "news" else {})).items():
            answers = [article | {"entity_mentions": each} for article, each in zip(ARTICLES, found, strict=False)]
            write(folder / f"evaluation-results/{name}/{name}.{bench}.linked_articles.jsonl", jsonl(answers))
    return folder


def without_arguments(values):
    """The figures that TBF can be scored for."""
    return {key: value for key, value in values.items() if not key.startswith(("arguments.", "events."))}

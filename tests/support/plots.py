"""A session whose names and mentions look like formulas or markup."""

from goldsmith.core.project import OpenRequest

from .samples import jsonl, label, write

ODD = ("=SUM(A1)", "<script>", "50% & _x_")


def odd_request(folder):
    """Each system is named after one mention, which it alone misses."""
    text = " and ".join(ODD)
    spans = [[text.index(words), text.index(words) + len(words)] for words in ODD]
    labels = [label(n, *span, f"Q{n + 1}", words) for n, (span, words) in enumerate(zip(spans, ODD, strict=True))]
    article = {"id": 0, "title": "</td><img src=x>", "text": text, "labels": labels}
    systems = []
    for number, name in enumerate(ODD):
        found = [{"span": each["span"], "id": each["entity_id"]} for each in labels if each["name"] != name]
        path = write(folder / f"s{number}.odd.linked_articles.jsonl", jsonl([article | {"entity_mentions": found}]))
        write(folder / f"s{number}.odd.metadata.json", jsonl([{"experiment_name": name}]))
        systems.append(path)
    return OpenRequest(write(folder / "odd.benchmark.jsonl", jsonl([article])), tuple(systems))

"""How many of the review queue's first suspects are errors that the corpora's keepers later corrected."""

import os
import time
from collections import defaultdict
from statistics import fmean
from types import SimpleNamespace

import psutil
from msgspec.structs import replace

from goldsmith.core.reviewing.decisions import Lesson
from goldsmith.core.reviewing.learning import Learner
from goldsmith.core.reviewing.ranking import find_suspects
from goldsmith.core.reviewing.tagger_evidence import tagging_for
from goldsmith.core.services.model_download import model_folder
from support import needs_shared
from support.corrected import edition, reviewed, voted
from support.suspects import plain_voting, revised_benchmark
from support.taggers import tagger_systems

pytestmark = needs_shared
NAMES = ("sonar", "idner", "jawiki")
RELEASE = "36, 32, 13"
"""Of commit a2f77b3, from the data's README."""


def tell(report, what, hits, target=""):
    for count in (50, 100):
        own = [sum(each[:count]) for each in hits]
        report(f"{what}, first {count}", f"{', '.join(map(str, own))}; mean {fmean(own):.1f}", target * (count == 50))


def test_editions(report):
    """It downloads the default model, unless GOLDSMITH_MODEL names a folder."""
    folder, hits = model_folder(os.environ.get("GOLDSMITH_MODEL", "default")), defaultdict(list)
    report("The release on sonar, idner and jawiki, first 50", RELEASE)
    for name in NAMES:
        project, places = edition(name)
        start, peak = time.process_time(), [0]
        tagging = tagging_for(
            project.review_input, folder, lambda _, peak=peak: peak.append(psutil.Process().memory_info().rss)
        )
        tokens = sum(len(each.text.split()) for each in project.gold.documents)
        cost = f"{time.process_time() - start:.0f} CPU s, {max(peak) / 1e9:.2f} GB"
        report(f"The encoder on {name}, {tokens:,} tokens", cost, "60 s for 50,000; 1.5 GB")
        with_systems = replace(project.review_input, annotators=list(tagger_systems(project.gold)))
        hits["Five systems: plain voting"].append(voted(with_systems, places))
        for systems, inputs in (("No systems", project.review_input), ("Five systems", with_systems)):
            for encoder, own in (("queue", None), ("encoder", tagging)):
                suspects = find_suspects(inputs, tagging=own)
                for learns in (False, True):
                    hits[f"{systems}: {encoder}{' with verdicts' * learns}"].append(reviewed(suspects, places, learns))
    targets = {
        "No systems: queue with verdicts": "36",
        "No systems: encoder": "35",
        "No systems: encoder with verdicts": "40",
    }
    for what, own in sorted(hits.items()):
        tell(report, what, own, targets.get(what, ""))


def test_wiki_fair(report):
    project, revised = revised_benchmark()
    folder, inputs = model_folder(os.environ.get("GOLDSMITH_MODEL", "default")), project.review_input
    ids = [each.id for each in project.gold.documents]
    places = SimpleNamespace(under=lambda suspect: {(ids[suspect.index], suspect.span)} & revised)
    tell(report, "Wiki-Fair: plain voting", [[each in revised for each in plain_voting(inputs)]])
    for encoder, tagging in (("queue", None), ("encoder", tagging_for(inputs, folder))):
        suspects = find_suspects(inputs, tagging=tagging)
        for learns in (False, True):
            what = f"Wiki-Fair: {encoder}{' with verdicts' * learns}"
            tell(report, what, [reviewed(suspects, places, learns)], "12, as the release")


def test_ranking_anew(report):
    project, _ = edition("idner")
    found = find_suspects(project.review_input)
    suspects = [
        replace(each, traits=(*each.traits[:-1], str(n))) for n in range(20_000 // len(found)) for each in found
    ]
    learner, lessons = (
        Learner(suspects),
        [Lesson(each.traits, each.score, n % 3 > 0) for n, each in enumerate(suspects[:1000])],
    )
    start = time.perf_counter()
    learner.ranked(lessons)
    report("Ranking 20,000 suspects after 1,000 verdicts", f"{1000 * (time.perf_counter() - start):.0f} ms", "50 ms")

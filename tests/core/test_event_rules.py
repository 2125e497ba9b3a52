"""The fast scorer against the rules written out plainly, and what the reference data does not cover."""

import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goldsmith.core.editing import mentions
from goldsmith.core.formats import read
from goldsmith.core.formats.parts.token_tables import TableLayout, read_token_table
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Document, InputError, Link, LinkKind, Mention
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring import Verdict
from goldsmith.core.tasks.events import Events
from goldsmith.core.tasks.events.comparison import Comparison, Rules
from goldsmith.core.tasks.events.mapping import LEVELS
from goldsmith.core.text.tokenizing import table_of, tokenize
from support.samples import SYSTEM_TBF, TBF, TEXT, sample, write


def event(key, start, end, kind="A", realis="Actual"):
    return Mention(key, ((start, end),), kind, attributes=(("Realis", realis),), is_event=True, id=f"E{key}")


EVENTS = st.lists(
    st.tuples(st.integers(0, 4), st.integers(0, 3), *[st.sampled_from(["A", "B", "NOT_ANNOTATED"])] * 2), max_size=9
).map(lambda rows: tuple(event(key, start, start + size, *labels) for key, (start, size, *labels) in enumerate(rows)))


@given(gold=EVENTS, system=EVENTS, level=st.sampled_from(list(LEVELS)))
@settings(max_examples=300)
def test_the_mapping_is_greedy_by_overlap_then_system_line_then_gold_line(gold, system, level):
    def dice(g, s):
        ours, theirs = (set(range(*mention.span[0])) for mention in (g, s))
        return Fraction(2 * len(ours & theirs), len(ours) + len(theirs)) if ours & theirs else 0

    def agrees(g, s):
        values = ((g.type, s.type), (g.attributes[0][1], s.attributes[0][1]))
        return all(
            ours in (theirs, "NOT_ANNOTATED")
            for (ours, theirs), asked in zip(values, LEVELS[level], strict=True)
            if asked
        )

    expected = []
    for _, s, g in sorted((-dice(g, s), s.key, g.key) for g in gold for s in system if dice(g, s) and agrees(g, s)):
        if all(g != taken_g and s != taken_s for taken_g, taken_s in expected):
            expected.append((g, s))

    pairs = Comparison(Document("d", None, gold), Document("d", None, system), Rules()).mapping(level)
    assert [(pair.gold, pair.system) for pair in pairs] == expected


def closure(pairs):
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs = pairs | more
    return pairs


def random_side(generator):
    """A document, and its After links expanded to pairs of places."""
    places = generator.sample(range(9), 7)
    cuts = sorted(generator.sample(range(1, 7), 4))
    clusters = [places[a:b] for a, b in itertools.pairwise([0, *cuts, 7])]
    edges = {edge for edge in itertools.combinations(range(5), 2) if generator.random() < 0.4}
    links = [Link(10 + n, LinkKind.CLUSTER, "Coreference", tuple(cluster)) for n, cluster in enumerate(clusters)]
    links += [
        Link(20 + n, LinkKind.RELATION, "After", (clusters[a][0], clusters[b][-1])) for n, (a, b) in enumerate(edges)
    ]
    paths = closure(edges)
    needed = {(a, b) for a, b in edges if not any((a, via) in paths and (via, b) in paths for via in range(5))}
    document = Document("d", None, tuple(event(place, place, place + 1) for place in places), tuple(links))
    return document, {pair for a, b in needed for pair in itertools.product(clusters[a], clusters[b])}


@given(seed=st.integers(0, 10**6))
@settings(max_examples=150)
def test_counting_links_between_clusters_equals_expanding_them(seed):
    generator, task = random.Random(seed), Events(Options())
    (gold, gold_pairs), (system, system_pairs) = random_side(generator), random_side(generator)
    precise, recalled = system_pairs & closure(gold_pairs), gold_pairs & closure(system_pairs)
    ends = len({end for pair in gold_pairs for end in pair} & {end for pair in system_pairs for end in pair})
    bonus = len(precise - gold_pairs) * 0.99 / (1 + ends * (ends - 1) / 2 - len(recalled))
    values = task.scores(task.tally(gold, system)).values

    assert values["sequencing.after.precision"] == pytest.approx(len(precise) / max(1, len(system_pairs)))
    assert values["sequencing.after.recall"] == pytest.approx((len(recalled) + bonus) / max(1, len(gold_pairs)))
    assert values["sequencing.all.f1"] == values["sequencing.after.f1"]


def test_a_pile_on_one_span_and_a_huge_cluster_are_scored():
    pile = tuple(event(key, 0, 4, f"T{key % 30}") for key in range(900))
    chain = tuple(event(key, key * 5, key * 5 + 4) for key in range(1000, 5000))
    halves = [tuple(mention.key for mention in half) for half in (chain[:2000], chain[2000:])]
    links = (
        *(Link(n, LinkKind.CLUSTER, "Coreference", half) for n, half in enumerate(halves, 6000)),
        Link(7000, LinkKind.RELATION, "After", (1000, 4999)),
    )
    document, task = Document("d", None, (*pile, *chain), links), Events(Options())
    total = task.tally(document, document)

    assert total["sequencing.after.gold"] == 2000 * 2000
    assert {
        task.scores(total).values[f"{key}.f1"]
        for key in ("mention.mention_type.micro", "coref.average", "sequencing.all")
    } == {1}


def test_a_cycle_makes_only_the_sequencing_figures_null_and_says_where(tmp_path):
    request = sample(tmp_path, "tbf")
    before = open_project(request).runs[0].scores
    write(request.gold, TBF.replace("@Subevent", "@After\tR8\tE1,E4\n@After\tR9\tE4,E6\n@Subevent"))
    after = open_project(request).runs[0].scores

    assert {key for key in before.values if after.values[key] != before.values[key]} == {
        k for k in before.values if k.startswith("sequencing.")
    }
    assert after.values["sequencing.after.f1"] is None
    assert after.reason("sequencing.after.f1").startswith("in “raid”, the gold's links form a cycle: After E")


def test_links_and_clusters_have_cases_that_name_the_difference(tmp_path):
    request = sample(tmp_path, "tbf")
    write(
        request.systems[0],
        SYSTEM_TBF.replace("Life_Die", "Conflict_Attack").replace("@After", "@After\tR2\tS1,S3\n@After"),
    )
    project = open_project(request)
    cases = project.link_cases(project.runs[0], 0, project.first_matching)

    assert [case.explanation for case in cases.clusters] == ["Split: the system makes 2 clusters of it"]
    assert [verdict for verdict, _ in cases.gold.values()] == [Verdict.PARTIAL, Verdict.MISSED]
    assert [verdict for verdict, _ in cases.system.values()] == [Verdict.SPURIOUS, Verdict.CORRECT]


def test_the_scorers_oddities_are_noted_only_where_they_bear_on_a_figure(tmp_path):
    request = sample(tmp_path, "tbf")
    notes = open_project(request).runs[0].scores.notes

    assert notes["mention.plain.micro.f1"] == "The system has 1 mention in documents with no gold mention, at no cost."
    assert open_project(OpenRequest(request.gold, (request.gold,))).runs[0].scores.notes == {}


@pytest.fixture
def tables(tmp_path):
    """In LDC's convention, under a doubled extension."""
    rows = [f"t{n}\t{TEXT[start:end]}\t{start} \t{end - 1}\n" for n, (start, end) in enumerate(tokenize(TEXT, []))]
    write(tmp_path / "tkn/raid.txt.tab", "token_id\ttoken_str\ttkn_begin\ttkn_end\n" + "".join(rows))
    return tmp_path / "tkn"


IN_TOKENS = "#BeginOfDocument raid\nr\traid\tE1\tt2,t3,t4\tmade her way\tMovement\tActual\t0.5\n#EndOfDocument\n"


def test_both_conventions_of_token_table_give_the_same_tokens(tmp_path, tables):
    (tmp_path / "own.tab").write_bytes(table_of(TEXT, tokenize(TEXT, [])))
    ldc, own = (
        read_token_table(path, TableLayout()).tokens for path in (tables / "raid.txt.tab", tmp_path / "own.tab")
    )

    assert [(token.start, token.end) for token in ldc] == [(token.start, token.end) for token in own]
    assert all(TEXT[token.start : token.end] == token.text for token in own)


def test_brat_gold_meets_token_submissions_through_tables_found_beside_it(tmp_path, tables):
    request = sample(tmp_path, "brat")
    write(request.systems[0], IN_TOKENS)
    project = open_project(request)
    case = next(case for case in project.cases(project.runs[0], 1, "plain") if case.system)

    assert (case.credit, case.system.span) == (pytest.approx(0.8), ((11, 23),))
    (tables / "raid.txt.tab").unlink()
    with pytest.raises(InputError, match="needs the token table of “raid”"):
        open_project(request)


@pytest.mark.parametrize("system", [IN_TOKENS, IN_TOKENS.replace("t2,t3,t4", "11,23")], ids=["tokens", "characters"])
def test_invisible_words_count_in_no_span(tmp_path, tables, system):
    request = sample(tmp_path, "tbf")
    options = Options(invisible=write(tmp_path / "words.txt", "Her\nthe\n"))
    project = open_project(OpenRequest(request.gold, (write(request.systems[0], system),), options=options))

    assert project.runs[0].scores.values["mention.plain.micro.precision"] == 1


def test_gold_in_tokens_is_edited_by_whole_tokens(tmp_path, tables):
    sample(tmp_path, "tbf")
    project = open_project(OpenRequest(write(tmp_path / "gold.tbf", IN_TOKENS)))
    document = mentions.update(project.gold.documents[0], 1, span=((12, 15), (20, 22)))
    project.edit("Edit", {0: mentions.add(document, ((47, 49),), type="Attack")})

    assert project.format.write(project.gold, project.gold.path)[project.gold.path].decode().splitlines()[1:3] == [
        "r\traid\tE1\tt2,t4\tmade way\tMovement\tActual\t0.5",
        "r\traid\tE2\tt10\traid\tAttack\tNOT_ANNOTATED",
    ]


def test_the_tokenizer_drops_separators_cuts_at_marks_and_keeps_every_other_character():
    text = "<a href='x/y'>An anti-war U.S. firefight/raid didn't cost 1,000.5 元钱 😊"
    tokens = tokenize(text, [(text.index("fight"), text.index("/raid"))])

    assert [text[start:end] for start, end in tokens] == [
        *(
            "<a href='x/y'>",
            "An",
            "anti",
            "war",
            "U.S.",
            "fire",
            "fight",
            "raid",
            "did",
            "n't",
            "cost",
            "1,000.5",
            "元",
            "钱",
            "😊",
        )
    ]


def test_a_text_with_an_uncounted_first_line_break_stays_consistent_when_edited(tmp_path):
    write(tmp_path / "a.txt", "\nBob met Eve")
    ann = write(tmp_path / "a.ann", "T1\tPER 0 3\tBob\n")
    project = open_project(OpenRequest(ann))
    project.edit("Add", {0: mentions.add(project.gold.documents[0], ((8, 11),), type="PER")})
    ann.write_bytes(project.format.write(project.gold, ann)[ann])

    assert [problem.code for problem in project.problems] == ["offsets-shifted"]
    assert [(m.span, m.text) for m in read(ann).documents[0].mentions] == [(((0, 3),), "Bob"), (((8, 11),), "Eve")]
    assert project.format.write(project.gold, tmp_path / "copy")[tmp_path / "copy/a.txt"] == b"\nBob met Eve"

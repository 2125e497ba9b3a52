"""Properties of the geometry, on generated texts and on real corpora."""

from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Document, Link, LinkKind, Mention
from goldsmith.core.project import OpenRequest
from goldsmith.gui.canvas.blocks import block_at
from goldsmith.gui.canvas.document_layout import HEADING, DocumentLayout
from goldsmith.gui.canvas.emphasis import Emphasis
from goldsmith.gui.canvas.hits import hit_at
from goldsmith.gui.canvas.options import ViewOptions
from goldsmith.gui.canvas.painting import RowPainter
from goldsmith.gui.canvas.pens import Pens
from goldsmith.gui.state.selection import Selection
from goldsmith.gui.widgets import theme
from support import CONFORMANCE, needs_shared

WORDS = [
    *(
        "a",
        "port",
        "office",
        "strike ",
        "2024",
        "e\u0301",
        "\U0001f60a",
        "👨\u200d👩\u200d👧",
        "北京",
        "\ufeff",
        "\x00",
    ),
    *("שלום", "עולם ", "سلام", "لا ", " ", " ", " ", ", ", "\t", "\n", "\r\n", "\u00a0"),
]
TYPES = ["X", "Attack", "Positive_regulation", "Movement_Transport-Artifact", "W" * 90]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=60).map("".join)


@st.composite
def annotated(draw, text):
    offsets = st.integers(0, len(text))
    fragment = st.tuples(offsets, st.integers(0, 14)).map(lambda f: (f[0], min(len(text), sum(f))))
    spans = draw(st.lists(st.lists(fragment, min_size=1, max_size=3).map(tuple), min_size=1, max_size=10))
    attributes = st.sampled_from([(), (("Negation", ""), ("Realis", "Actual"))])
    mentions = [
        Mention(key, span, draw(st.sampled_from(TYPES)), attributes=draw(attributes), is_event=True)
        for key, span in enumerate(spans + spans[: draw(st.integers(0, 2))])
    ]
    keys = st.integers(0, len(mentions) - 1)
    links = draw(
        st.lists(st.tuples(st.sampled_from(LinkKind), st.sampled_from(TYPES), st.tuples(keys, keys)), max_size=8)
    )
    return Document("d", text, tuple(mentions), tuple(Link(100 + n, *link) for n, link in enumerate(links)))


pairs = texts.flatmap(lambda text: st.tuples(annotated(text), annotated(text)))
widths = st.integers(260, 900)


def sheet_of(project, width, **options):
    return DocumentLayout(Selection(project), ViewOptions(**options), Pens(project, theme.LIGHT), width)


def rows_of(sheet, index=0):
    return [row for row in sheet.rows_from(sheet.row_at(index, HEADING)) if row.line]


def assert_boxes_are_apart(sheet, index=0):
    """From one another, from the text, from the next row and from the edges of the column."""
    metrics = sheet.metrics
    for row in rows_of(sheet, index):
        room = QRectF(-metrics.margin, -row.above, sheet.column_width, row.height)
        for drawing in row.drawings:
            boxes = [shape.rect for shape in (*drawing.labels, *drawing.curves)]
            assert all(room.contains(box) for box in boxes)
            for first, second in combinations([QRectF(0, 0, sheet.text_width, metrics.band), *boxes], 2):
                assert not first.intersects(second)


@given(pairs, widths, st.sampled_from([0.7, 1.0, 1.5]))
def test_no_two_boxes_intersect(make_project, pair, width, zoom):
    sheet = sheet_of(make_project([pair[0]], [pair[1]]), width, labels=True, zoom=zoom)
    assert_boxes_are_apart(sheet)
    labels = [label for row in rows_of(sheet) for label in row.drawings[0].labels if label.is_head]
    assert len(labels) == len(pair[0].mentions) + len(pair[1].mentions)
    assert all((label.rect.bottom() <= 0) == label.piece.mark.is_gold for label in labels)


@needs_shared
@pytest.mark.parametrize("folder", ["corpora/bionlp_ge", "corpora/bionlp_id", "tutorials/news", "made/quirks"])
def test_no_two_boxes_intersect_in_real_corpora(qapp, folder):
    project = open_project(OpenRequest(CONFORMANCE / "brat" / folder))
    sheet = sheet_of(project, 640, labels=True)
    for index in range(len(project.gold.documents)):
        assert_boxes_are_apart(sheet, index)


@given(pairs, widths, st.booleans())
def test_every_fragment_is_drawn_over_its_own_characters_and_no_others(make_project, pair, width, labels):
    gold = pair[0]
    rows = rows_of(sheet_of(make_project([gold]), width, labels=labels))
    for row in rows:
        pieces = {(piece.mark.mention.key, piece.fragment): piece for piece in row.drawings[0].pieces}
        for start, end, leading, trailing in row.line.cells:
            if abs(leading - trailing) <= 4.5 or gold.text[start].isspace():
                continue
            middle = (leading + trailing) / 2
            for mention in gold.mentions:
                for first, last in mention.span:
                    piece = pieces.get((mention.key, (first, last)))
                    is_covered = piece is not None and any(left <= middle <= right for left, right in piece.intervals)
                    if first <= start and end <= last:
                        assert is_covered
                    elif last <= start or end <= first:
                        assert not is_covered
    drawn = {(piece.mark.mention.key, piece.fragment) for row in rows for piece in row.drawings[0].pieces}
    assert drawn == {(mention.key, fragment) for mention in gold.mentions for fragment in mention.span}


@given(texts, widths)
@example("שלום IBM 2024 עולם", 600)
@example("a\r\nBob \U0001f60a Bob\tسلام لا x", 600)
def test_a_click_on_a_character_gives_its_offset(make_project, text, width):
    sheet = sheet_of(make_project([Document("d", text)]), width)
    for row in rows_of(sheet):
        cells = row.line.cells
        assert "".join(text[start:end] for start, end, _, _ in cells) == text[row.start : row.line.end]
        for start, end, leading, trailing in cells:
            if abs(leading - trailing) > 1 and not text[start].isspace():
                for share, boundary in ((0.25, start), (0.75, end)):
                    point = QPointF(sheet.left(0) + leading + share * (trailing - leading), row.above + 5)
                    hit = hit_at(sheet, [(row, 0)], point)
                    assert (hit.character, hit.boundary) == (start, boundary)


def painted(sheet):
    image = QImage(round(sheet.width), 60, QImage.Format.Format_Grayscale8)
    image.fill(255)
    with QPainter(image) as painter:
        RowPainter(painter, sheet, Emphasis()).paint(sheet.row_at(0, 0), 0)
    return image


@pytest.mark.parametrize(
    "text", ["\ufeff\U0001f60a \U0001f60a H  x", "שלום H  עולם", "שלום IBM H  2024 עולם", "ab שלום H  עולם\tz"]
)
def test_the_cell_of_a_character_is_where_its_ink_is(make_project, text):
    """Judged by pixels, so it does not rest on the positions that the other properties share."""
    sheets = [sheet_of(make_project([Document("d", each)]), 500) for each in (text, text.replace("H", "N"))]
    first, second = map(painted, sheets)
    offset = text.index("H")
    left, right = (sheets[0].left(0) + x for x in sheets[0].row_at(0, 0).line.edges(offset))
    inked = [x for x in range(500) if any(first.pixelColor(x, y).value() < 128 for y in range(40))]
    inside = [x for x in inked if left <= x < right]
    assert len(inside) >= (right - left) / 2
    assert not [x for x in inked if left - 2 <= x < left - 0.5 or right + 0.5 < x <= right + 2]
    assert first != second


def test_spans_do_not_move_the_glyphs(make_project):
    plain = Document("d", "שלום IBM 2024 עולם")
    marked = replace(plain, mentions=(Mention(0, ((0, 4),), "A"), Mention(1, ((2, 8),), "B")))
    before, after = (sheet_of(make_project([each]), 500, labels=True).row_at(0, 0) for each in (plain, marked))
    assert before.line.cells == after.line.cells
    crossing = next(piece for piece in after.drawings[0].pieces if piece.fragment == (2, 8))
    assert len(crossing.intervals) == 2


def test_a_long_span_without_spaces_wraps(make_project):
    sheet = sheet_of(make_project([Document("d", "北京" * 500, (Mention(0, ((0, 1000),), "City"),))]), 500, labels=True)
    rows = rows_of(sheet)
    assert len(rows) > 5
    assert all(row.drawings[0].pieces[0].right <= sheet.text_width for row in rows)
    assert sum(len(row.drawings[0].labels) for row in rows) == 1


@pytest.mark.parametrize("labels", [False, True])
def test_fragments_in_two_paragraphs_are_joined_through_the_margins(make_project, labels):
    document = Document("d", "They called it\n\nall off", (Mention(0, ((5, 11), (20, 23)), "End"),))
    sheet = sheet_of(make_project([document]), 500, labels=labels)
    (leaving,), between, (arriving,) = (row.drawings[0].joins for row in rows_of(sheet))
    assert (leaving.right > sheet.text_width, between, arriving.left < 0) == (True, [], True)


def test_an_arc_to_another_line_names_its_far_end_on_both_lines(make_project):
    mentions = (Mention(0, ((0, 6),), "A"), Mention(1, ((37, 42),), "B"))
    link = Link(2, LinkKind.RELATION, "After", (0, 1))
    text = "Strike\nand then, after a long while, fired"
    sheet = sheet_of(make_project([Document("d", text, mentions, (link,))]), 900, labels=True)
    (leaving,), (arriving,) = (row.drawings[0].curves for row in rows_of(sheet))
    assert (leaving.text, arriving.text) == ("After · to “fired”", "After · from “Strike”")
    assert leaving.points[-1].x() > sheet.text_width > 0 > arriving.points[0].x()


@given(
    st.lists(
        st.tuples(st.sampled_from(["word ", "北", "e\u0301", "End. ", "\r\n", "\n"]), st.integers(1, 1500)), max_size=8
    )
)
def test_blocks_tile_the_text_wherever_the_search_starts(runs):
    text = "".join(part * (min(times, 3) if "\n" in part else times) for part, times in runs)
    blocks = [block_at(text, 0)]
    while blocks[-1].stop <= len(text):
        blocks.append(block_at(text, blocks[-1].stop))
    assert all(first.stop == second.start for first, second in pairwise(blocks))
    for block in blocks:
        assert block.end - block.start <= 4400
        assert text[block.end : block.stop] in ("", "\n", "\r\n")
        assert "\n" not in text[block.start : block.end]
        assert not text.startswith("\u0301", block.start)
        assert {block_at(text, offset) for offset in (block.start, (block.start + block.end) // 2, block.stop - 1)} == {
            block
        }


def test_a_mention_is_found_far_from_where_it_starts(make_project):
    text = "word " * 3000
    gold = Document("d", text, (Mention(0, ((0, 4), (14000, 14004)), "A", is_event=True),))
    system = Document("d", text, (Mention(0, ((0, 14500),), "A", is_event=True),))
    pieces = sheet_of(make_project([gold], [system]), 500).row_at(0, 14001).drawings[0].pieces
    assert {piece.fragment for piece in pieces} == {(14000, 14004), (0, 14500)}


@needs_shared
@pytest.mark.parametrize("width", [520, 760, 1100])
def test_no_role_lies_across_another_arc(make_project, width):
    project = open_project(OpenRequest(CONFORMANCE / "brat/corpora/bionlp_ge"))
    sheet = DocumentLayout(
        Selection(project), ViewOptions(labels=True, continuous=True), Pens(project, theme.LIGHT), width
    )
    crossed, roles = [], 0
    for row in (each for each in sheet.rows_from(sheet.row_at(0, HEADING)) if each.line):
        for own, other in permutations(row.drawings[0].curves, 2):
            strokes = (QRectF(*ends).normalized().adjusted(-0.1, -0.1, 0.1, 0.1) for ends in pairwise(other.points))
            crossed += [(row.index, own.text) for each in strokes if each.intersects(own.rect.adjusted(0, 2, 0, -2))]
        roles += len(row.drawings[0].curves)
    assert roles > 200 and crossed == []

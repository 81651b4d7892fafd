from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks import photos
from referee.cards import FULL_DECK, JACK, JOKER, KING, Card
from referee.inference.decide import RISK
from referee.inference.reading import RANKS
from simulator.faces import DEMO_DESIGN, draw_face
from simulator.paint import blank, box, fill, oval, resize, rotation, stamp
from simulator.props import SKINS, card_corners, lay_hand
from simulator.suits import suit_sign
from tests.drawn import WIDTH, cloth, names, table_with
from vision.files.pictures import load_picture
from vision.language import Language
from vision.reading.networks import MODELS
from vision.reading.reader import Reader

FOUR_CORNERS = replace(DEMO_DESIGN, corners=4, pip_spread=(0.2, 0.4), pip_height=0.2)
JUMBO = replace(
    DEMO_DESIGN,
    index_x=0.13,
    letter_height=0.28,
    letter_width=0.19,
    sign_height=0.17,
    pip_height=0.15,
    pip_spread=(0.14, 0.33),
    panel=(0.24, 0.45),
)
FOUR_COLOURS = replace(DEMO_DESIGN, other_inks=(("D", (200, 90, 20)), ("C", (50, 150, 20))))
ROW = replace(
    DEMO_DESIGN,
    row=0.86,
    letter_height=0.44,
    letter_width=0.36,
    index_x=0.23,
    sign_height=0.4,
    panel=(0.2, 0.1),
    framed_courts=False,
)
DESIGNS = {
    "standard": DEMO_DESIGN,
    "four corners": FOUR_CORNERS,
    "jumbo": JUMBO,
    "four colours": FOUR_COLOURS,
    "row": ROW,
}


def face_of(card, design=DEMO_DESIGN):
    """Giant indices in a row leave no room for pips."""
    return draw_face(card, design, art=blank(60, 40, design.paper) if design.row else None).picture


@pytest.fixture(scope="module")
def reader():
    return Reader()


def test_the_shipped_networks_fit_in_five_megabytes():
    assert 0 < sum(model.stat().st_size for model in MODELS.glob("*.onnx")) <= 5_000_000


@pytest.mark.slow
@pytest.mark.parametrize("mirrored", [False, True], ids=["plain", "mirrored"])
@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_every_card_is_read_once_at_any_turn(reader, design, mirrored):
    for number, card in enumerate(FULL_DECK):
        picture = table_with((face_of(card, design), 150, 150, number), size=(300, 300))
        assert names(reader.read(cv2.flip(picture, 1) if mirrored else picture, WIDTH)) == [str(card)]


@pytest.mark.slow
def test_a_clean_whole_card_leaves_no_doubt_worth_a_question(reader):
    for number, card in enumerate(FULL_DECK):
        (seen,) = reader.read(table_with((str(card), 150, 150, number), size=(300, 300)), WIDTH)
        assert (1 - max(seen.reading.ranks) < RISK / 4, seen.reading.other < 1e-4) == (True, True), card


def test_cards_with_indices_in_a_row_lie_close_and_are_each_read_once(reader):
    codes = ["QH", "QD", "QD", "9C", "6D"]
    faces = [face_of(Card.from_code(code), ROW) for code in codes]
    picture = table_with(*((face, 200 + 1.1 * WIDTH * i, 270, 0.02 * i) for i, face in enumerate(faces)))
    assert names(reader.read(picture, WIDTH)) == names(reader.read(picture)) == codes


def test_one_index_in_a_row_is_enough_under_a_hand(reader):
    picture = table_with((face_of(Card(4, "C"), ROW), 300, 270))
    lay_hand(picture, np.array([300, 300]), 1.4, WIDTH, SKINS[0])
    (seen,) = reader.read(picture, WIDTH)
    assert (str(seen.card), seen.centre) == ("4C", pytest.approx((300, 270), abs=0.25 * WIDTH))


@pytest.mark.slow
@pytest.mark.parametrize("width", [70, 110, 190, 300, 450])
def test_no_hint_of_scale_is_needed(reader, width):
    picture = table_with(("QH", 480, 360, 0.2), size=(960, 720), width=width, design=FOUR_CORNERS)
    assert names(reader.read(picture)) == ["QH"]


def test_a_card_comes_with_its_outline(reader):
    (seen,) = reader.read(table_with(("9C", 300, 250, 0.5)))
    errors = np.linalg.norm(seen.outline[:, None] - card_corners(300, 250, WIDTH, 0.5), axis=2).min(axis=0)
    assert errors.max() < 0.08 * WIDTH


def test_faces_backs_and_a_joker_on_a_pale_table(reader):
    picture = table_with(
        ("back", 150, 270), ("JOKER", 400, 270, 0.3), ("JS", 700, 270), colour=(215, 220, 225)
    )
    assert names(reader.read(picture)) == ["back", "JOKER", "JS"]


@pytest.mark.parametrize("gap", [1.05, 0.45], ids=["side by side", "overlapping"])
def test_two_copies_from_a_shoe_are_two_cards(reader, gap):
    picture = table_with(("KH", 300, 270), ("KH", 300 + gap * WIDTH, 275))
    assert names(reader.read(picture, WIDTH)) == ["KH", "KH"]


def test_a_fan_gives_each_card_once(reader):
    picture = table_with(("3S", 300, 270, -0.2), ("10D", 345, 265), ("AC", 390, 272, 0.2))
    assert sorted(names(reader.read(picture))) == ["10D", "3S", "AC"]


@pytest.mark.slow
@pytest.mark.parametrize("design", [DEMO_DESIGN, FOUR_CORNERS], ids=["two corners", "four corners"])
@pytest.mark.parametrize("turn", [1.1, 1.2])
def test_a_card_that_shows_at_both_ends_of_a_spread_is_one_card(reader, design, turn):
    picture = table_with(("QD", 400, 270), ("JD", 410, 270, turn), ("9D", 240, 330, 0.6), design=design)
    assert (
        sorted(names(reader.read(picture)))
        == sorted(names(reader.read(picture, WIDTH)))
        == ["9D", "JD", "QD"]
    )


@pytest.mark.parametrize("turn", [0.05, 0.15, 0.3, 0.6])
def test_a_back_laid_on_a_face_is_no_unreadable_face(reader, turn):
    found = names(reader.read(table_with(("4C", 305, 255, -turn), ("back", 300, 270)), WIDTH))
    assert [name for name in found if name != "4C"] == ["back"]


def test_one_corner_is_enough_under_a_hand(reader):
    picture = table_with(("8D", 300, 270))
    lay_hand(picture, np.array([310, 290]), 0.7, WIDTH, SKINS[0])
    assert names(reader.read(picture, WIDTH)) == ["8D"]


def test_a_camera_tilted_by_45_degrees(reader):
    flat = table_with(("6S", 350, 270, 0.3), ("9H", 610, 270, -0.4), width=140)
    edges = np.float32([[0, 0], [960, 0], [960, 540], [0, 540]])
    warp = cv2.getPerspectiveTransform(edges, np.float32([[150, 100], [810, 100], [1010, 470], [-50, 470]]))
    assert names(reader.read(cv2.warpPerspective(flat, warp, (960, 540)))) == ["6S", "9H"]


def test_a_smeared_face_is_unreadable_even_if_its_pips_can_be_counted(reader):
    smeared = cv2.blur(draw_face(Card(3, "H")).picture, (26, 22))
    assert names(reader.read(table_with((smeared, 300, 270)), WIDTH)) == ["?"]


@pytest.mark.parametrize(
    ("language", "letters"), [("fr", "VDR1"), ("de", "BDKA"), ("nl", "BVHA"), ("ru", "BДKТ"), ("fr", "JQKA")]
)
def test_court_letters_mean_what_the_language_says(language, letters):
    faces = [draw_face(Card(rank, "S"), glyph=letter).picture for rank, letter in enumerate(letters, 11)]
    picture = table_with(*((face, 150 + 200 * i, 270) for i, face in enumerate(faces)))
    assert names(Reader(Language(language)).read(picture, WIDTH)) == ["JS", "QS", "KS", "AS"]


@pytest.mark.parametrize("letter", "VDRBHДE")
def test_a_letter_that_english_lacks_is_never_read_as_one_it_has(reader, letter):
    face = draw_face(Card(12, "D"), glyph=letter).picture
    assert names(reader.read(table_with((face, 300, 270)), WIDTH)) == ["?"]


@pytest.mark.parametrize("letter", "VDE")
def test_a_letter_that_english_lacks_leaves_the_court_ranks_level(reader, letter):
    face = draw_face(Card(12, "D"), glyph=letter).picture
    (seen,) = reader.read(table_with((face, 300, 270)), WIDTH)
    courts = seen.reading.ranks[RANKS.index(JACK) : RANKS.index(KING) + 1]
    assert courts == pytest.approx([1 / 3] * 3, abs=0.15)
    assert seen.reading.other < 0.01


def test_print_gives_nothing(reader):
    picture = cloth()
    cv2.rectangle(picture, (100, 40), (860, 500), (245, 245, 245), -1)
    for line, text in enumerate(["A JOKER IN THE PACK", "10 K 9 Q 8 J 7 6 5", "Ace 2 3 4 of hearts"] * 2):
        cv2.putText(picture, text, (120, 100 + 70 * line), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (20, 20, 160), 3)
    assert names(reader.read(picture)) == []


def badge(suit):
    """A logo: a fan of blank cards, with a suit sign on the top one."""
    picture = blank(150, 215, (250, 250, 250))
    for colour, turn in (((190, 110, 40), 0.0), ((40, 40, 190), 0.1), ((250, 250, 250), -0.08)):
        fill(picture, box(-62, -85, 62, 85) @ rotation(turn) + (75, 107 + 100 * abs(turn)), colour)
    stamp(picture, resize(suit_sign(suit), 60, 66), 72, 115, (20, 20, 20) if suit in "SC" else (30, 30, 200))
    return picture


def legend():
    picture = blank(150, 225, (225, 240, 245))
    for line, text in enumerate(["Road", "Railway", "Forest", "Lake", "Castle", "Ferry", "Border", "Town"]):
        cv2.rectangle(
            picture, (10, 12 + 26 * line), (32, 28 + 26 * line), (30 * line, 170, 220 - 25 * line), -1
        )
        cv2.putText(picture, text, (42, 26 + 26 * line), cv2.FONT_HERSHEY_SIMPLEX, 0.55, (30, 30, 30), 1)
    return picture


@pytest.mark.parametrize("width", [None, WIDTH], ids=["any size", "known size"])
def test_logos_and_a_map_legend_are_no_faces(reader, width):
    picture = table_with(
        (badge("S"), 130, 270), (badge("H"), 360, 270), (legend(), 590, 270), ("7C", 820, 270)
    )
    assert [name for name in names(reader.read(picture, width)) if name != "back"] == ["7C"]


@pytest.mark.parametrize("floor", [(40, 50, 60), (70, 115, 160)], ids=["dark floor", "wooden floor"])
def test_a_pale_table_with_two_backs_is_no_card_itself(reader, floor):
    picture = cloth((960, 720), floor)
    picture[50:670, 260:700] = table_with(
        ("back", 132, 310, 0.1), ("back", 308, 310, 0.1), size=(440, 620), width=100, colour=(225, 228, 230)
    )
    assert names(reader.read(picture)) == ["back", "back"]


def dim_chips(seed):
    random, picture = np.random.default_rng(seed), cloth((480, 360), (215, 220, 225))
    inks = (40, 40, 190), (170, 80, 30), (50, 130, 40), (30, 30, 30)
    for at in random.normal((240, 180), 45, (7, 2)):
        fill(picture, oval(0, 0, 28, 28) + at, inks[random.integers(4)])
        for turn in np.arange(6) * np.pi / 3:
            fill(picture, box(20, -4, 28, 4) @ rotation(turn) + at, (245, 245, 245))
    return (picture * 0.4).astype(np.uint8)


def test_a_huddle_of_chips_in_dim_light_is_nothing_like_a_joker(reader):
    for seed in range(25):
        for seen in reader.read(dim_chips(seed)):
            assert seen.back or (seen.card is None and seen.reading.likeliest[0] != JOKER), seed


@pytest.mark.parametrize("width", [28, 32, 38, 44])
def test_a_very_small_soft_card_may_be_unread_but_is_never_misnamed(reader, width):
    for number, card in enumerate(FULL_DECK):
        picture = table_with((str(card), 60, 60, number), size=(120, 120), width=width)
        (seen,) = reader.read(cv2.GaussianBlur(picture, (0, 0), 0.9), width)
        assert seen.odds.name in (None, Card(card.rank), card)


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (40, 40)])
def test_a_picture_too_small_for_a_card_gives_nothing(reader, size):
    assert reader.read(np.zeros((*size, 3), np.uint8)) == []


def test_photographs_of_real_cards(shared):
    scores = photos.measure(shared / "photos", every=5)
    for name, share in (
        (photos.ENGLISH, 0.99),
        (photos.FRENCH, 0.94),
        (photos.DEGRADED, 0.97),
        (photos.MIRRORED_ENGLISH, 0.99),
        (photos.MIRRORED_FRENCH, 0.94),
    ):
        assert (scores[name].wrong, scores[name].read >= share * scores[name].cards) == (0, True), scores[
            name
        ]


@pytest.mark.parametrize(
    ("name", "language", "truth"),
    [
        ("blue-9D-reads-9S", "en", "9D"),
        ("mirrored-6H-reads-8H", "en", "6H 5D 7D 7S KS"),
        ("map-legend-reads-joker", "de", "6D 3H 3S JD"),
        ("one-QD-reported-twice", "en", "9D 10D JD QD KD"),
        ("one-3S-reported-twice", "en", "3S"),
        ("pale-table-reads-joker", "en", "back back"),
    ],
)
def test_photographs_that_were_once_misread(shared, name, language, truth):
    picture, _ = load_picture(shared / "faults" / f"{name}.jpg")
    assert sorted(names(Reader(Language(language)).read(picture))) == sorted(truth.split())


def frame_of(film, seconds):
    capture = cv2.VideoCapture(str(film))
    capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * seconds)
    picture = capture.read()[1]
    capture.release()
    return picture


@pytest.mark.parametrize("width", [None, 138], ids=["any size", "known size"])
def test_real_cards_with_giant_indices(shared, reader, width):
    faces = [seen for seen in reader.read(frame_of(shared / "real/casino.mp4", 12), width) if not seen.back]
    assert names(faces) == ["3D", "QH", "QD", "2C", "2D", "9C"]
    assert all(seen.visible > 0.85 and 115 < seen.width < 160 for seen in faces)


@pytest.mark.parametrize("width", [None, 110], ids=["any size", "known size"])
def test_cards_printed_on_a_real_mat_are_no_faces(shared, reader, width):
    assert set(names(reader.read(frame_of(shared / "faults/printed-mat.mp4", 1), width))) <= {"back"}


@pytest.mark.parametrize("width", [None, 36], ids=["any size", "known size"])
def test_a_very_small_real_card_is_never_misnamed(shared, reader, width):
    frames = [frame_of(shared / "real/sleeves.mp4", number / 30) for number in range(100, 108)]
    found = [seen for frame in frames for seen in reader.read(frame, width) if seen.covers((435, 166))]
    assert found
    assert {str(seen.odds.name) for seen in found} <= {"None", "7", "7C"}


def test_a_second_report_of_one_card_scores_as_wrong():
    score = photos.Score()
    score.add("a.jpg", ["KH", "2S"], ["KH", "KH"])
    assert (score.cards, score.read, score.wrong) == (2, 1, 1)


def test_every_face_comes_with_odds_and_a_back_with_none(reader):
    smeared = cv2.blur(draw_face(Card(3, "H")).picture, (26, 22))
    picture = table_with(("9C", 150, 270), ("JOKER", 350, 270), (smeared, 550, 270), ("back", 750, 270))
    nine, joker, unread, back = reader.read(picture, WIDTH)
    assert (str(nine.reading.name), str(joker.reading.name), back.reading) == ("9C", "JOKER", None)
    assert (unread.card, unread.reading.other < 0.1) == (None, True)

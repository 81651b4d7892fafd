from dataclasses import replace
from random import Random

import pytest

from calibration.profile import learn
from referee.inference.seats import centre, in_order
from referee.rules import Rules
from simulator.arms import Arms
from simulator.children import Children
from simulator.glimpses import FLAWLESS
from simulator.habits import EVERYDAY, MISPLAYS
from simulator.motion import covers, indices_in_view
from simulator.open_tables import ARRANGEMENTS, open_table
from simulator.places import Places
from simulator.props import card_corners
from simulator.rows import Row
from vision.reading.sighting import Sighting

EVERY_TABLE = [(players, name) for players, names in ARRANGEMENTS.items() for name in names]


def children_at(players, name, landing="anywhere", seed=0, habits=EVERYDAY, **rules):
    rules = Rules(**{"players": players, "face_down": 3, "minutes": 3} | rules)
    return Children(rules, seed, habits, open_table(players, seed, name, landing))


def flips_of(children):
    return list(dict.fromkeys(scene.flip for scene in children.scenes(0.5) if scene.flip))


def landed(flip):
    return [piece.at(flip.readable)[:2] for piece in flip.pieces]


@pytest.mark.parametrize(("players", "name"), EVERY_TABLE)
def test_the_first_flip_numbers_the_seats_as_calibration_does(players, name):
    for seed in range(12):
        children = children_at(players, name, "own", seed)
        spots = landed(next(scene.flip for scene in children.scenes() if scene.flip))
        width, height, *_ = children.seating
        faces = [Sighting(card_corners(100 * x, 100 * y, 100, 0)) for x, y in spots]
        zones = learn(faces, (round(100 * width), round(100 * height))).zones
        for (left, top, right, bottom), (x, y) in zip(zones, spots, strict=True):
            assert left < x / width < right and top < y / height < bottom, seed


@pytest.mark.parametrize("name", ["dealer", "side-by-side"])
def test_rows_that_have_little_room_still_open_in_the_seats_order(name):
    for seed in range(40):
        seating = open_table(2, seed, name)._replace(width=5.0, height=2.8, area=(0.5, 0.7, 4.5, 2.1))
        rows = {1: Row(2, 1.0), 2: Row(2, 1.0)}
        laid = Places(seating, Random(seed)).flip({1: 1, 2: 1}, rows, False, False, False)
        middles = {seat: centre([complex(*pose[:2]) for pose in row]) for seat, row in laid.items()}
        assert in_order(middles, 1), seed


@pytest.mark.slow
@pytest.mark.parametrize("landing", ["middle", "anywhere"])
@pytest.mark.parametrize(("players", "name"), EVERY_TABLE)
def test_every_face_of_a_flip_shows_an_index(players, name, landing):
    children, checked = children_at(players, name, landing), set()
    for scene in children.scenes(1 / 7):
        if scene.flip and scene.time >= scene.flip.readable and scene.flip.number not in checked:
            checked.add(scene.flip.number)
            cards = [(piece, pose) for piece, pose in scene.pieces if piece.card]
            for level, (piece, pose) in enumerate(cards, 1):
                if piece in scene.flip.pieces:
                    assert indices_in_view(pose, covers(pose, cards[level:]), children.seating.mirrored)
    assert len(checked) > 20


@pytest.mark.parametrize(("landing", "crosses"), [("own", False), ("middle", False), ("anywhere", True)])
def test_only_cards_that_land_anywhere_cross_over(landing, crosses):
    flips = flips_of(children_at(2, "left-right", landing))
    assert any(one[0] > other[0] for one, other in map(landed, flips)) == crosses


@pytest.mark.parametrize("name", ["side-by-side", "dealer"])
def test_people_on_one_edge_keep_to_their_own_places(name):
    assert {open_table(2, seed, name, "anywhere").landing for seed in range(10)} == {"own"}


def test_a_dealer_lays_one_card_at_a_time_and_no_player_gathers():
    scenes = list(children_at(2, "dealer").scenes())
    assert max(sum(not piece.card for piece, _ in scene.pieces) for scene in scenes) == 1
    assert {scene.flip.gatherer for scene in scenes if scene.flip} == {None}


def test_no_card_is_played_while_it_shows_on_a_won_pile():
    habits = replace(EVERYDAY, face_up_piles=1, faults={"extra-card": 0.05})
    for scene in children_at(2, "top-bottom", habits=habits, minutes=10).scenes(0.2):
        faces = [piece.card for piece, pose in scene.pieces if piece.card and pose.up]
        assert len(faces) == len(set(faces)), scene.time


def test_a_shuffle_changes_the_cards_that_follow_it():
    plain, mixed = (
        flips_of(children_at(2, "left-right", habits=replace(EVERYDAY, shufflers=share, shuffling=0.1)))
        for share in (0, 1)
    )
    first = next(number for number, flip in enumerate(mixed) if flip.shuffled)
    assert [flip.turn for flip in plain[:first]] == [flip.turn for flip in mixed[:first]]
    assert [flip.turn for flip in plain[first : first + 5]] != [
        flip.turn for flip in mixed[first : first + 5]
    ]


def test_misplays_that_need_zones_do_not_happen_without_them():
    habits = replace(EVERYDAY, faults=dict.fromkeys(MISPLAYS, 0.1))
    faults = {flip.fault for flip in flips_of(children_at(2, "adjacent", habits=habits, minutes=10))}
    assert {"extra-card", "lone-card"} <= faults
    assert not faults & {"on-the-line", "wrong-zone"}


def test_arms_come_in_at_their_own_edges_and_may_pass_for_one():
    children = children_at(2, "left-right", minutes=1)
    exact, merging = (Arms(children.seating, 0, replace(FLAWLESS, merged_hands=share)) for share in (0, 1))
    from_the_right, merged = set(), 0
    for scene in children.scenes():
        arms = exact.seen(scene)
        from_the_right |= {arm.way.real > 0 for arm in arms}
        if len(merging.seen(scene)) < len(arms):
            merged += 1
    assert from_the_right == {False, True}
    assert merged > 0

from itertools import takewhile

import cv2
import pytest

from referee.rules import Rules
from simulator.children import Children
from simulator.film import Film
from simulator.habits import Habits
from simulator.open_tables import open_table
from vision.sources import recording

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def trick(tmp_path_factory):
    """A film of one flip and its gathering, and that flip."""
    children = Children(Rules(), 0, Habits(), open_table(2, 0, "left-right", "own"))
    film, path = Film(children.seating), tmp_path_factory.mktemp("track") / "trick.avi"
    scenes = list(takewhile(lambda scene: not scene.flip or scene.flip.number == 1, children.scenes()))
    scenes += [scenes[0]._replace(time=scenes[-1].time)] * 10
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, film.size)
    for scene in scenes:
        video.write(film.draw(scene))
    video.release()
    return path, scenes[-11].flip


def test_each_card_is_laid_from_its_own_side_and_taken_by_the_winner(wartable, trick):
    film, flip = trick
    lines, sides = wartable("track", film, "--json").lines, ("left", "right")
    cards = [str(card) for card in flip.turn.up]
    told = sorted((line["event"], line["card"], line["from"]) for line in lines)
    laid = [("laid", card, side) for card, side in zip(cards, sides, strict=True)]
    assert told == sorted(laid + [("taken", card, sides[flip.gatherer - 1]) for card in cards])
    for line in lines[:2]:
        place = flip.pieces[cards.index(line["card"])].at(flip.readable)
        assert (line["x"], line["y"]) == pytest.approx((place.x / 12, place.y / 6.75), abs=0.02)
        assert line["time"] == pytest.approx(flip.readable, abs=0.6)


def test_the_annotated_film_is_as_long_as_the_first_and_is_drawn_on(wartable, trick, tmp_path):
    result = wartable("track", trick[0], "--annotate", tmp_path / "drawn.mp4")
    plain, drawn = (list(recording(path)) for path in (trick[0], tmp_path / "drawn.mp4"))
    assert (result.status, "laid from the left" in result.out) == (0, True)
    assert drawn[-1].time == pytest.approx(plain[-1].time, abs=0.15)
    assert cv2.absdiff(plain[20].picture, drawn[20].picture).max() > 150


@pytest.mark.parametrize("name", ["drawn.txt", "nowhere/drawn.mp4"])
def test_a_file_that_cannot_be_written_is_refused_before_the_film_is_read(wartable, trick, tmp_path, name):
    result = wartable("track", trick[0], "--annotate", tmp_path / name)
    assert (result.status, result.out, name in result.err.replace("\n", "")) == (1, "", True)

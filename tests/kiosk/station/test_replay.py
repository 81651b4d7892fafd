import base64
import time
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.rigs.still_table import PROFILE, StillTable
from kiosk.journal import Archive, Journal, PhotoLimits
from kiosk.journal.clips import Clip
from kiosk.journal.cropping import BLANK
from kiosk.station import Agree, Arrange, Pause, Start, Station
from referee.rules import Rules

GOLDEN = Path(__file__).parents[2] / "golden" / "replay-v1.clip"
MAGENTA = (255, 0, 255)


@pytest.fixture
def limits():
    return PhotoLimits()


@pytest.fixture
def table(home, limits):
    """One trick has been played by hand. Something that is no part of the game lies along the top."""
    stage = StillTable()
    stage.lens = lambda picture: cv2.rectangle(picture.copy(), (0, 0), (9999, 40), MAGENTA, -1)
    with Station(stage, home, journal=Journal.open(home / "journal", limits)) as stage.station:
        stage.station.do(Arrange(PROFILE))
        stage.wait(0.5)
        stage.station.do(Agree(Rules()))
        stage.station.do(Start())
        stage.wait(0.5)
        stage.bring("7D", "JC")
        stage.gather(2)
        yield stage


def stored(home):
    return sorted((home / "journal" / "photos").glob("*.clip"))


def name_of(table, flip):
    return table.station.journal.history(table.station.state.game).flips[flip - 1].clip


def test_a_replay_marks_each_card_and_hand_and_shows_only_the_patch_round_the_cards(table):
    clip = Clip.model_validate_json(table.station.clip(name_of(table, 1)))
    (ruled,) = (still for still in clip.stills if still.seconds == 0)
    assert [(card.seat, card.card, card.by_hand) for card in ruled.cards] == [
        (1, "7D", True),
        (2, "JC", True),
    ]
    assert {arm.seat for still in clip.stills if still.seconds > 0.6 for arm in still.arms} == {2}
    assert not (clip.stills[0].cards or clip.stills[-1].cards)
    for still in clip.stills:
        picture = cv2.imdecode(np.frombuffer(base64.b64decode(still.jpeg), np.uint8), cv2.IMREAD_COLOR)
        assert picture.shape[1::-1] == clip.size
        assert np.abs(picture.astype(int) - MAGENTA).max(axis=2).min() > 60
        assert np.abs(picture[0, 0].astype(int) - BLANK).max() < 25
    assert clip.size[0] < 4.5 * clip.card_width


def test_a_replay_is_stored_only_for_an_argument_a_question_or_a_doubt(table, home):
    assert stored(home) == []
    table.station.do(Pause(argument=True))
    assert [path.read_bytes() for path in stored(home)] == [table.station.clip(name_of(table, 1))]
    table.station.do(Start())
    table.flip("9C", "4D")
    assert len(stored(home)) == 1
    table.flip("JC", "5S")  # it is the other player's
    table.lay("?", "QH")
    assert len(stored(home)) == 3


def test_replays_expire_and_are_deleted_with_the_photos(table, home):
    station, name = table.station, name_of(table, 1)
    station.do(Pause(argument=True))
    assert station.journal.clip(name) and not station.journal.photo(name)
    assert Archive(clock=lambda: time.time() + 7 * 24 * 3600).clip(name) is None
    station.delete_photos()
    assert (station.clip(name), stored(home)) == (None, [])


@pytest.mark.parametrize("limits", [PhotoLimits(days=0), PhotoLimits(megabytes=0.02)])
def test_no_replay_is_stored_beyond_the_photos_limits(table, home):
    table.station.do(Pause(argument=True))
    assert stored(home) == []
    assert table.station.clip(name_of(table, 1))


def test_only_the_last_few_flips_stay_in_memory(table):
    for rank in range(3, 11):
        table.flip(f"{rank}C", f"{rank - 1}H")
    assert [bool(table.station.clip(name_of(table, flip))) for flip in (1, 2, 9)] == [False, True, True]


def test_version_1_is_still_read_and_written():
    clip = Clip.model_validate_json(GOLDEN.read_bytes())
    assert [card.card for card in clip.stills[0].cards] == ["7D", "JC"]
    assert clip.model_dump_json().encode() == GOLDEN.read_bytes()

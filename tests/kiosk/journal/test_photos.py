import shutil
import time

import cv2
import numpy as np
import pytest

from kiosk.journal import Journal, PhotoLimits
from referee.rules import Rules
from referee.table.facts import Answered
from referee.table.questions import Answer
from tests.kiosk.journal.tables import GREY, Sitting
from vision.zones import Zone

DAY = 24 * 3600


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def test_a_photo_shows_the_zones_and_none_of_the_room(journal):
    frame = np.full((1080, 1920, 3), 255, np.uint8)
    frame[540:, 192:1728] = 40
    zones = [Zone(0.1, 0.5, 0.45, 1), Zone(0.55, 0.5, 0.9, 1)]
    Sitting(journal.start(Rules(), zones=zones)).lay("7D JC", frame)
    photo = decoded(journal.photo(journal.history(1).flips[0].photo))
    assert photo.shape == (281, 800, 3)
    assert photo.max() < 45


def test_a_program_that_gives_neither_outlines_nor_zones_has_chosen_its_own_picture(journal):
    Sitting(journal.start(Rules())).lay("7D JC", np.full((1080, 1920, 3), 90, np.uint8))
    assert decoded(journal.photo(journal.history(1).flips[0].photo)).shape == (450, 800, 3)


def test_a_deleted_game_takes_no_more_photos_even_if_its_zones_are_set_again(journal):
    table = Sitting(journal.start(Rules()))
    journal.delete(table.game)
    table.writer.zones = (Zone(0, 0, 0.5, 1), Zone(0.5, 0, 1, 1))
    table.lay("7D JC")
    assert (table.last.table.game.flips, list(journal.folder.glob("photos/*"))) == (1, [])


def test_flips_ruled_after_a_question_each_have_their_own_photo(journal):
    table = Sitting(journal.start(Rules()))
    for cards, shade in (("7D -", 50), ("2S 3S", 100), ("4S 5S", 150)):
        table.lay(cards, np.full_like(GREY, shade))
    table.say(Answered(Answer("winner", seats=(1,))), "9H 8H")
    *seen, told = journal.history(1).flips
    assert [round(decoded(journal.photo(flip.photo)).mean(), -1) for flip in seen] == [50, 100, 150]
    assert told.photo is None


def test_photos_expire_and_the_rulings_stay(folder):
    now = time.time()
    with Journal.open(clock=lambda: now) as journal:
        Sitting(journal.start(Rules())).lay("7D JC")
        name = journal.history(1).flips[0].photo
        now += 6 * DAY
        assert journal.photo(name)
        now += 2 * DAY
        assert journal.photo(name) is journal.history(1).flips[0].photo is None
    Journal.open(clock=lambda: now).close()
    assert not list((folder / "photos").iterdir())


def test_the_oldest_photos_make_way_at_the_cap(folder):
    with Journal.open(photos=PhotoLimits(megabytes=0.003)) as journal:
        table = Sitting(journal.start(Rules()))
        for rank in range(3, 11):
            table.lay(f"{rank}S {rank - 1}H")
            assert sum(path.stat().st_size for path in (folder / "photos").iterdir()) <= 3000
        kept = [bool(flip.photo) for flip in journal.history(1).flips]
    assert kept == sorted(kept) and 1 < sum(kept) < 8


def test_photos_can_be_switched_off(folder):
    with Journal.open(photos=PhotoLimits(days=0)) as journal:
        Sitting(journal.start(Rules())).lay("7D JC")
    assert not (folder / "photos").exists()


@pytest.mark.parametrize("trouble", ["no folder", "no picture", "no room"])
def test_a_failed_photo_does_not_stop_the_game(journal, monkeypatch, trouble):
    if trouble == "no folder":
        (journal.folder / "photos").touch()
    if trouble == "no room":
        usage = shutil.disk_usage(journal.folder)._replace(free=10_000_000)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    table = Sitting(journal.start(Rules()))
    table.lay("7D JC", GREY[:0] if trouble == "no picture" else GREY)
    assert (table.last.blind, table.last.table.game.counts) == (None, (25, 27))
    assert journal.history(1).flips[0].photo is None


def test_half_a_photo_and_other_files_are_not_served(journal):
    Sitting(journal.start(Rules())).lay("7D JC")
    (path,) = (journal.folder / "photos").iterdir()
    shutil.copy(path, journal.folder / "1_1.jpg")
    path.write_bytes(path.read_bytes()[:200])
    assert [journal.photo(name) for name in (path.name, "../1_1.jpg", "\0", "", None)] == [None] * 5

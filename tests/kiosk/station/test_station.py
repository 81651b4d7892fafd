from contextlib import ExitStack

import numpy as np
import pytest

from benchmarks.rigs.still_table import PROFILE, StillTable
from calibration.profile import Profile
from kiosk.errors import InputError
from kiosk.screen.seating import seating
from kiosk.station import (
    Agree,
    Arrange,
    EachGame,
    FilmSource,
    Finish,
    ForgetCards,
    Guess,
    Learn,
    Leave,
    LetThemGuess,
    NextStep,
    Pause,
    Start,
    Station,
)
from kiosk.station.tracking import Tracking
from kiosk.storage.saved_table import load_profile
from referee.cards import Card
from referee.rules import Rules
from referee.rulings import End, Trick, War
from referee.table.facts import Answered, Undone
from referee.table.questions import Answer
from simulator.props import card_corners
from tests.kiosk.station.lenses import patterned
from vision.language import Language
from vision.reading.reader import Reader
from vision.reading.sighting import Sighting
from vision.sources import Frame
from vision.tracking.eye import Eye
from vision.tracking.tracker import Look


@pytest.fixture
def seat(home):
    """Opens a station on a fresh stage, with the news that its games announce."""
    with ExitStack() as stack:

        def opened(folder=home, lens=None, profile=PROFILE):
            stage, news = StillTable(), []
            stage.lens = lens or stage.lens
            outputs = [EachGame(lambda _: lambda snapshot: news.extend(snapshot.news))]
            stage.station = stack.enter_context(Station(stage, folder, outputs))
            if lens:
                stage.wait(0.1)
            if profile:
                stage.station.do(Arrange(profile))
            stage.wait(0.5)
            return stage, stage.station, news

        yield opened


def start(stage, rules=None):
    stage.station.do(Agree(rules or Rules(), ("Ada", "Ben")))
    stage.station.do(Start())
    stage.wait(0.5)


def counts(station):
    return station.state.snapshot.table.game.counts


@pytest.mark.slow
def test_a_game_is_played_by_commands_and_each_ruling_is_published_once(seat):
    stage, station, news = seat()
    start(stage)
    stage.flip("7D", "JC")
    stage.flip("AS", "3H")
    station.do(Undone())
    state = station.do(Finish())
    assert [told.winner for told in news if isinstance(told, Trick | End)] == [2, 1, 2]
    assert state.over and counts(station) == (25, 27)
    assert station.journal.games()[0].result == "Ben wins by 2: 27 to 25!"


@pytest.mark.slow
@pytest.mark.parametrize("thinking", [0, 1])
def test_cards_lying_there_before_start_are_not_a_flip(seat, thinking):
    stage, station, news = seat()
    stage.lay("7D", "JC")
    station.do(Agree(Rules()))
    stage.wait(thinking)
    station.do(Start())
    stage.wait(2)
    assert news == []


@pytest.mark.slow
def test_a_flip_made_the_instant_after_start_is_scored(seat):
    stage, station, _ = seat()
    station.do(Agree(Rules()))
    stage.wait(0.5)
    station.do(Start())
    stage.flip("7D", "JC")
    assert counts(station) == (25, 27)


@pytest.mark.slow
def test_a_pause_stops_the_clock_and_the_scoring(seat):
    stage, station, _ = seat()
    start(stage, Rules(minutes=1))
    station.do(Pause())
    stage.flip("7D", "JC")
    assert (counts(station), station.state.snapshot.seconds_left) == ((26, 26), pytest.approx(59.5))


@pytest.mark.slow
def test_after_a_restart_the_game_is_paused_with_its_time_left(seat):
    stage, station, _ = seat()
    start(stage, Rules(minutes=1))
    stage.flip("7D", "JC")
    left = station.state.snapshot.seconds_left
    station.close()
    stage, station, _ = seat()
    state = station.state
    assert state.resumed and state.snapshot.paused and state.agreed.names == ("Ada", "Ben")
    assert state.snapshot.seconds_left == pytest.approx(left, abs=0.01)
    station.do(Start())
    stage.wait(1)
    station.do(Answered(Answer("replay")))
    stage.flip("2S", "3H")
    assert counts(station) == (24, 28)


@pytest.mark.slow
def test_a_game_that_was_left_is_not_taken_up(seat):
    stage, station, _ = seat()
    start(stage)
    station.do(Leave())
    station.close()
    assert seat()[1].state.stage == "idle"


@pytest.mark.slow
def test_two_stations_need_two_folders(seat, home):
    seat()
    seat(home / "second")
    with pytest.raises(InputError, match="Another copy"):
        seat()


def test_commands_that_make_no_sense_now_are_refused_in_words(seat):
    stage, station, _ = seat()
    for command, reason in [(Start(), "Agree"), (Undone(), "No game"), (Agree(Rules(), ("Ada",)), "name")]:
        with pytest.raises(InputError, match=reason):
            station.do(command)
    start(stage)
    for command, reason in [(Undone(), "latest trick"), (Learn(), "being played")]:
        with pytest.raises(InputError, match=reason):
            station.do(command)


@pytest.mark.slow
def test_a_ruling_waits_for_a_guess_but_not_for_ever(seat):
    stage, station, news = seat()
    verdicts = []
    station.listen(lambda state: state.guessed_right is None or verdicts.append(state.guessed_right))
    station.do(LetThemGuess(True))
    start(stage)
    stage.flip("7D", "JC")
    assert (news, counts(station), list(map(str, station.state.riddle))) == ([], (26, 26), ["7D", "JC"])
    station.do(Guess((1,)))
    assert (verdicts, counts(station), station.state.riddle) == ([False], (25, 27), ())
    stage.flip("2S", "3H")
    stage.wait(8, every=1)
    assert (len(news), counts(station)) == (2, (24, 28))


@pytest.mark.slow
def test_the_lesson_waits_for_a_staged_war_and_is_not_scored(seat):
    stage, station, news = seat()
    heard = []
    station.do(Learn())
    station.listen(lambda state: heard.extend(map(type, state.snapshot.news)))
    station.do(NextStep())
    stage.wait(0.5)
    stage.flip("7D", "JC")
    assert station.do(NextStep()).lesson.step.name == "match"
    stage.lay("KS", "KH")
    assert station.state.lesson.step.name == "war"
    stage.lay("#", "#", row=1)
    stage.lay("9C", "4D", row=2)
    assert station.state.lesson.step.name == "practice"
    assert (heard, news, station.journal.games()) == ([Trick, War, Trick], [], [])


@pytest.mark.slow
def test_a_war_that_is_skipped_in_the_lesson_is_over(seat):
    stage, station, _ = seat()
    station.do(Learn())
    for _ in range(3):
        station.do(NextStep())
    stage.wait(0.5)
    stage.flip("9H", "9S")
    assert station.state.table.game.at_war
    state = station.do(NextStep())
    assert (state.lesson.step.name, state.table.game.at_war) == ("practice", False)


@pytest.mark.slow
def test_a_hand_resting_on_a_card_is_said_to_be_in_the_way(seat):
    stage, station, _ = seat()
    stage.lay("7D", "-")
    assert station.state.sight == "watching"
    stage.cover()
    stage.wait(1.5)
    assert station.state.sight == "hand"


@pytest.mark.slow
@pytest.mark.parametrize("shift", [45, 105])
def test_a_nudge_is_followed_in_a_game_and_the_places_are_checked_before_the_next(seat, shift):
    stage, station, _ = seat(lens=patterned(0))
    start(stage)
    stage.lens = patterned(shift)
    stage.wait(2, every=0.25)
    stage.flip("7D", "JC")
    assert (counts(station), station.state.in_play) == ((25, 27), True)
    station.do(Finish())
    assert station.do(Agree(Rules())).moved


@pytest.mark.slow
@pytest.mark.parametrize("shift", [150, 300])
def test_a_bumped_camera_pauses_the_game_until_somebody_has_looked(seat, shift):
    stage, station, _ = seat(lens=patterned(0))
    start(stage)
    stage.wait(1.5, every=0.5)
    stage.lens = patterned(shift)
    stage.wait(2, every=0.25)
    assert station.state.moved and station.state.snapshot.paused
    state = station.do(Start())
    assert state.in_play and not state.moved


@pytest.mark.slow
def test_somebody_leaning_over_the_table_for_a_moment_pauses_nothing(seat):
    stage, station, _ = seat(lens=patterned(0))
    start(stage)
    jumper = np.kron(np.random.default_rng(2).integers(0, 256, (9, 16, 3)), np.ones((60, 60, 1)))
    stage.lens = lambda _: jumper.astype(np.uint8)
    stage.wait(0.7)
    assert station.state.sight == "bumped"
    stage.lens = patterned(0)
    stage.wait(0.5)
    stage.flip("7D", "JC")
    assert (counts(station), station.state.moved) == ((25, 27), False)


def test_a_camera_moved_between_games_is_noticed_once(seat, home):
    stage, station, _ = seat()
    stage.lens = patterned(0)
    stage.wait(0.1)
    station.do(Arrange(PROFILE))
    remembered = load_profile(home).surroundings
    assert not station.do(Agree(Rules())).moved
    stage.lens = patterned(45)
    stage.wait(0.1)
    assert station.do(Agree(Rules())).moved
    station.do(Start())
    assert load_profile(home).surroundings != remembered


@pytest.mark.slow
def test_a_film_rolls_from_start_to_its_end_on_the_stations_own_threads(home):
    def film(rules):
        stage = StillTable()
        for step in range(20):
            if step == 5:
                stage.put("7D", "JC")
            yield Frame(step / 10, stage.picture())

    source = FilmSource(film, speed=1000)
    with Station(source, home, profile=PROFILE) as station:
        station.do(Agree(Rules(minutes=1)))
        station.do(Start())
        station.run(until=lambda _: source.ended)
        assert counts(station) == (25, 27)
        assert station.state.snapshot.seconds_left == pytest.approx(58.1, abs=1.1)


def turned(turns):
    return lambda picture: np.ascontiguousarray(np.rot90(patterned(0)(picture), turns))


def cropped(picture):
    return np.ascontiguousarray(patterned(0)(picture)[:, 120:-120])


NEW_VIEWS = pytest.mark.parametrize("lens", [turned(1), turned(2), cropped], ids=["90", "180", "4:3"])


@pytest.mark.slow
@NEW_VIEWS
def test_with_zones_a_new_view_pauses_the_game_and_nothing_is_scored(seat, lens):
    stage, station, _ = seat(lens=patterned(0))
    start(stage)
    stage.flip("7D", "JC")
    stage.lens = lens
    stage.wait(2, every=0.2)
    stage.flip("2S", "9H")
    assert station.state.moved and station.state.snapshot.paused
    assert counts(station) == (25, 27)


@pytest.mark.slow
@NEW_VIEWS
def test_with_zones_a_view_that_changed_while_switched_off_is_noticed(seat, lens):
    stage, station, _ = seat(lens=patterned(0))
    start(stage)
    station.close()
    stage, station, _ = seat(lens=lambda picture: lens(picture) // 40, profile=None)
    stage.lens = lens
    stage.wait(1, every=0.2)
    assert station.state.moved and station.state.snapshot.paused


@pytest.mark.slow
def test_once_somebody_has_looked_the_zones_count_again_as_they_were_shown(seat):
    stage, station, _ = seat(lens=patterned(0))
    start(stage)
    stage.flip("7D", "JC")
    stage.lens = cropped
    stage.wait(2, every=0.2)
    station.do(Start())
    stage.wait(0.5)
    stage.flip("2S", "9H")
    assert (counts(station), station.state.moved) == ((24, 28), False)


@pytest.mark.slow
def test_a_change_of_language_does_not_vouch_for_the_places(seat, home):
    stage, station, _ = seat(lens=patterned(0))
    stage.lens = turned(2)
    stage.wait(1, every=0.2)
    assert station.do(Arrange(load_profile(home).model_copy(update={"language": Language.FR}))).moved
    assert not station.do(Arrange(load_profile(home).with_places(PROFILE.zones))).moved


@pytest.mark.slow
@pytest.mark.parametrize("turns", [1, 2])
def test_with_no_zones_a_turn_is_followed_and_the_seats_are_drawn_where_they_now_appear(seat, turns):
    stage, station, _ = seat(lens=patterned(0), profile=Profile())
    start(stage)
    stage.flip("7D", "JC")
    stage.lens = turned(turns)
    stage.wait(1, every=0.2)
    stage.flip("2S", "9H")
    state = station.state
    assert (counts(station), state.moved, state.in_play) == ((24, 28), False, True)
    cells = seating(state.snapshot.sides, state.way).cells
    assert cells == {1: [(0, 2), (0, 0)], 2: [(2, 2), (0, 2)]}[turns]


@pytest.mark.slow
@pytest.mark.parametrize("watching_afresh", [False, True])
def test_with_no_zones_a_view_that_is_not_followed_is_asked_about(seat, watching_afresh):
    stage, station, _ = seat(lens=patterned(0), profile=Profile())
    start(stage)
    stage.flip("7D", "JC")
    stage.lens = turned(2) if watching_afresh else lambda picture: cropped(picture)[::-1, ::-1].copy()
    stage.wait(2, every=0.2)
    if watching_afresh:
        station.do(ForgetCards())
        stage.wait(0.5)
    stage.lay("2S", "9H")
    stage.wait(2)
    assert (counts(station), station.state.in_play) == ((25, 27), True)
    assert station.state.snapshot.table.question.kind == "whose-card"


@pytest.mark.slow
def test_places_for_another_number_of_seats_are_not_used(seat):
    stage, station, _ = seat(lens=patterned(0))
    stage.lens = turned(2)
    stage.wait(1, every=0.2)
    state = station.do(Agree(Rules(players=3)))
    assert (state.zones, state.moved) == ((), False)
    assert station.do(Agree(Rules())).moved


def test_a_new_game_is_told_the_latest_reading_and_place_of_each_card():
    tracking = Tracking(Eye(Reader(), ()), (), live=False)
    for step in range(20):
        x, card = 300 if step < 14 else 330, None if step < 7 else Card.from_code("7D")
        tracking.observe(Look(step / 10, (960, 540), [Sighting(card_corners(x, 270, 100, 0), card, 1.0)]))
    (laid,) = (one for one in tracking.baseline(2.0).lying if one.hidden > 2)
    assert (str(laid.reading.name), laid.baseline) == ("7D", True)
    assert laid.place.at == pytest.approx(330 + 270j)

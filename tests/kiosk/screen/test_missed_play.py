"""Children play on while the table is paused, dark or restarting. It never goes on with a false score."""

import json
import shutil
import time
from pathlib import Path

import httpx
import numpy as np
import pytest

from kiosk.station import SetTimer
from referee.table.facts import Tried

GOLDEN = Path(__file__).parents[2] / "golden" / "seats-v1.json"


class Family:
    """At a table with no marked places."""

    def __init__(self, open_kiosk, **settings):
        self.open, self.kiosk = open_kiosk, open_kiosk(arranged=False)
        self.stage = self.kiosk.stage
        self.kiosk.start("Ann", "Ben", **settings)

    @property
    def game(self):
        return self.kiosk.view()["game"]

    @property
    def asked(self):
        return (self.game["question"] or {}).get("kind")

    def do(self, name):
        self.kiosk.post(f"do/{name}").raise_for_status()

    def say(self, text):
        question = self.game["question"]
        (key,) = (answer["key"] for answer in question["answers"] if answer["text"].startswith(text))
        self.kiosk.post("answer", time=question["time"], key=key).raise_for_status()

    def stop(self, how):
        if how == "pause":
            self.do("pause")
        elif how == "dark":
            self.stage.lens = np.zeros_like
        elif how == "unplugged":
            self.stage.has_camera = False
        else:
            self.kiosk.close()
            self.stage.has_power = False
        self.stage.wait(2, every=0.5)

    def go_on(self, how, **options):
        self.stage.lens, self.stage.has_camera, self.stage.has_power = np.asarray, True, True
        if how == "restart":
            self.kiosk = self.open(arranged=False, stage=self.stage, **options)
        if how in ("pause", "restart"):
            self.do("start")
        self.stage.wait(1)


every_break = pytest.mark.parametrize("how", ["pause", "dark", "unplugged", "restart"])


@pytest.fixture
def family(open_kiosk):
    return Family(open_kiosk)


@pytest.fixture
def at_war(family):
    family.stage.lay("7D", "7C")
    family.stage.lay("#", "#", row=1)
    return family


@pytest.mark.parametrize("how", ["pause", "restart"])
def test_a_war_that_is_decided_in_a_break_is_asked_about(at_war, how):
    at_war.stop(how)
    at_war.stage.lay("3D", "10C", row=2)
    at_war.go_on(how)
    at_war.stage.clear()
    at_war.stage.flip("AD", "5C")
    assert (at_war.asked, at_war.game["doubtful"], at_war.game["counts"]) == ("unseen", True, [25, 25])
    assert at_war.game["question"]["text"].startswith("I saw your last flip. Did I miss one before that?")
    at_war.say("Ben won")
    at_war.say("No, that was all")
    assert (at_war.asked, at_war.game["doubtful"], at_war.game["counts"]) == (None, False, [24, 28])


@every_break
def test_a_war_whose_cards_have_gone_is_asked_about_and_closed(at_war, how):
    at_war.stop(how)
    at_war.stage.clear()
    at_war.go_on(how)
    assert len(at_war.game["question"]["answers"]) == 5
    at_war.say("Ann won")
    at_war.say("No, that was all")
    assert (at_war.game["war"], at_war.game["counts"]) == (None, [29, 23])


@every_break
def test_each_flip_that_was_missed_is_asked_about(family, how):
    family.stage.flip("9S", "4H")
    family.stop(how)
    family.stage.flip("2S", "KH")
    family.stage.flip("3S", "QH")
    family.go_on(how)
    for answer in ("Ben won", "Ben won", "No, that was all"):
        family.say(answer)
    family.stage.flip("JS", "6H")
    assert (family.asked, family.game["counts"]) == (None, [26, 26])


def test_a_whole_war_in_the_dark_with_the_next_flip_in_view_draws_one_short_question(family):
    family.stage.flip("9S", "4H")
    family.stop("dark")
    family.stage.lay("7D", "7C")
    family.stage.lay("3D", "10C", row=2)
    family.go_on("dark")
    family.stage.wait(3, every=0.2)
    assert (len(family.game["question"]["answers"]), family.game["question"]["held"]) == (5, 0)
    for answer in ("Ann and Ben tied", "Ben won", "No, that was all"):
        family.say(answer)
    family.stage.clear()
    assert (family.asked, family.game["war"], family.game["counts"]) == (None, None, [24, 28])


@every_break
def test_nothing_is_asked_while_the_cards_lie_as_they_were(at_war, how):
    at_war.stop(how)
    at_war.go_on(how)
    assert (at_war.asked, at_war.game["doubtful"]) == (None, False)
    at_war.stage.lay("3D", "10C", row=2)
    assert (at_war.asked, at_war.game["counts"]) == (None, [23, 29])


def test_a_pause_asks_nothing_when_the_last_trick_is_only_handled_and_gathered(family):
    family.stage.lay("9S", "4H")
    family.stop("pause")
    family.stage.clear()
    family.stage.lay("9S", "4H", row=1)
    family.stage.clear()
    family.go_on("pause")
    family.stop("pause")
    family.go_on("pause")
    assert (family.asked, family.game["doubtful"]) == (None, False)


def test_a_game_that_is_begun_in_the_dark_is_asked_about(open_kiosk):
    kiosk = open_kiosk()
    kiosk.stage.has_camera = False
    kiosk.stage.wait(0.5)
    kiosk.start()
    kiosk.stage.has_camera = True
    kiosk.stage.wait(1)
    assert kiosk.view()["game"]["question"]["kind"] == "unseen"


@pytest.mark.parametrize("how", ["pause", "dark"])
@pytest.mark.parametrize("ending", ["finish", "buzzer"])
def test_no_winner_is_named_before_the_break_is_accounted_for(family, how, ending):
    family.stage.flip("9S", "4H")
    family.stop(how)
    family.stage.flip("2S", "KH")
    family.stage.flip("3S", "QH")
    if ending == "finish":
        family.kiosk.post("finish").raise_for_status()
    else:
        family.kiosk.station.do(SetTimer(1, shared=True))
        family.stage.wait(5, every=0.5)
    assert (family.asked, family.game["end"]) == ("unseen", None)
    family.say("Not sure")
    family.kiosk.post("count", counts=[25, 27]).raise_for_status()
    assert family.game["end"]["winner"] == 2


@every_break
def test_a_flip_that_is_begun_in_a_break_and_finished_after_it_is_scored_once(family, how):
    family.stage.flip("9S", "4H")
    family.stop(how)
    family.stage.lay("2S", "-")
    family.go_on(how)
    if how != "pause":
        family.say("We didn't flip")
    family.stage.lay("-", "KH")
    family.stage.wait(3, every=0.2)
    if how != "pause":  # a paused table saw the card land
        family.say("Ann played the two of spades")
    family.stage.clear()
    assert (family.asked, family.game["counts"]) == (None, [26, 26])


def test_one_pass_that_has_missed_flips_is_counted_again_at_its_end(open_kiosk):
    family = Family(open_kiosk, won_cards="aside", deck=32)
    family.stop("pause")
    family.stage.flip("7S", "KH")
    family.kiosk.post("count", counts=[15, 17]).raise_for_status()
    family.kiosk.post("finish").raise_for_status()
    assert (family.asked, family.game["howToCount"]) == ("count", "Count only the cards that you have won.")
    family.kiosk.post("count", counts=[0, 2]).raise_for_status()
    assert family.game["end"]["winner"] == 2


def test_a_flip_that_is_finished_in_a_moments_dark_holds_the_finish(family):
    family.stage.lay("2S", "-")
    family.stage.lens = np.zeros_like
    family.stage.lay("-", "KH")
    family.kiosk.post("finish").raise_for_status()
    assert (family.asked, family.game["end"]) == ("unseen", None)


def test_a_count_in_a_break_settles_it(family):
    family.stop("pause")
    family.stage.flip("2S", "KH")
    assert family.game["doubtful"]
    family.kiosk.post("count", counts=[25, 27]).raise_for_status()
    family.go_on("pause")
    assert (family.asked, family.game["doubtful"]) == (None, False)


def test_covering_the_camera_is_worth_no_more_than_three_flips_before_a_count(family):
    family.stop("dark")
    family.go_on("dark")
    for _ in range(3):
        family.say("Ann won")
    assert [answer["kind"] for answer in family.game["question"]["answers"]] == ["replay", "dont-know"]


@pytest.mark.parametrize("way", ["winners", "counts"])
def test_with_a_pin_covering_the_camera_again_and_again_wins_only_six_cards(family, way):
    family.kiosk.http.post("api/pin", json={"pin": "2468"}).raise_for_status()
    with pytest.raises(httpx.HTTPStatusError, match="401"):
        for gain in range(3, 12, 3):
            family.stop("dark")
            family.go_on("dark")
            for answer in ["Ann won"] * 3 + ["No, that"] if way == "winners" else ["Not sure"]:
                family.say(answer)
            if way == "counts":
                family.kiosk.post("count", counts=[26 + gain, 26 - gain]).raise_for_status()
    assert family.game["counts"] == [32, 20]


def test_a_flip_that_is_made_again_before_done_is_asked_about(family):
    family.stage.lay("9S", "4H")
    family.kiosk.post("consider", change="undo").raise_for_status()
    family.stage.wait(0.5)
    family.kiosk.post("undo", flip=1).raise_for_status()
    family.stage.clear()
    assert not family.game["doubtful"]
    family.stage.flip("9S", "4H")
    family.do("done")
    assert family.asked == "unseen"


def test_a_flip_in_a_pause_is_noticed_away_from_the_usual_place(family):
    for flip in ("9S", "4H"), ("8S", "3H"), ("7S", "2H"), ("6S", "5H"):
        family.stage.flip(*flip)
    family.stop("pause")
    family.stage.lay("2S", "KH", row=2)
    family.stage.clear()
    family.go_on("pause")
    assert family.asked == "unseen"


def test_a_computer_that_has_slept_asks(family):
    family.stage.has_power = False
    family.stage.wait(6, every=2)
    family.go_on("sleep")
    assert family.asked == "unseen"


def test_a_casino_war_that_is_cleared_in_a_pause_is_asked_about(open_kiosk):
    family = Family(open_kiosk)
    family.kiosk.post("preferences", casino=True).raise_for_status()
    family.kiosk.post("leave").raise_for_status()
    family.kiosk.start(game="casino")
    family.stage.lay("KS", "KH")
    family.stop("pause")
    family.stage.clear()
    family.go_on("pause")
    assert family.asked == "unseen"


def test_the_next_game_of_a_match_asks_about_a_restart_between_games(open_kiosk):
    family = Family(open_kiosk, best_of=3)
    family.stage.flip("9S", "4H")
    family.kiosk.post("finish").raise_for_status()
    family.stop("restart")
    family.stage.has_power, family.kiosk = True, family.open(arranged=False, stage=family.stage)
    family.stage.wait(1)
    family.do("next-game")
    assert (family.asked, family.game["match"]["deal"]) == ("unseen", 2)


def test_a_wrong_answer_loses_the_trick_though_the_children_flip_on(open_kiosk):
    family = Family(open_kiosk, game="compare", wrong_answer="trick")
    family.kiosk.flip("3S", "9H")
    family.kiosk.station.do(Tried(2, 8))
    family.kiosk.flip("4S", "5H")
    assert family.game["counts"] == [21, 19]


def test_breaks_with_no_flip_between_them_are_one_question(family):
    for how in ("dark", "restart", "unplugged"):
        family.stop(how)
        family.go_on(how)
    family.say("We didn't flip")
    assert family.asked is None


def test_a_swap_of_seats_leaves_a_doubt_standing(family):
    family.stage.flip("9S", "4H")
    family.stage.flip("8S", "3H")
    family.stage.flip("2S", "9S")
    assert family.game["doubtful"]
    family.kiosk.post("swap", seats=[1, 2], sides=family.game["seating"]["sides"]).raise_for_status()
    assert (family.game["counts"], family.game["doubtful"]) == ([25, 27], True)


@pytest.mark.parametrize("told", ["in the dark", "afterwards"])
@pytest.mark.parametrize("seconds", [0.4, 3])
def test_a_flip_that_is_told_of_is_not_ruled_again_from_its_cards(family, told, seconds):
    family.stage.flip("KS", "4H")
    family.stop("unplugged")
    family.go_on("unplugged")
    family.stage.lay("-", "2H")
    family.stage.lens = np.zeros_like
    family.stage.wait(0.4)
    family.stage.put("9S", "-")
    family.stage.wait(seconds)
    if told == "afterwards":
        family.go_on("dark")
    family.say("Ann won")
    family.go_on("dark")
    family.say("No, that was all")
    family.stage.clear()
    family.stage.wait(3, every=0.2)
    assert (family.asked, family.game["counts"]) == (None, [28, 24])


def test_a_half_seen_tie_does_not_swallow_the_flip_after_it(family):
    family.stage.flip("KS", "4H")
    family.stop("pause")
    family.stage.lay("8D", "8C")
    family.stage.lay("7C", "-", row=2)
    family.go_on("pause")
    family.stage.lay("-", "7H", row=2)
    family.say("Ann and Ben tied")
    family.say("No, that was all")
    family.stage.wait(3, every=0.2)
    family.stage.lay("8S", "9C", row=1)
    family.stage.wait(3, every=0.2)
    assert family.asked == "extra-card"
    family.say("Ann and Ben tied")
    family.stage.clear()
    assert family.asked == "count"


@pytest.mark.parametrize(
    ("change", "asked"), [("nothing", None), ("an hour later", "whose-card"), ("turned", "whose-card")]
)
def test_seats_are_remembered_through_a_restart_unless_they_may_have_changed(family, change, asked):
    family.stage.flip("9S", "4H")
    family.stop("restart")
    if change == "turned":
        family.stage.picture = lambda plain=family.stage.picture: np.rot90(plain()).copy()
    family.go_on("restart", clock=lambda: time.time() + 3600 * (change == "an hour later"))
    family.say("We didn't flip")
    family.stage.lay("KS", "2H")
    family.stage.wait(3, every=0.2)
    assert (family.asked, family.game["counts"]) == (asked, [27, 25] if asked else [28, 24])


def test_cards_that_lie_elsewhere_at_a_restart_do_not_lose_the_seats(family):
    family.stage.flip("9S", "4H")
    family.stage.lay("8S", "3H", row=1)
    family.stop("restart")
    family.go_on("restart")
    assert len(family.game["seating"]["sides"]) == 2


@pytest.mark.parametrize("first", [0, 1])
def test_a_tie_does_not_decide_who_sits_where(family, first):
    family.stage.flip("9S", "4H")
    family.stop("restart")
    family.go_on("restart", clock=lambda: time.time() + 3600)
    family.say("We didn't flip")
    for one in (first, 1 - first):
        family.stage.put(*(("7S", "-"), ("-", "7H"))[one])
        family.stage.wait(0.2)
    family.stage.wait(1)
    family.stage.lay("#", "#", row=1)
    family.stage.lay("KS", "QS", row=2)
    family.stage.wait(3, every=0.2)
    assert (family.asked, family.game["counts"]) == ("whose-card", [26, 24])
    family.say("Ann played the king")
    assert family.game["counts"] == [30, 22]


def test_version_1_of_the_saved_seats_is_read(family, home):
    family.stage.flip("9S", "4H")
    family.stop("restart")
    shutil.copy(GOLDEN, home / "seats.json")
    family.go_on("restart", clock=lambda: json.loads(GOLDEN.read_text())["date"])
    assert [round(x, 1) for x, _ in family.game["seating"]["sides"]] == [0.6, 0.4]


@pytest.mark.parametrize("over", [False, True])
def test_an_argument_outlasts_a_restart(family, over):
    family.stage.flip("9S", "4H")
    if over:
        family.kiosk.post("finish").raise_for_status()
    family.do("argue")
    family.kiosk.post("complain", complaint="won").raise_for_status()
    for screen, then in ("complaint", "back"), ("argument", "back"), ("home" if over else "play", None):
        family.kiosk.close()
        family.kiosk = family.open(arranged=False, stage=family.stage)
        assert family.kiosk.view()["screen"] == screen
        if then:
            family.do(then)


def test_a_kept_trick_is_called_every_time_and_no_gathering_passes_for_a_hand_over(family):
    stage = family.stage
    for flip in ("2S", "KH"), ("3S", "QH"), ("4S", "JH"):
        stage.bring(*flip)
        stage.gather(1)
    stage.bring("AS", "5H")
    stage.wait(1)
    stage.gather(1)
    flips = family.kiosk.http.get(f"api/games/{family.game['number']}").text
    assert (flips.count("Ann picked up this trick"), flips.count("handed over")) == (3, 0)
    family.kiosk.post("finish").raise_for_status()
    assert (family.asked, family.game["end"]) == ("count", None)


def test_a_remedy_moves_only_cards_that_were_picked_up(family):
    def offered():
        remedies = family.kiosk.http.get("api/remedies").json()
        return remedies["undo"][0], remedies["corrections"][0]["move"]

    family.stage.bring("9S", "4H")
    assert offered() == (
        "Ann puts the nine of spades back on top of the stack.",
        "Ben takes the two cards on the table.",
    )
    family.stage.gather(1)
    assert offered() == (
        "Ann lays the two cards of that trick back on the table.",
        "Ann hands the two cards of that trick to Ben.",
    )
    family.stage.bring("8S", "3H")
    family.kiosk.post("consider", change="undo").raise_for_status()
    family.kiosk.post("undo", flip=2).raise_for_status()
    assert [step["kind"] for step in family.kiosk.view()["remedy"]["steps"]] == ["put-back"] * 2


def test_a_child_is_asked_and_tells_of_a_missed_flip(at_war, visit):
    child = visit(at_war.kiosk.url)
    at_war.stage.wait(1)
    child.tap("Pause")
    child.sees("Paused")
    at_war.stage.lay("3D", "10C", row=2)
    child.inspect("war-in-doubt", "Counts in doubt")
    child.tap("Play on")
    child.inspect("question-unseen", "Did you flip?")
    child.tap("Ben won")
    child.inspect("question-unseen-more", "Did I miss another flip?")
    child.tap("No, that was all")
    child.sees_counts(23, 29)

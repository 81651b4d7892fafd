"""Says each stored event again from its facts. It never rules a flip, and never reads the English.

Where a fact was not stored, it says less, and only what is still true.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kiosk.journal.entries import Json
from kiosk.journal.facts import Timeline, read_codes, read_fact
from kiosk.journal.retold import Retold
from languages import Text, joined
from referee.games.match import Match
from referee.games.showdown import cards_of
from referee.ledger.ledger import Doubt, Win
from referee.rulings import Cards, Cause, End, Out, Recount, Seats, Share, TimeUp, Trick, War
from referee.table.facts import Answered, Misgathered
from referee.table.questions import Question
from referee.table.state import Call, Held, Looping, TakenBack
from referee.text.table_talk import say, say_answer, say_of_a_trick
from referee.text.wording import Wording

_FIRST_WITH_UNSEEN = 5  # version of the journal
_CAUSES_OF_A_DRAW: dict[str, Cause] = {
    "minutes": "time",
    "won_cards": "one-pass",
    "out_of_cards": "out-of-cards",
    "shoe": "shoe",
}


class _Heard(NamedTuple):
    entry: Json
    event: Json


def retold(stored: Sequence[Json], wording: Wording) -> list[Json]:
    """A game's entries, in which each event's `text`, `agreed` and `noted` can be said in any language."""
    teller = _Teller(stored, wording)
    events = map(teller.retold, range(len(teller.heard)))
    return [entry | {"rulings": [next(events) for _ in entry.get("rulings", ())]} for entry in stored]


def renamed(first: Json, names: Mapping[int, str]) -> Json:
    """A game's first entry, as it is read once a player has another name. It is never stored."""
    present = [names.get(seat, name) for seat, name in enumerate(first["names"], 1)]
    return first if present == first["names"] else first | {"names": present, "renamed": True}


def told_again(first: Json, english: str, retell: Callable[[], Text | None]) -> Text:
    """The stored English will not do even for an English reader if it may have an old name in it."""
    return ("renamed" in first and retell()) or Retold(english, retell)


def announcement_of(standing: Json, entries: Sequence[Json]) -> Json | None:
    """The event that gave this result, if these entries have it."""
    events = (event for entry in reversed(entries) for event in entry.get("rulings", ()))
    return next((event for event in events if event.get("text") == standing["result"]), None)


def say_result(standing: Json, announcement: Json | None, wording: Wording) -> Text | None:
    if announcement and (said := _if_known(lambda: _say_ending(announcement, wording))):
        return said
    if winner := standing["winner"]:
        return wording.sentence("reply.winner", who=wording.seat(winner))
    return Text("It was a draw.") if standing["over"] else None


def _if_known(tell: Callable[[], Text | None]) -> Text | None:
    """Another release may have stored a rule or a kind of event that this one has no words for."""
    with suppress(KeyError, StopIteration):
        return tell()
    return None


def _say_ending(event: Json, wording: Wording) -> Text | None:
    if "games" in event:
        ended: Cause = "time" if event["event"] == "end" else "all-cards"
        games = (End(ended, game["winner"], tuple(game["counts"]), "") for game in event["games"])
        match = Match(wording.rules, tuple(games))  # a match is told with no word of why each game ended
        is_as_stored = (match.over, match.winner) == (event["event"] == "end", event.get("winner"))
        return wording.say(match) if is_as_stored else None
    cause = event["reason"] if event["winner"] else _CAUSES_OF_A_DRAW[event["rule"].partition("=")[0]]
    return wording.say(End(cause, event["winner"], tuple(event["counts"]), event["rule"]))


class _Teller:
    """An event is known by its place among all that were heard, since some facts lie in earlier ones."""

    def __init__(self, stored: Sequence[Json], wording: Wording) -> None:
        self.heard = [_Heard(entry, event) for entry in stored for event in entry.get("rulings", ())]
        self._stored, self._wording, self._rules = stored, wording, wording.rules

    def retold(self, place: int) -> Json:
        event = self.heard[place].event
        ways: dict[str, Callable[[], Text | None]] = {
            "text": lambda: self._say(place),
            "agreed": lambda: self._wording.rule(event["rule"]),
            "noted": lambda: self._say_noted(event),
        }

        def told(key: str) -> Text:
            return told_again(self._stored[0], event[key], lambda: _if_known(ways[key]))

        return event | {key: told(key) for key in ways if key in event}

    def _say(self, place: int) -> Text | None:
        wording, (entry, event) = self._wording, self.heard[place]
        counts, rule = tuple(event.get("counts", ())), event.get("rule", "")
        match event["event"]:
            case "trick":
                cards, winner, taken = self._cards(event), event["winner"], event["taken"]
                trick = Trick(event["flip"], cards, winner, taken, counts, rule, event.get("stakes"))
                return say(wording, trick)
            case "war":
                return self._say_war(place)
            case "share":
                return say(wording, Share(tuple(event["seats"]), event["each"], counts, rule))
            case "out":
                return say(wording, Out(event["seat"], event["forfeited"], rule))
            case "time-up":
                return say(wording, TimeUp(event["finishing"], rule))
            case "recount":
                return say(wording, Recount(counts, rule))
            case "end" | "match":
                return _say_ending(event, wording)
            case "doubt":
                return self._say_doubt(place)
            case "question":
                return self._say_question(self._question(place))
            case "answer" if isinstance(fact := read_fact(entry, Timeline()), Answered):
                asked = next(self._questions_before(place), None)
                return say_answer(wording, fact.answer, None if asked is None else self._question(asked))
            case "unruled":
                return say(wording, Held(self._cards(event), offer_recount=False))
            case "taken-back":
                return say(wording, TakenBack(event["flip"], counts))
            case "looping":
                return say(wording, Looping())
            case "gathering":
                return say(wording, Call(event["kind"], _misgathered(event)))
            case _:  # the history shows a quiz by its marks, and not by its words
                return None

    def _say_noted(self, event: Json) -> Text:
        key = "noted.handed" if event["kind"] == "handed" else "noted.taken"
        return say_of_a_trick(self._wording, key, _misgathered(event))

    def _cards(self, event: Json) -> Cards:
        """From one code a seat, such as `3H+?`."""
        unread = ["?"] * self._rules.cards_each
        codes = (code for hand in event["cards"] for code in (hand.split("+") if hand else unread))
        return read_codes([None if code == "?" else code for code in codes])

    def _say_war(self, place: int) -> Text:
        event, wording = self.heard[place].event, self._wording
        down, stake = tuple(event["face_down"]), event["at_stake"]
        tie = War(event["flip"], self._cards(event), self._tied(event), (), (), down, stake, event["rule"])
        if not self._was_fought(place):
            return wording.say(tie)
        if due := self._due(place, tie.tied):
            return wording.say(replace(tie, due=due))
        return joined([wording.say(tie), wording.sentence("war.stake", stake)])

    def _tied(self, event: Json) -> Seats:
        """Those whom the players named, or else those whose cards were alike. They may be two pairs."""
        if self._rules.players == 2:
            return self._rules.seats
        if winners := event.get("move", {}).get("winners"):
            return tuple(winners)
        values = event.get("values") or [card and card.rank for card in self._cards(event)]
        alike = (
            seat for seat, value in enumerate(values, 1) if value is not None and values.count(value) > 1
        )
        return tuple(alike) or self._rules.seats

    def _was_fought(self, place: int) -> bool:
        entry, event = self.heard[place]
        if any(event["face_down"]) or event["rule"].startswith("face_down"):
            return True
        # Last cards are turned up with none face down. A tie that is settled is followed by its outcome.
        return event["rule"] == "out_of_cards=last-card" and event is entry["rulings"][-1]

    def _due(self, place: int, tied: Seats) -> Seats:
        """Who had to lay again. Empty if that cannot be told, as when somebody's last card may stand."""
        (entry, event), seats = self.heard[place], self._rules.seats
        laying = tuple(seat for seat in seats if event["face_down"][seat - 1])
        if event["rule"].startswith("out_of_cards"):
            return seats if laying == seats else ()
        if len(seats) == 2 or laying:
            return seats if len(seats) == 2 else laying
        if any(told["event"] == "out" for told in entry["rulings"]):
            return ()
        if self._rules.fighters == "tied":
            return tied if len(tied) == 2 else ()
        return seats if all(event["cards"]) else ()

    def _say_doubt(self, place: int) -> Text:
        event = self.heard[place].event
        (card,) = filter(None, read_codes([event["card"]]))
        doubt = Doubt(event["kind"], event["flip"], event["seat"], card)
        if doubt.kind not in ("wrong-seat", "out-of-turn"):
            return self._wording.say(doubt)
        if won := self._last_win(place, doubt):
            return self._wording.say(replace(doubt, won=won))
        return Text("{card} was not expected here.", card=self._wording.card(card))

    def _last_win(self, place: int, doubt: Doubt) -> Win | None:
        """The trick that took the card when it was last seen."""
        won, before, deal = None, doubt.flip, self.heard[place].entry["standing"]["deal"]
        for entry, event in reversed(self.heard[:place]):
            if entry["standing"]["deal"] != deal:
                break
            if event["event"] == "taken-back":
                before = min(before, event["flip"])
            elif event["event"] in ("trick", "war") and event["flip"] < before:
                won = Win(event["winner"], event["flip"]) if event["event"] == "trick" else won
                if doubt.card in self._cards(event):
                    return won
        return None

    def _questions_before(self, place: int) -> Iterator[int]:
        return (at for at in reversed(range(place)) if self.heard[at].event["event"] == "question")

    def _question(self, place: int) -> Question:
        entry, event = self.heard[place]
        question = Question(event["kind"], 0, self._cards(event), tuple(event["seats"]))
        if asked := self._asked(entry, event):
            (card,) = read_codes([asked["card"]])
            question = replace(question, readings=tuple(map(read_codes, asked["readings"])), card=card)
        match question.kind:
            case "unseen":  # it is asked again after each flip that the players recall
                earlier = (self.heard[at].event for at in self._questions_before(place))
                return replace(question, recalled=sum(one["photo"] == event["photo"] for one in earlier))
            case "stray" if not question.card:
                held = [
                    card for seat in question.seats for card in cards_of(self._rules, seat, question.cards)
                ]
                strays = [card for card in held if card and not self._rules.copies(card)] or held
                return replace(question, card=strays[0] if len(strays) == 1 else None)
            case "lone-card" if not (question.seats or question.readings or any(question.cards)):
                is_a_break = asked and self._stored[0]["version"] < _FIRST_WITH_UNSEEN
                return replace(question, kind="unseen") if is_a_break else question
            case "lone-card" if not asked and self._rules.wrong_answer == "trick":
                marks = (mark for told in entry["rulings"] for mark in told.get("marks", ()))
                return replace(
                    question, missed=tuple(one["seat"] for one in marks if one["verdict"] == "missed")
                )
            case _:
                return question

    def _asked(self, entry: Json, event: Json) -> Json | None:
        """The fact behind a question of the camera's. It may have waited behind another, or behind a quiz."""
        facts = (one.get("doubt", one) for one in reversed(self._stored[: entry["number"] + 1]))
        wanted = ("asked", event["kind"], event["photo"])
        return next((one for one in facts if (one["fact"], one.get("kind"), one.get("time")) == wanted), None)

    def _say_question(self, question: Question) -> Text:
        if question.kind == "stray" and not question.card:
            return Text(
                "A card does not belong in this deck, or is here twice. Shall we play that flip again?"
            )
        return say(self._wording, question)


def _misgathered(event: Json) -> Misgathered:
    return Misgathered(event["trick"], event["seat"], event["owner"], event["taken"])

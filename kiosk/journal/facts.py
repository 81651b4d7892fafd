"""Facts to and from the stored format, spelled out so that renaming a class cannot change a file."""

from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from kiosk.journal.asking import read_children, read_problem, write_children, write_problem
from kiosk.journal.entries import Json
from referee.cards import RANK_CODES, Card
from referee.formats.events import as_json, codes
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.rulings import Cards
from referee.table import facts
from referee.table.questions import Answer, Question

_SUITLESS = {code: Card(rank) for rank, code in RANK_CODES.items()}


@dataclass(frozen=True, slots=True)
class Timeline:
    """Turns the loop's times into stored ones, and back.

    The loop's clock starts afresh after a reboot, yet a time names a question and its photo. So a resumed
    game's timeline starts beyond every stored time, and the loop sees the past as negative times.
    """

    start: int = 0
    """The stored time, in microseconds, of the loop's zero."""

    def stored(self, time: float) -> int:
        return self.start + round(time * 1e6)

    def in_loop(self, stored: int) -> float:
        return (stored - self.start) / 1e6


def write_fact(fact: facts.Fact, timeline: Timeline) -> Json:
    match fact:
        case Flip():
            time, seats = timeline.stored(fact.time), {"missed": fact.missed, "unsure": fact.unsure}
            flip = {"fact": "flip", "time": time, "cards": codes(fact.cards), "winners": fact.winners}
            return flip | {key: some for key, some in seats.items() if some}
        case facts.Posed():
            doubt = {"doubt": write_fact(facts.Asked(fact.doubt), timeline)} if fact.doubt else {}
            seats = {"unread": fact.unread, "repeating": fact.repeating}
            posed = write_fact(fact.flip, timeline) | {"fact": "posed"} | doubt
            posed["problems"] = [write_problem(*asked) for asked in fact.problems.items()]
            return posed | {key: some for key, some in seats.items() if some}
        case facts.Tried():
            value = fact.value if isinstance(fact.value, str) else as_json(fact.value)
            return {"fact": "tried", "seat": fact.seat, "value": value, "seconds": fact.seconds}
        case facts.WarmingUp(asked):
            problems = [write_problem(seat, problem) for seat in asked for problem in asked[seat]]
            return {"fact": "warming-up", "problems": problems}
        case facts.WentOn():
            return {"fact": "went-on", "seat": fact.seat}
        case facts.Seated():
            return {"fact": "seated", "children": write_children(fact.children)}
        case facts.Revealed():
            return {"fact": "revealed", "disputed": fact.disputed, "binding": fact.binding}
        case facts.OwlDealt():
            return {"fact": "owl-dealt", "cards": codes(fact.deck)}
        case Buzzer():
            return {"fact": "time-up", "time": timeline.stored(fact.time), "in_hand": fact.in_hand}
        case Count():
            count = {"fact": "recounted", "time": timeline.stored(fact.time), "counts": fact.counts}
            more = {"swapped": fact.swapped, "skips_flips": fact.skips_flips}
            return count | {key: value for key, value in more.items() if value}
        case Surrender():
            return {"fact": "surrendered", "time": timeline.stored(fact.time)}
        case facts.Asked(question):
            return {
                "fact": "asked",
                "time": timeline.stored(question.time),
                "kind": question.kind,
                "cards": codes(question.cards),
                "seats": question.seats,
                "readings": [codes(cards) for cards in question.readings],
                "card": codes((question.card,))[0],
            }
        case facts.Answered(answer):
            cards = codes(answer.cards)
            return {"fact": "answered", "kind": answer.kind, "cards": cards, "seats": answer.seats}
        case facts.Corrected():
            return {"fact": "corrected", "cards": codes(fact.cards), "winners": fact.winners}
        case facts.Undone():
            return {"fact": "undone"}
        case facts.Dealt():
            return {"fact": "dealt"}
        case facts.Gathered():
            return {"fact": "gathered", "flip": fact.flip, "seat": fact.seat}
        case facts.Misgathered(flip, seat, owner, taken):
            return {"fact": "misgathered", "flip": flip, "seat": seat, "owner": owner, "taken": taken}
        case facts.HandedOver():
            return {"fact": "handed-over", "flip": fact.flip}
        case facts.LeftAsTheyLie():
            return {"fact": "as-they-lie", "flip": fact.flip}
        case facts.Levelled():
            return {"fact": "levelled"}
        case facts.Shuffled():
            return {"fact": "shuffled"}
        case _:
            assert_never(fact)


def read_fact(stored: Json, timeline: Timeline) -> facts.Fact | None:
    """None for the facts that leave the table as it is: started, paused, clock and the like."""
    time, cards = timeline.in_loop(stored.get("time", 0)), read_codes(stored.get("cards", []))
    match stored["fact"]:
        case "flip" | "posed":
            winners, missed, unsure = (tuple(stored.get(key, ())) for key in ("winners", "missed", "unsure"))
            flip = Flip(cards, winners, missed, time=time, unsure=unsure)
            doubt = read_fact(stored["doubt"], timeline) if "doubt" in stored else None
            question = doubt.question if isinstance(doubt, facts.Asked) else None
            unread, repeating = (tuple(stored.get(key, ())) for key in ("unread", "repeating"))
            problems = {one["seat"]: read_problem(one) for one in stored.get("problems", ())}
            return (
                flip if stored["fact"] == "flip" else facts.Posed(flip, question, unread, repeating, problems)
            )
        case "tried":
            return facts.Tried(stored["seat"], stored["value"], stored.get("seconds"))
        case "warming-up":
            by_seat = groupby(stored["problems"], lambda problem: problem["seat"])
            return facts.WarmingUp({seat: tuple(map(read_problem, some)) for seat, some in by_seat})
        case "went-on":
            return facts.WentOn(stored["seat"])
        case "seated":
            return facts.Seated(read_children(stored))
        case "revealed":
            return facts.Revealed(stored["disputed"], stored.get("binding", False))
        case "owl-dealt":
            return facts.OwlDealt(tuple(filter(None, cards)))
        case "time-up":
            return Buzzer(stored["in_hand"], time=time)
        case "recounted":
            swapped, skips_flips = tuple(stored.get("swapped", ())), stored.get("skips_flips", False)
            return Count(tuple(stored["counts"]), time=time, swapped=swapped, skips_flips=skips_flips)
        case "surrendered":
            return Surrender(time=time)
        case "asked":
            readings, (card,) = tuple(map(read_codes, stored["readings"])), read_codes([stored["card"]])
            return facts.Asked(Question(stored["kind"], time, cards, tuple(stored["seats"]), readings, card))
        case "answered":
            return facts.Answered(Answer(stored["kind"], cards, tuple(stored["seats"])))
        case "corrected":
            return facts.Corrected(cards, tuple(stored["winners"]))
        case "undone":
            return facts.Undone()
        case "dealt":
            return facts.Dealt()
        case "gathered":
            return facts.Gathered(stored["flip"], stored["seat"])
        case "misgathered":
            return facts.Misgathered(stored["flip"], stored["seat"], stored["owner"], stored["taken"])
        case "handed-over":
            return facts.HandedOver(stored["flip"])
        case "as-they-lie":
            return facts.LeftAsTheyLie(stored["flip"])
        case "levelled":
            return facts.Levelled()
        case "shuffled":
            return facts.Shuffled()
        case _:
            return None


def read_codes(stored: list[str | None]) -> Cards:
    return tuple(None if code is None else _SUITLESS.get(code) or Card.from_code(code) for code in stored)

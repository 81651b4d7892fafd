"""Rulings as the JSON objects of the command-line contract."""

from decimal import Decimal
from typing import Any, assert_never

from referee.cards import Value
from referee.games.match import Match
from referee.ledger.ledger import Doubt
from referee.rulings import Cards, End, Out, Recount, Ruling, Share, TimeUp, Trick, Unfinished, War

Announcement = Ruling | Doubt | Unfinished | Match
"""Everything that the referee tells the players. A `Match` of several games is announced after each."""


def codes(cards: Cards) -> list[str | None]:
    return [None if card is None else str(card) for card in cards]


def by_seat(cards: Cards, seats: int) -> list[str | None]:
    """One entry a seat: `3H+4S`, with `?` for an unread card among others."""
    each = max(1, len(cards) // seats)
    groups = (cards[start : start + each] for start in range(0, len(cards), each))
    return ["+".join(str(card or "?") for card in group) if any(group) else None for group in groups]


def as_json(value: Value | None) -> int | str | None:
    """A whole number, or else exact text: a fraction in its lowest terms, `"2/3"`, or `"8.2"`."""
    return None if value is None else int(value) if value == int(value) else str(value)


def _in_an_event(value: Value | None) -> float | str | None:
    return float(value) if isinstance(value, Decimal) else as_json(value)


def _shown(ruling: War | Trick, seats: int) -> dict[str, Any]:
    values = {"values": list(map(_in_an_event, ruling.values))} if ruling.values else {}
    return {"cards": by_seat(ruling.cards, seats), **values}


def as_event(news: Announcement) -> dict[str, Any]:
    match news:
        case War():
            terms = {"face_down": list(news.face_down), "at_stake": news.at_stake}
            return {
                "event": "war",
                **_shown(news, len(news.face_down)),
                **terms,
                "flip": news.flip,
                "rule": news.rule,
            }
        case Trick():
            return {
                "event": "trick",
                **_shown(news, len(news.counts)),
                "winner": news.winner,
                "taken": news.taken,
                "counts": list(news.counts),
                **({} if news.stakes is None else {"stakes": news.stakes}),
                "flip": news.flip,
                "rule": news.rule,
            }
        case Share():
            shares = {"seats": list(news.seats), "each": news.each}
            return {"event": "share", **shares, "counts": list(news.counts), "rule": news.rule}
        case Out():
            return {"event": "out", "seat": news.seat, "forfeited": news.forfeited, "rule": news.rule}
        case TimeUp():
            return {"event": "time-up", "finishing": news.finishing, "rule": news.rule}
        case Recount():
            return {"event": "recount", "counts": list(news.counts), "rule": news.rule}
        case Doubt():
            about = {"kind": news.kind, "seat": news.seat, "card": str(news.card)}
            return {"event": "doubt", **about, "flip": news.flip}
        case End():
            return _end(news.reason, news.winner, news.counts) | {"margin": news.margin, "rule": news.rule}
        case Unfinished():
            return _end("unfinished", None, news.counts) | ({"pot": news.pot} if news.pot else {})
        case Match():
            games = [{"winner": g.winner, "counts": list(g.counts), "margin": g.margin} for g in news.games]
            standing = {"wins": list(news.wins), "totals": list(news.totals), "games": games}
            if not news.over:
                return {"event": "match", **standing}
            return _end("match" if news.winner else "draw", news.winner, news.games[-1].counts) | standing
        case _:
            assert_never(news)


def _end(reason: str, winner: int | None, counts: tuple[int, ...]) -> dict[str, Any]:
    return {"event": "end", "reason": reason, "winner": winner, "counts": list(counts)}

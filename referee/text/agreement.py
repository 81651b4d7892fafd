"""The rules as something to read aloud before the first flip, and as answers to the usual arguments."""

from typing import NamedTuple

from languages import Text, joined
from referee.cards import JOKER_RANK, RANK_CODES, Card
from referee.rules import Rules
from referee.text.wording import Wording


class Argument(NamedTuple):
    topic: str
    question: Text
    answer: Text


def agreement(wording: Wording) -> list[Text]:
    rules = wording.rules
    clauses = [_deal(wording), *map(wording.rule, rules.kind.clauses(rules))]
    clauses += _agreed(wording, "minutes", *(["best_of"] if rules.best_of > 1 else []))
    return [*clauses, wording.sentence("fair")]


def arguments(wording: Wording) -> list[Argument]:
    rules, say = wording.rules, wording.sentence
    war, running_out, won_cards = _agreed(wording, "face_down", "out_of_cards", "won_cards")
    if not rules.kind.has_stacks:
        war, running_out = wording.rule(rules.setting("tie")), wording.rule("shoe")
        won_cards = say("answer.won-cards.casino")
    ace = (
        "answer.ace.low"
        if rules.order == "low"
        else "answer.ace" + (".jokers" if rules.jokers != "none" else "")
    )
    lowest = wording.rank(rules.lowest_rank)
    answers = {
        "war": war,
        "running-out": running_out,
        "suits": say("answer.suits"),
        "ace": say(ace),
        "two": say(f"answer.two.{rules.order}", lowest=lowest),
        "looking": say("answer.looking"),
        "won-cards": won_cards,
        "changing": say("answer.changing"),
    }
    if rules.kind.is_maths:
        answers |= {"suits": say("answer.suits.maths"), "ace": say("answer.ace.maths")}
        del answers["two"]
    return [Argument(topic, say(f"ask.{topic}", lowest=lowest), answer) for topic, answer in answers.items()]


def _agreed(wording: Wording, *keys: str) -> list[Text]:
    return [wording.rule(wording.rules.setting(key)) for key in keys]


def _deal(wording: Wording) -> Text:
    rules = wording.rules
    if not rules.kind.has_stacks:
        player, dealer = map(wording.seat, rules.seats)
        return wording.sentence(
            "deal.casino", cards=wording.cards(len(rules.cards)), player=player, dealer=dealer
        )
    key = _how_to_deal(rules)
    names_its_ranks = key in ("deal", "deal.jokers")
    deal = wording.sentence(
        key,
        deck=rules.deck if names_its_ranks else len(rules.cards),
        lowest=wording.rank(rules.lowest_rank),
        dealt=rules.dealt,
        players=wording.number(rules.players),
    )
    deal = deal if names_its_ranks else joined([_take_out(wording), deal])
    left = rules.total % rules.players
    return joined([deal, wording.sentence("deal.left", left)]) if left else deal


def _how_to_deal(rules: Rules) -> str:
    if rules.opponent == "owl":
        return "deal.owl"
    if rules.kind.is_maths:
        return "deal.maths"
    if rules.deck == 40:
        return "deal.maths" if rules.jokers == "none" else "deal.added-jokers"
    return "deal" if rules.jokers == "none" else "deal.jokers"


def unused_ranks(rules: Rules) -> list[int]:
    return [rank for rank in (*RANK_CODES, JOKER_RANK) if not rules.copies(Card(rank))]


def _take_out(wording: Wording) -> Text:
    if wording.rules.deck == 40:  # a Spanish pack has nothing to take out, and numbers its jacks 10
        return wording.sentence("take-out.40")
    unused = unused_ranks(wording.rules)
    return (
        wording.sentence("take-out", ranks=wording.ranks(unused))
        if unused
        else wording.sentence("take-out.nothing")
    )

"""The terms of a war: who fights, how many cards go face down, and who is too short."""

from languages import Text
from referee.cards import ACE
from referee.games.showdown import PlayError
from referee.rules import Rules
from referee.rulings import Cards, Counts, Seats


def face_down_after(rules: Rules, cards: Cards, tied: Seats) -> int:
    if rules.face_down != "rank":
        return rules.face_down
    card = cards[tied[0] - 1]
    if card is None:
        raise PlayError(
            Text("The rank that tied sets the size of this war, so one of the tied cards must be named.")
        )
    return 11 if card.rank >= ACE else min(card.rank, 10)


def survivors(rules: Rules, stacks: Counts, fighters: Seats, tied: Seats, down: int) -> Seats:
    """The fighters who do not run out of cards. One alone has won the war without another flip."""
    each = rules.cards_each
    if rules.out_of_cards == "last-card":
        if any(stacks[seat - 1] >= each for seat in tied):
            return fighters
        # Last cards that tie would tie for ever, so no last card stands any longer.
        return tuple(seat for seat in fighters if stacks[seat - 1] >= each)
    able = tuple(seat for seat in fighters if stacks[seat - 1] >= down + each)
    if able:
        return able
    last = last_to_run_out(stacks, fighters)
    return last if len(last) == 1 else ()


def last_to_run_out(stacks: Counts, fighters: Seats) -> Seats:
    longest = max(stacks[seat - 1] for seat in fighters)
    return tuple(seat for seat in fighters if stacks[seat - 1] == longest)


def is_drawn(rules: Rules, stacks: Counts, down: int) -> bool:
    """Whether `out_of_cards=draw` ends the game at this tie."""
    tie_on_last_cards = rules.won_cards == "aside" and max(stacks) < rules.cards_each
    return rules.out_of_cards == "draw" and min(stacks) < down + rules.cards_each and not tie_on_last_cards

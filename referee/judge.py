"""Rule a written record from its first line to its last, with the ledger watching."""

from collections.abc import Iterable, Iterator

from referee.cards import JOKER
from referee.formats.events import Announcement
from referee.formats.record import RecordError
from referee.games.match import Match
from referee.games.moves import Buzzer, Count, Deal, Flip, Move, play
from referee.games.playing import AnyGame
from referee.games.showdown import PlayError
from referee.ledger.ledger import Ledger
from referee.rules import Rules
from referee.rulings import End, Rulings, Unfinished


def judge(rules: Rules, moves: Iterable[Move | Deal]) -> Iterator[tuple[int, Announcement]]:
    """Each announcement with its line. The last one is always an `end` event.

    A move that cannot have been made raises `RecordError`, after the rulings that came before it.
    """
    match = Match(rules)
    game, ledger = match.next_game(), Ledger.open(rules)
    line = 0
    for move in moves:
        if game.outcome and isinstance(move, Buzzer) and not rules.deals_again:
            continue
        if game.outcome and not isinstance(move, Count | Buzzer):
            match = match.after(game.outcome)
            if match.over:
                raise RecordError(move.line, _too_late(rules, line))
            yield line, match
            game, ledger = match.next_game(), Ledger.open(rules)
        elif isinstance(move, Deal) and game.flips:
            raise RecordError(move.line, "This game is not over yet. Remove this line, or finish the game.")
        if isinstance(move, Deal):
            continue
        before, line = game, move.line
        game, rulings = _play(game, move)
        ledger, doubts = ledger.after(before, rulings)
        # Doubts follow the ruling that they concern, but `End` stays last.
        for news in sorted((*rulings, *doubts), key=lambda news: isinstance(news, End)):
            yield line, news
    if game.outcome and rules.is_match:
        match = match.after(game.outcome)
        yield line, match
        game = game if match.over else match.next_game()
    if not game.outcome:
        yield line, Unfinished(game.counts, game.pot)


def _play(game: AnyGame, move: Move) -> tuple[AnyGame, Rulings]:
    try:
        if isinstance(move, Flip):
            _check_the_deck(game.rules, move)
        return play(game, move)
    except PlayError as error:
        raise RecordError(move.line, error) from error


def _check_the_deck(rules: Rules, flip: Flip) -> None:
    """On paper, a card from outside the deck or a column too many means a slip, or the wrong rules."""
    seats = len(flip.cards) // rules.cards_each
    if "players" in rules.kind.settings and rules.players < seats <= 4:
        raise PlayError(
            f"There are {len(flip.cards)} cards here, but {rules.players} players. "
            f"Correct the flip, or set players={seats}."
        )
    for card in flip.cards:
        if card and not rules.copies(card):
            low = "deck" if not rules.kind.is_maths else "courts" if card.rank > 10 else "highest"
            setting = rules.setting("jokers" if card == JOKER else low)
            raise PlayError(f"{card} is not in the deck under {setting}. Correct the card, or the rules.")


def _too_late(rules: Rules, ended: int) -> str:
    if rules.deals_again:
        return f"Time was already up, after line {ended}. Remove the rest."
    if rules.best_of > 1:
        return f"The match was already over, after line {ended}. Remove the rest, or raise best_of."
    return f"The game was already over, after line {ended}. Remove the rest, or set best_of for a match."

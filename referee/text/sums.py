"""The working of a maths game in words. Numbers stay as digits, which a child reads and the voice says."""

from collections.abc import Iterator, Sequence

from languages import Text, joined, verbatim
from referee.cards import Value
from referee.games.maths import Working, best_two_numbers, nearest_number, written
from referee.games.moves import Flip
from referee.quizzing.quiz import Mark, workings
from referee.rulings import Trick, War
from referee.text.phrases import PHRASES
from referee.text.phrasing import Phrasing

_SAID_LIKE = {"two-digit": "addition", "decimal": "place-value"}


def say_working(words: Phrasing, working: Working) -> Text:
    """Empty for a single card, which needs none."""
    game, terms, value = working
    if len(terms) < 2:
        return verbatim("")
    if game.name == "closest":
        return words.sentence("working.closest", made=nearest_number(terms), value=value)
    *first, last = map(written, best_two_numbers(terms) if game.name == "two-digit" else terms)
    key = f"working.{_SAID_LIKE.get(game.name, game.name)}"
    return words.sentence(key, first=terms_of(words, game.name, first), last=last, value=_said(working))


def terms_of(words: Phrasing, game: str, numbers: Sequence[str]) -> Text:
    """Those before the last of a sum, such as: 3 plus 4."""
    key = f"terms.{game}"
    return words.chained(key, numbers) if key in PHRASES else joined(numbers, ", ")


def say_mark(words: Phrasing, mark: Mark) -> Text:
    key = "mark.passed" if mark.given[-1] is None else f"mark.{mark.verdict}"
    return words.sentence(key, who=words.seat(mark.seat), value=_said(mark.working))


def comparison(words: Phrasing, ruling: Trick | War) -> Iterator[Text]:
    """Each seat's working, then how the best two compare, as far as the known cards bear the ruling out."""
    rules = words.rules
    known = workings(rules, rules.seats, Flip(ruling.cards))
    yield from filter(None, (say_working(words, working) for working in known.values()))
    winners = ruling.tied if isinstance(ruling, War) else (ruling.winner,)
    if not all(seat in known for seat in winners):
        return
    best, *level = (known[seat] for seat in winners)
    others = [working for seat, working in known.items() if seat not in winners]
    if level and all(other.value == best.value for other in level):
        if any(_beats(words, other.value, best.value) for other in others):
            yield words.sentence("tie.forfeit")
        yield words.sentence("equals", best=_said(best), other=_said(level[0]))
    elif others and not level and all(_beats(words, best.value, other.value) for other in others):
        second = rules.kind.best(rules, [other.value for other in others])
        other = next(working for working in others if working.value == second)
        yield _better(words, best, other)


def _better(words: Phrasing, best: Working, other: Working) -> Text:
    if best.game.name == "closest":
        return words.sentence(
            "more.closest", best=nearest_number(best.terms), other=nearest_number(other.terms)
        )
    return words.sentence(f"more.{words.rules.order}", best=_said(best), other=_said(other))


def _beats(words: Phrasing, value: Value, other: Value) -> bool:
    return value != other and words.rules.kind.best(words.rules, [value, other]) == value


def _said(working: Working) -> str:
    """A fraction is said as its cards lie, and not in its lowest terms."""
    return "{}/{}".format(*working.terms) if working.game.sign == "/" else written(working.value)

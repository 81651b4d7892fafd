"""Cards named in other languages, rewritten as codes: "rey de copas, Pik-Ass" becomes "KH, AS".

No word order is assumed. Words that can be grouped into cards in more than one way are never guessed at.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from referee.cards import JOKER_RANK, Card
from referee.formats.card_words import SIGNS, Meaning, english_words, folded, foreign_words

_SIGN = f"[{''.join(SIGNS.values())}]"
_WORD = re.compile(rf"\w+{_SIGN}?|{_SIGN}\w*")
_WITHIN_A_NAME = re.compile(r" *|['’‐-]")
_OF_A_CARD = ("rank", "several", "suit")
_SUIT_LETTERS = ("s", "h", "d", "c")
_CODE = re.compile(rf"(10|[2-9tjqka])([shdcrb]|{_SIGN})")

_Cards = tuple[Card, ...]


class _Word(NamedTuple):
    start: int
    end: int
    meanings: set[Meaning]
    is_foreign: bool
    leans_forward: bool
    """A dash joins it to the next, as in Herz-Dame."""


class Rewritten(NamedTuple):
    text: str
    """What names no cards for certain is left as it was: it may be a note in a column that is not read."""
    unclear: str = ""
    """The first such words."""
    is_ambiguous: bool = False


def in_codes(text: str) -> Rewritten:
    pieces, done, trouble = list[str](), 0, Rewritten(text)
    for run in _runs(text):
        start, end = run[0].start, run[-1].end
        if not any(word.is_foreign for word in run) or _is_a_code(text[start:end]):
            continue
        readings = _readings(run)
        if len(readings) == 1:
            pieces += [text[done:start], " ".join(map(str, *readings)) or " "]
            done = end
        elif not trouble.unclear and folded(text[start:end]) not in english_words():
            following = re.match(r"[ -]+(\w+)", text[end:])
            if following and not (readings or _meanings(folded(following[1]))):
                end += following.end()  # the likeliest place of a slip
            trouble = Rewritten(text, text[start:end], bool(readings))
    return trouble._replace(text="".join([*pieces, text[done:]]))


def looks_like_a_flip(row: str) -> bool:
    """Even with a slip in it: the cells that name cards hold two words for them, and fewer for all else."""
    of_cards = others = 0
    is_foreign = False
    for cell in re.split(r"[\t;|,]", row):
        words = [folded(word) for word in _WORD.findall(cell)]
        is_foreign |= any(
            _names_a_card(word) and word not in english_words() and not _CODE.fullmatch(word)
            for word in words
        )
        unknown = [
            word for word in words if word[1:].isalpha() and not (_meanings(word) or _CODE.fullmatch(word))
        ]
        slips = sum(map(_is_a_slip, unknown))
        if named := slips + sum(2 if _CODE.fullmatch(word) else _names_a_card(word) for word in words):
            of_cards, others = of_cards + named, others + len(unknown) - slips
    return is_foreign and of_cards > max(others, 1)


def means_then(word: str) -> bool:
    return Meaning("then") in _meanings(folded(word))


def _is_a_code(typed: str) -> bool:
    """`AS` is the ace of spades, where `as` and `As` are any ace."""
    return typed.isupper() and bool(_CODE.fullmatch(typed.lower()))


def _names_a_card(word: str) -> bool:
    return any(meaning.kind in _OF_A_CARD for meaning in _meanings(word))


def _is_a_slip(word: str) -> bool:
    alike = [known for known in foreign_words() if known[0] == word[0] and _names_a_card(known)]
    return bool(get_close_matches(word, alike, cutoff=0.8))


def _meanings(word: str) -> set[Meaning]:
    """A rank and a suit may be written as one word, such as Kreuzbube."""
    if meanings := _listed(word):
        return meanings
    return {
        Meaning("rank", max(first.rank, last.rank), first.suit + last.suit)
        for cut in range(1, len(word))
        for first in _listed(word[:cut])
        for last in _listed(word[cut:])
        if {first.kind, last.kind} == {"rank", "suit"} and JOKER_RANK not in (first.rank, last.rank)
    }


def _listed(word: str) -> set[Meaning]:
    return foreign_words().get(word, set()) | english_words().get(word, set())


def _runs(text: str) -> Iterator[list[_Word]]:
    """Known words that no punctuation, code or filler parts. A filler is a run by itself, of no cards.

    A suit's letter has no meaning among words, since D is also the Dame, and C the caballo or cœur.
    """
    run: list[_Word] = []
    for found in _WORD.finditer(text):
        word = folded(found[0])
        meanings = _meanings(word)
        is_foreign = word in foreign_words() or bool(meanings and word not in english_words())
        is_known = bool(meanings) or word in _SUIT_LETTERS
        new = _Word(*found.span(), meanings, is_foreign, text.startswith(("-", "‐"), found.end()))
        if run and not (is_known and _goes_on(text, run[-1], new)):
            yield run
            run = []
        run += [new] * is_known
    if run:
        yield run


def _goes_on(text: str, last: _Word, new: _Word) -> bool:
    if {Meaning("between")} in (last.meanings, new.meanings):
        return False
    return bool(_WITHIN_A_NAME.fullmatch(text, last.end, new.start))


def _readings(run: Sequence[_Word]) -> set[_Cards]:
    """Two of them are enough to know that it is ambiguous."""
    from_here: dict[int, set[_Cards]] = {len(run): {()}}
    for at in reversed(range(len(run))):
        found = {
            cards + rest for length, cards in _names(run[at : at + 4]) for rest in from_here[at + length]
        }
        from_here[at] = set(sorted(found)[:2])
    return from_here[0]


def _names(words: Sequence[_Word]) -> Iterator[tuple[int, _Cards]]:
    """Each way to read the first of these words: how many it takes, and their cards."""

    def at(place: int, kind: str) -> list[Meaning]:
        return [one for word in words[place : place + 1] for one in word.meanings if one.kind == kind]

    def plain_ranks(place: int) -> list[int]:
        return [one.rank for one in at(place, "rank") if not one.suit and one.rank != JOKER_RANK]

    if at(0, "between"):
        yield 1, ()
    if at(0, "article"):
        yield from ((length + 1, cards) for length, cards in _names(words[1:]) if cards)
    yield from ((1, (Card(one.rank, one.suit),)) for one in at(0, "rank"))
    for rank in plain_ranks(0):
        yield from ((2, (Card(one.rank),) * rank) for one in at(1, "several") if rank <= 4)
        yield from ((2, (Card(rank, one.suit),)) for one in at(1, "suit") if not words[1].leans_forward)
        yield from ((3, (Card(rank, one.suit),)) for one in at(2, "suit") if at(1, "of"))
    yield from ((2, (Card(rank, one.suit),)) for one in at(0, "suit") for rank in plain_ranks(1))
    if words and words[0].leans_forward:  # a case may look like the plural: den Herz-Buben
        suits = [one.suit for one in at(0, "suit") if one.suit in SIGNS]
        ranks = [one.rank for one in at(1, "several") if one.rank != JOKER_RANK]
        yield from ((2, (Card(rank, suit),)) for suit in suits for rank in ranks)

"""Cards as people write them: 7♦, 7d, T, "seven of diamonds", a rank alone, "two kings"."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from referee.cards import BLACK, JOKER, JOKER_RANK, RANK_CODES, RED, Card
from referee.formats.card_words import SIGNS
from referee.formats.foreign_cards import in_codes, means_then
from referee.text.card_names import RANKS, SEVERAL, SUIT_NAMES

_RANKS = {
    **{code.lower(): rank for rank, code in RANK_CODES.items()},
    **{name.lower(): rank for rank, name in RANKS.items()},
    **{"t": 10, "deuce": 2, "knave": 11, "jk": JOKER_RANK, "jkr": JOKER_RANK},
}
RANK_WORDS = tuple(word for word in _RANKS if len(word) > 2)
_PLURALS = {name.lower(): rank for rank, name in SEVERAL.items()}
_SUITS = {
    name: suit
    for suit, signs in SIGNS.items()
    for name in (suit.lower(), SUIT_NAMES[suit], SUIT_NAMES[suit][:-1], *signs)
}
_COLOURS = {"red": RED, "black": BLACK}
_ONE_IN_A_SUM = re.compile(r"\b1(?=[shdcrb♠-♧]? ?\+)|(?<=\+)( ?)1(?=[shdcrb]?\b)")
_SIGN = "[♠♤♥♡❤♦♢♣♧]"
_SITS_OUT = "-‐‒–—−"
_FILLER = ("v", "vs", "versus", "against", "and", "&", "the")
_SEPARATOR = re.compile(r"[\s,;|/\"'“”‘’]+|\.(?!\d)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"))

_Read = TypeVar("_Read")


class CardError(ValueError):
    """Some text is not a card."""


def plain(text: str) -> str:
    """Text without emoji selectors, wide letters or unusual spaces."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).strip()


def read_cards(text: str) -> tuple[Card | None, ...]:
    """The cards in some text, in order. A dash, for a seat that sits out, is None."""
    return tuple(card for group in in_any_language(read_groups, plain(text)) for card in group)


def in_any_language(read: Callable[[str], _Read], text: str) -> _Read:
    """English comes first, so that no other language's words can change what it means."""
    try:
        return read(text)
    except CardError:
        rewritten, unclear, is_ambiguous = in_codes(text)
        if rewritten == text and not unclear:
            raise
    try:
        return read(rewritten)
    except CardError as error:
        if is_ambiguous:
            raise CardError(
                f"{unclear[:60]!r} can be read in more than one way. Name each card, with commas between."
            ) from error
        if unclear:
            raise _not_a_card(unclear[:60]) from error
        raise


def one_flip_a_line(text: str) -> str:
    """Of flips with `then` between them, in any language."""

    def is_then(word: str) -> bool:
        return word.lower() == "then" or (not _is_english(word) and means_then(word))

    return re.sub(
        r"\w+", lambda word: "\n" if is_then(word[0]) else word[0], unicodedata.normalize("NFC", text)
    )


def _is_english(word: str) -> bool:
    try:
        read_groups(word)
    except CardError:
        return word.lower() in (*_PLURALS, *_SUITS, *_COLOURS, "of")
    return True


def read_groups(text: str) -> list[tuple[Card | None, ...]]:
    """Each seat's cards, which are joined by +."""
    first, *parts = (_cards_in(part.split()) for part in " ".join(words_of(text)).split("+"))
    groups: list[tuple[Card | None, ...]] = [(card,) for card in first]
    for part in parts:
        if not (groups and part):
            raise CardError("A + goes between two cards of one seat, as in 3H+4S.")
        groups[-1:] = [(*groups[-1], part[0]), *((card,) for card in part[1:])]
    return groups


def read_flip(text: str, each: int) -> tuple[Card | None, ...]:
    """With so many cards a seat."""
    groups = [(None,) * each if group == (None,) else group for group in read_groups(text)]
    if any(len(group) != each for group in groups):
        if each == 1:
            raise CardError(
                "Under these rules a seat turns up one card, so a + has no place. Check the rules."
            )
        example = " ".join("+".join(cards.split()[:each]) for cards in ("3H 4S 2D 9C", "5D 6C AS 7H"))
        raise CardError(f"Each seat turns up {each} cards. Join them with +, as in {example}.")
    return tuple(card for group in groups for card in group)


def _cards_in(words: list[str]) -> list[Card | None]:
    cards: list[Card | None] = []
    while words:
        word = words.pop(0)
        if not word.strip(_SITS_OUT):
            cards.append(None)
        elif words and words[0] in _PLURALS and _RANKS.get(word) in (2, 3, 4):
            cards += [Card(_PLURALS[words.pop(0)])] * _RANKS[word]
        elif word in _COLOURS and words and words[0] in _RANKS and _RANKS[words[0]] != JOKER_RANK:
            cards.append(Card(_RANKS[words.pop(0)], _COLOURS[word]))
        elif word in _RANKS:
            cards.append(_with_suit(_RANKS[word], words))
        else:
            cards.append(_one_word(word))
    return cards


def words_of(text: str) -> list[str]:
    text = plain(text).lower()
    if not text.isascii():
        text = re.sub("[\U0001f0a1-\U0001f0df]", _name_of_picture, text)
        # A sign closes the rank before it, so 7♦J♣ is two cards.
        text = re.sub(rf"(?<=\w)({_SIGN})", r"\1 ", text)
    if "+" in text:
        text = _ONE_IN_A_SUM.sub(r"\1a", " ".join(text.split())).replace("+", " + ")
    return [word for word in _SEPARATOR.split(text) if word and word not in _FILLER]


def _name_of_picture(picture: re.Match[str]) -> str:
    name = unicodedata.name(picture[0], picture[0]).lower().removeprefix("playing card ")
    return " joker " if name.endswith("joker") else f" {name} "


def _with_suit(rank: int, words: list[str]) -> Card:
    """A rank, with the suit that follows it if one does."""
    if rank == JOKER_RANK:
        return JOKER
    if words[:1] == ["of"]:
        words.pop(0)
        if not words or words[0] not in _SUITS:
            raise CardError("'of' must be followed by spades, hearts, diamonds or clubs.")
    return Card(rank, _SUITS[words.pop(0)] if words and words[0] in _SUITS else "")


def _one_word(word: str) -> Card:
    for rank, suit in ((word[:-1], word[-1]), (word[1:], word[0])):
        if rank in _RANKS and suit in _SUITS and _RANKS[rank] != JOKER_RANK:
            return Card(_RANKS[rank], _SUITS[suit])
    if word[:-1] in _RANKS and word[-1].upper() in (RED, BLACK) and _RANKS[word[:-1]] != JOKER_RANK:
        return Card(_RANKS[word[:-1]], word[-1].upper())
    raise _not_a_card(word[:30].upper())


def _not_a_card(typed: str) -> CardError:
    return CardError(
        f"{typed!r} is not a card. Write one as 7D, 10♥, K, JOKER or seven of diamonds, "
        "and start a title or a remark with #."
    )

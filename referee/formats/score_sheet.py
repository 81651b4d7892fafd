"""What people write round the flips of a record: titles, headings, flip numbers, scores and bullets."""

import csv
import re
from difflib import get_close_matches

from referee.cards import BLACK, RED
from referee.formats.foreign_cards import looks_like_a_flip
from referee.formats.typed_cards import RANK_WORDS, CardError, read_groups, words_of

_DASHES = "-‐‒–—−"
_JOINING_DASH = re.compile(rf"(?<=[^\s,;|{_DASHES}])[{_DASHES}](?=[^\s,;|{_DASHES}])")
_SEPARATORS = "\t;|,"
_NUMBER_HEADING = re.compile(r"(flips?|rounds?|turns?|tricks?|hands?|no|nr|number)\b.*", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r".*\b(scores?|points|totals?|counts?|winner|wins|won|result|notes?|comments?|remarks?|time|date|wars?)\b.*",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"(player|seat|card|p) ?\d?", re.IGNORECASE)
_DATE_OR_TIME = re.compile(r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\b\d\d?(:\d\d){1,2}\b")
_A_CELLS_DATE = re.compile(r"\d{4}-\d\d-\d\d 00:00:00|\d\d?-[A-Z][a-z]{2}")  # typed as 10-3
_PERHAPS_A_DATE = re.compile(r"\d\d?([-/])\d\d?(\1\d\d?)*")
_DAY_OR_SEVEN = re.compile(r"([2-9]|10) sept")
_SEPTEMBER_OR_JACK = re.compile(
    r"\d[ -](Sept|SEPT)\b|\b(Sept|SEPT)\.? \d+|\d sept(\.| \d{4})|\bJack\b(?! of)"
)
_NUMBERED_THING = re.compile(r"\b(?:player|seat|card|score|game|table|class|p) ?\d+[a-z]?\b( of \d+)?")


class ScoreSheet:
    """Give it each line above the first flip, and then each flip. The first flip shows the layout."""

    def __init__(self) -> None:
        self.names: tuple[str, ...] = ()
        """Those of the heading row."""
        self.begun = False
        """Whether the first flip has shown the layout."""
        self._heading: list[str] = []
        self._separator = ","
        self._passed_over: set[int] = set()  # columns
        self._number: int | None = None  # of the latest flip, if they are numbered
        self._number_column = 0
        self._scores = 0  # how many numbers follow the cards

    def is_title(self, row: str) -> bool:
        """A slip in the first flip must not pass for a title, so anything that is much like one is not."""
        if _PERHAPS_A_DATE.fullmatch(bare := row.strip(f'{_SEPARATORS}" ')) and all(
            map(_is_card, re.findall(r"\d+", bare))
        ):
            return False
        if sum(map(bool, self._heading)) > 1 and _A_CELLS_DATE.fullmatch(bare):
            raise CardError("A spreadsheet has made a date of this row. Give each card a cell of its own.")
        words = _words(_without_numbered_things(row))
        cards = [word for word in words if _is_card(word)]
        others = [word for word in words if word.isalpha() and word not in cards]
        if len(cards) > 1 or not all(card.isalpha() or card.isdecimal() for card in cards):
            return False
        under_a_heading = sum(map(bool, self._heading)) > 1
        if under_a_heading and any(card.isdecimal() and card in self._cells(row) for card in cards):
            return False
        if cards and len(others) == 1 and get_close_matches(others[0], RANK_WORDS, cutoff=0.75):
            return False
        slips = [word for word in others if get_close_matches(word, RANK_WORDS, cutoff=0.85)]
        if len(slips) == len(words) > 1:
            return False
        if not any(len(word) > (2 if cards or len(others) < len(words) else 1) for word in others):
            return False
        if _is_a_foreign_flip(row):
            return False
        self._separator = max(_SEPARATORS, key=row.count)
        self._heading = self._cells(row)
        return True

    def cards_part(self, row: str, seats: int) -> str:
        """A flip without its bullet, number and scores. Empty for a row that was numbered and left blank."""
        if not self.begun:
            self._read_heading(row, seats)
        if self._passed_over and self._separator in row:
            kept = " ".join(cell for at, cell in enumerate(self._cells(row)) if at not in self._passed_over)
            words = _words(kept.strip() or row.strip(f"{_SEPARATORS} 0123456789"))
        else:
            words = self._without_number(_words(row), row)
        self.begun = True
        # A dash is a seat that sits out, unless that makes too many: then it is a bullet, or between cards.
        dashless = [word for word in words if word.strip(_DASHES)]
        for reading in (words, words if words[:1] == dashless[:1] else words[1:], dashless):
            if cards := self._without_scores(reading, seats):
                return cards
        return " ".join(words)

    def _read_heading(self, row: str, seats: int) -> None:
        """A title is the heading row if it has a cell over each of the first flip's cards."""
        cells = self._cells(row)
        columns = [
            at
            for at, title in enumerate(self._heading[: len(cells)])
            if title and not (_NUMBER_HEADING.fullmatch(title) or _OTHER_HEADING.fullmatch(title))
        ]
        if len(columns) >= seats and all(_count(cells[at]) == 1 for at in columns[:seats]):
            # Only a column whose heading says that it holds no card is passed over unread.
            self._passed_over = {at for at, title in enumerate(self._heading) if title and at not in columns}
            self._passed_over |= set(range(columns[0]))
            names = [re.sub(r"(['’]s)? cards?$", "", self._heading[at]) for at in columns[:seats]]
            self.names = () if any(map(_NO_NAME.fullmatch, names)) else tuple(names)

    def _cells(self, row: str) -> list[str]:
        return [cell.strip() for cell in next(csv.reader([row], delimiter=self._separator))]

    def _without_number(self, words: list[str], row: str) -> list[str]:
        """No card is written 1, so a first flip that starts with it is numbered."""
        column = len(re.findall("[,;|]", re.split(r"\w", row, maxsplit=1)[0]))
        if not self.begun and words[:1] == ["1"] and words[2:]:
            self._number, self._number_column = 1, column
        if self._number is None or column != self._number_column or not (words and words[0].isdecimal()):
            return words
        if _is_card(words[0]) and int(words[0]) - self._number not in (0, 1):
            return words
        self._number = int(words[0])
        return words[1:]

    def _without_scores(self, words: list[str], seats: int) -> str | None:
        """A card for each seat. What follows is scores once a row has had a number there that is no card."""
        if _count(text := " ".join(words)) == seats:
            return text
        for scores in range(1, len(words)):
            if not words[-scores].isdecimal():
                break
            evident = not self._scores and not all(map(_is_card, words[-scores:]))
            if (evident or scores == self._scores) and _count(text := " ".join(words[:-scores])) == seats:
                self._scores = scores
                return text
        return None


def check_not_a_date(first: str, second: str) -> None:
    """`3/10` at the top is a flip only if the next one is written in the same way."""
    first = first.strip(f'{_SEPARATORS}" ')
    if (date := _PERHAPS_A_DATE.fullmatch(first)) and date[1] not in second:
        raise CardError(
            f"{first!r} may be a date or a flip. Write 'date: {first}', or {first.replace(date[1], ' ')!r}."
        )


def _without_numbered_things(row: str) -> str:
    return _NUMBERED_THING.sub(" title ", _DATE_OR_TIME.sub(" title ", row.lower()))


def _is_a_foreign_flip(row: str) -> bool:
    """Beside another language's words, Jack is a child. Beside a number, Sept is a month and not a seven."""
    if _DAY_OR_SEVEN.fullmatch(bare := row.strip(f'{_SEPARATORS}" ')):
        raise CardError(f"{bare!r} may be a date or a flip. Write 'date: {bare}', or a comma between cards.")
    cells = (cell.strip('" ') for cell in re.split(f"[{_SEPARATORS}]", row))
    if any(cell.isalpha() and (_NUMBER_HEADING.match(cell) or _OTHER_HEADING.match(cell)) for cell in cells):
        return False  # beside Flip or Score, Rey and Reina are children too
    return looks_like_a_flip(_without_numbered_things(_SEPTEMBER_OR_JACK.sub(" title ", row)))


def _words(text: str) -> list[str]:
    return words_of(_JOINING_DASH.sub(" ", text))


def _count(text: str) -> int | None:
    """How many seats' cards this is. Alone, 3B is likelier a class than a black three."""
    try:
        groups = read_groups(text)
    except CardError:
        return None
    return (
        None
        if any(card and card.suit in (RED, BLACK) and not rest for card, *rest in groups)
        else len(groups)
    )


def _is_card(word: str) -> bool:
    return bool(word.strip(_DASHES)) and bool(_count(word))

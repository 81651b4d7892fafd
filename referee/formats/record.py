"""The plain-text game record: an optional header, then one move a line. See docs/reference/formats.md."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, assert_never

from referee.formats.events import by_seat
from referee.formats.score_sheet import ScoreSheet, check_not_a_date
from referee.formats.settings import as_settings, parse_setting, preset, with_settings
from referee.formats.typed_cards import CardError, in_any_language, plain, read_flip
from referee.games.moves import Buzzer, Count, Deal, Flip, Move, Surrender
from referee.rules import DEFAULT_PRESET, KEYS, PRESETS, Rules, RulesError

VERSION = 4
LONGEST_LINE = 1000
LONGEST_NAME = 60
_REMARKS = ("title", "date", "place", "note", "sep")
_PADDING = ",;| \t\"'"  # spreadsheets pad rows with separators, and quote cells
_HEADER = re.compile(r"([A-Za-z][\w -]*?) *[:=]\s*(.*)")
_FIRST_KEYS = KEYS[1 : KEYS.index("opponent")]  # a later one, such as answers, may begin an old title
_KEYS = "|".join(key.replace("_", "[ _-]") for key in ("rules", "preset", "names", "version", *_FIRST_KEYS))
_HEADER_WITHOUT_COLON = re.compile(rf"({_KEYS})[{_PADDING}]+(.*)", re.IGNORECASE)
_BULLET = re.compile(r"^\s*[*•·◦▪+>]\s*")
_ERROR_CELL = re.compile(r'[,;\t"]*(#(?:N/A|[A-Z/0]+[!?]))"?[,;\t]+[^\s,;]')
_RULED_OFF = re.compile(r"[-=_|:+\s]*[-=_]{3}[-=_|:+\s]*")
_LABEL = re.compile(r"^((flip |round )?\d+[.):]\s+(?=\S))?(war\b[!:]*)?|\bwar!*$", re.IGNORECASE)
_BUZZER = re.compile(r"time(?:['’ ]s| is)?(?:[ -]up)?[!.]?(,? in hand)?")
_COUNT = re.compile(r"(?:re)?counts?\b:?(.*)")
_VERDICT = re.compile(r"(.*?)\b(won by|tied|missed by)((?:[\s,]+(?:seats?|and|[1-4]))*)")
_NAME = re.compile(r'\s*(?:#.*|"(?P<quoted>(?:[^"]|"")*)"|(?P<bare>[^,;\t#]+))')


class RecordError(ValueError):
    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, str(cause)


@dataclass(frozen=True)
class Record:
    rules: Rules = PRESETS[DEFAULT_PRESET]
    names: tuple[str, ...] = ()
    moves: tuple[Move | Deal, ...] = ()


def write_record(record: Record) -> str:
    name, settings = as_settings(record.rules)
    header = [
        f"version: {record.rules.needs_version}",
        f"rules: {name}",
        *(setting.replace("=", ": ") for setting in settings),
    ]
    if record.names:
        header.append(f"names: {', '.join(map(_quoted, record.names))}")
    return "\n".join([*header, "", *(_written(move, record.rules) for move in record.moves), ""])


def read_record(
    text: str,
    rules_named: Callable[[str], Rules] = preset,
    rules: Rules | None = None,
    amend: Callable[[Rules], Rules] = lambda rules: rules,
) -> Record:
    """`rules` take the place of the header's, which then need not be known here. Either are then amended."""
    header, sheet, lines = _Header(), ScoreSheet(), _lines(text)
    first = next((line for line in lines if not _is_preamble(line, header, sheet)), None)
    rules = amend(rules or header.rules(rules_named))
    moves = list[Move | Deal]()
    if first:
        second = next(lines, None)
        with _blaming(first):
            check_not_a_date(first.row, second.row if second else "")
        for line in chain(filter(None, (first, second)), lines):
            with _blaming(line):
                moves += filter(None, [_move_in_any_language(line, sheet, rules)])
    return Record(rules, header.names or sheet.names, tuple(moves))


class _Line(NamedTuple):
    number: int
    typed: str
    row: str
    """Without its remark, bullet or label."""

    @property
    def bare(self) -> str:
        return self.row.strip(_PADDING).removeprefix("- ")


def _lines(text: str) -> Iterator[_Line]:
    for number, typed in enumerate(re.split(r"\r\n|[\r\n]", text), 1):
        if len(typed) > LONGEST_LINE:
            raise RecordError(number, f"A line is at most {LONGEST_LINE} characters. Write one flip a line.")
        if error := _ERROR_CELL.match(typed):  # it would turn the rest of its row into a remark
            raise RecordError(number, f"{error[1]} is a spreadsheet's error. Mend that cell, or empty it.")
        # Tabs are kept, since a row's first cells may be empty.
        row = _BULLET.sub("", "\t".join(map(plain, typed.partition("#")[0].split("\t"))))
        bare = row.strip(_PADDING)
        line = _Line(number, typed, row.replace(bare, _LABEL.sub("", bare), 1))
        if line.bare and not _RULED_OFF.fullmatch(line.bare):
            yield line


@contextmanager
def _blaming(line: _Line) -> Iterator[None]:
    try:
        yield
    except (CardError, RulesError) as error:
        raise RecordError(line.number, error) from error


def _is_preamble(line: _Line, header: "_Header", sheet: ScoreSheet) -> bool:
    """Whether it is part of the header, a title or a heading row, which are then noted."""
    with _blaming(line):
        if _happening(line):
            return False
        if entry := _HEADER.fullmatch(line.bare) or _HEADER_WITHOUT_COLON.fullmatch(line.bare):
            header.enter(line.number, entry[1].lower(), entry[2].strip(_PADDING), line.typed)
            return True
        # The names of later presets are plain words, which records have always been free to use as titles.
        if (name := "-".join(line.bare.lower().split())) in PRESETS and PRESETS[name].needs_version == 1:
            raise RulesError(f"Write 'rules: {name}' to play by them, or start a title with #.")
        return not _VERDICT.fullmatch(line.bare.lower()) and sheet.is_title(line.row)


class _Header:
    def __init__(self) -> None:
        self.names: tuple[str, ...] = ()
        self._base, self._base_line = DEFAULT_PRESET, 0
        self._settings: dict[int, str] = {}
        self._version = 1

    def enter(self, number: int, key: str, value: str, typed: str) -> None:
        if key == "version":
            if value not in map(str, range(1, VERSION + 1)):
                raise RulesError(
                    f"This is version {value[:20]}, and this wartable reads {VERSION}. Upgrade it."
                )
            self._version = int(value)
        elif key in ("rules", "preset"):
            self._base, self._base_line = value, number
        elif key == "names" or (key == "players" and not value.isdigit()):
            self.names = _names(typed)
        elif key not in _REMARKS:
            self._settings[number] = setting = value if key == "set" else f"{key}={value}"
            parse_setting(setting)

    def rules(self, rules_named: Callable[[str], Rules]) -> Rules:
        try:
            # A family's own rules may have had this name since before there was such a preset.
            known = PRESETS.get(self._base) if self._version > 1 else None
            base = known if known and known.needs_version <= self._version else rules_named(self._base)
        except RulesError as error:
            raise RecordError(self._base_line, error) from error
        try:
            return with_settings(base, self._settings.values())
        except RulesError as error:
            blamed = (n for n, text in self._settings.items() if parse_setting(text)[0] == error.key)
            raise RecordError(max(blamed, default=max(self._settings)), error) from error


def _names(typed: str) -> tuple[str, ...]:
    """Names are kept as typed. Quotes protect one that holds a separator."""
    label = re.match(r"(.*?(?:names|players))(?:[\s]*[:=：])?", typed, re.IGNORECASE)
    listed = typed[label.end() :] if label else re.split("[:=：]", typed)[-1]
    if label and label[1].lstrip(",; \t").startswith('"'):
        # The label has a cell of its own, or shares one with the names.
        listed = listed[1:] if listed.startswith('"') else listed.replace('"', "")
    if not re.search('[,;"]', listed.strip(",; ")):
        listed = re.sub(r" (vs?\.?|and|&|\+|/|\|) ", ",", listed)
    found = _NAME.findall(listed)
    names = tuple(filter(None, (quoted.replace('""', '"') or bare.strip() for quoted, bare in found)))
    if any(len(name) > LONGEST_NAME for name in names):
        raise RulesError(f"A name is at most {LONGEST_NAME} characters. Put commas between names.")
    return names


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"\w+", name) else '"' + " ".join(name.replace('"', '""').splitlines()) + '"'


def _happening(line: _Line) -> Move | Deal | None:
    """Any move but a flip."""
    words = " ".join(line.bare.lower().split())
    if buzzer := _BUZZER.fullmatch(words):
        return Buzzer(bool(buzzer[1]), line=line.number)
    if count := _COUNT.fullmatch(words):
        return Count(read_counts(count[1].replace('"', "").strip(_PADDING)), line=line.number)
    if words == "deal":
        return Deal(line=line.number)
    return Surrender(line=line.number) if words == "surrender" else None


def _move_in_any_language(line: _Line, sheet: ScoreSheet, rules: Rules) -> Move | Deal | None:
    begun = sheet.begun

    def read(row: str) -> Move | Deal | None:
        sheet.begun = begun  # a reading that failed showed no layout
        return _move(line._replace(row=row), sheet, rules)

    return in_any_language(read, line.row)


def _move(line: _Line, sheet: ScoreSheet, rules: Rules) -> Move | Deal | None:
    if happening := _happening(line):
        return happening
    if _HEADER.fullmatch(line.bare):
        raise RulesError("Rules and names go above the first flip. Start a remark with #.")
    number, seats, each = line.number, rules.players, rules.cards_each
    if not (verdict := _VERDICT.fullmatch(" ".join(line.row.strip(_PADDING).lower().split()))):
        if not (cards := sheet.cards_part(line.row, seats)):
            return None
        if "?" in cards:
            raise CardError("With an unread card, say who won: '? 7D won by 1', or '? 7D tied'.")
        return _happening(line._replace(row=cards)) or Flip(read_flip(cards, each), line=number)
    winners = tuple(map(int, re.findall(r"\d", verdict[3]))) or ((1, 2) if verdict[2] == "tied" else ())
    missed = verdict[2] == "missed by"
    if not winners or not (missed or (len(winners) > 1) == (verdict[2] == "tied")):
        raise CardError("Name one seat after 'won by' or 'missed by', or two or more after 'tied'.")
    flip = read_flip(sheet.cards_part(verdict[1].replace("?", " - "), seats), each)
    return Flip(flip, missed=winners, line=number) if missed else Flip(flip, winners, line=number)


def read_counts(text: str) -> tuple[int, ...]:
    """Counts in seat order, such as `25 27`, `25,27` or `25-27`."""
    if not re.fullmatch(r"\s*\d{1,6}((\s*[,;:–-]\s*|\s+(to\s+)?)\d{1,6})+\s*", text):
        raise CardError(f"Counts are written in seat order, such as 25,27, not {text.strip()[:30]!r}.")
    return tuple(map(int, re.findall(r"\d+", text)))


def _written(move: Move | Deal, rules: Rules) -> str:
    match move:
        case Flip(cards, winners, missed):
            faces = " ".join(code or ("?" if winners else "-") for code in by_seat(cards, rules.players))
            if missed:
                return f"{faces} missed by {' '.join(map(str, missed))}"
            if not winners:
                return faces
            return (
                f"{faces} {'won by' if len(winners) == 1 else 'tied'} {' '.join(map(str, winners))}".strip()
            )
        case Buzzer():
            return "time up, in hand" if move.in_hand else "time up"
        case Count():
            return f"count {' '.join(map(str, move.counts))}"
        case Surrender():
            return "surrender"
        case Deal():
            return "deal"
        case _:
            assert_never(move)

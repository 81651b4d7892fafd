"""The plain-text game record: an optional header, then one move a line. See docs/records.md."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from referee.moves import Buzzer, Count, Deal, Flip, Move, Surrender
from referee.rules import DEFAULT_PRESET, PRESETS, Rules, RulesError
from referee.settings import as_settings, parse_setting, preset, with_settings
from referee.typed_cards import CardError, plain, read_cards

VERSION = 1
LONGEST_LINE = 1000
_LONGEST_NAME = 40
_REMARKS = ("title", "date", "place", "note", "sep")
_HEADER = re.compile(r"([A-Za-z][\w -]*?) *[:=]\s*(.*)")
_LABEL = re.compile(r"^((flip |round )?\d+[.):]\s+(?=\S))?(war\b[!:]*)?|\bwar!*$", re.IGNORECASE)
_BUZZER = re.compile(r"time(?:'s|’s| is)?(?:[ -]up)?[!.]?(,? in hand)?")
_COUNT = re.compile(r"(?:re)?counts?\b:?(.*)")
_VERDICT = re.compile(r"(.*?)\b(won by|tied)((?:[\s,]+(?:seats?|and|[1-4]))*)")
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
    header = [f"version: {VERSION}", f"rules: {name}", *(setting.replace("=", ": ") for setting in settings)]
    if record.names:
        header.append(f"names: {', '.join(map(_quoted, record.names))}")
    return "\n".join([*header, "", *map(_written, record.moves), ""])


def read_record(
    text: str, rules_named: Callable[[str], Rules] = preset, rules: Rules | None = None
) -> Record:
    """`rules` take the place of the header's, which then need not be known here."""
    header, moves = _Header(), list[Move | Deal]()
    for number, typed in enumerate(re.split(r"\r\n|[\r\n]", text), 1):
        if len(typed) > LONGEST_LINE:
            raise RecordError(number, f"A line is at most {LONGEST_LINE} characters. Write one flip a line.")
        # Spreadsheets pad rows with separators, and quote cells.
        line = _LABEL.sub("", plain(typed.partition("#")[0]).strip(",; \t\"'"))
        try:
            if (entry := _HEADER.fullmatch(line)) and not _COUNT.fullmatch(line.lower()):
                if moves:
                    raise RulesError("Rules and names go above the first flip. Start a remark with #.")
                header.enter(number, entry[1].lower(), entry[2], typed)
            elif line:
                moves.append(_move(number, " ".join(line.lower().split())))
        except (CardError, RulesError) as error:
            raise RecordError(number, error) from error
    return Record(rules or header.rules(rules_named), header.names, tuple(moves))


class _Header:
    def __init__(self) -> None:
        self.names: tuple[str, ...] = ()
        self._base, self._base_line = DEFAULT_PRESET, 0
        self._settings: dict[int, str] = {}

    def enter(self, number: int, key: str, value: str, typed: str) -> None:
        if key == "version":
            if value != str(VERSION):
                raise RulesError(
                    f"This is version {value[:20]}, and this wartable reads {VERSION}. Upgrade it."
                )
        elif key in ("rules", "preset"):
            self._base, self._base_line = value, number
        elif key == "names" or (key == "players" and not value.isdigit()):
            self.names = _names(typed)
        elif key not in _REMARKS:
            self._settings[number] = setting = value if key == "set" else f"{key}={value}"
            parse_setting(setting)

    def rules(self, rules_named: Callable[[str], Rules]) -> Rules:
        try:
            base = rules_named(self._base)
        except RulesError as error:
            raise RecordError(self._base_line, error) from error
        try:
            return with_settings(base, self._settings.values())
        except RulesError as error:
            blamed = (n for n, text in self._settings.items() if parse_setting(text)[0] == error.key)
            raise RecordError(max(blamed, default=max(self._settings)), error) from error


def _names(typed: str) -> tuple[str, ...]:
    """Names are kept as typed. Quotes protect one that holds a separator."""
    before, listed = re.split("[:=：]", typed, maxsplit=1)
    if before.lstrip().startswith('"'):
        listed = listed.replace('"', "")
    if not re.search('[,;"]', listed.strip(",; ")):
        listed = re.sub(r" (vs?\.?|and) ", ",", listed)
    found = _NAME.findall(listed)
    names = tuple(filter(None, (quoted.replace('""', '"') or bare.strip() for quoted, bare in found)))
    if any(len(name) > _LONGEST_NAME for name in names):
        raise RulesError(f"A name is at most {_LONGEST_NAME} characters. Put commas between names.")
    return names


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"\w+", name) else '"' + " ".join(name.replace('"', '""').splitlines()) + '"'


def _move(number: int, line: str) -> Move | Deal:
    if buzzer := _BUZZER.fullmatch(line):
        return Buzzer(bool(buzzer[1]), line=number)
    if count := _COUNT.fullmatch(line):
        return Count(read_counts(count[1]), line=number)
    if line == "deal":
        return Deal(line=number)
    if line == "surrender":
        return Surrender(line=number)
    if not (verdict := _VERDICT.fullmatch(line)):
        if "?" in line:
            raise CardError("With an unread card, say who won: '? 7D won by 1', or '? 7D tied'.")
        return Flip(read_cards(line), line=number)
    winners = tuple(map(int, re.findall(r"\d", verdict[3]))) or ((1, 2) if verdict[2] == "tied" else ())
    if not winners or (len(winners) > 1) != (verdict[2] == "tied"):
        raise CardError("Name one seat after 'won by', or two or more after 'tied'.")
    return Flip(read_cards(verdict[1].replace("?", " - ")), winners, line=number)


def read_counts(text: str) -> tuple[int, ...]:
    """Counts in seat order, such as `25 27`, `25,27` or `25-27`."""
    if not re.fullmatch(r"\s*\d{1,6}((\s*[,;:–-]\s*|\s+(to\s+)?)\d{1,6})+\s*", text):
        raise CardError(f"Counts are written in seat order, such as 25,27, not {text.strip()[:30]!r}.")
    return tuple(map(int, re.findall(r"\d+", text)))


def _written(move: Move | Deal) -> str:
    match move:
        case Flip(cards, winners):
            faces = " ".join(str(card or ("?" if winners else "-")) for card in cards)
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

"""Choosing who plays, and by which rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace

from fastapi import APIRouter
from pydantic import Field

from kiosk.errors import InputError
from kiosk.family import Learner, Member
from kiosk.family.seating import Seating, guests_of, once_more
from kiosk.family.store import FamilyError
from kiosk.screen.aiming import camera_trouble
from kiosk.screen.context import NO_TAP, AskGrownUp, Context, Here, Tap
from kiosk.screen.little_ones import LITTLE_ONES
from kiosk.screen.models import Sent
from kiosk.screen.players import Chosen, Name, Player
from kiosk.screen.screens import THIS_GAME, THIS_SCREEN
from kiosk.screen.words import PRESET_TITLES
from kiosk.station import Agree, Start
from kiosk.storage.house_rules import named_rules, saved_names
from kiosk.web.readers import Said, reader
from languages import Text, verbatim, why
from referee.formats.settings import with_settings
from referee.games.kinds import KINDS
from referee.rules import PRESETS, Rules, RulesError
from referee.text.mascots import default_names, seat_names
from referee.text.phrases import PHRASES

router = APIRouter()

Settings = dict[str, str | int | float | tuple[int, ...] | None]
# What the page's own choices can get wrong, in its words and not the command line's.
_REFUSALS = {
    "minutes": Text("Choose a timer of more than 0 and up to 1440 minutes, or no timer."),
    "best_of": Text("A match is an odd number of games, from 1 to 99."),
    "out_of_cards": Text("A draw is for two players. Choose another rule for too few cards in a war."),
    "order": Text("The higher or the lower card wins. The lowest beating the ace is for two players."),
    "bonus": Text("A bonus is paid only in a war. Turn it off, or choose on each tie whether to surrender."),
}


class Choice(Tap):
    names: list[Name] = Field(max_length=4)
    settings: Settings
    levels: list[Chosen | None] = Field(default=[], max_length=4)
    """By seat. It becomes a member's own. With none, a member has their own, and a guest the game's."""


class Preset(Sent):
    title: Said
    summary: Said
    settings: Settings
    free: tuple[str, ...]
    """The settings that are chosen beside it."""
    maths: bool


class Choices(Sent):
    presets: list[Preset]
    names: list[str]
    """As they were typed. A seat that goes by its animal has an empty one."""
    settings: Settings
    family: list[Player] | None
    """Those who played last come first. A classroom's table has none, and offers no levels."""
    guests: list[Player]
    """By seat: the level that a guest had there in the last game."""


@router.get("/choices")
def choices(here: Here) -> Choices:
    state = here.station.state
    played = here.again if state.stage == "game" else None  # the same game, under present names
    current = played or state.agreed or here.again or Agree(Rules(players=max(2, len(state.zones))))
    names = () if state.table_number else current.names  # or they would outlive the class
    family = _family(here)
    if names and family and current.children:  # one of them may have been renamed since agreeing
        present = {one.id: one.name for one in family}
        names = tuple(present.get(one.id, name) for name, one in zip(names, current.children, strict=True))
    typed = zip(names, default_names(current.rules), strict=False)
    return Choices(
        presets=[
            one
            for one in _presets([] if here.is_a_tablet else saved_names())
            if here.preferences.casino or not KINDS[str(one.settings["game"])].for_adults
        ],
        names=["" if name == default else name for name, default in typed],
        settings=asdict(current.rules),
        family=family,
        guests=[Player.of(Member("", "", guests_of(current).get(seat, Learner()))) for seat in range(1, 5)],
    )


def _family(here: Context) -> list[Player] | None:
    try:
        return list(map(Player.of, here.family.members())) if here.family else None
    except FamilyError:  # guests can play, and whoever types a name is told what is wrong
        return []


def _presets(house_rules: list[str]) -> Iterator[Preset]:
    def preset(title: Text, summary: Text, rules: Rules, *free: str) -> Preset:
        seats = [key for key in ("players", "opponent") if key in rules.kind.settings]
        free = tuple(dict.fromkeys((*free, "best_of", *seats)))
        return Preset(
            title=title, summary=summary, settings=asdict(rules), free=free, maths=rules.kind.is_maths
        )

    yield preset(Text("Little ones"), Text("Five minutes, and three rules with pictures"), LITTLE_ONES)
    for name, rules in PRESETS.items():
        if rules.opponent == "people":  # the Owl is chosen among the players
            free = (*rules.kind.offered, *(rules.kind.settings if rules.kind.is_maths else ()))
            yield preset(PRESET_TITLES[name], PHRASES[f"preset.{name}"], rules, *free)
    for name in house_rules:
        with suppress(InputError):  # `wartable rules` says what is wrong with such a file
            yield preset(verbatim(name), Text("Your own house rules"), named_rules(name), "minutes")


def chosen_rules(settings: Settings, here: Context) -> Rules:
    try:
        rules = with_settings(Rules(), [f"{key}={value}" for key, value in settings.items()])
    except RulesError as error:
        raise InputError(_REFUSALS.get(error.key or "", why(error))) from error
    if rules.kind.for_adults and not here.preferences.casino:
        raise InputError(Text("{game} is for adults. Turn it on under Grown-ups.", game=rules.kind.title))
    return rules


@router.post("/agree")
def agree(choice: Choice, here: Here, grown_up: AskGrownUp) -> None:
    rules = chosen_rules(choice.settings, here)
    if not (here.again and here.again.rules == rules):
        grown_up()
    names = seat_names(rules, choice.names)
    # An animal's name is stored in English and shown in the reader's language, and may clash in either.
    if _has_twins(names) or _has_twins([reader().say(name) for name in names]):
        raise InputError(Text("Two players have the same name. Add a letter to one, to tell them apart."))
    levels = {seat: one.learner for seat, one in enumerate(choice.levels, 1) if one}
    if levels and not here.family:
        raise InputError(Text("In a classroom, the teacher chooses the levels."))
    seating = Seating(here.family, Agree(rules, names), levels)
    if seating.changes_a_level(here.station.state.agreed or here.again):
        grown_up()
    with here.tapped(choice, THIS_GAME):
        seating.agree(here.station.do)


def _has_twins(names: Sequence[str]) -> bool:
    return len({name.casefold() for name in names}) < len(names)


@router.post("/again")
def again(here: Here, tap: Tap = NO_TAP) -> None:
    """One tap, unless the places or the camera need a look first."""
    if not (last := here.again):
        raise InputError(Text("There is no game to play again. Choose New game."))
    seating = once_more(here.family, replace(last, names=seat_names(last.rules, last.names)))
    with here.tapped(tap, THIS_SCREEN):
        seating.agree(here.station.do)
        agreed = here.station.state
        if not (agreed.moved or camera_trouble(here.station.source, agreed)):
            here.station.do(Start())

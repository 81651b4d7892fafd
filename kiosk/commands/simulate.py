"""`wartable simulate`: how long will these rules take?"""

import json
from collections.abc import Iterator
from typing import Annotated, get_args

import typer
from rich.console import Console
from rich.progress import track

from kiosk.commands.options import JsonOption, RulesOption, SetOption, resolve_rules
from kiosk.errors import UsageError
from kiosk.terminal.printer import shows_unicode
from referee.rules import Rules
from simulator.lengths import MOST_ROUNDS, Ending, can_loop, play_out
from simulator.players import PickUp
from simulator.spread import Spread

_MOST_GAMES = 1_000_000
_BAR_WIDTH = 40
_PERCENTILES = {"Shortest": 0, "1 in 10 under": 10, "Median": 50, "9 in 10 under": 90, "Longest": 100}


def simulate(
    rules: RulesOption = None,
    settings: SetOption = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_GAMES, help="How many games to play.")
    ] = 1000,
    within: Annotated[float, typer.Option(metavar="MINUTES", help="The time that you have.")] = 10,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="Seconds for one round: a flip with all its wars.")
    ] = 4,
    pick_up: Annotated[
        PickUp,
        typer.Option(
            metavar="|".join(get_args(PickUp)),
            help="The order in which a trick goes under a stack. A fixed one can loop.",
        ),
    ] = "any",
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Another seed deals other games.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Find out how long these rules will take, by playing many games."""
    chosen = resolve_rules(rules, settings)
    if not (0 < within <= 100_000 and 0.1 <= seconds <= 600):
        raise UsageError("--within is above 0 and up to 100000 minutes, and --seconds is from 0.1 to 600.")
    errors = Console(stderr=True)
    deals = range(seed * _MOST_GAMES, seed * _MOST_GAMES + games)
    tracked = track(deals, "Playing", console=errors, transient=True, disable=not errors.is_terminal)
    spread = Spread((play_out(chosen, deal, pick_up, seconds) for deal in tracked), seconds)
    if as_json:
        print(json.dumps(_summary(spread, within)))
        return
    print(f"{games:,} games at {seconds:g} seconds a round: {spread.share_within(within):.0%} end", end=" ")
    print(f"within {within:g} minutes.")
    for line in (*_figures(spread), *_histogram(spread), "", *_remarks(spread, chosen, pick_up)):
        print(line)


def _summary(spread: Spread, within: float) -> dict[str, object]:
    summary: dict[str, object] = {
        "games": spread.games,
        **{ending: spread.endings[ending] for ending in get_args(Ending)},
        "within": {"minutes": within, "share": spread.share_within(within)},
    }
    if spread.rounds:
        percentiles = {str(percent): spread.percentile(percent) for percent in _PERCENTILES.values()}
        summary["rounds"] = {"mean": spread.mean, "median": spread.percentile(50), "percentiles": percentiles}
        summary["histogram"] = [bar._asdict() for bar in spread.histogram()]
    return summary


def _figures(spread: Spread) -> Iterator[str]:
    if not spread.rounds:
        return
    heading = "Games that end" if len(spread.rounds) < spread.games else ""
    yield f"\n{heading:<15}{'Rounds':>8}{'Minutes':>9}"
    figures = {name: spread.percentile(percent) for name, percent in _PERCENTILES.items()}
    for name, rounds in (*figures.items(), ("Mean", spread.mean)):
        yield f"{name:<15}{rounds:>8,.0f}{spread.minutes(rounds):>9,.1f}"


def _histogram(spread: Spread) -> Iterator[str]:
    if not spread.rounds:
        return
    bars = spread.histogram()
    tallest = max(bar.games for bar in bars)
    block = "█" if shows_unicode() else "#"
    yield "\nMinutes"
    for bar in bars:
        label = f"over {bar.above:g}" if bar.up_to is None else f"{bar.above:g}-{bar.up_to:g}"
        length = round(_BAR_WIDTH * bar.games / tallest)
        yield f"{label:>11} {bar.games / spread.games:>4.0%} {block * length}".rstrip()


def _remarks(spread: Spread, rules: Rules, pick_up: PickUp) -> Iterator[str]:
    share = {ending: f"{games / spread.games:.1%}" for ending, games in spread.endings.items()}
    if "drawn" in share:
        yield f"{share['drawn']} are drawn."
    if "loops" in share:
        yield f"{share['loops']} loop for ever. Set won_cards=shuffled-under, or a timer."
    if "abandoned" in share:
        yield f"{share['abandoned']} were still going after {MOST_ROUNDS:,} rounds."
    if pick_up == "any" and can_loop(rules, "seat"):
        yield "Tricks were picked up in any order. A fixed habit can loop for ever: see --pick-up seat."
    if rules.deals_again:
        yield "These figures are for one deal. One deal follows another until time is up."
    if rules.best_of > 1:
        yield f"These figures are for one game. The match takes {rules.best_of // 2 + 1} to {rules.best_of}."

"""`wartable games`: list, export and delete the games in the journal."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from kiosk.commands.options import JsonOption
from kiosk.errors import InputError, UsageError
from kiosk.family import Family, delete_the_family, family_at
from kiosk.journal import (
    Archive,
    Journal,
    NoRoom,
    PastGame,
    as_record,
    as_report,
    delete_tablets_games,
    delete_tablets_photos,
    learning_in,
)
from kiosk.journal.answers import answers_by_name
from kiosk.storage.answer_sheets import facts_sheet, game_sheets
from kiosk.storage.home import home, save
from kiosk.storage.spreadsheets import as_csv
from kiosk.storage.tables import other_stations
from kiosk.storage.xlsx import as_xlsx
from kiosk.terminal.language import chosen_code, said
from kiosk.terminal.streams import warn
from languages import Text, in_context
from languages.catalogue import catalogue
from referee.formats.settings import as_settings

games = typer.Typer()


@games.callback(invoke_without_command=True)
def list_games(context: typer.Context, as_json: JsonOption = False) -> None:
    """List past games, or export or delete them.

    Try: wartable games export 1 game.html
    """
    if context.invoked_subcommand:
        return
    archive = _to_read()
    past = archive.games(names=_names(archive))
    if as_json:
        for game in past:
            print(json.dumps(_described(game)))
    elif past:
        Console(markup=False, highlight=False, emoji=False).print(_listed(past))
    else:
        print(_shown(Text("No games yet. Every game of `wartable play` is kept here.")))


@games.command()
def export(
    game: Annotated[int, typer.Argument(metavar="GAME", help="Its number in the list.")],
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="NAME.html gets the report, and NAME.xlsx the answers. With no name, the record is printed.",
        ),
    ] = None,
    no_photos: Annotated[bool, typer.Option("--no-photos", help="Leave the photos out of a report.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if there is one.")] = False,
    answers: Annotated[
        bool, typer.Option("--answers", help="Write a maths game's answers, fact by fact, as CSV.")
    ] = False,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="With --answers, for an Excel that writes 1,5 for 1.5.")
    ] = False,
) -> None:
    """Write a game as a text record for `wartable judge`, as a report with photos, or as its answers."""
    archive = _to_read()
    history = archive.history(game, _names(archive).get(game))
    for_excel = file is not None and file.suffix.lower() == ".xlsx"
    if answers or for_excel:
        if not (learning := learning_in(history)).learners:
            raise InputError(f"Game {game} has no answers. They are given on the page, in a maths game.")
        if for_excel:
            content = as_xlsx(game_sheets(answers_by_name(history)), catalogue(chosen_code()))
        else:
            content = as_csv(facts_sheet(learning), ";" if semicolons else ",")
    elif file and file.suffix.lower() in (".html", ".htm"):
        report = as_report(history, None if no_photos else archive.photo, catalogue(chosen_code()))
        content = report.encode(errors="replace")
    else:
        content = as_record(history).encode(errors="replace")
    if file is None:
        sys.stdout.buffer.write(content)
        return
    if file.is_dir():
        raise InputError(f"{file} is a folder. Give a file's name, such as {file / 'game.html'}.")
    if file.exists() and not replace:
        raise InputError(f"{file} already exists. Choose another name, or add --replace.")
    save(file, content)
    print(f"Saved game {game} in {file}")


@games.command()
def delete(
    numbers: Annotated[list[int] | None, typer.Argument(metavar="GAME", help="Numbers in the list.")] = None,
    photos: Annotated[bool, typer.Option("--photos", help="Every photo. The rulings stay.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Every game and photo, and the family.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before --all.")] = False,
) -> None:
    """Remove games, or all photos, from the disk. --photos and --all include the tablets'."""
    if bool(numbers) + photos + everything != 1:
        raise UsageError("Say what to delete: the numbers of games, or --photos, or --all.")
    if photos:
        print(f"Photos deleted: {Archive().delete_photos() + delete_tablets_photos(home())}.")
        _name_other_stations("--photos")
        return
    if everything and not yes:
        typer.confirm("Delete every game and every photo, any tablets' too, and the family?", abort=True)
    try:
        opened = _opened()
    except NoRoom:
        # Even reading the journal takes a little room, and deleting photos takes none.
        if everything:
            Archive().delete_photos()
            delete_tablets_photos(home())
        for number in numbers or ():
            Archive().delete_photos(number)
        opened = _opened()
    with opened as journal:
        if everything:
            journal.delete_everything()
            delete_the_family(home())
            delete_tablets_games(home())
            print("Deleted every game and every photo.")
            _name_other_stations("--all")
            if (home() / "classroom" / "register.json").exists():
                print("A class's list and results are kept apart. To delete them: wartable classroom delete")
        # One wrong number deletes nothing.
        doomed = [journal.history(number).summary.game for number in dict.fromkeys(numbers or ())]
        journal.delete_any(doomed)
        for number in doomed:
            print(f"Deleted game {number}.")
        Family(home(), journal).forget_deleted_games()


@games.command()
def repair() -> None:
    """Check the journal. If it is damaged, set it aside and save what can be saved."""
    with _opened() as journal:
        if not journal.notices:
            print(f"The journal in {journal.folder} is sound.")


def _name_other_stations(option: str) -> None:
    for name in (station.name for station in other_stations(home())):
        print(f"Station {name} keeps its own. For those: wartable --station {name} games delete {option}")


def _names(archive: Archive) -> dict[int, dict[int, str]]:
    family = family_at(home(), archive)
    return family.names() if family else {}


def _to_read() -> Archive:
    if (archive := Archive()).has_lost_its_end():
        warn("The journal is damaged, and its latest entries are missing. Run: wartable games repair")
    return archive


def _opened() -> Journal:
    journal = Journal.open()
    for notice in journal.notices:
        print(notice)
    return journal


def _described(game: PastGame) -> dict[str, object]:
    preset, settings = as_settings(game.rules)
    return {
        "game": game.game,
        "started": game.started.isoformat(),
        "names": game.names,
        "rules": preset,
        "settings": settings,
        "counts": game.counts,
        "over": game.over,
        "winner": game.winner,
        "result": game.result,
    }


def _listed(past: list[PastGame]) -> Table:
    started = in_context("when a game was", "Started")
    headings = Text("Game"), started, Text("Players"), Text("Rules"), Text("Result")
    table = Table(*map(_shown, headings), box=None, pad_edge=False)
    for game in past:
        preset, settings = as_settings(game.rules)
        unfinished = Text("Not finished: {score}", score="-".join(map(str, game.counts)))
        table.add_row(
            str(game.game),
            f"{game.started:%Y-%m-%d %H:%M}",
            _shown(game.wording.seats(game.rules.seats)),
            " ".join([preset, *settings]),
            _shown(game.result if game.over else unfinished),
        )
    return table


def _shown(text: Text) -> str:
    """A name must not steer the terminal, and may have letters that the terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    letters = "".join(letter if letter.isprintable() else " " for letter in said(text))
    return letters.encode(encoding, "replace").decode(encoding)

"""The `wartable` command."""

import errno
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from kiosk.commands.expiry import expiring_photos
from kiosk.commands.loading import LazyCommands
from kiosk.errors import InputError
from kiosk.storage.home import home, use_station
from kiosk.terminal.interrupts import quiet_after_ctrl_c
from kiosk.terminal.language import use_locale
from kiosk.terminal.streams import prepare_streams, warn

app = typer.Typer(
    help="A camera referee for the card game War. Try: wartable demo",
    cls=LazyCommands,
    rich_markup_mode=None,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def for_every_command(
    context: typer.Context,
    station: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="For several tables on one computer: which one this is about."),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--home", metavar="FOLDER", help="Where settings and games are kept, in place of WARTABLE_HOME."
        ),
    ] = None,
    locale: Annotated[
        str | None,
        typer.Option(
            metavar="LANGUAGE", help="Print rulings and rules in this language, such as es, fr or de."
        ),
    ] = None,
) -> None:
    use_locale(locale)
    if folder is not None:
        os.environ["WARTABLE_HOME"] = str(folder)
    context.with_resource(expiring_photos(home()))
    if station is not None:
        use_station(station)


@quiet_after_ctrl_c()
def main(arguments: list[str] | None = None, complain: Callable[[str], None] = warn) -> None:
    prepare_streams()
    try:
        app(arguments, prog_name="wartable")
    except InputError as error:
        complain(str(error))
        sys.exit(error.status)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        complain("The disk is full, so the output is not whole. Make room, and try again.")
        sys.exit(InputError.status)

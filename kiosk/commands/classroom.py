"""`wartable classroom`: the teacher's page, and joining a table to it.

Each command imports its own part, since MQTT and the web server would slow the start of all the others.
"""

import os
import time
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kiosk.commands.certificate_options import CertOption, KeyOption, given_certificate
from kiosk.commands.options import NoBrowserOption
from kiosk.errors import InputError, UsageError
from kiosk.storage.home import home, save
from kiosk.storage.tables import second_laptops_tablets
from kiosk.storage.text_files import read_text
from kiosk.terminal.closing import closing_as_ctrl_c
from kiosk.terminal.streams import optional_terminal, warn
from kiosk.web.network import checked_address

if TYPE_CHECKING:
    from kiosk.classroom.address import Address
    from kiosk.classroom.tablets.serving import Place
    from kiosk.classroom.teacher.hosting import Classroom

classroom = typer.Typer()

_EVERYWHERE = "0.0.0.0"

CaFileOption = Annotated[
    Path | None,
    typer.Option("--ca-file", metavar="FILE", help="The certificate that vouches for a school's broker."),
]
TabletsOption = Annotated[
    str | None,
    typer.Option(
        "--tablets",
        metavar="ADDRESS[:PORT]|none",
        show_default="this computer's address, port 8054",
        help="Where to serve tablets. The next port is used too.",
    ),
]
_AddressArgument = Annotated[str, typer.Argument(metavar="ADDRESS", help="As the teacher's page shows it.")]
_CodeArgument = Annotated[str, typer.Argument(metavar="CODE", help="Such as 7K3QF-M9XTB.")]
YesOption = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


@classroom.callback(invoke_without_command=True)
def host(
    context: typer.Context,
    broker: Annotated[
        str | None,
        typer.Option(metavar="mqtts://[USER@]HOST", help="Use the school's broker instead of starting one."),
    ] = None,
    ca_file: CaFileOption = None,
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS[:PORT]", show_default="0.0.0.0:1883", help="Where to listen for tables."
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="PORT", min=0, max=65535, show_default="8053, or any free one", help="The page's port."
        ),
    ] = None,
    phone: Annotated[
        bool, typer.Option("--phone", help="Also offer the page to your phone, by a code to scan.")
    ] = False,
    no_browser: NoBrowserOption = False,
    offered: Annotated[
        str | None,
        typer.Option(
            "--address",
            metavar="ADDRESS",
            show_default="that of the default route",
            help="Which of this computer's addresses to give to tables and your phone.",
        ),
    ] = None,
    tablets: TabletsOption = None,
    cert: CertOption = None,
    key: KeyOption = None,
) -> None:
    """Run every table in the room from one page, and make tables of tablets. Ctrl-C stops it."""
    if context.invoked_subcommand:
        return
    if broker and listen:
        raise UsageError("With --broker this computer listens for no tables. Leave out --listen.")
    if listen and "://" in listen:
        raise UsageError("--listen takes an address of this computer, such as 0.0.0.0:1884.")
    school = broker and (broker if "://" in broker else f"mqtts://{broker}")
    address = _address(school or listen or _EVERYWHERE, ca_file)
    offered = offered and checked_address(offered)
    # With a school's broker this computer listens for nothing, unless it is asked to.
    place = _place(tablets or (address.host if not school and _is_ipv4(address.host) else "none"))
    certificate = given_certificate(cert, key)

    import segno

    from kiosk.classroom.teacher.hosting import hosted
    from kiosk.web import desktop
    from kiosk.web.phones import Phones

    phones = Phones() if phone else None
    with (
        optional_terminal(),
        closing_as_ctrl_c(),
        hosted(home(), address, port, phones, offered, place, warn, certificate) as opened,
        desktop.awake(),
        suppress(KeyboardInterrupt),
    ):
        typer.echo(f"The classroom is at {opened.url} (Ctrl-C stops it)")
        said = _say_changes([], _ways_in(opened))
        if address.host == _EVERYWHERE and not offered and (advice := _other_addresses(opened)):
            typer.echo(advice)
        if opened.phone_link:
            typer.echo("Scan this with your own phone. Whoever scans it is the teacher.")
            if not opened.ways_in.phones.certificate:
                typer.echo("Its browser warns you, since this computer made its own certificate. Tap on.")
            segno.make(opened.phone_link).terminal(compact=True)
        if not no_browser:
            desktop.open_page(opened.url)
        warned = None
        while not opened.stopping.is_set():
            said = _say_changes(said, _ways_in(opened))
            if (trouble := opened.room.trouble) and trouble != warned:
                warn(trouble)
            warned = trouble
            time.sleep(1)


@classroom.command()
def join(address: _AddressArgument, code: _CodeArgument, ca_file: CaFileOption = None) -> None:
    """Make this table one of a classroom's. It remembers, until it leaves."""
    from kiosk.classroom.keys import read_code
    from kiosk.classroom.table import membership

    known = read_code(code)
    number = membership.join(home(), _address(address, ca_file), known)
    typer.echo(f"This is table {number}. Start it, or start it again, with: wartable play")


@classroom.command("tablets")
def host_tablets(
    address: _AddressArgument,
    code: _CodeArgument,
    ca_file: CaFileOption = None,
    tablets: TabletsOption = None,
    cert: CertOption = None,
    key: KeyOption = None,
) -> None:
    """Run more tablets on this computer, for a classroom on another. Ctrl-C stops it."""
    import segno

    from kiosk.classroom.keys import read_code
    from kiosk.classroom.table.membership import find_classroom
    from kiosk.classroom.tablets.serving import serving_tablets
    from kiosk.web import desktop

    known, broker = read_code(code), _address(address, ca_file)
    if not (place := _place(tablets or _EVERYWHERE)):
        raise UsageError("This command only serves tablets. Leave out --tablets none.")
    certificate, folder = given_certificate(cert, key), second_laptops_tablets(home())
    find_classroom(broker, known)  # first, since another classroom's tablets are deleted
    with (
        optional_terminal(),
        closing_as_ctrl_c(),
        serving_tablets(folder, broker, known, place, warn, certificate=certificate) as served,
        desktop.awake(),
        suppress(KeyboardInterrupt),
    ):
        shown: str | None = ""
        while True:
            if (link := served.link) != shown:
                if link:
                    segno.make_qr(link).terminal(compact=True)
                    typer.echo(f"On each tablet, scan this code or open {link} (Ctrl-C stops it)")
                else:
                    warn(
                        served.door.trouble or "The network has gone. Join it again, or restart this command."
                    )
            shown = link
            time.sleep(1)


@classroom.command()
def leave() -> None:
    """Take this table out of its classroom. Its past games stay."""
    from kiosk.classroom.table import membership

    if membership.leave(home()):
        typer.echo("This table has left the classroom. If `wartable play` is running, start it again.")
    else:
        typer.echo("This table is in no classroom.")


@classroom.command()
def export(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="NAME.xlsx gets a workbook of everything. Any other gets CSV."),
    ],
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="For an Excel that writes one and a half as 1,5.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the file, even if it is not an earlier export.")
    ] = False,
    answers: Annotated[
        bool, typer.Option("--answers", help="Write the answers of the maths games instead, fact by fact.")
    ] = False,
    of_class: Annotated[
        str | None,
        typer.Option(
            "--class", metavar="NAME", show_default="the one chosen on the page", help="Which class."
        ),
    ] = None,
) -> None:
    """Write the class's results for a spreadsheet."""
    from kiosk.classroom.teacher.class_learning import class_learning
    from kiosk.classroom.teacher.folder import read_register
    from kiosk.classroom.teacher.results import scores
    from kiosk.classroom.teacher.spreadsheet import is_replaceable, results_sheet, workbook_of
    from kiosk.storage.answer_sheets import facts_sheet
    from kiosk.storage.spreadsheets import Separator, as_csv
    from kiosk.storage.xlsx import as_xlsx
    from kiosk.terminal.language import chosen_code
    from languages.catalogue import catalogue

    for_excel = file.suffix.lower() == ".xlsx"
    if file.is_dir():
        raise InputError(f"{file} is a folder. Give a file's name, such as {file / 'results.csv'}.")
    if file.exists() and for_excel and not replace:  # it may have been worked on
        raise InputError(f"{file} already exists. Choose another name, or add --replace.")
    if file.exists() and not (replace or is_replaceable(file, answers=answers)):
        raise InputError(
            f"{file} already exists, and is not such an export. Choose another name, or add --replace."
        )
    register = read_register(home(), of_class)
    separator: Separator = ";" if semicolons else ","
    if for_excel:
        sheets = workbook_of(register)
        save(file.absolute(), as_xlsx(sheets, catalogue(chosen_code())))
        typer.echo(f"Wrote {', '.join(sheet.title.lower() for sheet in sheets)} to {file}.")
    elif answers:
        learnt = class_learning(register)
        save(file.absolute(), as_csv(facts_sheet(learnt), separator))
        typer.echo(f"Wrote {sum(fact.tally.tried for fact in learnt.facts)} answers to {file}.")
    else:
        rows = list(scores(register))
        save(file.absolute(), as_csv(results_sheet(rows), separator))
        typer.echo(f"Wrote {len(rows)} results to {file}.")


@classroom.command()
def delete(yes: YesOption = False) -> None:
    """Delete every class list, every result, and the games of this computer's tablets."""
    from kiosk.classroom.teacher.folder import TeacherFolder
    from kiosk.journal import delete_tablets_games

    with TeacherFolder(home()) as folder:
        if not yes:
            typer.confirm("Delete every class, with its list and its results, for good?", abort=True)
        with folder.changing_classes() as classes:
            classes.delete_everything()
        try:
            delete_tablets_games(home())
        finally:
            folder.database.scrub()
    typer.echo("Deleted. Each table deletes its copy of the class's games when it next meets the classroom.")


@classroom.command()
def new_code(yes: YesOption = False) -> None:
    """Change the code. Every table must then join again."""
    from kiosk.classroom.teacher.folder import TeacherFolder

    with TeacherFolder(home()) as folder:
        if not yes:
            typer.confirm("Shut out every table, with any results it has not sent yet?", abort=True)
        folder.new_code()
    typer.echo("The code is changed. To see it, run: wartable classroom")


def _ways_in(opened: "Classroom") -> list[str]:
    link = opened.tablet_link
    for_tablets = link and f"On each tablet, scan the projector's code or open {link}"
    lines = for_tablets, f"On each table, once: {opened.invitation}", opened.ways_in.trouble
    return [line for line in lines if line]


def _say_changes(said: list[str], lines: list[str]) -> list[str]:
    for line in lines:
        if line not in said:
            typer.echo(line)
    return lines


def _place(typed: str) -> "Place | None":
    from kiosk.classroom.tablets.serving import Place

    if typed.lower() == "none":
        return None
    host, _, port = typed.strip().partition(":")
    if not (_is_ipv4(host) and (not port or (port.isdecimal() and int(port) < 65535))):
        raise UsageError("--tablets takes an address of this computer, such as 192.168.1.20:8054, or none.")
    return Place(None if host == _EVERYWHERE else host, int(port) if port else None)


def _is_ipv4(host: str) -> bool:
    try:
        IPv4Address(host)
    except ValueError:
        return False
    return True


def _other_addresses(opened: "Classroom") -> str:
    own = opened.ways_in.own
    others = ", ".join(address for address in own.choices if address != own.now) if own else ""
    return (
        others and f"If other computers cannot reach that, choose under Tables, or give --address: {others}"
    )


def _address(typed: str, ca_file: Path | None) -> "Address":
    from kiosk.classroom.address import Address

    address = Address.read(typed)
    if ca_file and not address.tls:
        raise UsageError("--ca-file is for a school's broker, whose address begins with mqtts://")
    authority = read_text(ca_file, most_bytes=1_000_000) if ca_file else None
    password = address.user and (
        os.environ.get("WARTABLE_BROKER_PASSWORD")
        or typer.prompt(f"The broker's password for {address.user}", hide_input=True)
    )
    return address.model_copy(update={"authority": authority, "password": password})

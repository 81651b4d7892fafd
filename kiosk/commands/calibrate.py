"""`wartable calibrate` and `wartable teach`: set a table up from one picture."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import cv2
import typer

from calibration.errors import CalibrationError
from calibration.profile import learn
from calibration.surroundings import surroundings
from calibration.teaching import teach as taught_with
from kiosk.commands.camera_options import LanguageOption
from kiosk.errors import InputError, UsageError
from kiosk.storage.home import save
from kiosk.storage.saved_table import load_profile, load_taught, profile_path, save_profile, save_taught
from referee.cards import JOKER, Card
from referee.formats.typed_cards import CardError, read_cards
from vision.arrays import Picture
from vision.files.pictures import PictureError, load_picture
from vision.reading.annotate import annotate
from vision.reading.reader import Reader
from vision.sources import SourceError, is_live, open_source

_WARM_UP = 1.0  # seconds for a camera to find its exposure

_Source = Annotated[
    str, typer.Argument(metavar="[PICTURE|CAMERA|URL]", help="A photo, a camera's number or a stream.")
]


def calibrate(source: _Source = "0", language: LanguageOption = None) -> None:
    """Give each seat a place of its own, which is optional. First lay one card face up in each."""
    saved = load_profile()
    language = language or saved.language
    with _plain_errors():
        picture = _still(source)
        sightings = Reader(language, load_taught()).read(picture)
        learned = learn(sightings, (picture.shape[1], picture.shape[0]))
    around = surroundings(picture, learned.zones)
    changes = {"card_width": learned.card_width, "language": language, "surroundings": around}
    save_profile(saved.with_places(learned.zones).model_copy(update=changes))
    for seat, zone in enumerate(learned.zones, 1):
        print(f"Seat {seat} flips in {','.join(f'{edge:g}' for edge in zone)}")
    preview = profile_path().with_suffix(".jpg")
    save(preview, cv2.imencode(".jpg", annotate(picture, sightings, learned.zones))[1].tobytes())
    print(f"Keep stacks and won piles outside the zones, which are drawn in {preview}")
    print(f"Saved in {profile_path()}. Now run: wartable play")


def teach(
    card: Annotated[
        str | None, typer.Argument(metavar="[CARD]", help="Its name, such as QH or JOKER.")
    ] = None,
    source: _Source = "0",
    forget: Annotated[bool, typer.Option("--forget", help="Forget that card, or every taught card.")] = False,
) -> None:
    """Teach a card that the table cannot read. First lay it face up, on its own."""
    named = None if card is None else _one_card(card)
    examples = [] if forget and named is None else load_taught()
    if forget:
        examples = [example for example in examples if example.card != named]
    elif named:
        with _plain_errors():
            examples = taught_with(Reader(load_profile().language), examples, _still(source), named)
    if forget or named:
        save_taught(examples)
    print("Taught cards:", " ".join(dict.fromkeys(str(example.card) for example in examples)) or "none")


def _one_card(text: str) -> Card:
    try:
        cards = read_cards(text)
    except CardError:
        cards = ()
    if len(cards) != 1 or not cards[0] or not (cards[0].suit or cards[0] == JOKER):
        raise UsageError(f"{text!r} is not one card. Give its rank and suit, such as QH or 10S, or JOKER.")
    return cards[0]


def _still(source: str) -> Picture:
    if not is_live(source):
        return load_picture(Path(source))[0]
    with closing(open_source(source)) as frames:
        first = None
        for frame in frames:
            first = first or frame
            if frame.picture is not None and frame.time - first.time >= _WARM_UP:
                return frame.picture
            if frame.time - first.time >= 5 * _WARM_UP:
                break
    raise InputError("The camera opened but gives no picture. Unplug it and plug it back in.")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (CalibrationError, PictureError, SourceError) as error:
        raise InputError(str(error)) from error

"""The outside fonts, decks and textures, split into those trained on and those held out for testing."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from simulator.paint import Picture, trim
from training.decks import HELD_OUT_DECKS, SHEETS, TRAINING_DECKS, Deck, load_deck

BUILD = Path("build/training")

# Debian package: the font files taken from it.
TRAINING_FONTS = {
    "fonts-b612": "B612-*",
    "fonts-bebas-neue": "BebasNeue-*",
    "fonts-cmu": "cmun[br][bx].ttf",
    "fonts-comic-neue": "ComicNeue-*",
    "fonts-dejavu-extra": "DejaVuS*Condensed*",
    "fonts-league-spartan": "LeagueSpartan-*old.*",
    "fonts-linuxlibertine": "Lin*_R[BZ].otf",
    "fonts-oldstandard": "OldStandard-*",
    "fonts-open-sans": "OpenSans-*",
    "fonts-opendin": "OSP-DIN*",
    "fonts-play": "Play-*",
    "fonts-quicksand": "Quicksand-*",
    "fonts-roboto-slab": "RobotoSlab-*",
    "fonts-roboto-unhinted": "RobotoCondensed-*",
    "fonts-routed-gothic": "routed-gothic*",
    "fonts-sil-charis": "CharisSIL-*",
    "fonts-texgyre": "texgyre*",
    "fonts-urw-base35": "C059-[BR]o*",
    "fonts-yanone-kaffeesatz": "YanoneKaffeesatz-[BR]*",
}
HELD_OUT_FONTS = {
    "fonts-cabin": "Cabin-*",
    "fonts-crosextra-caladea": "Caladea-*",
    "fonts-lato": "Lato-[BR]*",
    "fonts-paratype": "PT[FMN][57][57]F*",
}
PACKAGES = ("gnome-cards-data", "librsvg2-bin", "fonts-noto-color-emoji", *TRAINING_FONTS, *HELD_OUT_FONTS)
_TRAINING_PICTURES = (
    "astronaut brick camera chelsea coins grass gravel ihc moon motorcycle_left page retina text"
)
_HELD_OUT_PICTURES = "coffee rocket hubble_deep_field cell clock_motion"
# Emoji: parties, animals, people, and creatures from fairy tales.
_FIGURES = (
    *range(0x1F380, 0x1F394),
    *range(0x1F400, 0x1F43D),
    *range(0x1F466, 0x1F484),
    *range(0x1F9D9, 0x1F9E0),
)

Alphabet = Callable[[str], Picture | None]


@dataclass(frozen=True)
class Material:
    decks: list[Deck]
    fonts: list[Alphabet]
    pictures: list[Picture]
    cartoons: list[Picture]
    """With an alpha channel. None are held out."""
    held_out: bool


@cache
def load_material(held_out: bool = False) -> Material:
    patterns = (HELD_OUT_FONTS if held_out else TRAINING_FONTS).values()
    found = [_font_files(pattern) for pattern in patterns]
    skimage, emoji = find_spec("skimage"), _font_files("NotoColorEmoji.ttf")
    decks_at_hand = SHEETS.is_dir() and shutil.which("rsvg-convert")
    if not (all(found) and emoji and decks_at_hand and skimage and skimage.origin):
        raise FileNotFoundError("The training material is not installed. Run: make material")
    data = Path(skimage.origin).parent / "data"
    names = (_HELD_OUT_PICTURES if held_out else _TRAINING_PICTURES).split()
    decks = HELD_OUT_DECKS if held_out else TRAINING_DECKS
    return Material(
        [load_deck(name, courts, BUILD / "decks") for name, courts in decks.items()],
        [partial(_letter, path) for paths in found for path in paths],
        [np.asarray(cv2.imread(str(next(data.glob(f"{name}.*"))))) for name in names],
        [] if held_out else _cartoons(emoji[0]),
        held_out,
    )


def _cartoons(path: Path) -> list[Picture]:
    font, figures = ImageFont.truetype(path, 109), []  # the one size that the font has
    for code in _FIGURES:
        page = Image.new("RGBA", (136, 128))
        ImageDraw.Draw(page).text((0, 0), chr(code), font=font, embedded_color=True)
        figures.append(cv2.cvtColor(np.asarray(page.crop(page.getbbox())), cv2.COLOR_RGBA2BGRA))
    return figures


def _font_files(pattern: str) -> list[Path]:
    unlike_an_index = ("ital", "obli", "thin", "light", "hair", "math", "chorus")
    roots = Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts/opentype")
    files = {path.name: path for root in roots for path in sorted(root.rglob(pattern))}
    return [
        path
        for name, path in sorted(files.items())
        if path.suffix in (".ttf", ".otf") and not any(word in name.lower() for word in unlike_an_index)
    ]


@cache
def _open_font(path: Path) -> tuple[ImageFont.FreeTypeFont, set[int]]:
    from fontTools.ttLib import TTFont  # not installed until the rest of the material is

    return ImageFont.truetype(path, 100), set(TTFont(path).getBestCmap())


@cache
def _letter(path: Path, text: str) -> Picture | None:
    font, known = _open_font(path)
    if not all(ord(character) in known for character in text):
        return None
    page = Image.new("L", (100 * len(text) + 80, 200))
    ImageDraw.Draw(page).text((40, 30), text, 255, font)
    mask = trim(np.asarray(page)).copy()
    return mask if mask.size else None  # some fonts list a letter and leave it blank

"""Words on a printed sheet, in the pages' typeface, fitted to their room in any language."""

from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

FONT = Path(__file__).parents[1] / "kiosk" / "screen" / "page" / "fonts" / "nunito.woff2"
LEADING = 1.3  # from one line to the next, in sizes
_WEIGHT = 600


@lru_cache(maxsize=16)
def typeface(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONT, size)
    font.set_variation_by_axes([_WEIGHT])
    return font


def fitted(text: str, size: int, width: float, height: float) -> tuple[list[str], ImageFont.FreeTypeFont]:
    """Its lines, and the largest type up to `size` in which they fit. All in pixels."""
    while True:
        font = typeface(size)
        lines = [line for part in text.split("\n") for line in _wrapped(part, font, width)]
        is_narrow = max(map(font.getlength, lines)) <= width
        if size == 1 or (is_narrow and size * (1 + LEADING * (len(lines) - 1)) <= height):
            return lines, font
        size = int(0.96 * size)


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    first, *words = text.split(" ")  # and not at a no-break space
    lines = [first]
    for word in words:
        if font.getlength(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines

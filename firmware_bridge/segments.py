"""Text as seven-segment digits. The segments run clockwise from a at the top, and g is the middle."""

import unicodedata

POINT = 0x80

# Each letter takes whichever of its forms is clearest. K, M, V and W can only be hinted at.
_SHAPES = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
    " ": "", "-": "g", "=": "dg", "?": "abeg", "_": "d",
    "A": "abcefg", "B": "cdefg", "C": "adef", "D": "bcdeg", "E": "adefg", "F": "aefg", "G": "acdef",
    "H": "bcefg", "I": "ef", "J": "bcde", "K": "acefg", "L": "def", "M": "abcef", "N": "ceg",
    "O": "cdeg", "P": "abefg", "Q": "abcfg", "R": "eg", "S": "acdfg", "T": "defg", "U": "bcdef",
    "V": "cde", "W": "bdf", "X": "bcefg", "Y": "bcdfg", "Z": "abdeg",
}  # fmt: skip
_BITS = {glyph: sum(0x40 >> "abcdefg".index(part) for part in shape) for glyph, shape in _SHAPES.items()}
_GLYPHS = {bits: glyph for glyph, bits in reversed(_BITS.items())}


def lit(text: str) -> bytes:
    """A byte a digit, as a MAX7219 takes it. A full stop is the point of the digit before it."""
    digits = bytearray()
    for glyph in text:
        if glyph == ".":
            digits[-1] |= POINT
        else:
            digits.append(_BITS[glyph])
    return bytes(digits)


def read(digits: bytes) -> str:
    """What an onlooker sees: so S reads as 5, X as H and Z as 2, and a shape that is no glyph as #."""
    return "".join(_GLYPHS.get(bits & ~POINT, "#") + "." * bool(bits & POINT) for bits in digits)


def spelled(name: str) -> str:
    """Any name, in the glyphs that there are."""
    letters = (
        glyph for glyph in unicodedata.normalize("NFKD", name.upper()) if not unicodedata.combining(glyph)
    )
    return "".join(glyph if glyph in _SHAPES else "_" for glyph in letters)

"""Words on the seven-segment digits, in the language that the table was started in."""

from firmware_bridge.board import MODULE_DIGITS
from firmware_bridge.segments import spelled
from kiosk.terminal.language import said


def on_digits(text: str) -> str:
    """Accents are dropped. A translation in letters that the digits cannot draw gives way to the English."""
    glyphs = spelled(said(text))
    return (spelled(text) if "_" in glyphs else glyphs)[:MODULE_DIGITS]

"""Scores and what they must read, on the virtual board and on the compiled sketch alike."""

from hypothesis import strategies as st

from firmware_bridge import BoardState
from firmware_bridge.framing import frame
from firmware_bridge.layout import Phase, Score
from firmware_bridge.protocol import Show, encode

WAR, QUESTION, PAUSED, OVER = Phase.WAR, Phase.QUESTION, Phase.PAUSED, Phase.OVER
DASHES = "--------"

# A bar parts two faces that take turns.
ONE_MODULE = [
    ("26    26", Score((26, 26))),
    ("25    27.", Score((25, 27), seat=2)),
    ("52.     0", Score((52, 0), seat=1)),
    (" 3 10. 49", Score((3, 49), 600)),
    ("25.  9. 27", Score((25, 27), 599, seat=1)),
    ("25  1. 27", Score((25, 27), 60)),
    ("25 59 27", Score((25, 27), 59)),
    ("25 00 27", Score((25, 27), 0)),
    ("25 HI. 27", Score((25, 27), 6000)),
    ("24= 4=24", Score((24, 24), phase=WAR, stake=4)),
    ("21=10=21|21= 8.=21", Score((21, 21), 500, WAR, stake=10)),
    ("25 ?? 27", Score((25, 27), 90, QUESTION)),
    ("24 ?? 28|UNREAD  ", Score((24, 28), 90, QUESTION, hint="UNREAD")),
    ("25 PA 27", Score((25, 27), 90, PAUSED)),
    ("21 P2 31.", Score((21, 31), 0, OVER, seat=2)),
    ("26 == 26", Score((26, 26), phase=OVER)),
    ("52. P1  0|P1   2-1", Score((52, 0), phase=OVER, seat=1, wins=(2, 1))),
    (" 4. PT  2", Score((4, 2), seat=1, points=True)),
    ("101.    3", Score((101, 3), seat=1)),
    (" 0= 4100", Score((0, 100), phase=WAR, stake=4)),
    ("HI     0", Score((1000, 0))),
    ("17 17 17", Score((17, 17, 17))),
    ("16 19. 16|P2   4.05", Score((16, 19, 16), 245, seat=2)),
    ("13. 9.17.13|P3      ", Score((13, 9, 17, 13), seat=3)),
    ("12.12.12.12|=12=10.00", Score((12, 12, 12, 12), 600, WAR, stake=12)),
    (" 0. 0. 0.52|P4  1.0.0.2", Score((0, 0, 0, 52), phase=OVER, seat=4, wins=(1, 0, 0, 2))),
]
TWO_MODULES = [
    ("26    26        ", Score((26, 26))),
    ("25    27.P2   9.59", Score((25, 27), 599, seat=2)),
    ("21=  =21=10= 0.07", Score((21, 21), 7, WAR, stake=10)),
    ("25    27??   1.30|25    27ON LINE ", Score((25, 27), 90, QUESTION, hint="ON LINE")),
    ("16 19 16PA    2H", Score((16, 19, 16), 7200, PAUSED)),
    ("21    31.P2   END", Score((21, 31), 0, OVER, seat=2)),
    ("26    26==   1-1", Score((26, 26), phase=OVER, wins=(1, 1))),
    ("12.     8PT      ", Score((12, 8), seat=1, points=True)),
    ("13. 9.17.13P3  15.00", Score((13, 9, 17, 13), 900, seat=3)),
]

SHOW_BODY = bytes.fromhex("53 07 01 08" + "6d 5b 00 00 00 00 6d f0" * 2)
SHOW_STATE = BoardState.of("25    27.")
_SHOW = frame(SHOW_BODY)
_ESCAPED = encode(Show(0xDB, SHOW_STATE))


def _with(offset, replacement):
    return frame(SHOW_BODY[:offset] + replacement + SHOW_BODY[offset + len(replacement) :])


# Nothing here may be taken for a message, by either side.
REJECTS = {
    "modem commands": b"AT\r\nAT+GCAP\r\n~\x00x\xf0~",
    "cut off": _SHOW[:15],
    "no start": _SHOW[9:],
    "one bit flipped": _SHOW[:14] + bytes([_SHOW[14] ^ 1]) + _SHOW[15:],
    "dangling escape": _SHOW[:-1] + b"\xdb\xc0",
    "unknown escape": _ESCAPED.replace(b"\xdb\xdd", b"\xdb\xdf"),
    "bare space": encode(Show(0x20, SHOW_STATE)).replace(b"\xdb\xde", b" "),
    "endless": b"\x55" * 300,
    "empty body": frame(b""),
    "unknown kind": _with(0, b"X"),
    "body too short": frame(SHOW_BODY[:-1]),
    "body too long": frame(SHOW_BODY + b"\0"),
    "three modules": frame(SHOW_BODY + bytes(32)),
    "hello with a tail": frame(b"H\0"),
    "unknown sound": _with(2, b"\x06"),
    "too bright": _with(3, b"\x10"),
    "unknown button": frame(b"p\x01\x08"),
}


@st.composite
def states(draw):
    digits = draw(st.sampled_from([8, 16]))
    faces = st.binary(min_size=digits, max_size=digits)
    return BoardState(draw(faces), draw(faces), draw(st.integers(0, 15)))

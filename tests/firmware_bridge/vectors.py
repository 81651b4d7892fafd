"""States and what they must read, on the virtual board and on the compiled sketch alike."""

from hypothesis import strategies as st

from firmware_bridge import BoardState, Phase
from firmware_bridge.framing import frame
from firmware_bridge.protocol import Show, encode

VECTORS = [
    ("26    26", BoardState((26, 26))),
    ("25    27.", BoardState((25, 27), seat=2)),
    ("52.     0", BoardState((52, 0), seat=1)),
    (" 3 10. 49", BoardState((3, 49), seconds_left=600)),
    ("25.  9. 27", BoardState((25, 27), seconds_left=599, seat=1)),
    ("25  1. 27", BoardState((25, 27), seconds_left=60)),
    ("25 59 27", BoardState((25, 27), seconds_left=59)),
    ("25 07 27", BoardState((25, 27), seconds_left=7)),
    ("25 00 27", BoardState((25, 27), seconds_left=0)),
    ("25 HI. 27", BoardState((25, 27), seconds_left=6000)),
    ("24= 4=24", BoardState((24, 24), phase=Phase.WAR, stake=4)),
    ("21=10=21", BoardState((21, 21), phase=Phase.WAR, stake=10)),
    ("21= 8.=21", BoardState((21, 21), seconds_left=500, phase=Phase.WAR, stake=10)),
    ("25 ?? 27", BoardState((25, 27), seconds_left=90, phase=Phase.QUESTION)),
    ("25 PA 27", BoardState((25, 27), seconds_left=90, phase=Phase.PAUSED)),
    ("21 P2 31.", BoardState((21, 31), seconds_left=0, phase=Phase.OVER, seat=2)),
    ("26 == 26", BoardState((26, 26), phase=Phase.OVER)),
    ("101.    3", BoardState((101, 3), seat=1)),
    (" 0= 4100", BoardState((0, 100), phase=Phase.WAR, stake=4)),
    ("-5   -40", BoardState((-5, -40))),
    ("HI    LO", BoardState((1000, -100))),
    ("-12     ", BoardState((-12,))),
    ("16 19. 16", BoardState((16, 19, 16), seat=2)),
    ("13. 9.17.13", BoardState((13, 9, 17, 13), seat=3)),
    ("192  219", BoardState((0xC0, 0xDB))),  # both bytes that need escaping
]

SHOW_BODY = bytes.fromhex("53 07 01 00 02 02 08 0000 58020000 1900 1b00 0000 0000")
SHOW_STATE = BoardState((25, 27), seconds_left=600, seat=2)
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
    "unknown escape": _ESCAPED.replace(b"\xdb\xdd", b"\xdb\x00"),
    "endless": b"\x55" * 300,
    "empty body": frame(b""),
    "unknown kind": _with(0, b"X"),
    "body too short": frame(SHOW_BODY[:-1]),
    "body too long": frame(SHOW_BODY + b"\0"),
    "hello with a tail": frame(b"H\0"),
    "unknown sound": _with(2, b"\x06"),
    "unknown phase": _with(3, b"\x05"),
    "no seats": _with(4, b"\x00\x00"),
    "five seats": _with(4, b"\x05"),
    "empty seat wins": _with(5, b"\x03"),
    "too bright": _with(6, b"\x10"),
    "negative time": _with(9, b"\xfe\xff\xff\xff"),
}


@st.composite
def states(draw):
    counts = draw(st.lists(st.integers(-110, 1100) | st.integers(-0x8000, 0x7FFF), min_size=1, max_size=4))
    return BoardState(
        counts=tuple(counts),
        seconds_left=draw(st.none() | st.integers(0, 130) | st.integers(0, 0x7FFF_FFFF)),
        phase=draw(st.sampled_from(Phase)),
        seat=draw(st.none() | st.integers(1, len(counts))),
        stake=draw(st.integers(0, 110) | st.integers(0, 0xFFFF)),
        brightness=draw(st.integers(0, 15)),
    )

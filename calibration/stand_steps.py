"""How to make the stand, in words and pictures."""

import math
from collections.abc import Sequence

from PIL import Image

from calibration.sketch import INK, RED, Sketch, ring
from calibration.stand import (
    CARD,
    CROP,
    LENS,
    LIP,
    NOTCH,
    PHONE,
    SLOPE,
    TIN,
    Panel,
    Point,
    Prop,
    Stand,
    level,
)
from languages import Text, in_context
from languages.text import ENGLISH, Language

STEPS = (
    Text(
        "Tape the bottom of the box shut. Stand it on one end, with its open flaps straight out. Hold the "
        "wedge in the top corner of each long flap, and rule along its slope, right down to the table."
    ),
    Text(
        "Cut along both lines, and across the box's floor between them. Keep the flat piece of floor that "
        "comes off, and trim the two triangles from it."
    ),
    Text(
        "Tape the top flap to the tips of the long flaps, to make a shelf. Trace the notch in the middle of "
        "its edge, and cut it out. Notch the spare piece to match, and tape it on top."
    ),
    Text(
        "Put four full tins against the back first: without them it tips over. Lay the phone face up along "
        "the edge, with its camera over the middle of the notch, and tape it down."
    ),
)
WEDGE = (0.0, 0.0), (LIP, 0.0), (LIP + SLOPE * 200, 200.0), (0.0, 200.0)
"""Back and down from a long flap's top corner."""

OUTSIDE, TOP, INSIDE, DEEP = "#dcae72", "#efcb97", "#c2925a", "#a87a46"
_TAPE, _SIGHT, _BEAM, _METAL, _GLASS = "#6db8f2", "#ffe9a8", "#fff8e1", "#d5dade", "#26343a"


def step_pictures(stand: Stand, size: tuple[int, int], language: Language = ENGLISH) -> list[Image.Image]:
    half = stand.box.width / 2
    box = [
        *stand.side(-half),
        *stand.side(half),
        *level(-half, half, 0, LIP + 70, 0),
        (-half, LIP, stand.height),
    ]
    sketches = [Sketch(size, box, turn=0.85, language=language) for _ in range(3)]
    sketches.append(Sketch(size, [*box, *in_sight(stand)]))
    for sketch, step in zip(sketches, (_mark, _cut, _tape, _use), strict=True):
        step(sketch, stand)
    return [sketch.finished() for sketch in sketches]


def in_sight(stand: Stand) -> Panel:
    """The table that a usual lens sees."""
    half = LENS * stand.height / 2
    return level(-half, half, -half * CROP, half * CROP, 0)


def phone(stand: Stand, above: float = 0.0) -> Panel:
    return level(-22, PHONE[0] - 22, LIP - PHONE[1], LIP, stand.height + above)


def _mark(sketch: Sketch, stand: Stand) -> None:
    half, top, mouth = stand.box.width / 2, stand.height, stand.mouth

    def wall(x: float, back: float, front: float) -> Panel:
        return (x, back, 0), (x, front, 0), (x, front, top), (x, back, top)

    for back, front in ((stand.back, mouth), (mouth, LIP)):
        sketch.panel(wall(-half, back, front), INSIDE)
        sketch.panel(level(-half, half, back, front, 0), OUTSIDE)
    sketch.dashes([(-half, 0, top), (-half, stand.toe, 0), (half, stand.toe, 0)])
    for back, front in ((stand.back, mouth), (mouth, LIP)):
        sketch.panel(wall(half, back, front), OUTSIDE)
        sketch.panel(level(-half, half, back, front, top), TOP)
    sketch.panel([(half, LIP - back, top - down) for back, down in WEDGE], "white")
    sketch.dashes([(half, 0, top), (half, stand.toe, 0)])
    sketch.label(in_context("on the stand's drawing", "wedge"), (half, -2, 0.68 * top))


def _cut(sketch: Sketch, stand: Stand) -> None:
    half = stand.box.width / 2
    _body(sketch, stand)
    sketch.panel(level(-half, half, stand.back, stand.mouth, stand.height), TOP)
    sketch.panel(level(-half, half, stand.mouth, LIP, stand.height), TOP)
    sketch.line([(half, 0, stand.height), (half, stand.toe, 0), (-half, stand.toe, 0)], RED, 2)
    sketch.panel(level(-half, half, stand.toe + 70, LIP + 70, 0), TOP)
    sketch.label(in_context("on the stand's drawing", "spare piece"), (0, (stand.toe + LIP) / 2 + 70, 0))


def _tape(sketch: Sketch, stand: Stand) -> None:
    half, top = stand.box.width / 2, stand.height
    _body(sketch, stand)
    _shelf(sketch, stand)
    for y in (-45, -170):
        sketch.panel(
            [(half, y, top), (half, y + 30, top), (half, y + 30, top - 45), (half, y, top - 45)], _TAPE, None
        )
        for x in (-half, half - 45):
            sketch.panel(level(x, x + 45, y, y + 30, top + 6), _TAPE, None)
    sketch.line(shelf_edge(stand, top + 6)[3:7], RED, 2)
    sketch.label(in_context("on the stand's drawing", "notch"), (-40, LIP + 50, top - 25), RED)


def _use(sketch: Sketch, stand: Stand) -> None:
    sketch.solid([*in_sight(stand), (0, 0, stand.height)], _BEAM, None)
    _body(sketch, stand, tins=True)
    sketch.panel(in_sight(stand), _SIGHT, None)
    for corner in in_sight(stand):
        sketch.dashes([(0, 0, stand.height), corner], "#e0a800", 1)
    _cards(sketch, 0)
    _shelf(sketch, stand)
    sketch.solid([*phone(stand, 6), *phone(stand, 15)], INK)
    sketch.panel(phone(stand, 15), _GLASS)


def _body(sketch: Sketch, stand: Stand, tins: bool = False) -> None:
    for name, colour in (("back", DEEP), ("left", INSIDE), ("floor", OUTSIDE)):
        sketch.panel(stand.panels[name], colour)
    for x, y, _ in stand.tins if tins else ():
        lid = ring((x, y, TIN[1]), TIN[0] / 2)
        sketch.solid([*ring((x, y, 0), TIN[0] / 2), *lid], RED)
        sketch.panel(lid, _METAL)
    sketch.panel(stand.panels["right"], OUTSIDE)


def _shelf(sketch: Sketch, stand: Stand) -> None:
    sketch.panel(shelf_edge(stand, stand.height, stand.back), TOP)
    sketch.panel(shelf_edge(stand, stand.height + 6), TOP)


def shelf_edge(stand: Stand, z: float, back: float | None = None) -> list[Point]:
    half, notch, back = stand.box.width / 2, NOTCH[0] / 2, back or stand.toe
    side = [(half, back), (half, LIP), (notch, LIP), (notch, LIP - NOTCH[1])]
    around = [(-half, back), *side, *((-x, y) for x, y in side[:0:-1])]
    return [(x, y, z) for x, y in around]


def _cards(sketch: Sketch, y: float) -> None:
    for x, colour in ((-20, RED), (20 + CARD, INK)):
        sketch.panel(level(x - CARD, x, y - 0.7 * CARD, y + 0.7 * CARD, 0), "white")
        sketch.panel(ring((x - CARD / 2, y, 0), 13), colour, None)


def prop_picture(prop: Prop, size: tuple[int, int]) -> Image.Image:
    """From behind and to one side, where a pupil sits."""

    def turned(points: Sequence[Point]) -> list[Point]:
        return [(x, -y, z) for x, y, z in points]

    (left, right), top, panels = prop.across, prop.box.length, prop.panels
    sin, cos, half = math.sin(prop.tilt), math.cos(prop.tilt), LENS / 2
    rays = [
        (x * half, sin + y * half * CROP * cos, cos - y * half * CROP * sin)
        for x, y, _ in level(-1, 1, -1, 1, 0)
    ]
    seen = turned([(x * prop.height / down, y * prop.height / down, 0) for x, y, down in rays])

    def slab(rim: float) -> list[Point]:
        face = level(left + rim, right - rim, rim, prop.tablet[1] - rim, 0)
        return turned([(x, prop.foot + up * cos, top + up * sin) for x, up, _ in face])

    back = panels["top"][0][1]
    sketch = Sketch(size, [*seen, *slab(0), (left, -back, 0), (right, -back, 0)], turn=1.15)
    sketch.panel(seen, _SIGHT, None)
    for corner in seen:
        sketch.dashes([(0, 0, prop.height), corner], "#e0a800", 1)
    _cards(sketch, -prop.height * sin / cos)
    sketch.panel(turned([(x, back, z) for x, _, z in panels["front"]]), "#c9d6e2")
    for name, colour in (
        ("side", "#dfe8f0"),
        ("top", "#f3f7fa"),
        ("ridge's front", DEEP),
        ("ridge's back", OUTSIDE),
    ):
        sketch.panel(turned(panels[name]), colour)
    sketch.panel(slab(0), _GLASS)
    sketch.panel(slab(12), "#1c6353", None)
    sketch.panel(turned(level(left + 50, right - 50, prop.foot - 25, prop.foot + 4, top)), _TAPE, None)
    sketch.label("copier\npaper", (right, -(back + prop.box.width / 2), top / 2))
    return sketch.finished()

"""The stand's two printed sheets: the steps, and a template that suits every box."""

import io

from PIL import Image, ImageDraw

from calibration.lettering import LEADING, fitted
from calibration.mat import SHEETS, Paper
from calibration.sketch import RED
from calibration.stand import BOXES, CARD, NOTCH, Stand
from calibration.stand_steps import STEPS, WEDGE, step_pictures
from languages import Text, in_context, verbatim
from languages.text import ENGLISH, Language

DOTS = 6  # a millimetre
RULER = 100  # millimetres
_PRINTED = 186, 250  # in the middle of either paper, and clear of its margins


class _Sheet:
    """Millimetres, from the top left of what is printed."""

    def __init__(self, paper: Paper, language: Language, title: Text) -> None:
        self._language = language
        self.image = Image.new(
            "RGB", (round(SHEETS[paper][0] * DOTS), round(SHEETS[paper][1] * DOTS)), "white"
        )
        self._corner = [(side - printed) / 2 for side, printed in zip(SHEETS[paper], _PRINTED, strict=True)]
        self._pen = ImageDraw.Draw(self.image)
        self.write(title, 0, 0, (_PRINTED[0], 8), size=8)

    def at(self, x: float, y: float) -> tuple[int, int]:
        return round((self._corner[0] + x) * DOTS), round((self._corner[1] + y) * DOTS)

    def write(self, text: Text, x: float, y: float, room: tuple[float, float], size: int = 4) -> None:
        lines, font = fitted(text.said_in(self._language), size * DOTS, room[0] * DOTS, room[1] * DOTS)
        for nth, line in enumerate(lines):
            self._pen.text(self.at(x, y + nth * LEADING * font.size / DOTS), line, "black", font)

    def draw(self, *points: tuple[float, float], colour: str = "black") -> None:
        self._pen.line([self.at(*point) for point in points], colour, DOTS // 2)

    def box(self, x: float, y: float, width: float, height: float) -> None:
        self.draw((x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y))


def stand_pdf(paper: Paper, language: Language = ENGLISH) -> bytes:
    pdf = io.BytesIO()
    steps(paper, language).save(
        pdf,
        "PDF",
        save_all=True,
        append_images=[template(paper, language)],
        resolution=DOTS * 25.4,
        quality=70,
    )
    return pdf.getvalue()


def steps(paper: Paper, language: Language = ENGLISH) -> Image.Image:
    sheet = _Sheet(paper, language, Text("A phone stand from one box"))
    needs = Text(
        "You need scissors, tape, a pen, a ruler, four full tins of food, and a corrugated box "
        "{least} to {most} cm long, 30 to 40 cm wide, and at least 30 cm deep.",
        least=BOXES[0].length / 10,
        most=BOXES[-1].length / 10,
    )
    sheet.write(needs, 0, 13, (_PRINTED[0], 15))
    for nth, picture in enumerate(step_pictures(Stand(), (88 * DOTS, 78 * DOTS), language)):
        x, y = 98 * (nth % 2), 29 + 111 * (nth // 2)
        sheet.image.paste(picture, sheet.at(x, y))
        sheet.write(verbatim(str(nth + 1)), x, y, (10, 10), size=10)
        sheet.write(STEPS[nth], x, y + 80, (88, 29))
    return sheet.image


def template(paper: Paper, language: Language = ENGLISH) -> Image.Image:
    sheet, top = _Sheet(paper, language, Text("Cut out the wedge and the notch")), 18
    wedge = [(x, top + y) for x, y in WEDGE]
    sheet.draw(*wedge, wedge[0])
    sheet.draw(*wedge[1:3], colour=RED)
    sheet.write(Text("Top of the long flap"), 3, top + 3, (42, 20))
    sheet.write(Text("This long edge goes along the flap's free edge."), 3, top + 60, (50, 40))
    sheet.write(in_context("stand's template", "Wedge"), 25, top + 115, (60, 8), size=8)
    sheet.write(
        Text("Draw along the red slope. Turn the wedge over for the other flap."), 25, top + 128, (70, 40)
    )

    left = _PRINTED[0] - NOTCH[0]
    sheet.box(left, top, *NOTCH)
    sheet.write(in_context("stand's template", "Notch"), left + 4, top + 18, (NOTCH[0] - 8, 8), size=8)
    sheet.write(
        Text("This edge goes along the shelf's edge."), left + 4, top + NOTCH[1] - 14, (NOTCH[0] - 8, 11)
    )

    y = _PRINTED[1] - 8
    check = Text("Print at actual size. This line is {length} cm long, and a poker card reaches the mark.")
    sheet.write(check.format(length=RULER / 10), 0, y - 14, (_PRINTED[0], 10))
    sheet.draw((0, y), (RULER, y))
    for x in range(0, RULER + 1, 10):
        sheet.draw((x, y), (x, y - 3))
    sheet.draw((CARD, y), (CARD, y + 7), colour=RED)
    sheet.write(Text("a card's width"), 18, y + 2, (CARD - 20, 4))
    return sheet.image

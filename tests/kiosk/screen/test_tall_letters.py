"""An accented capital stands higher than any English letter."""

from io import BytesIO

from PIL import Image, ImageChops

from kiosk.station import UseTaps
from tests.kiosk.screen.visitor import SIZES

_OVERFLOW = "(elements, overflow) => elements.forEach(({ style }) => { style.overflow = overflow; })"
_SMOOTHING = 100  # of 255: a letter's soft edge may be cut


def look(page):
    return Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("L")


def test_no_capital_loses_its_accent(kiosk, visit):
    kiosk.station.do(UseTaps())
    kiosk.start("Éloi", "Åsa")
    child = visit(kiosk.url, locale="fr")
    child.tap("Égalité")
    child.sees("Une carte cachée, une visible")
    clipping, cut = child.page.locator(".caption, .won .label, .who > b, .who > h2"), []
    for size, (width, height) in SIZES.items():
        child.page.set_viewport_size({"width": width, "height": height})
        child.page.evaluate("dispatchEvent(new Event('resize'))")
        clipping.evaluate_all(_OVERFLOW, "visible")
        whole = look(child.page)
        clipping.evaluate_all(_OVERFLOW, "")
        if ImageChops.difference(look(child.page), whole).getextrema()[1] > _SMOOTHING:
            cut.append(size)
    assert cut == []

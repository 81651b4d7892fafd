"""Spanish words are longer than the English ones that the screens were drawn for."""

from kiosk.station.commands import Attend
from tests.kiosk.screen.visitor import SIZES

_SQUEEZED = r"""(element) => {
    const words = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const [range, squeezed] = [new Range(), []];
    while (words.nextNode()) {
        const text = words.currentNode;
        for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const [first, next] = range.getClientRects();
            const room = text.parentElement.getBoundingClientRect();
            if (next || first.right > room.right + 1) squeezed.push(word);
        }
    }
    return squeezed;
}"""


def squeezed(visitor, selector):
    """The words that are split over two lines, or run out of their element, at any size."""
    found = []
    for width, height in SIZES.values():
        visitor.page.set_viewport_size({"width": width, "height": height})
        found += visitor.page.locator(selector).evaluate(_SQUEEZED)
    return found


def test_no_word_is_split_or_written_over_another(kiosk, visit):
    kiosk.station.do(Attend(None, top_it=True))
    child = visit(f"{kiosk.url}#choose", locale="es")
    child.sees("Matemáticas")
    found = squeezed(child, "h1")
    child.page.evaluate("location.hash = 'camera'")
    child.tap("Jugar sin cámara")
    child.is_on("home")
    kiosk.start(minutes=5)
    child.tap("Empate")
    child.sees("6 en juego")
    assert [*found, *squeezed(child, ".tie"), *squeezed(child, ".war-badge")] == []

"""Somebody at the screen. Set WARTABLE_SCREENSHOTS to a folder to keep a picture of all that is inspected."""

import os
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect

from tests.languages import interpreter

SIZES = {"phone": (390, 760), "sideways": (760, 360), "laptop": (1366, 768), "pi": (800, 480)}
_PATIENCE = 60_000  # milliseconds, and only a failure waits that long
_ON_THIS_COMPUTER = "http://127.0.0.", "https://127.0.0.", "data:", "about:", "chrome-error:"
_AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
# axe can starve a page that is the camera, and would then find it inert. So it is held awake.
_VIOLATIONS = """async () => {
    const isTheCamera = [...document.querySelectorAll("body > video")].some((video) => video.srcObject);
    const main = isTheCamera ? document.querySelector("main") : {};
    main.inert = false;
    Object.defineProperty(main, "inert", { value: false, writable: true, configurable: true });
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    delete main.inert;
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}"""
# What lies off the screen with no way to scroll to it, or outside its answer, or is too small for a finger.
# Then each short name that is cut.
MISFITS = """() => [...(document.querySelector("dialog[open]") ?? document.body)
    .querySelectorAll("button, a, h1, p, .chip, .field, .card")].filter((element) => {
        const box = element.getBoundingClientRect();
        if (box.width < 2 || element.closest(".overlay")) return false;
        const off = Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < -1;
        const small = element.matches("button, a, .chip, .field") && Math.min(box.width, box.height) < 43;
        const room = element.closest(".answer")?.getBoundingClientRect() ?? box;
        const spills = box.left < room.left || box.right > room.right;
        return small || spills || (off && !element.closest(".scroll, dialog"));
    }).concat([...document.querySelectorAll(".who > b, .who > h2")].filter(
        (one) => one.textContent.length <= 12 && one.clientWidth > 1 && one.scrollWidth > one.clientWidth,
    )).map((element) => element.outerHTML.slice(0, 120))"""
# Observers are told in the order of their making, so the page's own have run before this one.
_RESIZED = """() => new Promise((done) => {
    const observer = new ResizeObserver(() => done(observer.disconnect()));
    observer.observe(document.documentElement);
}).then(() => dispatchEvent(new Event("resize")))"""
_IN_EACH = f"(translations) => interpreter.inEach(translations, {MISFITS})"

# The page watches its own requests, since telling Playwright of each takes as long as loading it.
_IN_EVERY_PAGE = """
    performance.setResourceTimingBufferSize(100000);
    addEventListener("securitypolicyviolation", ({ blockedURI }) => {
        if (blockedURI.includes("//")) reportError(new Error(`It asked for ${blockedURI}`));
    });
    // A window that has gone full screen cannot be resized.
    Object.defineProperty(Element.prototype, "requestFullscreen", { value: async () => {} });"""


class Visitor:
    def __init__(self, browser, url, locale="en-US"):
        expect.set_options(timeout=_PATIENCE)
        size = dict(zip(("width", "height"), SIZES["pi"], strict=True))
        device = browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce", locale=locale)
        self.page = device.new_page()
        self.page.set_default_timeout(_PATIENCE)
        self.mishaps = []
        self.page.on("pageerror", lambda error: self.mishaps.append(error.stack))
        self.page.on("framenavigated", self._note)
        self.page.add_init_script(_IN_EVERY_PAGE)
        self.page.add_init_script(path=interpreter.IN_THE_PAGE)
        self.page.goto(url)

    @property
    def heard(self):
        """The clips that the page has fetched since it was loaded."""
        fetched = self.page.evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
        return [url.rpartition("/")[2] for url in fetched if "/api/voice/" in url]

    def _note(self, frame):
        if not frame.url.startswith(_ON_THIS_COMPUTER):
            self.mishaps.append(frame.url)

    def control(self, name):
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        found = scope.get_by_role("button", name=name)
        for role in ("link", "radio", "switch"):
            found = found.or_(scope.get_by_role(role, name=name))
        return found.first

    def tap(self, name):
        self.takes_a_moment()
        self.control(name).tap()

    def takes_a_moment(self):
        """Long enough for the next tap to be no part of a double tap."""
        self.page.evaluate("document.body.classList.remove('just-tapped')")

    def taps_twice(self, name, between):
        """In one place, with the page's timers stopped, so that it is a double tap however slow this is."""
        self.takes_a_moment()
        self.page.evaluate("() => { window.setTimeout = () => 0; }")
        box = self.control(name).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*spot)
        between()
        self.page.touchscreen.tap(*spot)
        self.page.reload()

    def counts(self, *counts):
        expect(self.page.get_by_role("spinbutton")).to_have_count(len(counts))
        for field, count in zip(self.page.get_by_role("spinbutton").all(), counts, strict=True):
            field.fill(str(count))
        self.tap("That's the count")

    def is_on(self, screen):
        expect(self.page.locator("main")).to_have_attribute("data-screen", screen)

    def does_not_see(self, text):
        expect(self.page.get_by_text(text).filter(visible=True)).to_have_count(0)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sees_counts(self, *counts):
        expect(self.page.locator(".count")).to_contain_text([str(count) for count in counts])

    def keep(self, name):
        if folder := os.environ.get("WARTABLE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png")

    def inspect(self, name, text):
        """Once `text` shows: the screen passes axe-core, and fits every size in every language."""
        self.sees(text)
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(_AXE)
        problems = self.page.evaluate(_VIOLATIONS)
        translations, english = interpreter.translations(self.page)
        problems += [f"outside the catalogue: {text}" for text in english]
        for size, (width, height) in SIZES.items():
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate(_RESIZED)
            problems += [f"{size}: {misfit}" for misfit in self.page.evaluate(_IN_EACH, translations)]
            self.keep(f"{name}-{size}")
            if os.environ.get("WARTABLE_SCREENSHOTS") and translations:
                self.page.evaluate("(words) => interpreter.show('de', words)", translations["de"])
                self.keep(f"{name}-{size}-de")
                self.page.evaluate("interpreter.restore()")
        self.mishaps += [f"{name}: {problem}" for problem in problems]

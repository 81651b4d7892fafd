"""Somebody at the screen in WebKit or Firefox, as `Visitor` is in Chromium."""

import os
import time
from pathlib import Path

from tests.kiosk.screen.visitor import MISFITS, SIZES

_PATIENCE = 60  # seconds, and only a failure waits that long

# WebKit's driver can neither hear of a page's errors nor run a script first, so the server sends this.
WATCHER = """
    {
        const note = (what) => (sessionStorage.mishaps = `${sessionStorage.mishaps ?? ""}${what}\\n`);
        addEventListener("error", ({ message, error }) => note(`${message} ${error?.stack}`));
        addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
        addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`It asked for ${blockedURI}`));
        // A window that has gone full screen cannot be resized.
        Element.prototype.requestFullscreen = async () => {};
    }"""
_PAINTED = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
_CONTROL = """
    const [name, group] = arguments;
    const top = document.querySelector("dialog[open]") ?? document.body;
    const scope = group ? top.querySelector(`[role=group][aria-label="${group}"]`) : top;
    const words = (one) => one.ariaLabel ?? (one.querySelector(".label") ?? one).textContent.trim();
    const shown = [...(scope?.querySelectorAll("button, a, label") ?? [])].filter((one) => one.offsetWidth);
    document.body.classList.remove("just-tapped");
    return shown.find((one) => words(one) === name) ?? shown.find((one) => words(one).includes(name));"""


class Guest:
    def __init__(self, engine):
        self._engine, self.open, self.run = engine, engine.open, engine.run

    def mishaps(self):
        """What this site's pages have thrown since this was last asked."""
        return self.run("const all = sessionStorage.mishaps; delete sessionStorage.mishaps; return all")

    def _until(self, wanted, attempt):
        """A driver refuses while a page loads, and when an element is redrawn or covered."""
        deadline, refusal = time.monotonic() + _PATIENCE, ""
        while time.monotonic() < deadline:
            try:
                assert not (mishaps := self.mishaps()), mishaps
                if found := attempt():
                    return found
            except self._engine.REFUSAL as error:
                refusal = error
            time.sleep(0.05)
        raise AssertionError(f"No {wanted} in: {self.run('return document.body.innerText')}\n{refusal}")

    def finds(self, script, *arguments):
        return self._until(f"{script} {arguments}", lambda: self.run(script, *arguments))

    def sees(self, text):
        self.finds("return document.body.innerText.replace(/\\s+/g, ' ').includes(arguments[0])", text)

    def sees_counts(self, *counts):
        shown = "[...document.querySelectorAll('.count')].map((one) => parseInt(one.textContent))"
        self.finds(f"return {shown}.join(' ') === arguments[0]", " ".join(map(str, counts)))

    def tap(self, *names, within=None):
        for name in names:
            self._until(name, lambda name=name: self._clicked(name, within))

    def _clicked(self, name, group):
        if control := self.run(_CONTROL, name, group):
            control.click()
        return control

    def type(self, label, text):
        script = "return document.querySelector(`input[aria-label='${arguments[0]}']`)"
        self.finds(script, label).send_keys(text)

    def resize(self, width, height):
        """Neither browser's window is as narrow as a phone: WebKit's stops near 450, and Firefox's at 500."""

        def resized():
            # Measured at each try, since the window may be in the middle of another change.
            frame = self.run("return outerHeight - innerHeight")
            self._engine.driver.set_window_rect(width=width, height=height + frame)
            return self.run("dispatchEvent(new Event('resize')); return innerHeight === arguments[0]", height)

        self._until(f"height of {height}", resized)

    def inspect(self, name, text):
        """Once `text` shows, the screen fits every size."""
        self.sees(text)
        for size, (width, height) in SIZES.items():
            self.resize(width, height)
            if folder := os.environ.get("WARTABLE_SCREENSHOTS"):
                self._engine.driver.execute_async_script(_PAINTED)
                picture = Path(folder) / f"{name}-{size}-{type(self._engine).__name__.lower()}.png"
                picture.write_bytes(self._engine.screenshot())
            misfits = self.run(f"return ({MISFITS})()")
            assert not misfits, f"{name}, {size}: {misfits}"

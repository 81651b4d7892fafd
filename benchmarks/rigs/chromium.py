"""Where Chromium is, and how to keep it off the network."""

import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
BARE_CHROMIUM = shutil.which("chromium-headless-shell") or CHROMIUM
"""The same engine, a third cheaper, since it has no windows, prompts or warnings of its own."""

_ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"  # a process for each window
# Playwright turns these off too, but Chromium heeds only the last list that it is given.
_ONLINE = "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={_ADDRESS_BAR},{_ONLINE}",
]

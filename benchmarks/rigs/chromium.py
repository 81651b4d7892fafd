"""Where Chromium is, and how to keep it off the network."""

import shutil

# The headless shell is the same engine without the browser's own windows, which cost more than our pages do.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)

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

"""The screen: a page served from this computer, which shows a station and gives it commands.

`page/` is what the browser runs, `api/` is what it asks for, and `view` is what it is sent.
"""

from kiosk.screen.serving import DEFAULT_PORT, Screen

__all__ = ["DEFAULT_PORT", "Screen"]

"""Runs a station from the board's buttons and digits, beside the screen or with none."""

from kiosk.buttons.panel import Panel

__all__ = ["Panel"]

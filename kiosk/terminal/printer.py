"""Rulings on standard output: one JSON object a line, or a friendly line for a person."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import typer

from kiosk.terminal.language import said
from languages import Text
from referee.formats.events import Announcement, as_event
from referee.rules import Rules
from referee.text.wording import Wording

_SIGNS = str.maketrans("SHDC", "♠♥♦♣")
_PLAIN_SIGNS = str.maketrans("−×", "-x")
_COLOURS = {"war": "red", "doubt": "yellow", "question": "yellow", "time-up": "cyan", "end": "green"}


class Printer:
    """A person is told each agreed rule once, under the first ruling that rests on it."""

    def __init__(self, rules: Rules, *, as_json: bool, names: Sequence[str] = ()) -> None:
        self.wording = Wording(rules, names)
        self._as_json = as_json
        self._explained: set[str] = set()

    def announce(self, news: Announcement, time: float | None = None, **more: object) -> None:
        self.emit(as_event(news) | {"text": self.wording.say(news), **more}, time)

    def emit(self, event: Mapping[str, Any], time: float | None = None) -> None:
        """Print any event, a question for instance. A person sees its `cards`, `text` and `counts`."""
        if "text" in event:
            event = {**event, "text": said(event["text"])}
        if self._as_json:
            stamp = {} if time is None else {"time": round(time, 2)}
            print(json.dumps({"event": event["event"], **stamp, **event}), flush=True)
            return
        clock = "" if time is None else f"{int(time // 60):3}:{time % 60:04.1f}  "
        rules = self.wording.rules
        cards = " ".join(f"{_face(code):>{4 * rules.cards_each - 1}}" for code in event.get("cards", ()))
        lead = f"{clock}{cards:<{4 * rules.cards_each * rules.players}} "
        text = typer.style(event.get("text", event["event"]), fg=_COLOURS.get(event["event"]))
        counts = f"  [{'-'.join(map(str, event['counts']))}]" if event["event"] in ("trick", "share") else ""
        typer.echo(printable(f"{lead}{text}{counts}"))
        if (rule := event.get("rule")) and rule not in self._explained:
            self._explained.add(rule)
            agreed = Text("Agreed ({setting}): {rule}", setting=rule, rule=self.wording.rule(rule))
            typer.secho(printable(" " * len(lead) + said(agreed)), dim=True)


def shows_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def printable(text: str) -> str:
    """A name may have letters that this terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    text = text if shows_unicode() else text.translate(_PLAIN_SIGNS)
    return text.encode(encoding, "replace").decode(encoding)


def _face(code: str | None) -> str:
    """A card in three columns, with its suit sign where the terminal can show one."""
    if code is None:
        return "-"
    code = code.replace("JOKER", "JKR")
    return code.translate(_SIGNS) if shows_unicode() else code

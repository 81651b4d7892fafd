"""A text as JSON, so that another computer can say it in its own reader's language."""

from typing import Any

from languages.text import Message, Run, Text, verbatim

MOST_LETTERS = 1000
_MOST_DEPTH = 12
_LARGEST = 1e9  # English can say NaN or 1e300, but Babel cannot


def packed(part: object) -> Any:
    if isinstance(part, Run):
        items = [packed(item) for item in part.items]
        return {"items": items, "separator": part.separator, "style": part.style}
    if isinstance(part, Text):
        return {"message": part.message, "parts": {name: packed(one) for name, one in part.parts.items()}}
    if isinstance(part, int | float):
        return part
    return packed(said) if isinstance(said := str(part), Text) else said


def unpacked(sent: Any) -> Text:
    """Raises `ValueError`. Parts may repeat, so each level is kept short, and not only the whole."""
    return verbatim(str(_part(sent, _MOST_DEPTH)))


def _part(sent: Any, depth: int) -> object:
    part: object
    match sent:
        case str():
            part = sent
        case int() | float() if abs(sent) < _LARGEST:
            part = sent
        case {"items": [*items], "separator": str(between), "style": None | "standard" | "or" as style} if (
            depth and max(len(items), len(between)) <= MOST_LETTERS
        ):
            part = Run([_part(item, depth - 1) for item in items], between, style)
        case {"message": [str(english), str(plural), str(context)], "parts": dict(parts)} if (
            depth and max(len(english), len(plural), len(context)) <= MOST_LETTERS
        ):
            filling = {name: _part(one, depth - 1) for name, one in parts.items()}
            if plural and not isinstance(filling.get("n"), int | float):
                raise ValueError("This text has a plural, but no number.")
            part = Text.of(Message(english, plural, context), filling)
        case _:
            raise ValueError("This is not a text.")
    if len(str(part)) > MOST_LETTERS:
        raise ValueError(f"A text has at most {MOST_LETTERS} letters.")
    return part

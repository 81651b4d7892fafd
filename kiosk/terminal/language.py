"""The language of what a command prints for people: the one that `--locale` names, or else English."""

from kiosk.errors import UsageError
from languages import Text
from languages.text import ENGLISH, Language


class _Chosen:
    code = "en"
    language: Language = ENGLISH


def use_locale(tag: str | None) -> None:
    """Such as `es`, `fr-CA` or `de_DE.UTF-8`. The environment is never asked, since programs read us too."""
    _Chosen.code, _Chosen.language = "en", ENGLISH
    if tag is None:
        return
    from languages.catalogue import best_of, catalogue, codes, own_name  # English does not wait for Babel

    if (code := best_of([tag.partition("@")[0]])) is None:
        spoken = ", ".join(f"{code} ({own_name(code)})" for code in codes())
        raise UsageError(f"--locale: there is no language {tag[:30]!r}. Choose from: {spoken}.")  # english
    _Chosen.code, _Chosen.language = code, catalogue(code)


def chosen_code() -> str:
    """For `catalogue(code)`, where dates or a whole report are wanted."""
    return _Chosen.code


def said(text: str) -> str:
    language = _Chosen.language
    return text.said_in(language) if language is not ENGLISH and isinstance(text, Text) else text

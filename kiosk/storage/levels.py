"""A child's level and language, checked as they come in from a page or a file."""

from typing import Annotated

from pydantic import AfterValidator

from languages import Text, listed
from languages.catalogue import codes
from referee.quizzing.levels import TABLES, Level


def _checked_level(level: Level) -> Level:
    if not set(level.tables) <= set(TABLES):
        raise ValueError(
            Text("Choose times tables from {least} to {most}.", least=TABLES[0], most=TABLES[-1])
        )
    return Level(level.form, tuple(sorted(set(level.tables))))


def _checked_language(code: str | None) -> str | None:
    if code is not None and code not in codes():
        raise ValueError(Text("Choose one of these languages: {codes}.", codes=listed(codes(), "or")))
    return code


CheckedLevel = Annotated[Level, AfterValidator(_checked_level)]
"""As JSON: `{"form": "missing", "tables": [3, 4]}`."""
CheckedLanguage = Annotated[str | None, AfterValidator(_checked_language)]
"""None is that of the screen."""

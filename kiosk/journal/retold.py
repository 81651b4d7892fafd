"""Words that were announced in English, and can be said again in another language."""

from collections.abc import Callable
from typing import Any, Self

from languages import Text
from languages.catalogue import SOURCE, Catalogue
from languages.text import Language, Run


class Retold(Run):
    """It is the stored English, however that is worded today. Only another reader makes it `retell`."""

    separator, style = "", None
    _retell: Callable[[], Text | None]

    def __new__(cls, english: str, retell: Callable[[], Text | None]) -> Self:
        """`retell` gives None if the facts are not enough."""
        text = str.__new__(cls, english)
        text._retell = retell
        return text

    @property
    def items(self) -> tuple[object, ...]:  # type: ignore[override]
        return (self._retell() or str.__str__(self),)

    def said_in(self, language: Language, form: str = "") -> str:
        if isinstance(language, Catalogue) and (language.code != SOURCE or language.top_it):
            return super().said_in(language, form)
        return str.__str__(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Retold, (str.__str__(self), self._retell)

"""All that people read is a `Text`: English to a program, and any language to a reader."""

from languages.text import Text, in_context, joined, listed, plural, verbatim, why

__all__ = ["Text", "in_context", "joined", "listed", "plural", "verbatim", "why"]

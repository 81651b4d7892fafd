"""Everything the referee says. In a counted phrase, `{number}` is `n` as a word."""

from referee.text.phrases import agreeing, questions, remedies, rules, rulings

PHRASES = rulings.PHRASES | questions.PHRASES | remedies.PHRASES | rules.PHRASES | agreeing.PHRASES

"""All that the English recordings say, as it is worded for any class and for one that plays Top It."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product

from calibration.advice import Advice
from kiosk.screen.aiming import AIMING
from kiosk.screen.ear_words import BY_EAR, KEYS
from kiosk.screen.little_ones import PICTURED_RULES
from kiosk.screen.recordings import LARGEST_WHOLE, key_of, keys_of
from kiosk.screen.speech import FRACTIONS, MINUS, OVER, Sentence, sentences_of
from kiosk.screen.words import COMPLAINTS, CUES, FINDINGS, QUIZ, WHAT_IS_WRONG
from kiosk.station.lesson import STEPS
from languages import Text, listed
from languages.catalogue import SOURCE, catalogue
from languages.text import Language, placeholders
from referee.cards import ACE, JOKER_RANK
from referee.rules import PRESETS, Rules
from referee.text.agreement import agreement
from referee.text.mascots import MASCOTS
from referee.text.phrases import PHRASES
from referee.text.wording import Wording
from tools.messages.finding import ROOT, in_source

_ONLY_READ = ("ask.", "answer.", "preset.", "unfinished", "rule.as-they-lie", "rule.levelled", "noted.handed")
_ONLY_ON_DESKS = ("ask.count", "ask.own", "ask.warm-up")
_FILES = ("referee/text/card_names.py", "referee/table/undoing.py", "kiosk/screen/changes.py")
"""Their messages are in no table."""
_ANY, _MANY = "…", 999
"""These stand for a part that varies, and for a count that does."""

Script = dict[str, str]
"""The words of each clip, by its key."""


def script(wordings: Sequence[Language] = ()) -> Script:
    numbers = [*range(LARGEST_WHOLE + 1), 60, 70, 80, 90, "hundred", "thousand", "point"]
    said = {str(number): str(number) for number in numbers}
    for language in wordings or (catalogue(SOURCE), catalogue(SOURCE, top_it=True)):
        for text in (*_common(), *_in_any_case()):
            for sentence in sentences_of(text, language):
                for run in _between_the_parts(sentence, language):
                    said[key_of(keys_of(run))] = "".join(piece.words for piece in run).strip(" ,:;")
    return said


def _common() -> Iterator[Text]:
    """What is said all the time is recorded in one breath."""
    say = Wording(Rules())
    ranks = range(2, JOKER_RANK + 1)
    for low, high in [*combinations(ranks, 2), (ACE, 2)]:
        yield say.sentence("beats", best=say.rank(high), other=say.rank(low))
    yield from (say.sentence("tie", 2, ranks=say.ranks([rank])) for rank in ranks)
    yield from (say.sentence("takes", n, who=who) for n, who in product((2, 6, 10), MASCOTS[:2]))
    yield from (say.sentence("war.stake", n) for n in (6, 10))
    yield from (say.sentence("war.lay", n) for n in (1, 3))
    yield from agreement(Wording(PRESETS["bicycle"]))
    yield say.sentence("reply.tie", who=listed(MASCOTS[:2]))
    yield from (listed([_ANY, _ANY]), listed([_ANY, _ANY], "or"))
    yield from (BY_EAR["answer"].format(key=key.upper(), answer=_ANY) for key in KEYS)
    yield from (BY_EAR["guess"].format(key=str(seat), who=_ANY) for seat in range(1, len(MASCOTS) + 1))
    for who in MASCOTS:
        yield from (PHRASES[key].format(who=who, n=2, number=_ANY) for key in ("takes", "reply.winner"))
        yield FINDINGS["score.has"].format(who=who, count=_ANY)
        yield say.sentence("call.taken", owner=who)


def _in_any_case() -> Iterator[Text]:
    """Anything else is put together from its message's own words, and from what goes between them."""
    for text, n in product(_spoken(), (1, _MANY)):
        yield text.format(**dict.fromkeys(placeholders(text.message), _ANY) | {"n": n, **text.parts})


def _spoken() -> Iterator[Text]:
    yield from (text for key, text in PHRASES.items() if not key.startswith(_ONLY_READ))
    yield from (text for key, text in QUIZ.items() if not key.startswith(_ONLY_ON_DESKS))
    for table in (BY_EAR, FINDINGS, CUES, COMPLAINTS, AIMING, FRACTIONS):
        yield from table.values()
    yield from (WHAT_IS_WRONG, MINUS, OVER, *MASCOTS, *PICTURED_RULES)
    yield from (advice.value for advice in Advice)
    yield from (step.text for step in STEPS)
    for file in _FILES:
        found = in_source(file, (ROOT / file).read_text(encoding="utf-8"))
        yield from (Text.of(one.message, {}) for one in found if one.message)


def _between_the_parts(sentence: Sentence, language: Language) -> Iterator[Sentence]:
    for varies, pieces in groupby(sentence, lambda piece: piece.key in (_ANY, str(_MANY))):
        if varies:
            continue
        run = list(pieces)
        if run[0].words == "'s":  # which cannot be said alone
            yield from ([*sentences_of(who, language)[0], run[0]] for who in MASCOTS)
            del run[0]
        if keys_of(run):
            yield run

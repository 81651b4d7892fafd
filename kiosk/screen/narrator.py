"""Turns news into lines for the page: a caption, sentences for a device's voice, and English clips."""

from collections.abc import Iterator
from typing import Any

from kiosk.screen.latest import Buzzer, Item
from kiosk.screen.question_words import announce, tell_marks
from kiosk.screen.recordings import clips_for, clips_of, split
from kiosk.screen.speech import Name, sentences_of, to_read
from kiosk.station import Agree
from kiosk.web.readers import reader, reading_in
from languages import Text, joined, verbatim
from languages.catalogue import SOURCE
from languages.text import Run
from referee.inference.observations import Sighted
from referee.quizzing.quiz import Marked, Quiz
from referee.quizzing.warm_up import WarmUp
from referee.rulings import End, Trick, War
from referee.table.questions import Question
from referee.table.state import Call, Held
from referee.text.agreement import agreement
from referee.text.mascots import default_names, seat_names
from referee.text.sums import comparison
from referee.text.table_talk import say
from referee.text.wording import Wording

Json = dict[str, Any]

_SOUNDS: dict[type, str] = {Trick: "trick", War: "war", Question: "question", End: "win", Buzzer: "time-up"}


def line(text: Text, spoken: Text | None = None) -> Json:
    """For the reader of the request in hand."""
    return {"text": text, **_spoken(spoken or text)}


def line_for(locale: str, text: Text) -> Json:
    """For one child, who reads this language."""
    if locale == reader().code:
        return line(text)
    with reading_in(locale):
        own = _spoken(text)
    return line(text) | {"own": own}


def _spoken(spoken: Text) -> Json:
    language = reader()
    sentences = tuple(map(to_read, sentences_of(spoken, language)))
    nameless = tuple(map(to_read, sentences_of(spoken, language, animals=True)))
    clips = clips_of(spoken, language) if language.code == SOURCE else ((),) * len(sentences)
    return {"locale": language.code, "sentences": sentences, "nameless": nameless, "clips": clips}


def own_line(text: str) -> Json:
    """For a caller's own words, which have no message."""
    sentences = [said for one in split(text) for said in line(verbatim(one))["sentences"] or [""]]
    clips = clips_for(text) if reader().code == SOURCE else ((),) * len(sentences)
    return {
        "text": text,
        "locale": reader().code,
        "sentences": sentences,
        "nameless": sentences,
        "clips": clips,
    }


class Narrator:
    def __init__(self, agreed: Agree) -> None:
        rules = agreed.rules
        nameless = Wording(rules, () if rules.kind.roles else default_names(rules))
        names = map(Name, seat_names(rules, agreed.names), map(nameless.seat, rules.seats))
        self.wording = Wording(rules, tuple(names))

    def agreement(self) -> list[Json]:
        return list(map(line, agreement(self.wording)))

    def tell(self, item: Item) -> Json:
        """A `routine` line is left unsaid in the mode for wars and endings only."""
        news = item.news
        if isinstance(news, Buzzer):
            text = verbatim("")
        elif isinstance(news, str):
            text = verbatim(news)
        elif isinstance(news, Quiz):
            text = announce(self.wording, news)
        elif isinstance(news, Marked):
            text = tell_marks(self.wording, news)
        else:
            text = say(self.wording, news)
        rules = self.wording.rules
        plain_trick = isinstance(news, Trick) and news.taken <= rules.players * rules.cards_each
        routine = plain_trick or isinstance(news, Held | Sighted | Quiz | Marked)
        # A sound also drops what was still to be said, so that a call is heard at once.
        sound = "question" if isinstance(news, Call) and news.kind == "taken" else _SOUNDS.get(type(news))
        caption = self._caption(news, text)
        return line(text) | {"number": item.number, "sound": sound, "routine": routine, "caption": caption}

    def _caption(self, news: object, text: Text) -> Text:
        if isinstance(news, Marked) and not news.marks[0].flip:
            return text  # the warm-up's desks go with its last answer
        if isinstance(news, Marked | WarmUp) or (isinstance(news, Quiz) and news.problems):
            return verbatim("")  # it has its own screen
        drawn = list(comparison(self.wording, news)) if isinstance(news, Trick | War) else []
        return joined(message for message in _messages(text) if message not in drawn) if drawn else text


def _messages(text: object) -> Iterator[object]:
    if isinstance(text, Run):
        yield from (message for item in text.items for message in _messages(item))
    else:
        yield text

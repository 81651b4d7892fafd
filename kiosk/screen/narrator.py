"""Turns news into lines for the page: a caption with the players' names, and clips with their animals'."""

from typing import Any

from kiosk.screen.latest import Buzzer, Item
from kiosk.screen.quiz_view import announce
from kiosk.screen.speech import clips_for
from kiosk.station import Agree
from referee.inference.observations import Sighted
from referee.quizzing.quiz import Marked, Quiz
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


def line(text: str, spoken: str | None = None) -> Json:
    return {"text": text, "clips": clips_for(spoken or text)}


class Narrator:
    def __init__(self, agreed: Agree) -> None:
        rules = agreed.rules
        self.wording = Wording(rules, seat_names(rules, agreed.names))
        self.aloud = Wording(rules, () if rules.kind.roles else default_names(rules))

    def agreement(self) -> list[Json]:
        return list(map(line, agreement(self.wording), agreement(self.aloud)))

    def tell(self, item: Item) -> Json:
        """A `routine` line is left unsaid in the mode for wars and endings only."""
        news = item.news
        if isinstance(news, Buzzer):
            told = {"text": "", "clips": ()}
        elif isinstance(news, str):
            told = line(news)
        elif isinstance(news, Quiz):
            told = line(announce(self.wording, news), announce(self.aloud, news))
        else:
            told = line(say(self.wording, news), say(self.aloud, news))
        rules = self.wording.rules
        plain_trick = isinstance(news, Trick) and news.taken <= rules.players * rules.cards_each
        routine = plain_trick or isinstance(news, Held | Sighted | Quiz | Marked)
        # A sound also drops what was still to be said, so that a call is heard at once.
        sound = "question" if isinstance(news, Call) and news.kind == "taken" else _SOUNDS.get(type(news))
        return told | {"number": item.number, "sound": sound, "routine": routine} | self._caption(news, told)

    def _caption(self, news: object, told: Json) -> Json:
        drawn = " ".join(comparison(self.wording, news)) if isinstance(news, Trick | War) else ""
        has_a_screen = isinstance(news, Marked) or (isinstance(news, Quiz) and news.workings)
        return {"caption": "" if has_a_screen else told["text"].removeprefix(drawn).strip()}

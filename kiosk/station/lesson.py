"""The five-minute lesson: what is said at each step, and what the table waits to see."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from languages import Text
from referee.rulings import Trick, War
from referee.text.table_talk import Told

StepName = Literal["deal", "flip", "under", "match", "war", "practice", "done"]


class Step(NamedTuple):
    name: StepName
    text: Text
    waits_for: type[Trick | War] | None = None
    times: int = 1


STEPS = (
    Step("deal", Text("Shuffle, and deal half the deck to each of you, face down. No looking!")),
    Step(
        "flip",
        Text(
            "Flip together, and turn the card away from yourself. The bigger card takes both. "
            "One, two, three, flip!"
        ),
        Trick,
    ),
    Step("under", Text("Put the cards you win underneath your stack. Whoever gets all the cards wins.")),
    Step(
        "match",
        Text("Now let's make a war. Ask a grown-up to put a matching card on top of each stack. Then flip!"),
        War,
    ),
    Step(
        "war",
        Text(
            "A match means war. Lay one card face down and one face up, in a line, "
            "so that you can count them."
        ),
        Trick,
    ),
    Step(
        "practice",
        Text("Now five practice flips. Say which card is bigger, and I will say it too."),
        Trick,
        5,
    ),
    Step("done", Text("Well done! Gather the cards, shuffle, and play for real.")),
)


class Lesson(NamedTuple):
    place: int = 0
    done: int = 0
    """How many of this step's flips have been made."""

    @property
    def step(self) -> Step:
        return STEPS[self.place]

    def next(self) -> "Lesson":
        return Lesson(min(self.place + 1, len(STEPS) - 1))

    def after(self, news: Iterable[Told]) -> "Lesson":
        done = self.done + sum(type(told) is self.step.waits_for for told in news)
        return self.next() if done >= self.step.times else Lesson(self.place, done)

"""What is said to players who go by ear. A key is a part, since it is the same in every language."""

from languages import Text, in_context, plural

BY_EAR = {
    "answer": Text("Press {key}: {answer}"),
    "guess": Text("Press {key}: {who}."),
    "start": Text("Press {key} to start.", key="P"),
    "play-on": Text("Press {key} to play on.", key="P"),
    "next-game": Text("Press {key} for the next game.", key="P"),
    "again": Text("Press {key} to play again.", key="P"),
    "paused": Text("Paused."),
    "hold.ready": Text("Wait for your teacher to start."),
    "hold.paused": Text("Paused by your teacher."),
    "moved": Text("If not, lift the lid and set them again."),
    "yes-or-no": Text("Press {yes} for yes, or {no} for no.", yes="Y", no="N"),
    "back": Text("Press {key} to go back.", key="N"),
    "tie": Text("A tie."),
    "surrender": Text("Press {key} to give up half the stake.", key="Q"),
    "done": Text("Press {key} when that is done.", key="P"),
    "owed": Text(
        "Press {yes} once they are handed over, or {no} to score them as they lie.", yes="Y", no="N"
    ),
    "help": Text("Press {key} for help.", key="H"),
    "help.p": Text("{key} to pause.", key="P"),
    "help.u": Text("{key} to undo.", key="U"),
    "help.c": Text("{key} to count.", key="C"),
    "help.f": Text("{key} to finish.", key="F"),
    "help.s": Text("{key} for the score.", key="S"),
    "help.r": Text("{key} to repeat.", key="R"),
    "quiz": Text("Type it, then press Enter."),
    "quiz.on": Text("Press Enter to go on."),
    "quiz.n": Text("{key} if you don't know.", key="N"),
    "quiz.k": Text("{key} to skip.", key="K"),
    "quiz.x": Text("{key} if that's not your card.", key="X"),
    "count": Text("Type the number for {who}, then press Enter."),
    "count.keep": Text("Keep this count?"),
    "pin": Text("A grown-up must type the pin and press Enter, or press Escape."),
    "refused": Text("I can't do that now."),
    "games": in_context("the games that each has won", "{wins} in games."),
    "minutes": plural("One minute left.", "{n} minutes left."),
    "seconds": plural("{n} second left.", "{n} seconds left."),
}

KEYS = "0123456789ynxkc"
"""Those that answer a question."""

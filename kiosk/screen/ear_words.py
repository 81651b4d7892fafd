"""What is said to players who go by ear."""

BY_EAR = {
    "answer": "Press {key}: {answer}",
    "start": "Press P to start.",
    "play-on": "Press P to play on.",
    "next-game": "Press P for the next game.",
    "again": "Press P to play again.",
    "paused": "Paused.",
    "hold.ready": "Wait for your teacher to start.",
    "hold.paused": "Paused by your teacher.",
    "moved": "If not, lift the lid and set them again.",
    "yes-or-no": "Press Y for yes, or N for no.",
    "back": "Press N to go back.",
    "tie": "A tie.",
    "surrender": "Press Q to give up half the stake.",
    "done": "Press P when that is done.",
    "owed": "Press Y once they are handed over, or N to score them as they lie.",
    "help": "Press H for help.",
    "help.p": "P to pause.",
    "help.u": "U to undo.",
    "help.c": "C to count.",
    "help.f": "F to finish.",
    "help.s": "S for the score.",
    "help.r": "R to repeat.",
    "quiz": "Type it, then press Enter.",
    "quiz.n": "N if you don't know.",
    "quiz.k": "K to skip.",
    "quiz.x": "X if that's not your card.",
    "count": "Type the number for {who}, then press Enter.",
    "count.keep": "Keep this count?",
    "pin": "A grown-up must type the pin and press Enter, or press Escape.",
    "refused": "I can't do that now.",
    "has": "{who} has {count}.",
    "games": "{wins} in games.",
    "minutes": "{number} minutes left.",
    "minute": "One minute left.",
    "seconds": "{number} seconds left.",
}
"""For players who cannot see the screen, and answer with the keyboard."""

KEYS = "0123456789ynxkc"
"""Those that answer a question."""

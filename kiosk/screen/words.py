"""What the screen says beyond the referee's own words."""

from referee.games.maths import MATHS

PRESET_TITLES = {
    "bicycle": "Classic",
    "three-down": "Three down",
    "jokers-high": "Jokers high",
    "discard-pile": "Discard pile",
    "rigal": "Rigal",
    "peace": "Peace",
    "tod-und-leben": "Tod und Leben",
    "casino": "Casino War",
    "owl": "Play the Owl",
    **{kind.preset: kind.title for kind in MATHS},
}

OUT_OF_CARDS = {"last-card": "last card stands", "draw": "a draw if short"}

MATHS_CHANGES = {
    "turn_up=3": "three cards",
    **{f"highest={rank}": f"ace to {rank}" for rank in range(5, 10)},
    "courts=ten": "court cards as 10",
    "courts=numbered": "court cards to 13",
    "jokers=shuffled": "jokers",
    "fractions=improper": "improper",
    "order=low": "least wins",
}

QUIZ = {
    "ask.compare": "What is your card worth?",
    "ask.addition": "Add your cards.",
    "ask.subtraction": "Take the smaller from the larger.",
    "ask.multiplication": "Multiply your cards.",
    "ask.place-value": "Make the largest number.",
    "ask.fraction": "Put the smaller over the larger.",
    "ask.fraction.improper": "Put the larger over the smaller.",
    "ask.integer": "Add your cards. Red cards are negative.",
    "ask.guess": "Work out your cards.",
    "unread": "I can't read {who}'s cards, so {who} has no question this time.",
    "aloud.guess": "{who}, work out your cards.",
    "aloud.compare": "{who}, what is your card worth?",
    "aloud.addition": "{who}, what is {first} plus {last}?",
    "aloud.subtraction": "{who}, what is {first} take away {last}?",
    "aloud.multiplication": "{who}, what is {first} times {last}?",
    "aloud.place-value": "{who}, what is the largest number from {first} and {last}?",
    "aloud.fraction": "{who}, what is your fraction from {first} and {last}?",
    "aloud.integer": "{who}, what is {first} plus {last}?",
}

MARKS = {
    "right": "Right!",
    "second-try": "Got it!",
    "missed": "Not quite: you said {given}",
    "passed": "Let's look",
    "unmarked": "Not marked",
}

CUES = {
    "ready": "Ready? Flip your cards!",
    "count-in": "One, two, three, flip!",
    "spell": "W, A, R, and flip!",
    "riddle": "Who wins?",
    "right": "That's right!",
    "wrong": "Not quite.",
    "again": "I missed that one. Take the cards away and flip again.",
    "moved": "The camera has moved. Are your places still right?",
    "put-right": "Tap Put it right, and I'll say how.",
    "mistap": "If only the tap was wrong, move no cards.",
}

WHAT_IS_WRONG = "What's the matter?"
COMPLAINTS = {
    "won": "I won that one",
    "took": "He took my cards",
    "card": "That's not her card",
    "face-down": "Wrong number face down",
    "looked": "He looked",
    "score": "The score is wrong",
    "rule": "That's not the rule",
}

FINDINGS = {
    "agreed": "You agreed.",
    "nothing": "Nothing has been flipped in this game yet.",
    "counted": "Cards have moved since that flip, so only a count can mend it.",
    "question": "Answer my question first. Then cards can be moved.",
    "quiz": "Give your answers first. Then cards can be moved.",
    "no-trick": "Nobody has won a trick yet.",
    "took.seen": "{who} won this trick, and I saw it go to {who}.",
    "took.settled": "{who} won this trick. It went astray, and that has been settled.",
    "took.unseen": "{who} won this trick. I didn't see who picked it up.",
    "card.none": "I have seen no card come from the wrong stack. This is the latest flip.",
    "card.read": "Are these the cards? If not, take the flip back, or say who won.",
    "card.again": "{who} played it on flip {flip}.",
    "card.why": "Cards get mixed up easily.",
    "no-war": "There has been no war in this game.",
    "face-down": "I count the face-down cards by the rule. I can't always see them.",
    "looked": "I can't tell. I see only the cards that land on the table.",
    "looked.shuffle": "Shuffling makes it fair for everyone.",
    "score.doubtful": "Some cards may have strayed.",
    "rule": "What you agreed stands until the game is over.",
    "judged.count": "That ends the game. Whoever has won most cards wins.",
}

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

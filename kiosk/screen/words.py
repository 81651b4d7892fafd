"""What the screen says beyond the referee's own words."""

from languages import Text, in_context
from referee.games.maths import MATHS

PRESET_TITLES = {
    "bicycle": in_context("name of a game", "Classic"),
    "three-down": in_context("name of a game", "Three down"),
    "jokers-high": in_context("name of a game", "Jokers high"),
    "discard-pile": in_context("name of a game", "Discard pile"),
    "rigal": in_context("name of a game", "Rigal"),
    "peace": in_context("name of a game", "Peace"),
    "tod-und-leben": in_context("name of a game", "Tod und Leben"),
    "casino": Text("Casino War"),
    "owl": Text("Play the Owl"),
    **{kind.preset: kind.title for kind in MATHS},
}

OUT_OF_CARDS = {"last-card": Text("last card stands"), "draw": Text("a draw if short")}

MATHS_CHANGES = {
    "turn_up=3": Text("three cards"),
    **{f"highest={rank}": Text("ace to {rank}", rank=rank) for rank in range(5, 10)},
    "courts=ten": Text("court cards as 10"),
    "courts=numbered": Text("court cards to 13"),
    "jokers=shuffled": in_context("rank", "jokers"),
    "fractions=improper": in_context("fractions", "improper"),
    "bonds_to=20": in_context("number bonds", "to 20"),
    "decimals=yes": Text("decimals"),
    "order=low": Text("least wins"),
}

QUIZ = {
    "ask.compare": Text("What is your card worth?"),
    "ask.addition": Text("Add your cards."),
    "ask.subtraction": Text("Take the smaller from the larger."),
    "ask.multiplication": Text("Multiply your cards."),
    "ask.place-value": Text("Make the largest number."),
    "ask.fraction": Text("Put the smaller over the larger."),
    "ask.fraction.improper": Text("Put the larger over the smaller."),
    "ask.integer": Text("Add your cards. Red cards are negative."),
    "ask.decimal": Text("Make the largest decimal, with one digit in the ones."),
    "ask.bonds": Text("What does your card need?"),
    "ask.times": Text("Multiply your card by your table."),
    "ask.two-digit": Text("Make two two-digit numbers. What is the greatest sum?"),
    "ask.closest": Text("Make the number nearest to 50. How far from 50 is it?"),
    "ask.count": Text("How many?"),
    "ask.count.left": Text("How many are left?"),
    "ask.count.empty": Text("How many are empty?"),
    "ask.missing": Text("Find the missing number."),
    "ask.sum": Text("Work it out."),
    "ask.own": Text("Answer your own question."),
    "ask.warm-up": Text("Let's warm up."),
    "ask.guess": Text("Work out your cards."),
    "unread": Text("I can't read {who}'s cards, so {who} has no question this time."),
    "aloud.count": Text("{who}, how many?"),
    "aloud.count.left": Text("{who}, how many are left?"),
    "aloud.count.empty": Text("{who}, how many are empty?"),
    "aloud.missing": Text("{who}, find the missing number."),
    "aloud.guess": Text("{who}, work out your cards."),
    "aloud.compare": Text("{who}, what is your card worth?"),
    "aloud.addition": Text("{who}, what is {first} plus {last}?"),
    "aloud.subtraction": Text("{who}, what is {first} take away {last}?"),
    "aloud.multiplication": Text("{who}, what is {first} times {last}?"),
    "aloud.place-value": Text("{who}, what is the largest number from {first} and {last}?"),
    "aloud.fraction": Text("{who}, what is your fraction from {first} and {last}?"),
    "aloud.decimal": Text("{who}, what is the largest decimal from {first} and {last}?"),
    "aloud.bonds": Text("{who}, what does {first} need to make {last}?"),
    "aloud.two-digit": Text("{who}, what is the greatest sum of two-digit numbers from {first} and {last}?"),
    "aloud.closest": Text("{who}, make a number from {first} and {last}. How far from 50 is the nearest?"),
    "aloud.division": Text("{who}, what is {first} divided by {last}?"),
    "aloud.choices": Text("Is it {choices}?"),
    "aloud.answer": Text("It is {value}."),
    "something": in_context("a missing number, as in: 3 plus something is 7", "something"),
    "aloud.integer": Text("{who}, what is {first} plus {last}?"),
}

MARKS = {
    "right": in_context("a correct answer", "Right!"),
    "second-try": in_context("correct on the second try", "Got it!"),
    "missed": Text("Not quite: you said {given}"),
    "passed": Text("Let's look"),
    "unmarked": Text("Not marked"),
}

CUES = {
    "ready": Text("Ready? Flip your cards!"),
    "count-in": Text("One, two, three, flip!"),
    "spell": Text("W, A, R, and flip!"),
    "riddle": Text("Who wins?"),
    "right": Text("That's right!"),
    "wrong": Text("Not quite."),
    "again": Text("I missed that one. Take the cards away and flip again."),
    "moved": Text("The camera has moved. Are your places still right?"),
    "put-right": Text("Tap Put it right, and I'll say how."),
    "mistap": Text("If only the tap was wrong, move no cards."),
}

WHAT_IS_WRONG = Text("What's the matter?")
COMPLAINTS = {
    "won": Text("I won that one"),
    "took": Text("He took my cards"),
    "card": Text("That's not her card"),
    "face-down": Text("Wrong number face down"),
    "looked": Text("He looked"),
    "score": Text("The score is wrong"),
    "rule": Text("That's not the rule"),
}

FINDINGS = {
    "agreed": Text("You agreed."),
    "nothing": Text("Nothing has been flipped in this game yet."),
    "counted": Text("Cards have moved since that flip, so only a count can mend it."),
    "question": Text("Answer my question first. Then cards can be moved."),
    "quiz": Text("Give your answers first. Then cards can be moved."),
    "no-trick": Text("Nobody has won a trick yet."),
    "took.seen": Text("{who} won this trick, and I saw it go to {who}."),
    "took.settled": Text("{who} won this trick. It went astray, and that has been settled."),
    "took.unseen": Text("{who} won this trick. I didn't see who picked it up."),
    "card.none": Text("I have seen no card come from the wrong stack. This is the latest flip."),
    "card.read": Text("Are these the cards? If not, take the flip back, or say who won."),
    "card.again": Text("{who} played it on flip {flip}."),
    "card.why": Text("Cards get mixed up easily."),
    "no-war": Text("There has been no war in this game."),
    "face-down": Text("I count the face-down cards by the rule. I can't always see them."),
    "looked": Text("I can't tell. I see only the cards that land on the table."),
    "looked.shuffle": Text("Shuffling makes it fair for everyone."),
    "score.has": Text("{who} has {count}."),
    "score.doubtful": Text("Some cards may have strayed."),
    "rule": Text("What you agreed stands until the game is over."),
    "judged.count": Text("That ends the game. Whoever has won most cards wins."),
}

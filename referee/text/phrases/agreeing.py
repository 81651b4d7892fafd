"""What is read out before a game: the deal, the usual arguments and the presets."""

from languages import Text, plural

PHRASES = {
    "deal": Text(
        "Shuffle a deck of {deck} cards, {lowest} to ace, and deal {dealt} to each of {players} players, "
        "face down."
    ),
    "deal.jokers": Text(
        "Use a deck of {deck} cards, {lowest} to ace, and two jokers. Deal {dealt} to each of {players} "
        "players, face down."
    ),
    "deal.added-jokers": Text("Add two jokers. Deal {dealt} to each of {players} players, face down."),
    "take-out.40": Text(
        "Take the eights, nines and tens out of a full deck. "
        "With no camera, you can use a Spanish or Italian pack of 40 cards."
    ),
    "take-out": Text("Take out the {ranks}."),
    "take-out.nothing": Text("Use the whole deck, with two jokers."),
    "deal.maths": Text("Shuffle the {deck} cards, and deal {dealt} to each of {players} players, face down."),
    "deal.owl": Text(
        "Shuffle your {deck} cards, and hold them all face down. The Owl has shuffled a deck just like yours."
    ),
    "deal.left": plural("Set {number} card aside, unseen.", "Set {number} cards aside, unseen."),
    "deal.casino": Text(
        "Casino War is for adults, and for points only. Shuffle {cards} into a shoe. In seat 1, {player} "
        "plays against {dealer}, who deals."
    ),
    "fair": Text("No looking ahead, no choosing a card, and no rearranging a stack."),
    # The usual arguments.
    "ask.war": Text("How many cards go face down in a war?"),
    "ask.running-out": Text("What if someone runs out of cards in a war?"),
    "ask.suits": Text("Do suits break a tie?"),
    "ask.ace": Text("Is the ace high?"),
    "ask.two": Text("Does the {lowest} beat the ace?"),
    "ask.looking": Text("May I look ahead, or choose my card?"),
    "ask.won-cards": Text("Where do won cards go?"),
    "ask.changing": Text("May we change a rule, or where won cards go, in the middle of a game?"),
    "answer.suits": Text("No, never. Two cards of the same rank always tie."),
    "answer.ace": Text("Yes. The ace ranks above the king."),
    "answer.ace.jokers": Text("Yes. The ace ranks above the king, and only a joker is higher."),
    "answer.ace.low": Text("Yes, and here the lower card wins, so the ace loses to the king."),
    "answer.ace.maths": Text("No. The ace is 1."),
    "answer.suits.maths": Text("No, never. Equal values always tie."),
    "answer.two.high": Text("No. The {lowest} is the lowest card, and loses to the ace."),
    "answer.two.low": Text("Yes. The lower card wins here, so the {lowest} beats every other rank."),
    "answer.two.lowest-beats-ace": Text("Yes, as agreed: the {lowest} beats the ace, and loses to the rest."),
    "answer.looking": Text("No. Always play the top card, unseen, and never rearrange your stack."),
    "answer.changing": Text("No. What was agreed before the first flip stands until the game is over."),
    "answer.won-cards.casino": Text("They are discarded. Only the points count."),
    # The presets.
    "preset.bicycle": Text("The classic game: one card down in a war"),
    "preset.three-down": Text("Three cards down in a war"),
    "preset.jokers-high": Text("Two jokers that beat everything"),
    "preset.discard-pile": Text("Jokers, three down, and won cards on a pile"),
    "preset.rigal": Text("The tied rank says how many go down"),
    "preset.peace": Text("The lower card wins"),
    "preset.tod-und-leben": Text("One quick pass through 32 cards"),
    "preset.casino": Text("Casino War, for adults and for points only"),
    "preset.owl": Text("A game for one: your deck against the Owl's"),
    "preset.compare": Text("One card each, from 1 to 10: which is more?"),
    "preset.addition": Text("Add two cards: 3 + 4 = 7"),
    "preset.subtraction": Text("The larger card less the smaller: 9 − 2 = 7"),
    "preset.multiplication": Text("Multiply two cards: 6 × 7 = 42"),
    "preset.place-value": Text("Make the largest number: 2 and 8 make 82"),
    "preset.fraction": Text("The smaller card over the larger: 2/4 ties 3/6"),
    "preset.integer": Text("Add two cards, and red is negative: −7 + 3 = −4"),
    "preset.bonds": Text("What one card needs to make ten: 3 needs 7"),
    "preset.times": Text("One card times your own table: 6 × 7 = 42"),
    "preset.two-digit": Text("The greatest sum from four cards: 94 + 72 = 166"),
    "preset.closest": Text("Get near to 50: 7 and 4 make 47, which is 3 away"),
}

"""Putting a game right: which real cards go to whom, and how to count them."""

from languages import Text, plural

PHRASES = {
    "step.lift-backs": Text("Put any face-down cards laid since the tie back on top of your stack."),
    "step.lay-out": plural(
        "{giver} lays the {number} card of that trick back on the table.",
        "{giver} lays the {number} cards of that trick back on the table.",
    ),
    "step.lay-out-any": plural(
        "If anyone has picked up that trick, lay its {number} card back on the table.",
        "If anyone has picked up that trick, lay its {number} cards back on the table.",
    ),
    "step.put-back": Text("{taker} puts {card} back on top of the stack."),
    "step.put-back.down": plural(
        "{taker} puts {card} back on top of the stack, then the {number} card laid face down.",
        "{taker} puts {card} back on top of the stack, then the {number} cards laid face down.",
    ),
    "step.unread.several": Text("the face-up cards"),
    "step.unread": Text("the face-up card"),
    "step.stay": plural(
        "The war's earlier {number} card stays on the table.",
        "The war's earlier {number} cards stay on the table.",
    ),
    "step.take": plural(
        "{taker} takes the {number} card on the table.", "{taker} takes the {number} cards on the table."
    ),
    "step.hand": plural(
        "{giver} hands the {number} card of that trick to {taker}.",
        "{giver} hands the {number} cards of that trick to {taker}.",
    ),
    "step.hand-some": plural(
        "{giver} hands {number} card to {taker}: the last ones picked up.",
        "{giver} hands {number} cards to {taker}: the last ones picked up.",
    ),
    "step.hand-any": plural(
        "Whoever has the {number} card of that trick hands them to {taker}.",
        "Whoever has the {number} cards of that trick hands them to {taker}.",
    ),
    "step.hand-card": Text("{giver} hands {card} to {taker}."),
    "step.war": Text("Now fight the war."),
    "step.no-move": Text("No cards move."),
    "step.clear": Text("Pick up any cards on the table."),
    "step.leave": plural("Leave just {number} card on the table.", "Leave just {number} cards on the table."),
    "step.level": Text("{which} {shares} If you have too many, give them to whoever has too few."),
    "step.level.aside": Text(
        "{which} {shares} If you have too many, give some that you have won to whoever has too few."
    ),
    "step.share": Text("{who} should have {count}."),
    "step.shuffle": Text("Each of you, shuffle all the cards that you still have to play."),
    "step.lift": Text("Lift the cards of that flip, and lay them again."),
    "step.points": Text("No cards move. Only the points change."),
    "count.stack": Text("Count your stack."),
    "count.pile": Text("Count your stack and your won pile together."),
    "count.aside": Text("Count your stack and your won pile together."),
    "count-left.stack": Text("Count the stack, without the card on the table."),
    "count-left.pile": Text("Count the stack and the won pile together, without the card on the table."),
    "count-left.aside": Text("Count only the stack. Leave out the won pile, and the card on the table."),
    "counting": Text("First give any cards on the table to whoever won them. {which}"),
    "counting.asked": Text(
        "Give the cards on the table to whoever won them. If nobody knows, each take your own back. {which}"
    ),
    "counting.war": Text("Leave the war's cards on the table, face-down ones too. {which}"),
    "counting.war.asked": Text(
        "If you know who won the war, give them its cards. If not, take back only the last face-up cards, "
        "and leave the rest. {which}"
    ),
    "counting.won": Text("Count only the cards that you have won."),
    "counting.casino": Text("Enter the points that each side has won. No cards move."),
    "counting.owl": Text(
        "The Owl's cards cannot be counted. Change the score only if it is wrong. No cards move."
    ),
    "counting.doubt": Text("That makes {total}, and I expected {expected}. Look for a dropped card."),
    "counting.doubt.war": Text("If you keep this count, the war is off: put its cards away."),
}

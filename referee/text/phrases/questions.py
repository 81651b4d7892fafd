"""Questions, their answers, and what else a table with a camera says."""

from languages import Text, plural

PHRASES = {
    "question.unreadable": Text(
        "I can't read the card from {who}. Lift it and lay it again, or tell me who won."
    ),
    "question.lone-card": Text("I didn't see the whole of that flip. Who won it?"),
    "question.unseen": Text(
        "I wasn't keeping score. Did you flip? If so, who won the first flip that I missed?"
    ),
    "question.unseen.saw": plural("I saw your last flip.", "I saw your last {n} flips."),
    "question.unseen.before": Text("Did I miss one before that? If so, who won it?"),
    "question.unseen.more": Text("Did I miss another flip? If so, who won it?"),
    "question.unseen.many": Text("Did I miss another flip?"),
    "question.forfeit": Text("A missed answer gives up the trick. Which of the others won it?"),
    "question.extra-card": Text("I see more than one new card for {who}. Which cards count?"),
    "question.extra-card.anyone": Text("I see too many new cards. Which cards count?"),
    "question.whose-card": Text("I can't tell whose card is whose. Who played which?"),
    "question.whose-card.unread": Text("I can't tell whose card is whose. Who won?"),
    "question.face-up": Text("I saw no face-down card from {who}. Is this the card that fights the war?"),
    "question.stray": Text(
        "{card} does not belong in this deck, or is here twice. Shall we play that flip again?"
    ),
    "question.stray.outside": Text(
        "{card} is not part of this game. Shall we take it out, and play that flip again?"
    ),
    "question.reread": Text("The card from {who} now looks like {card}. Shall I correct the ruling?"),
    "question.miscount": Text(
        "The face-down cards from {who} don't look like the agreed number. {rule} Shall we count the cards?"
    ),
    "question.count": Text("Please count your cards, and tell me how many each of you has."),
    "question.count.confirm": Text(
        "Some cards got mixed up, so please count your cards before I name the winner."
    ),
    "reply.yes": Text("Yes. {answer}"),
    "reply.no": Text("No. {answer}"),
    "reply.count": Text("Count the cards."),
    "reply.card": Text("{who} played {card}."),
    "reply.winner": Text("{who} won."),
    "reply.tie": Text("{who} tied."),
    "reply.replay": Text("Take the cards back and flip again."),
    "reply.replay.outside": Text("Take that card out. Pick up the others, and flip again."),
    "reply.replay.unseen": Text("We didn't flip."),
    "reply.replay.unseen.more": Text("No, that was all."),
    "reply.dont-know.unseen": Text("Not sure: count the cards."),
    "reply.dont-know.unseen.more": Text("Count the cards."),
    "reply.keep": Text("It is right as it stands."),
    "reply.dont-know": Text("Don't know: count the cards."),
    "held": Text("This flip waits for the answer."),
    "held.recount": Text("This flip waits too. Answer the question, or count the cards."),
    "taken-back": Text("Flip {flip} is taken back."),
    "looping": Text("The same cards keep coming round. Shuffle your stacks, or set a timer."),
    "call.taken": Text("Those are {owner}'s."),
    "call.kept": plural(
        "I didn't see {owner} get the {number} card from flip {flip}.",
        "I didn't see {owner} get the {number} cards from flip {flip}.",
    ),
    "call.offer": Text("Hand them over, or I can score them as they lie."),
    "call.handed": Text("Thank you."),
    "noted.taken": Text("{who} picked up this trick, which {owner} won."),
    "noted.handed": Text("The cards were handed over."),
    # Blindness.
    "blind.dark": Text("It is too dark to see. Switch on a light, or uncover the camera."),
    "blind.blurred": Text("The picture is out of focus. Check the camera's lens."),
    "blind.frozen": Text("The camera's picture has frozen. Unplug it and plug it back in."),
    "blind.no-camera": Text("The camera has stopped. Check its cable or its app."),
    "blind.hidden": Text("The camera's page is hidden, or its screen is locked. Bring the page back."),
    "blind.offline": Text("I have lost the camera. Open its page, and check its Wi-Fi."),
    "blind.refused": Text(
        "The browser has stopped the camera. Allow it, and close any other app that uses it."
    ),
    "blind.busy": Text("I cannot keep up. Wait a moment before the next flip."),
    "blind.bumped": Text("The camera or the table has moved."),
    "blind.journal": Text("The game cannot be saved. Make room on the disk."),
    "sighted": Text("I can see again."),
}

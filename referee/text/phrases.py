"""Everything the referee says. In a counted phrase, `{number}` is `n` as a word."""

from languages import Text, in_context, plural

PHRASES: dict[str, Text] = {
    "cards": plural("{number} card", "{number} cards"),
    "seat": Text("seat {seat}"),
    "seat.casino.1": Text("the player"),
    "seat.casino.2": Text("the dealer"),
    "seat.owl": Text("Owl"),
    "score": in_context("score", "{first} to {last}"),
    # Rulings.
    "beats": Text("{best} beats {other}."),
    "beats.low": Text("{best} is lower than {other}, so it wins."),
    "takes": plural("{who} takes {number} card.", "{who} takes {number} cards."),
    "takes.unopposed": plural(
        "Only {who} can fight on, and takes {number} card.",
        "Only {who} can fight on, and takes {number} cards.",
    ),
    "takes.forfeit": plural(
        "A missed answer gives up the trick, so {who} takes {number} card.",
        "A missed answer gives up the trick, so {who} takes {number} cards.",
    ),
    "tie.forfeit": Text("A missed answer gives up the trick."),
    "tie": Text("{number} {ranks}: war!"),
    "tie.unread": Text("A tie: war!"),
    "tie.unfought": Text("{number} {ranks}: a tie."),
    "tie.unfought.unread": Text("A tie."),
    "war.lay": plural("{number} down, one up.", "{number} down, one up."),
    "war.lay.none": Text("One more card up."),
    "war.fighters": Text("Only {who} fight."),
    "war.last": plural(
        "{who} lays {number} down and the last card up.", "{who} lays {number} down and the last card up."
    ),
    "war.last.only": Text("{who} turns up the last card."),
    "war.stands": Text("The last card stands for {who}."),
    "war.lay.several": plural("{number} down, {up} up.", "{number} down, {up} up."),
    "war.lay.none.several": Text("{up} more cards up."),
    "war.last.several": plural(
        "{who} lays {number} down and the last cards up.", "{who} lays {number} down and the last cards up."
    ),
    "war.last.only.several": Text("{who} turns up the last cards."),
    "war.stands.several": Text("The last cards stand for {who}."),
    "war.stake": plural("{number} card at stake.", "{number} cards at stake."),
    "war.casino": Text("The stake is doubled. Burn three cards, then one more each."),
    "casino.surrenders": Text("{who} gives up half the stake."),
    "casino.second-tie": Text("A second tie goes to {who}."),
    "casino.gains": plural("{who} gains {number} point.", "{who} gains {number} points."),
    "casino.bet.won": plural("The tie bet wins {number} point.", "The tie bet wins {number} points."),
    "casino.bet.lost": plural("The tie bet loses {number} point.", "The tie bet loses {number} points."),
    "casino.level": Text("With the tie bet, no points change hands."),
    "share": plural(
        "{who} share the table: {number} card each.", "{who} share the table: {number} cards each."
    ),
    "out": Text("{who} has no cards left and drops out."),
    "out.few": Text("{who} has too few cards left and drops out."),
    "out.short": plural(
        "{who} has too few cards for the war, leaves {number} card in the pot and drops out.",
        "{who} has too few cards for the war, leaves {number} cards in the pot and drops out.",
    ),
    "time-up": Text("Time is up!"),
    "time-up.finishing": Text("Time is up! Finish this flip and its wars."),
    "called": Text("We stop here."),
    "called.finishing": Text("We stop after this flip and its wars."),
    "recount": Text("The cards are counted: {score}."),
    "as-they-lie": Text("The cards are scored as they lie: {score}."),
    "levelled": Text("The stacks are put right: {score}."),
    "end.all-cards": Text("{who} has all the cards and wins!"),
    "end.all-cards.few": Text("Nobody else has the cards for a flip. {who} wins!"),
    "end.out-of-cards": Text("Nobody else has the cards to finish the war. {who} wins!"),
    "end.out-of-cards.draw": Text("The war cannot be finished. The game is a draw."),
    "end.time": Text("{who} wins by {margin}: {score}!"),
    "end.time.draw": Text("It is {score}. The game is a draw."),
    "end.one-pass": Text("The cards have all been played. {who} wins by {margin}: {score}!"),
    "end.one-pass.draw": Text("The cards have all been played, and it is {score}. The game is a draw."),
    "end.shoe": Text("The shoe is empty. {who} wins by {margin}: {score}!"),
    "end.shoe.draw": Text("The shoe is empty, and it is {score}. The game is a draw."),
    "unfinished": Text("The game is not over. It stands at {score}."),
    "unfinished.pot": plural(
        "The game is not over. It stands at {score}, with {number} card on the table.",
        "The game is not over. It stands at {score}, with {number} cards on the table.",
    ),
    "match": Text("{who} wins the match, {wins} in games!"),
    "match.cards": Text("The games are level at {wins}. {who} wins the match on the totals, {score}!"),
    "match.draw": Text("The games are level at {wins}, and so are the totals. The match is a draw."),
    "match.unfinished": Text("The match stands at {wins} in games. Deal again!"),
    # Maths War.
    "working.addition": Text("{first} plus {last} is {value}."),
    "working.subtraction": Text("{first} take away {last} is {value}."),
    "working.multiplication": Text("{first} times {last} is {value}."),
    "working.place-value": Text("{first} and {last} make {value}."),
    "working.fraction": Text("{first} over {last} is {value}."),
    "working.integer": Text("{first} plus {last} is {value}."),
    # Between the first numbers of three.
    "terms.addition": Text("{first} plus {last}"),
    "terms.multiplication": Text("{first} times {last}"),
    "terms.integer": Text("{first} plus {last}"),
    "more.high": Text("{best} is more than {other}."),
    "more.low": Text("{best} is less than {other}."),
    "equals": Text("{best} equals {other}."),
    "quiz": Text("What are your cards worth?"),
    "quiz.again": Text("Not quite, {who}. Try again."),
    "mark.right": Text("{who} got it right."),
    "mark.second-try": Text("{who} got it on the second try."),
    "mark.missed": Text("Not quite, {who}."),
    "mark.passed": Text("Let's look together, {who}."),
    "mark.unmarked": Text("I wasn't sure of {who}'s cards, so that one isn't marked."),
    # Doubts say what is known, and blame nobody.
    "doubt.outside-deck": Text("{card} is not part of this deck."),
    "doubt.second-copy": Text("{card} has turned up more often than the deck allows."),
    "doubt.second-copy.won": Text("{card} has been played before. It went to {owner} on flip {flip}."),
    "doubt.wrong-seat.won": Text("{card} went to {owner} on flip {flip}."),
    "doubt.out-of-turn.won": Text("{card} went to {owner} on flip {flip}, and was not due now."),
    "doubt.overdue": Text("{card} was not among the cards due next from {who}."),
    "doubt.overdue.won": Text(
        "{card} was not in the trick that {owner} won on flip {flip}, which was due next."
    ),
    # Questions, their answers, and what else a table with a camera says.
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
    # Remedies: which real cards go to whom.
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
    # The rule behind a ruling, by setting or else by key.
    "rule.game=war": Text("Whoever holds all the cards wins."),
    "rule.stake": Text("The higher card wins: {number} points at stake."),
    "rule.stake=2": Text("The higher card wins one stake, which is two points."),
    "rule.players": Text("A player with no cards drops out."),
    "rule.jokers=shuffled": Text("Two jokers are shuffled in. They rank above aces, and tie each other."),
    "rule.jokers=buried": Text(
        "Two players each get a joker, hidden in their stack. Jokers rank above aces, and tie each other."
    ),
    "rule.jokers=none": Text("There are no jokers. Take them out before the deal."),
    "rule.order=high": Text("The higher card wins. Aces are high, and suits never count."),
    "rule.order=low": Text("The lower card wins. Aces are high, and suits never count."),
    "rule.order=lowest-beats-ace": Text(
        "The higher card wins, but the {lowest} beats the ace. Suits never count."
    ),
    "rule.face_down": plural(
        "A tie means war: {number} down and one up each, and the better card takes them all.",
        "A tie means war: {number} down and one up each, and the better card takes them all.",
    ),
    "rule.face_down=0": Text("A tie means war: one more card up each, and the better card takes them all."),
    "rule.face_down=rank": Text(
        "A tie means war: as many down as the tied card's number (ten for a picture, eleven for an ace or "
        "a joker), then one up, and the better card takes them all."
    ),
    "rule.out_of_cards=lose": Text(
        "A player with too few cards to finish a war loses. If all are short, whoever runs out first loses."
    ),
    "rule.out_of_cards=last-card": Text(
        "A player with too few cards for a war turns up their last card, and it stands for the rest of "
        "that war."
    ),
    "rule.out_of_cards=draw": Text("If a player has too few cards to finish a war, the game is a draw."),
    "rule.fighters=everyone": Text("When the best cards tie, everyone fights the war."),
    "rule.fighters=tied": Text("When the best cards tie, only those players fight the war."),
    "rule.won_cards=under": Text("Won cards go under your stack, in any order."),
    "rule.won_cards=shuffled-under": Text("Shuffle the cards you win, then put them under your stack."),
    "rule.won_cards=pile": Text("Won cards go on your pile. When your stack runs out, the pile is shuffled."),
    "rule.won_cards=aside": Text(
        "Won cards are put aside and never played again. After one pass, most cards won wins. A tie that "
        "nobody can fight shares the table."
    ),
    "rule.minutes": plural(
        "The timer runs for {number} minute. When it rings, finish the flip and its wars. Then whoever "
        "has most wins.",
        "The timer runs for {number} minutes. When it rings, finish the flip and its wars. Then whoever "
        "has most wins.",
    ),
    "rule.minutes=none": Text(
        "There is no timer. If you call time, finish the flip and its wars. Then whoever has most wins."
    ),
    "rule.best_of": Text(
        "The match is the best of {number} games. A draw counts for nobody, and equal wins go to the "
        "higher total."
    ),
    "rule.game=compare": Text("Each of you turns up one card. The ace is 1."),
    "rule.game=addition": Text("Each of you turns up {cards} and adds them. The ace is 1."),
    "rule.game=subtraction": Text(
        "Each of you turns up two cards, and takes the smaller from the larger. The ace is 1."
    ),
    "rule.game=multiplication": Text("Each of you turns up {cards} and multiplies them. The ace is 1."),
    "rule.game=place-value": Text(
        "Each of you turns up {cards}, and makes the largest number from them. The ace is 1."
    ),
    "rule.game=fraction": Text(
        "Each of you turns up two cards, and puts the smaller over the larger. The ace is 1."
    ),
    "rule.game=fraction.improper": Text(
        "Each of you turns up two cards, and puts the larger over the smaller. The ace is 1."
    ),
    "rule.game=integer": Text(
        "Each of you turns up {cards} and adds them. Red cards are negative. The ace is 1."
    ),
    "rule.courts=ten": Text("Jacks, queens and kings are 10."),
    "rule.courts=numbered": Text("A jack is 11, a queen is 12 and a king is 13."),
    "rule.jokers=shuffled.maths": Text("A joker is 0."),
    "rule.order=high.maths": Text("The greatest value wins."),
    "rule.order=low.maths": Text("The least value wins."),
    "rule.face_down.maths": plural(
        "A tie means war: {number} down and {cards} up each, and the winner takes them all.",
        "A tie means war: {number} down and {cards} up each, and the winner takes them all.",
    ),
    "rule.face_down=0.maths": Text("A tie means war: turn up {cards} again, and the winner takes them all."),
    "rule.won_cards=aside.owl": Text(
        "Put each card that you have played on one pile. I keep the score. After one pass, most cards won "
        "wins."
    ),
    "rule.wrong_answer=nothing": Text("Give your answer before I say it. A wrong answer costs nothing."),
    "rule.wrong_answer=second-try": Text(
        "Give your answer before I say it. If it is wrong, you get a second try."
    ),
    "rule.wrong_answer=trick": Text(
        "Give your answer before I say it. If it is wrong, you cannot take the trick, unless everyone is "
        "wrong."
    ),
    "rule.recount": Text("A count of the real cards always wins."),
    "rule.as-they-lie": Text("A trick that is not handed over may count for whoever has it."),
    "rule.levelled": Text("Cards that have strayed go back to whoever is short of them."),
    "rule.tie=war": Text(
        "On a tie the player may surrender, and give up half the stake. Otherwise the player doubles the "
        "stake and goes to war: three cards are burned and each gets one more. A higher card then wins "
        "one stake, and a lower one loses two."
    ),
    "rule.tie=surrender": Text("On a tie the player gives up half the stake."),
    "rule.bonus=no": Text("A second tie wins the player one stake."),
    "rule.bonus=yes": Text("A second tie wins the player two stakes."),
    "rule.tie_bet=no": Text("There is no bet on a tie."),
    "rule.tie_bet=yes": Text("Each round the player also bets one stake on a tie, which pays ten to one."),
    "rule.shoe": Text(
        "The game ends with the shoe. A tie that it has too few cards to settle is surrendered."
    ),
    # The agreement.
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
        "Use a Spanish or Italian pack of 40 cards, or take the eights, nines and tens out of a full deck."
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
}

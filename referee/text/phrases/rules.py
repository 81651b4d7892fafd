"""The rule behind a ruling, by setting or else by key."""

from languages import Text, plural

PHRASES = {
    "rule.game=war": Text("Whoever holds all the cards wins."),
    "rule.stake": plural(
        "The higher card wins: {number} point at stake.", "The higher card wins: {number} points at stake."
    ),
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
    "rule.out_of_cards=deal-again": Text(
        "If a player runs out of cards, shuffle and deal again. The cards of every deal count."
    ),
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
    "rule.best_of": plural(
        "The match is the best of {number} game. A draw counts for nobody, and equal wins go to the "
        "higher total.",
        "The match is the best of {number} games. A draw counts for nobody, and equal wins go to the "
        "higher total.",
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
    "rule.game=place-value.decimals": Text(
        "Each of you turns up {cards}, and makes the largest decimal, with one digit in the ones. "
        "The ace is 1."
    ),
    "rule.game=bonds": Text(
        "Each of you turns up one card, and says what it needs to make {whole}. The ace is 1."
    ),
    "rule.game=times": Text("Each of you turns up one card, and multiplies it by your table. The ace is 1."),
    "rule.game=two-digit": Text(
        "Each of you turns up four cards, and makes two two-digit numbers with the greatest sum. "
        "The ace is 1."
    ),
    "rule.game=closest": Text(
        "Each of you turns up two cards, makes the number nearest to 50, and says how far away it is. "
        "The ace is 1."
    ),
    "rule.order=high.times": Text("The higher card wins."),
    "rule.order=low.times": Text("The lower card wins."),
    "rule.order=high.bonds": Text("The card that needs most wins."),
    "rule.order=low.bonds": Text("The card that needs least wins."),
    "rule.order=low.closest": Text("The nearest to 50 wins."),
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
}

"""Rulings in words that a child follows."""

from typing import assert_never

from languages import Text, joined, verbatim
from referee.formats.events import Announcement
from referee.games.casino import DEALER, PLAYER, TIE_BET_PAYS
from referee.games.match import Match
from referee.ledger.ledger import Doubt
from referee.rulings import End, Out, Recount, Share, TimeUp, Trick, Unfinished, War, leader
from referee.text import sums
from referee.text.phrasing import Phrasing


class Wording(Phrasing):
    def say(self, news: Announcement) -> Text:
        match news:
            case Trick():
                return joined(self._trick(news))
            case War():
                return joined(self._war(news))
            case Share():
                return self.sentence("share", who=self.seats(news.seats), n=news.each)
            case Out():
                key = "out.short" if news.forfeited else "out.few" if self.rules.cards_each > 1 else "out"
                return self.sentence(key, who=self.seat(news.seat), n=news.forfeited)
            case TimeUp():
                key = "time-up" if self.rules.minutes else "called"
                return self.sentence(f"{key}.finishing" if news.finishing else key)
            case Recount():
                return self.sentence(news.rule, score=self.score(news.counts))
            case End():
                return self.sentence("deal.over") if self.rules.deals_again else self._end(news)
            case Unfinished():
                key = "unfinished.pot" if news.pot else "unfinished"
                return self.sentence(key, score=self.score(news.counts), n=news.pot)
            case Doubt():
                return self._doubt(news)
            case Match():
                return self._match(news)
            case _:
                assert_never(news)

    def _trick(self, trick: Trick) -> list[Text]:
        who = self.seat(trick.winner)
        if trick.stakes is not None:
            points = round(trick.stakes * self.rules.stake)
            return [
                *self._casino_cause(trick),
                *(self._tie_bet(trick) if points else ()),
                self._points(points),
            ]
        if trick.rule.startswith("out_of_cards"):
            return [self.sentence("takes.unopposed", who=who, n=trick.taken)]
        reasons = sums.comparison(self, trick) if self.rules.kind.is_maths else self._comparison(trick)
        key = "takes.forfeit" if trick.rule.startswith("wrong_answer") else "takes"
        return [*reasons, self.sentence(key, who=who, n=trick.taken)]

    def _comparison(self, trick: Trick) -> list[Text]:
        """Nothing is said unless the cards that were read bear the ruling out."""
        best = trick.cards[trick.winner - 1]
        others = [card.rank for seat, card in enumerate(trick.cards, 1) if card and seat != trick.winner]
        if (
            not best
            or not others
            or best.rank in others
            or self.rules.best_rank([best.rank, *others]) != best.rank
        ):
            return []
        key = "beats.low" if self.rules.order == "low" else "beats"
        return [self.sentence(key, best=self.rank(best.rank), other=self.rank(self.rules.best_rank(others)))]

    def _casino_cause(self, trick: Trick) -> list[Text]:
        if trick.rule == self.rules.setting("game"):
            return self._comparison(trick)
        key = "casino.second-tie" if trick.winner == PLAYER else "casino.surrenders"
        return [self.sentence(key, who=self.seat(PLAYER))]

    def _tie_bet(self, trick: Trick) -> list[Text]:
        if self.rules.tie_bet == "no":
            return []
        tied = trick.taken > self.rules.players or trick.rule != self.rules.setting("game")
        points = self.rules.stake * (TIE_BET_PAYS if tied else 1)
        return [self.sentence("casino.bet.won" if tied else "casino.bet.lost", n=points)]

    def _points(self, points: int) -> Text:
        key = "casino.gains" if points else "casino.level"
        return self.sentence(key, who=self.seat(PLAYER if points > 0 else DEALER), n=abs(points))

    def _war(self, war: War) -> list[Text]:
        key = "tie" if war.due else "tie.unfought"
        # The players may call a tie between cards that were read as different.
        rank, *others = {card and card.rank for card in (war.cards[seat - 1] for seat in war.tied)}
        if self.rules.kind.is_maths:
            tie = joined([*sums.comparison(self, war), self.sentence(f"{key}.unread")])
        elif rank and not others:
            tie = self.sentence(key, n=len(war.tied), ranks=self.ranks([rank]))
        else:
            tie = self.sentence(f"{key}.unread")
        if not war.due:
            return [tie]
        if not self.rules.kind.has_stacks:
            return [tie, self.sentence("war.casino")]
        return [tie, *self._terms(war), self.sentence("war.stake", n=war.at_stake)]

    def _terms(self, war: War) -> list[Text]:
        terms, most = [], max(war.face_down)
        if len(fighters := sorted(war.due + war.standing)) < self.rules.players:
            terms.append(self.sentence("war.fighters", who=self.seats(fighters)))
        several, up = ".several" * (self.rules.cards_each > 1), self.number(self.rules.cards_each)
        key = "war.lay" if most else "war.lay.none"
        terms.append(self.sentence(key + several, n=most, up=up))
        for seat in war.due:
            if (down := war.face_down[seat - 1]) < most:
                key = "war.last" if down else "war.last.only"
                terms.append(self.sentence(key + several, who=self.seat(seat), n=down))
        if war.standing:
            terms.append(self.sentence("war.stands" + several, who=self.seats(war.standing)))
        return terms

    def _doubt(self, doubt: Doubt) -> Text:
        card = self.card(doubt.card)
        if doubt.won is None:
            return self.sentence(f"doubt.{doubt.kind}", card=card, who=self.seat(doubt.seat))
        owner = self.seat(doubt.won.seat)
        return self.sentence(f"doubt.{doubt.kind}.won", card=card, owner=owner, flip=doubt.won.flip)

    def _end(self, end: End) -> Text:
        key = f"end.{end.cause}" if end.winner else f"end.{end.cause}.draw"
        key += ".few" * (end.cause == "all-cards" and sum(map(bool, end.counts)) > 1)
        score = self.score(sorted(end.counts, reverse=True))
        return self.sentence(key, who=self._winner(end.winner), margin=end.margin, score=score)

    def _match(self, match: Match) -> Text:
        if self.rules.deals_again:
            in_all = End("time", match.winner, match.totals, self.rules.setting("minutes"))
            return self._end(in_all) if match.over else self.sentence("deal.again")
        if not match.over:
            return self.sentence("match.unfinished", wins=self.score(match.wins))
        key = "match" if leader(match.wins) else "match.cards" if match.winner else "match.draw"
        wins = self.score(sorted(match.wins, reverse=True))
        seats = sorted(self.rules.seats, key=lambda seat: (seat != match.winner, -match.totals[seat - 1]))
        totals = self.score([match.totals[seat - 1] for seat in seats])
        return self.sentence(key, who=self._winner(match.winner), wins=wins, score=totals)

    def _winner(self, seat: int | None) -> Text:
        return self.seat(seat) if seat else verbatim("")

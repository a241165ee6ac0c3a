"""What becomes of part of a round: some hands, or a place, for the count that phones share."""

from dataclasses import replace

from referee.game import counts
from referee.game import events as e
from referee.game.checks import check_can_score
from referee.game.commands import Command, Kind, Outcome
from referee.game.counts import Kept
from referee.game.replay import played_after
from referee.game.situations import Cause, Clash, Plan, Situation
from referee.game.state import Round
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


def take(sent: Command, at: Situation) -> Plan:
    went_into = at.earlier and at.game.find_round(at.earlier.entry or 0)
    counted = (line for line in at.unseen if not played_after(at.log.entries[line.id - 1].event))
    line = went_into or next(counted, None)
    mine = at.result_of(sent) if sent.result else None
    if not (mine and (counts.has_hands(mine) or mine.pile or mine.order or sent.back)):
        # Word of who went out, or with no winner that nobody is counting after all.
        if line or at.count or at.is_superseded:
            return Plan(Outcome.SAVED, at.sight)
        if not mine:
            return Plan(Outcome.SAVED, at.sight, kept=replace(at.kept, count=None))
    assert mine
    if line:
        is_placed = set(mine.order) <= set(line.result.order[:-1]) and not sent.back
        if is_placed if line.result.order else counts.includes(line.result, mine):
            return at.same_as(line)
        differs = counts.differs_unseen(line.result, mine, at.saw, line.agreement.deck)
        is_alike = (line.result.winner, line.result.side) == (mine.winner, mine.side)
        if differs or not is_alike or line.result.pile or mine.pile or line.result.order:
            raise Clash(Cause.SCORED, line)
        return join_the_round(sent, at, line)
    if at.is_superseded:
        raise Clash(Cause.SUPERSEDED)
    count, deck = at.count, at.game.agreement.deck
    if mine.order and sent.shown is not None:
        order = counts.with_places((*(count.order if count else ()), *mine.order), (), at.game)
        if mine.order[-1] in order and order.index(mine.order[-1]) + 1 != sent.shown:
            raise Clash(Cause.COUNTED)
    if count and not count.order:
        if counts.differs_unseen(count, mine, at.saw, deck):
            raise Clash(Cause.COUNTED)
        if count.side != mine.side and all(seen.side != count.side for seen in at.saw):
            # The side belongs to the count, and someone has turned it since.
            sent = replace(sent, result=counts.turned_over(mine, count.side, deck))
            at = replace(at, source=at.game)
        if counts.changed_by(count, [mine], deck) - {at.me} or count.winner != mine.winner:
            return hand_in(sent, at, Outcome.REPLACED)
    return hand_in(sent, at, Outcome.SAVED)


def hand_in(sent: Command, at: Situation, outcome: Outcome) -> Plan:
    """The last hand saves the round, as does the last place but one."""
    game, mine = at.game, at.result_of(sent)
    check_can_score(game)
    if game.rules.scoring == "places":
        back = [at.moved(Result(player)).winner for player in sent.back]
        out = at.count.order if at.count else ()
        place = sent.shown - 1 if outcome is Outcome.REPLACED and sent.shown else len(out)
        order = counts.with_places((*out[:place], *mine.order, *out[place:]), back, game)
        order = scoring.with_the_loser(order, game.teams)
        count = whole = Result(order[0], order=order) if order else None
        is_whole = game.teams.keys() <= set(order)
    else:
        scoring.check_entries(mine, game.agreement, game.teams)
        before = at.kept.count if at.kept.open_in(game) else None
        count = counts.with_winners_hand(
            counts.handed_in(before, mine, game.agreement.deck), before
        )
        whole = counts.as_it_counts(count, game.agreement, game.teams) or count
        scoring.check_entries(whole, game.agreement, game.teams)
        is_whole = bool(whole.pile) or not scoring.uncounted(whole, game.teams)
    sight = at.sight.plus(*(line.id for line in at.unseen))
    if whole and is_whole:
        return Plan(outcome, sight, at.checked(e.RoundScored(whole)), kept=Kept())
    return Plan(outcome, sight, kept=replace(at.kept, count=count))


def start_over(at: Situation) -> Plan:
    if at.unseen or (at.count and at.kept.count not in at.saw[:1]):
        return Plan(Outcome.TOO_LATE, at.sight)
    kept = Kept(None, at.kept.count, at.by) if at.count else replace(at.kept, count=None)
    return Plan(Outcome.SAVED, at.sight, kept=kept)


def restore(sent: Command, at: Situation) -> Plan:
    """Take back Start over. Hands that have come since go on top of the old ones."""
    if at.unseen or not (cleared := at.kept.cleared):
        return Plan(Outcome.TOO_LATE, at.sight)
    since = at.count or Result(cleared.winner, side=cleared.side)
    return hand_in(replace(sent, result=since), replace(at, kept=Kept(cleared)), Outcome.SAVED)


def join_the_count(sent: Command, at: Situation) -> Plan:
    mine = at.result_of(sent)
    is_tap = sent.kind is Kind.HAND and mine.order
    if not (is_tap or (at.count and not at.count.order and at.count.winner == mine.winner)):
        raise Refusal("out-of-date")
    return hand_in(sent, at, Outcome.JOINED)


def join_the_round(sent: Command, at: Situation, line: Round) -> Plan:
    """Hands for a round that was saved before they arrived."""
    mine = at.result_of(sent)
    if line.result.order or line.result.winner != mine.winner:
        raise Refusal("out-of-date")
    whole = counts.handed_in(line.result, mine, line.agreement.deck)
    event = at.checked(e.RoundCorrected(line.id, whole))
    replaces = counts.changed_by(line.result, [mine], line.agreement.deck) or (
        mine.pile and line.result.pile
    )
    return Plan(
        Outcome.REPLACED if replaces else Outcome.JOINED, at.up_to(line), event, entry=line.id
    )

"""What becomes of part of a round: some hands, or the places so far, for the shared count."""

from dataclasses import replace
from functools import partial

from referee.game import counts
from referee.game import events as e
from referee.game.checks import check_can_score
from referee.game.commands import Kind, Way
from referee.game.counts import Kept
from referee.game.replay import played_after
from referee.game.situations import Cause, Clash, Plan, Situation, Ways
from referee.game.state import Round
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


def take(at: Situation) -> Plan:
    in_turn = (line for line in at.unseen if not played_after(at.log.entries[line.id - 1].event))
    line = at.own or next(in_turn, None)
    if not (at.sent.result and counts.is_begun(at.mine)):
        return Plan(at.sight) if line or at.count or at.is_superseded else _name_the_winner(at)
    if line:
        return _arrive_late(at, line)
    if at.is_superseded:
        raise Clash(at, Cause.SUPERSEDED)
    if not at.count:
        return _hand_in(at, at.mine)
    return _meet_places(at, at.count) if at.count.order else _meet_hands(at, at.count)


def ways(at: Situation, line: Round | None) -> Ways:
    meets_the_count = at.count and not (line or at.is_superseded)
    if line:
        yield Way.SAME, partial(at.same_as, line)
        yield _way_into(at, line), partial(_join_the_round, at, line)
    if not meets_the_count:
        yield Way.ADD, partial(_for_the_round_under_way, at)
    elif at.count:
        if at.count.order:
            yield Way.JOIN, partial(join_the_count, at)
        yield Way.REPLACE, lambda: _hand_in(at, at.mine)
    if at.later:
        yield Way.MOVE, partial(_for_the_round_under_way, at.later[-1])


def start_over(at: Situation) -> Plan:
    if at.unseen or (at.count and at.kept.count not in at.saw):
        return Plan(at.sight, Way.TOO_LATE)
    kept = Kept(None, at.kept.count, at.by) if at.count else replace(at.kept, count=None)
    return Plan(at.sight, kept=kept)


def join_the_count(at: Situation) -> Plan:
    count, mine = at.count, at.mine
    if count and count.order and at.sent.kind is Kind.HAND:
        return _hand_in(at, replace(count, order=count.order + mine.order))
    if not count or count.order or count.winner != mine.winner:
        raise Refusal("out-of-date")
    return _hand_in(at, mine)


def _for_the_round_under_way(at: Situation) -> Plan:
    """It was entered with no sight of that round's count, so it may only add to it."""
    if not at.count:
        return _hand_in(at, at.mine)
    if not at.count.order and counts.differs_unseen(at.count, at.mine, (), at.game.agreement.deck):
        raise Refusal("out-of-date")
    return join_the_count(at)


def _name_the_winner(at: Situation) -> Plan:
    """Word of who went out, or with no result that nobody is counting after all."""
    if at.sent.result:
        return _hand_in(at, at.mine)
    return Plan(at.sight, kept=replace(at.kept, count=None))


def _meet_places(at: Situation, count: Result) -> Plan:
    """Taps unseen by each other agree if one order begins the other, and neither took any back."""
    mine = at.mine
    if count.order not in (seen.order for seen in at.saw):
        only_add = all(counts.includes(each, seen) for each in (count, mine) for seen in at.saw)
        if count.order == mine.order or (only_add and counts.includes(count, mine)):
            return Plan(at.sight, Way.SAME)
        if not (only_add and counts.includes(mine, count)):
            raise Clash(at, Cause.COUNTED)
    return _hand_in(at, mine)


def _meet_hands(at: Situation, count: Result) -> Plan:
    mine, deck = at.mine, at.game.agreement.deck
    if counts.differs_unseen(count, mine, at.saw, deck):
        raise Clash(at, Cause.COUNTED)
    if all(seen.side != count.side for seen in at.saw):
        # The side belongs to the count, and someone has turned it since.
        mine = counts.turned_over(mine, count.side, deck)
    is_alike = (count.winner, count.side) == (mine.winner, mine.side)
    replaces = counts.changed_by(count, [mine], deck) - {at.me} or not is_alike
    return replace(_hand_in(at, mine), way=Way.REPLACE if replaces else Way.SAVE)


def _hand_in(at: Situation, mine: Result) -> Plan:
    """The last hand saves the round, as does the last place but one."""
    game = at.game
    check_can_score(game)
    if game.rules.scoring == "places" and mine.order:
        count = counts.as_it_counts(mine, game) or mine
        whole = replace(count, order=scoring.with_the_loser(count.order, game.teams))
        is_whole = game.teams.keys() <= set(whole.order)
    else:
        scoring.check_entries(mine, game.agreement, game.teams)
        before = at.kept.count if at.kept.open_in(game) else None
        count = counts.handed_in(before, mine, game.agreement.deck)
        whole = counts.as_it_counts(count, game) or count
        scoring.check_entries(whole, game.agreement, game.teams)
        is_whole = bool(whole.pile) or not scoring.uncounted(whole, game.teams)
    sight = at.sight.plus(*(line.id for line in at.unseen))
    if is_whole:
        return Plan(sight, event=at.checked(e.RoundScored(whole)), kept=Kept())
    return Plan(sight, kept=replace(at.kept, count=count))


def _arrive_late(at: Situation, line: Round) -> Plan:
    """Its round was saved first. Hands that fill a gap there, or change what was seen, go in."""
    saved, mine = line.result, at.mine
    if counts.includes(saved, mine):
        return at.same_as(line)
    is_alike = (saved.winner, saved.side) == (mine.winner, mine.side)
    differs = counts.differs_unseen(saved, mine, at.saw, line.agreement.deck)
    if differs or not is_alike or saved.pile or mine.pile or saved.order:
        raise Clash(at, Cause.SCORED, line)
    return replace(_join_the_round(at, line), way=_way_into(at, line))


def _way_into(at: Situation, line: Round) -> Way:
    saved, mine = line.result, at.mine
    replaces = counts.changed_by(saved, [mine], line.agreement.deck) or (mine.pile and saved.pile)
    return Way.REPLACE if replaces else Way.JOIN


def _join_the_round(at: Situation, line: Round) -> Plan:
    if line.result.order or line.result.winner != at.mine.winner:
        raise Refusal("out-of-date")
    whole = counts.handed_in(line.result, at.mine, line.agreement.deck)
    return Plan(at.up_to(line), event=at.checked(e.RoundCorrected(line.id, whole)), entry=line.id)

"""What becomes of a command: it is saved, another phone has saved it, or a person must choose."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from referee.game import counting, counts
from referee.game import events as e
from referee.game.checks import can_be_followed, check_can_score, check_start
from referee.game.commands import Kind, Sight, Way
from referee.game.counts import Kept
from referee.game.log import Log
from referee.game.next_game import rematch
from referee.game.replay import played_after
from referee.game.situations import Cause, Clash, Plan, Situation, Ways
from referee.game.state import Game, Round
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


def decide(at: Situation, chosen: Way | None = None) -> Plan:
    try:
        return _unasked(at)
    except Clash as found:
        clash = found
    except Refusal as refusal:
        clash = Clash(at, Cause.REFUSED, refusal=refusal)
    refusals = []
    for way, plan in _ways(at, clash):
        try:
            clash.ways[way] = replace(plan(), way=way)
        except Refusal as refusal:
            refusals.append(refusal)
    if chosen and chosen in clash.ways:
        return clash.ways[chosen]
    if refusals and clash.ways.keys() <= {Way.SAME, Way.DROP}:
        clash.refusal = clash.refusal or refusals[0]
    raise clash


def _unasked(at: Situation) -> Plan:
    sent = at.sent
    if sent.is_dropped:
        return _take_back(at)
    if sent.refusal:
        raise sent.refusal
    match sent.kind:
        case Kind.ROUND if not at.own:
            return _round(at)
        case Kind.HAND:
            return counting.take(at)
        case Kind.DROP if not sent.round:
            return counting.start_over(at)
        case Kind.ROUND | Kind.CORRECT | Kind.DROP:
            return _change(at)
        case Kind.REMATCH:
            return _rematch(at)
        case Kind.RULING:
            return _ruling(at)


def _ways(at: Situation, clash: Clash) -> Ways:
    kind, line = at.sent.kind, clash.line
    if kind is Kind.REMATCH:
        if at.later:
            yield Way.SAME, partial(Plan, at.later[0].sight)
        yield Way.AGAIN, partial(_deal, at.game, at)
    elif line and clash.cause is Cause.CORRECTED:
        yield Way.DELETE if _deletes(at) else Way.REPLACE, partial(_rewrite, at, line)
    elif kind is Kind.HAND and at.sent.result:
        yield from counting.ways(at, line)
    elif kind in (Kind.ROUND, Kind.CORRECT) and at.sent.result and not at.own:
        yield from _ways_for_a_round(at, line)
    yield Way.DROP, partial(Plan, at.sight)


# Whole rounds


def _round(at: Situation) -> Plan:
    """Once a person has placed a round, those behind it follow unless they may be twins."""
    if at.unseen:
        twins: list[Round] = []
        with suppress(Refusal):
            twins = [line for line in at.unseen if line.result.winner == at.mine.winner]
            twins.sort(key=lambda line: not _is_twin(line, at.mine))
            # With no cards to compare, two wins for one player look just like one.
            has_cards = scoring.counts_cards(at.unseen[0].agreement.rules)
            if has_cards and not at.earlier and _is_twin(at.unseen[0], at.mine):
                return at.same_as(at.unseen[0])
            if not twins and at.follows is Way.ADD and not at.is_superseded:
                return replace(_add(at), way=Way.ADD)
        raise Clash(at, Cause.SCORED, (twins or at.unseen)[0])
    if at.earlier and at.earlier.entry and at.earlier.way is not Way.DELETE:
        raise Clash(at, Cause.WITHDRAWN)
    if at.is_superseded:
        raise Clash(at, Cause.SUPERSEDED)
    # Places that were on the screen can be taken back there.
    if at.count and not (
        counts.includes(at.mine, at.count) or (at.count.order and at.count in at.saw)
    ):
        if at.follows is Way.EARLIER and at.mine.winner != at.count.winner:
            return replace(_earlier(at), way=Way.EARLIER)
        raise Clash(at, Cause.COUNTED)
    return _score(at)


def _ways_for_a_round(at: Situation, line: Round | None) -> Ways:
    meets_the_count = at.count and not (line or at.is_superseded or at.sent.round)
    if line:
        yield Way.SAME, partial(at.same_as, line)
        yield Way.REPLACE, partial(_rewrite, at, line)
    elif meets_the_count:
        yield Way.JOIN, partial(counting.join_the_count, at)
        yield Way.REPLACE, partial(_score, at)
    yield Way.EARLIER, partial(_earlier, at)
    if not meets_the_count:
        yield Way.ADD, partial(_add, at)
    if at.later:
        yield Way.MOVE, partial(_add, at.later[-1])
    if at.later or not at.game.in_play or at.source is not at.game:
        yield Way.AGAIN, partial(_in_a_new_game, at)


def _is_twin(line: Round, result: Result) -> bool:
    """Whether two phones have scored a round alike, be it by its cards or by its total."""
    with suppress(Refusal):
        scoring.check_entries(replace(result, mixed_decks=True), line.agreement, line.teams)
        points = scoring.round_points(result, line.agreement, line.teams)
        return (result.winner, points) == (line.result.winner, line.points)
    return False


def _score(at: Situation, before: int | None = None) -> Plan:
    """As the round under way, which ends its count, or else as played before an entry."""
    if not before:
        return Plan(at.sight, event=at.checked(e.RoundScored(at.mine)), kept=Kept())
    earlier = (
        entry.id for entry in at.log.in_force if entry.id < before and can_be_followed(entry)
    )
    return Plan(at.sight, event=at.checked(e.RoundScored(at.mine, max(earlier, default=1))))


def _add(at: Situation) -> Plan:
    """After all that is saved, and before the round that is being counted."""
    check_can_score(at.game)
    return _score(at, at.log.version + 1 if at.count else None)


def _earlier(at: Situation) -> Plan:
    """Before the rounds that its sender had not seen, or else before any other such change."""
    with suppress(Refusal):
        if at.sent.round:
            # It corrects a round that is gone, so it takes that one's place.
            return _score(at, at.sent.round)
        if at.unseen:
            first = at.log.entries[at.unseen[0].id - 1]
            return _score(at, after + 1 if (after := played_after(first.event)) else first.id)
        if at.count:
            return _score(at, at.log.version + 1)
    for entry in at.log.in_force:
        if can_be_followed(entry) and not at.sight.knows(entry.id):
            return _score(at, entry.id)
    raise Refusal("out-of-date")


def _in_a_new_game(at: Situation) -> Plan:
    dealt = _deal(at.source, at)
    assert dealt.deal
    fresh = Situation(at.sent, Log.begin(e.Entry(1, dealt.deal)), dealt.sight, at.source)
    return replace(_score(fresh), deal=dealt.deal)


# Corrections


def _take_back(at: Situation) -> Plan:
    """It was dropped on the phone, and may have arrived all the same."""
    if not at.earlier or at.earlier.way in (Way.SAME, Way.DROP):
        return Plan(at.sight, Way.DROP)
    if at.sent.kind is not Kind.ROUND or at.earlier.way in (Way.JOIN, Way.REPLACE):
        return Plan(at.sight, Way.TOO_LATE)
    return replace(_change(at), way=Way.DELETE if at.own else Way.DROP)


def _deletes(at: Situation) -> bool:
    return at.sent.is_dropped or at.sent.kind is Kind.DROP


def _change(at: Situation) -> Plan:
    if not (line := at.own):
        if _deletes(at):
            return Plan(at.sight)
        raise Clash(at, Cause.WITHDRAWN)
    if not _deletes(at) and line.result == at.mine:
        return Plan(at.sight.plus(line.revision), entry=line.id)
    if not at.sight.knows(line.revision) or (at.earlier and at.earlier.way is Way.SAME):
        raise Clash(at, Cause.CORRECTED, line)
    return _rewrite(at, line)


def _rewrite(at: Situation, line: Round) -> Plan:
    if _deletes(at):
        return Plan(at.sight, event=at.checked(e.Deleted(line.id)), entry=line.id)
    was = line.result
    by_hands = counts.has_hands(was) and not (was.pile or at.mine.pile)
    if by_hands and was.winner in scoring.uncounted(at.mine, line.teams):
        raise Refusal("hand-missing", player=was.winner)
    sight = at.sight if at.own else at.up_to(line)
    return Plan(sight, event=at.checked(e.RoundCorrected(line.id, at.mine)), entry=line.id)


# Rematches and rulings


def _rematch(at: Situation) -> Plan:
    has_unseen = any(line.counted for line in at.unseen) and at.follows is not Way.ADD
    if has_unseen and not at.game.in_play:
        # The rounds that wait behind it may be these, which were played before the game ended.
        raise Clash(at, Cause.SCORED)
    if at.later:
        if rematch(at.game) != at.later[0].log.entries[0].event:
            raise Clash(at, Cause.SUPERSEDED)
        return Plan(at.later[0].sight, Way.SAME)
    if at.game.in_play and not at.sent.insists:
        raise Clash(at, Cause.NOT_OVER)
    return _deal(at.game, at)


def _deal(like: Game, at: Situation) -> Plan:
    started, number = rematch(like), [at, *at.later][-1].sight.game + 1
    check_start(started)
    return Plan(Sight(number, number, 1), deal=started)


def _ruling(at: Situation) -> Plan:
    assert at.sent.ruling
    event = at.sent.ruling(at.game)
    if not at.sent.insists and (given := at.game.given_in_this_round(event)):
        return Plan(at.sight, Way.SAME, entry=given.id)
    return Plan(at.sight, event=at.checked(event))

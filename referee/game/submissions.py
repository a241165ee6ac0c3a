"""What becomes of a command: it is saved, another phone has saved it, or a person must choose."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from referee.game import counting, counts
from referee.game import events as e
from referee.game.checks import can_be_followed, check_can_score, check_start
from referee.game.commands import Command, Kind, Outcome, Sight, Way
from referee.game.counts import Kept
from referee.game.log import Log
from referee.game.next_game import rematch
from referee.game.replay import played_after
from referee.game.situations import Cause, Clash, Plan, Situation
from referee.game.state import Game, Round
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


def decide(sent: Command, at: Situation, chosen: Way | None = None) -> Plan:
    try:
        return _unasked(sent, at)
    except Clash as found:
        clash = found
    except Refusal as refusal:
        clash = Clash(Cause.REFUSED)
        clash.refusal = refusal
    refusals = []
    for way, plan in _ways(sent, at, clash):
        try:
            clash.ways[way] = plan()
        except Refusal as refusal:
            refusals.append(refusal)
    if chosen and chosen in clash.ways:
        return clash.ways[chosen]
    if not any(plan.event or plan.kept for plan in clash.ways.values()):
        clash.refusal = clash.refusal or next(iter(refusals), None)
    raise clash


def _unasked(sent: Command, at: Situation) -> Plan:
    if sent.refusal:
        raise sent.refusal
    match sent.kind:
        case Kind.ROUND:
            return _round(sent, at)
        case Kind.HAND:
            return counting.take(sent, at)
        case Kind.DROP if not (sent.of or sent.round):
            return counting.start_over(at)
        case Kind.RESTORE:
            return counting.restore(sent, at)
        case Kind.CORRECT | Kind.DROP:
            return _change(sent, at)
        case Kind.REMATCH:
            return _rematch(sent, at)
        case Kind.RULING:
            return _ruling(sent, at)


def _ways(sent: Command, at: Situation, clash: Clash) -> Iterator[tuple[Way, Callable[[], Plan]]]:
    line = clash.line
    if sent.kind is Kind.REMATCH:
        if at.later:
            yield Way.SAME, lambda: Plan(Outcome.SAME, at.later[0].sight)
        yield Way.AGAIN, partial(_deal, at.game, at, Outcome.ADDED)
    elif line and clash.cause is Cause.CORRECTED:
        yield Way.REPLACE, partial(_rewrite, sent, at, line, Outcome.REPLACED)
    elif sent.kind in (Kind.ROUND, Kind.HAND) and sent.result:
        yield from _ways_for_a_round(sent, at, line)
    yield Way.DROP, lambda: Plan(Outcome.DROPPED, at.sight)


def _ways_for_a_round(
    sent: Command, at: Situation, line: Round | None
) -> Iterator[tuple[Way, Callable[[], Plan]]]:
    is_whole = sent.kind is Kind.ROUND
    as_next = _add if is_whole else counting.hand_in
    if line:
        yield Way.SAME, partial(at.same_as, line)
        if is_whole:
            yield Way.REPLACE, partial(_rewrite, sent, at, line, Outcome.REPLACED)
        else:
            yield Way.JOIN, partial(counting.join_the_round, sent, at, line)
    elif at.count and not at.is_superseded:
        if is_whole or at.count.order:
            yield Way.JOIN, partial(counting.join_the_count, sent, at)
        yield (
            Way.REPLACE,
            partial(_score if is_whole else counting.hand_in, sent, at, Outcome.REPLACED),
        )
    if is_whole:
        yield Way.EARLIER, partial(_earlier, sent, at)
    if line or at.is_superseded or not at.count:
        yield Way.ADD, partial(as_next, sent, at, Outcome.ADDED)
    if at.newest:
        yield Way.MOVE, partial(as_next, sent, at.newest, Outcome.ADDED)
    if is_whole and (at.newest or not at.game.in_play or at.source is not at.game):
        yield Way.AGAIN, partial(_in_a_new_game, sent, at)


# Whole rounds


def _round(sent: Command, at: Situation) -> Plan:
    if at.unseen:
        twins: list[Round] = []
        with suppress(Refusal):
            mine = at.result_of(sent)
            twins = [line for line in at.unseen if line.result.winner == mine.winner]
            twins.sort(key=lambda line: not _is_twin(line, mine))
            # With no cards to compare, two wins for one player look just like one.
            has_cards = scoring.counts_cards(at.unseen[0].agreement.rules)
            if has_cards and not at.earlier and _is_twin(at.unseen[0], mine):
                return at.same_as(at.unseen[0])
            if not twins and at.goes_on(Outcome.ADDED) and not at.is_superseded:
                return _add(sent, at, Outcome.ADDED)
        raise Clash(Cause.SCORED, (twins or at.unseen)[0])
    if at.earlier and at.earlier.entry:
        raise Clash(Cause.WITHDRAWN)
    if at.is_superseded:
        raise Clash(Cause.SUPERSEDED)
    if at.count and not counts.includes(mine := at.result_of(sent), at.count):
        if at.goes_on(Outcome.EARLIER) and mine.winner != at.count.winner:
            return _earlier(sent, at)
        raise Clash(Cause.COUNTED)
    return _score(sent, at, Outcome.SAVED)


def _is_twin(line: Round, result: Result) -> bool:
    """Whether two phones have scored a round alike, be it by its cards or by its total."""
    with suppress(Refusal):
        scoring.check_entries(replace(result, mixed_decks=True), line.agreement, line.teams)
        points = scoring.round_points(result, line.agreement, line.teams)
        return (result.winner, points) == (line.result.winner, line.points)
    return False


def _score(sent: Command, at: Situation, outcome: Outcome, after: int | None = None) -> Plan:
    event = at.checked(e.RoundScored(at.result_of(sent), after))
    _check_pile_or_hands(sent)
    return Plan(outcome, at.sight, event, kept=None if after else Kept())


def _add(sent: Command, at: Situation, outcome: Outcome) -> Plan:
    """After all that is saved, and before the round that is being counted."""
    check_can_score(at.game)
    after = _last_before(at.log, at.log.version + 1) if at.count else None
    return _score(sent, at, outcome, after)


def _earlier(sent: Command, at: Situation) -> Plan:
    """Before the rounds that its sender had not seen, or else before any other such change."""
    if at.unseen:
        first = at.log.entries[at.unseen[0].id - 1]
        with suppress(Refusal):
            after = played_after(first.event) or _last_before(at.log, first.id)
            return _score(sent, at, Outcome.EARLIER, after)
    elif at.count:
        with suppress(Refusal):
            return _score(sent, at, Outcome.EARLIER, _last_before(at.log, at.log.version + 1))
    changes = (x.id for x in at.log.in_force if can_be_followed(x) and not at.sight.knows(x.id))
    if not (change := next(changes, None)):
        raise Refusal("out-of-date")
    return _score(sent, at, Outcome.EARLIER, _last_before(at.log, change))


def _last_before(log: Log, entry_id: int) -> int:
    return max((x.id for x in log.in_force if x.id < entry_id and can_be_followed(x)), default=1)


def _in_a_new_game(sent: Command, at: Situation) -> Plan:
    dealt = _deal(at.source, at, Outcome.ADDED)
    assert dealt.deal
    fresh = Situation(Log.begin(e.Entry(1, dealt.deal)), dealt.sight, at.source)
    return replace(_score(sent, fresh, Outcome.ADDED), deal=dealt.deal)


def _check_pile_or_hands(sent: Command) -> None:
    if sent.result and sent.result.pile and sent.result.hands and not sent.rest:
        raise Refusal("pile-or-hands")


# Corrections


def _change(sent: Command, at: Situation) -> Plan:
    earlier = at.earlier
    if sent.kind is Kind.DROP and earlier:
        if earlier.outcome in (Outcome.SAME, Outcome.DROPPED):
            return Plan(Outcome.DROPPED, at.sight)
        if earlier.kind is not Kind.ROUND or earlier.outcome in (Outcome.JOINED, Outcome.REPLACED):
            return Plan(Outcome.TOO_LATE, at.sight)
    line = at.game.find_round((earlier.entry if earlier else sent.round) or 0)
    if not line:
        if sent.kind is Kind.DROP:
            return Plan(Outcome.SAVED, at.sight)
        raise Refusal("round-gone")
    if sent.result and line.result == at.result_of(sent, line):
        return Plan(Outcome.SAVED, at.sight, entry=line.id)
    if not (line.revision == earlier.wrote if earlier else at.sight.knows(line.revision)):
        raise Clash(Cause.CORRECTED, line)
    return _rewrite(sent, at, line, Outcome.SAVED)


def _rewrite(sent: Command, at: Situation, line: Round, outcome: Outcome) -> Plan:
    if sent.kind is Kind.DROP:
        outcome = Outcome.DELETED if sent.of or outcome.concerns_others else outcome
        return Plan(outcome, at.sight, at.checked(e.Deleted(line.id)), entry=line.id)
    result, was = at.result_of(sent, line), line.result
    by_hands = counts.has_hands(was) and not (was.pile or result.pile)
    if by_hands and was.winner in scoring.uncounted(result, line.teams):
        raise Refusal("hand-missing", player=was.winner)
    event = at.checked(e.RoundCorrected(line.id, result))
    _check_pile_or_hands(sent)
    return Plan(
        outcome, at.up_to(line) if sent.kind is Kind.ROUND else at.sight, event, entry=line.id
    )


# Rematches and rulings


def _rematch(sent: Command, at: Situation) -> Plan:
    has_unseen = any(line.counted for line in at.unseen) and not at.goes_on(Outcome.ADDED)
    if has_unseen and not at.game.in_play:
        # The rounds that wait behind it may be these, which were played before the game ended.
        raise Clash(Cause.SCORED)
    if at.later:
        if rematch(at.game) != at.later[0].log.entries[0].event:
            raise Clash(Cause.SUPERSEDED)
        return Plan(Outcome.SAME, at.later[0].sight, entry=1)
    if at.game.in_play and not sent.insists:
        raise Clash(Cause.NOT_OVER)
    return _deal(at.game, at, Outcome.SAVED)


def _deal(like: Game, at: Situation, outcome: Outcome) -> Plan:
    started, number = rematch(like), (at.newest or at).sight.game + 1
    check_start(started)
    return Plan(outcome, Sight(number, number, 1), deal=started)


def _ruling(sent: Command, at: Situation) -> Plan:
    assert sent.ruling
    event = sent.ruling(at.game)
    if not sent.insists and (given := at.game.given_in_this_round(event)):
        return Plan(Outcome.SAME, at.sight, entry=given.id)
    return Plan(Outcome.SAVED, at.sight, at.checked(event))

"""What becomes of a command: it is saved, another phone has saved it, or a person must choose."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, partial

from referee.game import counts
from referee.game import events as e
from referee.game.checks import can_be_followed, check, check_can_score, check_start
from referee.game.commands import Command, Kind, Outcome, Receipt, Sight, Way
from referee.game.counts import Kept
from referee.game.log import Log
from referee.game.next_game import in_other_game, rematch
from referee.game.replay import played_after
from referee.game.state import Game, Round
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


class Cause(StrEnum):
    SCORED = "scored"
    CORRECTED = "corrected"
    COUNTED = "counted"
    # It was saved, and has since been undone or deleted.
    WITHDRAWN = "withdrawn"
    SUPERSEDED = "superseded"
    NOT_OVER = "not-over"
    REFUSED = "refused"


@dataclass(frozen=True)
class Situation:
    """A game as a command finds it."""

    log: Log
    sight: Sight
    # The game whose ids the command uses.
    source: Game
    kept: Kept = field(default_factory=Kept)
    # The count as the sender saw it, and what they have handed in since.
    saw: Sequence[Result] = ()
    # The sender's seat, and their name.
    me: int | None = None
    by: str = ""
    # The receipts of what it repeats or changes, and of the command that waited before it.
    earlier: Receipt | None = None
    previous: Receipt | None = None
    # The table's newest game, if that is another.
    newest: "Situation | None" = None

    @property
    def game(self) -> Game:
        return self.log.game

    @cached_property
    def unseen(self) -> list[Round]:
        return [line for line in self.game.rounds if not self.sight.knows(line.id)]

    @cached_property
    def count(self) -> Result | None:
        """The open count, once it holds more than who went out."""
        count = self.kept.open_in(self.game)
        return count if count and (counts.has_hands(count) or count.order) else None

    @property
    def is_superseded(self) -> bool:
        return bool(self.newest and self.newest.sight.game > self.sight.latest)


@dataclass(frozen=True)
class Plan:
    outcome: Outcome
    # What the sender then knows of the game that it goes into.
    sight: Sight
    event: e.Event | None = None
    # A game to deal first.
    deal: e.Started | None = None
    # The count afterwards, if it changes.
    kept: Kept | None = None
    # The entry that it is about, unless that is its own event.
    entry: int | None = None


class Clash(Exception):
    """A person must choose. Every way that is offered can be taken."""

    def __init__(self, cause: Cause, line: Round | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        # The saved round that it may be.
        self.line = line
        self.refusal: Refusal | None = None
        self.ways: dict[Way, Plan] = {}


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
            return _hand(sent, at)
        case Kind.DROP if not (sent.of or sent.round):
            return _start_over(at)
        case Kind.RESTORE:
            return _restore(sent, at)
        case Kind.CORRECT | Kind.DROP:
            return _change(sent, at)
        case Kind.REMATCH:
            return _rematch(sent, at)
        case Kind.RULING:
            return _ruling(sent, at)


def _ways(sent: Command, at: Situation, clash: Clash) -> Iterator[tuple[Way, Callable[[], Plan]]]:
    line, newest = clash.line, at.newest
    if sent.kind is Kind.REMATCH:
        if newest:
            yield Way.SAME, lambda: Plan(Outcome.SAME, replace(newest.sight, version=1))
        yield Way.AGAIN, partial(_deal, at, Outcome.ADDED)
    elif line and clash.cause is Cause.CORRECTED:
        yield Way.REPLACE, partial(_rewrite, sent, at, line, Outcome.REPLACED)
    elif sent.kind in (Kind.ROUND, Kind.HAND) and sent.result:
        yield from _ways_for_a_round(sent, at, line)
    yield Way.DROP, lambda: Plan(Outcome.DROPPED, at.sight)


def _ways_for_a_round(
    sent: Command, at: Situation, line: Round | None
) -> Iterator[tuple[Way, Callable[[], Plan]]]:
    is_whole = sent.kind is Kind.ROUND
    as_next = _add if is_whole else _hand_in
    if line:
        yield Way.SAME, partial(_same, at, line)
        if is_whole:
            yield Way.REPLACE, partial(_rewrite, sent, at, line, Outcome.REPLACED)
        else:
            yield Way.JOIN, partial(_join, sent, at, line)
    elif at.count and not at.is_superseded:
        if is_whole:
            yield Way.JOIN, partial(_join_the_count, sent, at)
        yield Way.REPLACE, partial(_score if is_whole else _hand_in, sent, at, Outcome.REPLACED)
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
            mine = _result(sent, at)
            twins = [line for line in at.unseen if line.result.winner == mine.winner]
            twins.sort(key=lambda line: not _is_twin(line, mine))
            # With no cards to compare, two wins for one player look just like one.
            has_cards = scoring.counts_cards(at.unseen[0].agreement.rules)
            if has_cards and not at.earlier and _is_twin(at.unseen[0], mine):
                return _same(at, at.unseen[0])
        raise Clash(Cause.SCORED, (twins or at.unseen)[0])
    if at.earlier and at.earlier.entry:
        raise Clash(Cause.WITHDRAWN)
    if at.is_superseded:
        raise Clash(Cause.SUPERSEDED)
    if at.count and not counts.includes(mine := _result(sent, at), at.count):
        # Once a person has said that these rounds came before the count, only a likeness is asked.
        if (
            at.previous
            and at.previous.outcome is Outcome.EARLIER
            and mine.winner != at.count.winner
        ):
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


def _same(at: Situation, line: Round) -> Plan:
    return Plan(Outcome.SAME, _up_to(at, line), entry=line.id)


def _up_to(at: Situation, line: Round) -> Sight:
    return at.sight.plus(*(each.id for each in at.unseen if each.number <= line.number))


def _score(sent: Command, at: Situation, outcome: Outcome, after: int | None = None) -> Plan:
    event = _checked(at, e.RoundScored(_result(sent, at), after))
    _check_pile_or_hands(sent)
    return Plan(outcome, at.sight, event, kept=None if after else Kept())


def _add(sent: Command, at: Situation, outcome: Outcome) -> Plan:
    """After all that is saved, and before the round that is being counted."""
    check_can_score(at.game)
    after = _last_before(at.log, at.log.version + 1) if at.count else None
    return replace(_score(sent, at, outcome, after), sight=_all_seen(at))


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
    dealt = _deal(at, Outcome.ADDED)
    assert dealt.deal
    fresh = Situation(Log.begin(e.Entry(1, dealt.deal)), dealt.sight, at.source)
    return replace(_score(sent, fresh, Outcome.ADDED), deal=dealt.deal)


# Counting together


def _hand(sent: Command, at: Situation) -> Plan:
    went_into = at.earlier and at.game.find_round(at.earlier.entry or 0)
    counted = (line for line in at.unseen if not played_after(at.log.entries[line.id - 1].event))
    line = went_into or next(counted, None)
    mine = _result(sent, at) if sent.result else None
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
            return _same(at, line)
        differs = counts.differs_unseen(line.result, mine, at.saw, line.agreement.deck)
        is_alike = (line.result.winner, line.result.side) == (mine.winner, mine.side)
        if differs or not is_alike or line.result.pile or mine.pile or line.result.order:
            raise Clash(Cause.SCORED, line)
        return _join(sent, at, line)
    if at.is_superseded:
        raise Clash(Cause.SUPERSEDED)
    count, deck = at.count, at.game.agreement.deck
    if count and not count.order:
        if counts.differs_unseen(count, mine, at.saw, deck):
            raise Clash(Cause.COUNTED)
        if count.side != mine.side and all(seen.side != count.side for seen in at.saw):
            # The side belongs to the count, and someone has turned it since.
            sent = replace(sent, result=counts.turned_over(mine, count.side, deck))
            at = replace(at, source=at.game)
        if counts.changed_by(count, [mine], deck) - {at.me} or count.winner != mine.winner:
            return _hand_in(sent, at, Outcome.REPLACED)
    return _hand_in(sent, at, Outcome.SAVED)


def _hand_in(sent: Command, at: Situation, outcome: Outcome) -> Plan:
    """The last hand saves the round, as does the last place but one."""
    game, mine = at.game, _result(sent, at)
    check_can_score(game)
    if game.rules.scoring == "places":
        back = [_moved(Result(player), at).winner for player in sent.back]
        order = counts.with_places((*(at.count.order if at.count else ()), *mine.order), back, game)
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
    if whole and is_whole:
        return Plan(outcome, _all_seen(at), _checked(at, e.RoundScored(whole)), kept=Kept())
    return Plan(outcome, _all_seen(at), kept=replace(at.kept, count=count))


def _start_over(at: Situation) -> Plan:
    if at.unseen or (at.count and at.kept.count not in at.saw[:1]):
        return Plan(Outcome.TOO_LATE, at.sight)
    kept = Kept(None, at.kept.count, at.by) if at.count else replace(at.kept, count=None)
    return Plan(Outcome.SAVED, at.sight, kept=kept)


def _restore(sent: Command, at: Situation) -> Plan:
    """Take back Start over. Hands that have come since go on top of the old ones."""
    if at.unseen or not (cleared := at.kept.cleared):
        return Plan(Outcome.TOO_LATE, at.sight)
    since = at.count or Result(cleared.winner, side=cleared.side)
    return _hand_in(replace(sent, result=since), replace(at, kept=Kept(cleared)), Outcome.SAVED)


def _join_the_count(sent: Command, at: Situation) -> Plan:
    if not at.count or at.count.order or at.count.winner != _result(sent, at).winner:
        raise Refusal("out-of-date")
    return _hand_in(sent, at, Outcome.JOINED)


def _join(sent: Command, at: Situation, line: Round) -> Plan:
    """Hands for a round that was saved before they arrived."""
    mine = _result(sent, at)
    if line.result.order or line.result.winner != mine.winner:
        raise Refusal("out-of-date")
    whole = counts.handed_in(line.result, mine, line.agreement.deck)
    event = _checked(at, e.RoundCorrected(line.id, whole))
    return Plan(Outcome.JOINED, _up_to(at, line), event, entry=line.id)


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
    if sent.result and line.result == _result(sent, at, line):
        return Plan(Outcome.SAVED, at.sight, entry=line.id)
    if not (line.revision == earlier.wrote if earlier else at.sight.knows(line.revision)):
        raise Clash(Cause.CORRECTED, line)
    return _rewrite(sent, at, line, Outcome.SAVED)


def _rewrite(sent: Command, at: Situation, line: Round, outcome: Outcome) -> Plan:
    if sent.kind is Kind.DROP:
        outcome = Outcome.DELETED if sent.of or outcome.concerns_others else outcome
        return Plan(outcome, at.sight, _checked(at, e.Deleted(line.id)), entry=line.id)
    result, was = _result(sent, at, line), line.result
    by_hands = counts.has_hands(was) and not (was.pile or result.pile)
    if by_hands and was.winner in scoring.uncounted(result, line.teams):
        raise Refusal("hand-missing", player=was.winner)
    event = _checked(at, e.RoundCorrected(line.id, result))
    _check_pile_or_hands(sent)
    return Plan(
        outcome, _up_to(at, line) if sent.kind is Kind.ROUND else at.sight, event, entry=line.id
    )


# Rematches and rulings


def _rematch(sent: Command, at: Situation) -> Plan:
    if not at.game.in_play and any(line.counted for line in at.unseen):
        # The rounds that wait behind it may be these, which were played before the game ended.
        raise Clash(Cause.SCORED)
    if at.newest:
        ours, theirs = rematch(at.game), at.newest.log.entries[0].event
        if ours != theirs:
            raise Clash(Cause.SUPERSEDED)
        return Plan(Outcome.SAME, replace(at.newest.sight, version=1), entry=1)
    if at.game.in_play and not sent.insists:
        raise Clash(Cause.NOT_OVER)
    return _deal(at, Outcome.SAVED)


def _deal(at: Situation, outcome: Outcome) -> Plan:
    # The same people as on the sender's screen, whatever has been dealt since.
    started, number = rematch(at.source if at.newest else at.game), (at.newest or at).sight.game + 1
    check_start(started)
    return Plan(outcome, Sight(number, number, 1), deal=started)


def _ruling(sent: Command, at: Situation) -> Plan:
    assert sent.ruling
    event = sent.ruling(at.game)
    if not sent.insists and (given := at.game.given_in_this_round(event)):
        return Plan(Outcome.SAME, at.sight, entry=given.id)
    return Plan(Outcome.SAVED, at.sight, _checked(at, event))


def _result(sent: Command, at: Situation, line: Round | None = None) -> Result:
    if not sent.result:
        raise Refusal("winner-not-playing", "winner")
    result = _moved(sent.result, at)
    if sent.kind is not Kind.HAND and result.order:
        teams = line.teams if line else at.game.teams
        result = replace(result, order=scoring.with_the_loser(result.order, teams))
    return replace(result, mixed_decks=result.mixed_decks or at.game.mixes_decks)


def _moved(result: Result, at: Situation) -> Result:
    return result if at.source is at.game else in_other_game(result, at.source, at.game)


def _check_pile_or_hands(sent: Command) -> None:
    if sent.result and sent.result.pile and sent.result.hands and not sent.rest:
        raise Refusal("pile-or-hands")


def _all_seen(at: Situation) -> Sight:
    return at.sight.plus(*(line.id for line in at.unseen))


def _checked(at: Situation, event: e.Event) -> e.Event:
    check(at.log, event)
    return event

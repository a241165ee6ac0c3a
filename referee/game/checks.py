"""Whether an event may be added to a game."""

from collections.abc import Sequence
from itertools import chain
from typing import assert_never

from referee.game import events as e
from referee.game.events import Entry, Presence
from referee.game.log import Log
from referee.game.names import NameKey, check_name, name_key
from referee.game.replay import played_after, start
from referee.game.state import Adjustment, Game, Player
from referee.rules import scoring
from referee.rules.agreement import Agreement, check_agreement
from referee.rules.decks import MAX_PLAYERS
from referee.rules.handicaps import Handicap, check_handicap
from referee.rules.refusal import Refusal

MAX_ROUNDS = 1000
MAX_ENTRIES = 5000
# A full game can still be ended, and that undone this many times.
SPARE_ENTRIES = 100
# Leavers keep their row on the sheet, so a game can know more people than it seats.
MAX_PEOPLE = 30
MAX_POINTS = 10_000
# What a running score with no target can bring along from earlier games.
MAX_CARRIED_POINTS = 99_999_999
MAX_REASON_LENGTH = 100
MAX_RULING_LENGTH = 4000
# Nothing more is played in one, but a table can stand at it and ask the referee.
_IN_A_PAST_GAME = (
    e.PastResult | e.Renamed | e.RulingRecorded | e.Deleted | e.Discarded | e.Undone | e.Redone
)


def check_start(started: e.Started, key: NameKey = name_key) -> None:
    agreement, count = started.agreement, len(started.names)
    check_agreement(agreement)
    if {len(started.handicaps), len(started.colors)} - {0, count}:
        raise Refusal("out-of-date")
    for seat, handicap in enumerate(started.handicaps, 1):
        check_handicap(handicap, seat)
    for color in started.colors:
        check_color(color)
    agreement.check_players(count, [handicap.hand_size for handicap in started.handicaps])
    for at, name in enumerate(started.names):
        check_name(name, started.names[:at], "players", key)
    agreement.check_teams(count)
    expected = 2 if agreement.rules.teams else count
    if started.totals and len(started.totals) != expected:
        raise Refusal("totals-count", "totals", count=expected)
    for total in started.totals:
        _check_starting_total(total, agreement, "totals")
    _check_head_starts(start(Entry(1, started)), agreement)


def check(log: Log, event: e.Event) -> None:
    check_room(log.entries, event)
    check_past_or_dealt(log.entries, event)
    if isinstance(event, e.Undone | e.Redone) and not log.undos.allows(event):
        raise Refusal("out-of-date")
    if after := played_after(event):
        check_can_follow(log.undos.in_force.get(after))
        _check_room_for_a_round(log.game)
    check_against(log.game_after(after) if after and not log.game.discarded else log.game, event)


def check_past_or_dealt(entries: Sequence[Entry], event: e.Event) -> None:
    """A game is one or the other from its second entry on."""
    if len(entries) > 1 and isinstance(entries[1].event, e.PastResult):
        if not isinstance(event, _IN_A_PAST_GAME):
            raise Refusal("game-over")
    elif len(entries) > 1 and isinstance(event, e.PastResult):
        raise Refusal("out-of-date")


def check_past_result(past: e.PastResult, key: NameKey = name_key) -> None:
    count = len(past.names)
    if not 2 <= count <= MAX_PLAYERS:
        raise Refusal("past-players", "players", most=MAX_PLAYERS)
    for at, name in enumerate(past.names):
        check_name(name, past.names[:at], "players", key)
    if len(past.rounds) > MAX_ROUNDS:
        raise Refusal("too-many-rounds", most=MAX_ROUNDS)
    seats = range(1, count + 1)
    is_whole = (
        {len(past.places), len(past.totals), len(past.teams)} <= {0, count}
        and {*past.places, *past.teams, *past.went_out} <= {0, *seats}
        and min(past.places, default=1) == 1 <= min(past.teams, default=1)
        and (past.totals or (past.places and not past.rounds))
        and len(past.went_out) == len(past.rounds)
        and all(len(row) == count for row in past.rounds)
    )
    if not is_whole:
        raise Refusal("out-of-date")
    numbers = chain(past.totals, *past.rounds)
    if any(abs(number or 0) > MAX_CARRIED_POINTS for number in numbers):
        raise Refusal("out-of-range", "totals", least=0, most=MAX_CARRIED_POINTS)


def can_be_followed(entry: Entry) -> bool:
    """Whether a late round can name it: it stays in its place until that round is undone."""
    return not (isinstance(entry.event, e.RulingRecorded) or played_after(entry.event))


def check_can_follow(entry: Entry | None) -> None:
    if not (entry and can_be_followed(entry)):
        raise Refusal("out-of-date")


def check_room(entries: Sequence[Entry], event: e.Event) -> None:
    """A game that is full takes nothing more but its ending."""
    endings = e.Finished | e.Discarded
    if len(entries) < MAX_ENTRIES or isinstance(event, endings):
        return
    if isinstance(event, e.Undone | e.Redone) and len(entries) < MAX_ENTRIES + SPARE_ENTRIES:
        about = entries[event.event - 1 : event.event]
        if about and isinstance(about[0].event, endings):
            return
    raise Refusal("too-many-changes", most=MAX_ENTRIES)


def is_full(log: Log) -> bool:
    """Whether a game that is still in play can take no further round."""
    return log.game.in_play and (log.version >= MAX_ENTRIES or log.game.round_number > MAX_ROUNDS)


def check_against(game: Game, event: e.Event, key: NameKey = name_key) -> None:
    """All that can be judged from the game as it stands, without its log."""
    if game.discarded and not isinstance(event, e.Undone):
        raise Refusal("game-discarded")
    match event:
        case e.Started():
            raise Refusal("out-of-date")
        case e.RoundScored(result):
            check_can_score(game)
            scoring.check_result(result, game.agreement, game.teams_with(result.order))
        case e.RoundCorrected(round_id, result):
            if not (line := game.find_round(round_id)):
                raise Refusal("round-gone")
            scoring.check_result(result, line.agreement, line.teams)
        case e.Adjusted():
            _check_adjustment(game, event)
        case e.RulingRecorded():
            for player_id in {event.accused, event.challenger} - {None}:
                _known(game, player_id)
            check_ruling_size(event)
        case e.Deleted(entry_id):
            _check_deletion(game, entry_id)
        case e.Renamed(player_id, name):
            player = _known(game, player_id)
            others = (other.name for other in game.players if other is not player)
            check_name(name, others, key=key)
        case e.Reseated(order):
            if sorted(order) != sorted(game.names):
                raise Refusal("out-of-date")
        case e.DealerPicked(player_id):
            if player_id not in game.teams:
                raise Refusal("out-of-date")
        case e.Joined():
            _check_joining(game, event, key)
        case e.HandicapSet():
            _check_new_handicap(game, event)
        case e.PresenceChanged(player_id, presence):
            _check_presence(game, _known(game, player_id), presence)
        case e.Amended():
            _check_amendment(game, event)
        case e.Finished():
            _check_in_play(game)
            if not game.sheet:
                raise Refusal("nothing-played")
        case e.DeciderCalled():
            if not can_call_decider(game):
                raise Refusal("out-of-date")
        case e.PastResult():
            check_past_result(event, key)
            # Rulings and phones may name any seat that it has had.
            if len(event.names) < len(game.players):
                raise Refusal("out-of-date")
        case e.Discarded() | e.Undone() | e.Redone():
            pass
        case _:
            assert_never(event)


def check_can_score(game: Game) -> None:
    _check_in_play(game)
    _check_room_for_a_round(game)
    if len(set(game.teams.values())) < 2:
        raise Refusal("too-few-playing")


def _check_room_for_a_round(game: Game) -> None:
    if game.round_number > MAX_ROUNDS:
        raise Refusal("too-many-rounds", most=MAX_ROUNDS)


def can_call_decider(game: Game) -> bool:
    return bool(game.outcome and game.outcome.tied and not (game.rounds_not_counted or game.past))


def _check_in_play(game: Game) -> None:
    if not game.in_play:
        raise Refusal("game-discarded" if game.discarded else "game-over")


def check_color(color: int) -> None:
    if not 0 <= color < MAX_PEOPLE:
        raise Refusal("out-of-range", least=0, most=MAX_PEOPLE - 1)


def check_points_and_reason(adjusted: e.Adjusted) -> None:
    if not 1 <= abs(adjusted.points) <= MAX_POINTS:
        raise Refusal("out-of-range", "points", least=1, most=MAX_POINTS)
    if not adjusted.reason.strip():
        raise Refusal("reason-missing", "reason")
    if len(adjusted.reason) > MAX_REASON_LENGTH:
        raise Refusal("text-too-long", "reason", most=MAX_REASON_LENGTH)


def check_ruling_size(ruling: e.RulingRecorded) -> None:
    if not 0 <= ruling.cards <= MAX_POINTS:
        raise Refusal("out-of-range", least=0, most=MAX_POINTS)
    if len(repr(ruling)) > MAX_RULING_LENGTH:
        raise Refusal("text-too-long", most=MAX_RULING_LENGTH)


def _known(game: Game, player_id: int | None) -> Player:
    if not (player := game.player(player_id)):
        raise Refusal("out-of-date")
    return player


def _check_starting_total(total: int, agreement: Agreement, field: str) -> None:
    rules = agreement.rules
    if rules.target is None and rules.scoring != "single":
        if abs(total) > MAX_CARRIED_POINTS:
            raise Refusal("out-of-range", field, least=0, most=MAX_CARRIED_POINTS)
        return
    most = 0 if rules.scoring == "single" else (rules.target or 0) - 1
    if not -MAX_CARRIED_POINTS <= total <= most:
        raise Refusal("starting-total", field, most=most)


def _check_head_starts(game: Game, agreement: Agreement) -> None:
    """Nobody may have won before the first round."""
    for seat, player in enumerate(game.players, 1):
        if player.id in game.head_starts:
            given = player.handicap.starting_total(agreement.rules)
            total = game.total(player) - game.head_starts[player.id] + given
            _check_starting_total(total, agreement, f"head_start-{seat}")


def _check_adjustment(game: Game, adjusted: e.Adjusted) -> None:
    if _known(game, adjusted.player).presence is Presence.LEFT:
        raise Refusal("player-has-left", "player")
    if game.rounds_not_counted:
        raise Refusal("game-over")
    check_points_and_reason(adjusted)


def _check_deletion(game: Game, entry_id: int) -> None:
    lines = [line for line in game.sheet if not isinstance(line, Adjustment) or line.reason]
    if entry_id not in {line.id for line in lines} | {ruling.id for ruling in game.rulings}:
        raise Refusal("round-gone")


def _check_joining(game: Game, joined: e.Joined, key: NameKey) -> None:
    _check_in_play(game)
    for player in game.players:
        if player.presence is not Presence.SEATED and key(player.name) == key(joined.name):
            raise Refusal("name-is-away", "name", text=player.name, player=player.id)
    check_name(joined.name, game.names.values(), key=key)
    if joined.after is not None:
        _known(game, joined.after)
    check_color(joined.color or 0)
    if len(game.players) >= MAX_PEOPLE:
        raise Refusal("too-many-people", "name", most=MAX_PEOPLE)
    handicap = joined.handicap or Handicap()
    check_handicap(handicap, len(game.players) + 1)
    _check_deal(game, [*_hand_sizes(game), handicap.hand_size])
    if game.rules.teams and joined.total:
        raise Refusal("partner-total", "total")
    _check_starting_total(joined.total, game.agreement, "total")


def _check_new_handicap(game: Game, event: e.HandicapSet) -> None:
    player = _known(game, event.player)
    if event.ends_head_start and player.id not in game.head_starts:
        raise Refusal("round-gone")
    if event.ends_head_start and game.rounds_not_counted:
        raise Refusal("game-over")
    check_handicap(event.handicap, game.players.index(player) + 1)
    _check_deal(
        game, [(event.handicap if p is player else p.handicap).hand_size for p in game.playing]
    )


def _hand_sizes(game: Game) -> list[int | None]:
    return [player.handicap.hand_size for player in game.playing]


def _check_deal(game: Game, hand_sizes: Sequence[int | None], *agreements: Agreement) -> None:
    """These hands must be dealt under the given agreements, or else the game's own."""
    for agreement in agreements or (game.agreement, game.terms[-1].agreement):
        agreement.check_players(max(len(hand_sizes), agreement.box.min_players), hand_sizes)


def _check_presence(game: Game, player: Player, presence: Presence) -> None:
    _check_in_play(game)
    if presence is player.presence:
        raise Refusal("out-of-date")
    if presence is Presence.SEATED:
        _check_deal(game, [*_hand_sizes(game), player.handicap.hand_size])
        return
    staying = {team for other, team in game.teams.items() if other != player.id}
    if player.id in game.teams and len(staying) < 2:
        raise Refusal("too-few-staying")


def _check_amendment(game: Game, amended: e.Amended) -> None:
    if amended.waiting and not amended.this_round:
        raise Refusal("out-of-date")
    for agreement in (amended.agreement, amended.from_next_round):
        check_agreement(agreement)
        _check_deal(game, _hand_sizes(game), agreement)
    if game.rounds_not_counted or (game.outcome and not amended.this_round):
        raise Refusal("game-over")
    fresh = amended.this_round and not game.rounds
    _check_totals_carry_on(game.agreement, amended.agreement, fresh)
    _check_totals_carry_on(amended.agreement, amended.from_next_round, fresh=False)
    if amended.agreement.rules.teams != game.rules.teams:
        amended.agreement.check_teams(len(game.playing))
    if fresh and not amended.ends_head_starts:
        _check_head_starts(game, amended.agreement)


def _check_totals_carry_on(before: Agreement, after: Agreement, fresh: bool) -> None:
    """Totals that mean one thing cannot carry on as totals that mean another."""
    if fresh:
        return
    if after.rules.teams != before.rules.teams:
        raise Refusal("scoring-under-way", "teams")
    if scoring.what_totals_count(before.rules) != scoring.what_totals_count(after.rules):
        raise Refusal("scoring-under-way", "scoring")

"""How each event changes a game.

Nothing here refuses. `checks` has already judged each event when it happened, and a correction
to an early round must not make the later ones unreadable.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, assert_never

from referee.game import events as e
from referee.game.events import Entry, Presence
from referee.game.state import Adjustment, Ending, Game, Outcome, Player, Round, Ruling, Terms
from referee.rules import scoring
from referee.rules.agreement import Agreement
from referee.rules.handicaps import Handicap

# Added to an entry's id to give a late joiner an id that nobody else has had, even after an undo.
_LATE_IDS = 100


def joiner_id(entry_id: int) -> int:
    return _LATE_IDS + entry_id


def played_after(event: e.Event) -> int | None:
    return event.after if isinstance(event, e.RoundScored) else None


def place_in_play(entry: Entry) -> tuple[int, int]:
    return played_after(entry.event) or entry.id, entry.id


def replay(entries: Sequence[Entry]) -> Game:
    """The game that these entries make, with every correction applied where its round was."""
    corrections: dict[int, tuple[int, scoring.Result]] = {}
    deleted = set()
    for entry in entries:
        if isinstance(entry.event, e.RoundCorrected):
            corrections[entry.event.round] = (entry.id, entry.event.result)
        elif isinstance(entry.event, e.Deleted):
            deleted.add(entry.event.event)

    game = start(entries[0])
    for entry in sorted(entries[1:], key=place_in_play):
        if entry.id in deleted:
            # An amendment that waited for a deleted round still covered the rounds after it.
            if isinstance(entry.event, e.RoundScored) and not entry.event.after:
                game = _resumed(replace(game, next_agreement=game.terms[-1].agreement))
        elif entry.id in corrections:
            game = _score(game, entry, *corrections[entry.id])
        else:
            game = apply(game, entry)
    return game


def start(entry: Entry) -> Game:
    started = entry.event
    assert isinstance(started, e.Started)
    seats = range(len(started.names))
    colors, handicaps = started.colors or seats, started.handicaps or [Handicap()] * len(seats)
    players = tuple(
        Player(at + 1, name, name, at + 1, color=colors[at], handicap=handicaps[at])
        for at, name in enumerate(started.names)
    )
    carried = dict(enumerate(started.totals, 1))
    game = Game(
        players=_paired(players, started.agreement),
        terms=(Terms(entry.id, entry.at, started.agreement),),
        agreement=started.agreement,
        next_agreement=started.agreement,
        points={player.id: carried.get(player.id, 0) for player in players},
        deal=players[0].id,
        sheet=tuple(Adjustment(entry.id, n, total) for n, total in carried.items() if total),
    )
    return game if started.carried_on else _with_head_starts(game)


def apply(game: Game, entry: Entry) -> Game:
    """The game after one more event. Events that rewrite the past need `replay`."""
    match entry.event:
        case e.RoundScored(result):
            return _score(game, entry, entry.id, result)
        case e.Adjusted(player, points, reason):
            return _adjust(game, Adjustment(entry.id, player, points, reason))
        case e.RulingRecorded() as verdict:
            ruling = Ruling(entry.id, game.round_in_dispute, verdict)
            return replace(game, rulings=(*game.rulings, ruling))
        case e.Renamed(player, name, same_person):
            game = _with_player(game, player, name=name)
            return game if same_person else _with_player(game, player, first_name=name)
        case e.Reseated(order):
            return replace(
                game, players=tuple(sorted(game.players, key=lambda p: order.index(p.id)))
            )
        case e.DealerPicked(player):
            return replace(game, deal=player)
        case e.Joined() as joined:
            return _join(game, entry.id, joined)
        case e.HandicapSet(player, handicap, ends_head_start):
            game = _with_player(game, player, handicap=handicap)
            return _without_head_start(game, player) if ends_head_start else game
        case e.PresenceChanged(player, presence):
            return _come_or_go(game, player, presence)
        case e.Amended() as amended:
            return _amend(game, entry, amended)
        case e.Finished():
            return game if game.outcome else _end(game, Ending.FINISHED_EARLY)
        case e.DeciderCalled():
            if game.outcome and game.outcome.tied and not game.rounds_not_counted:
                return _reopened(replace(game, deciding=game.outcome.teams))
            return game
        case e.Discarded():
            return replace(game, discarded=True)
        case e.PastResult() as past:
            return _as_recalled(game, entry.id, past)
        case e.Started() | e.RoundCorrected() | e.Deleted() | e.Undone() | e.Redone():
            return game
        case _:
            assert_never(entry.event)


def _as_recalled(game: Game, entry_id: int, past: e.PastResult) -> Game:
    seats = range(1, len(past.names) + 1)
    teams = dict(zip(seats, past.teams or seats, strict=True))
    points = dict(zip(seats, past.totals or [0] * len(seats), strict=True))
    rounds = []
    for number, (row, winner) in enumerate(zip(past.rounds, past.went_out, strict=True), 1):
        gains = {player: gain for player, gain in enumerate(row, 1) if gain is not None}
        dealt_in, result = {player: teams[player] for player in gains}, scoring.Result(winner)
        rounds.append(Round(entry_id, number, result, game.agreement, dealt_in, gains, entry_id))
    rest = {at: points[at] - sum(line.points.get(at, 0) for line in rounds) for at in seats}
    starts = [Adjustment(entry_id, at, total) for at, total in rest.items() if total and rounds]
    first = sorted({teams[at] for at, place in enumerate(past.places, 1) if place == 1})
    return replace(
        game,
        players=tuple(
            Player(at, name, name, teams[at], color=at - 1) for at, name in enumerate(past.names, 1)
        ),
        points=points,
        sheet=(*starts, *rounds),
        rounds_played=len(rounds),
        outcome=Outcome(tuple(first), Ending.PLAYED_OUT) if first else None,
        past=past,
    )


def _come_or_go(game: Game, player_id: int, presence: Presence) -> Game:
    if game.outcome:
        # Leaving after a corrected game had already ended costs nobody their win.
        return replace(game, moved_after_the_end={**game.moved_after_the_end, player_id: presence})
    total = next(game.total(player) for player in game.players if player.id == player_id)
    moved = _with_player(
        game, player_id, presence=presence, left_with=total, moved_in=game.round_number
    )
    return _settle(moved) if moved.team_totals else game


def _score(game: Game, entry: Entry, revision: int, result: scoring.Result) -> Game:
    agreement, counted = game.next_agreement, game.outcome is None
    points, teams = scoring.round_points(result, agreement, game.teams), _dealt_in(game, result)
    missed = tuple(player for player in game.teams if counted and player not in teams)
    number = game.round_number
    line = Round(entry.id, number, result, agreement, teams, points, revision, counted, missed)
    after: dict[str, Any] = {"sheet": (*game.sheet, line)}
    # A round that arrives late must not change what the rounds after it were scored by.
    if not played_after(entry.event):
        after["next_agreement"] = game.terms[-1].agreement
    if not counted:
        return replace(game, **after, rounds_not_counted=game.rounds_not_counted + 1)
    game = replace(
        game,
        **after,
        points=_plus(game.points, points),
        rounds_played=game.rounds_played + 1,
        # To the next seat and not the next player in, as whoever is away may be back for it.
        deal=game.seat_after(game.dealer_among(teams)),
        mixes_decks=game.mixes_decks or result.mixed_decks,
    )
    for player in game.players if result.order else ():
        if player.presence is Presence.LEFT and player.id in points:
            game = _with_player(game, player.id, left_with=game.points[player.id])
    if teams[result.winner] in game.deciding:
        return replace(game, outcome=Outcome((teams[result.winner],), Ending.DECIDER), deciding=())
    return _settle(game)


def _dealt_in(game: Game, result: scoring.Result) -> Mapping[int, int]:
    """A correction can put someone out of the game, or back in, but not change who held cards."""
    named = result.players
    teams = game.teams
    if not named <= teams.keys():
        teams = {p.id: p.team for p in game.players if p.id in teams or p.id in named}
    if game.next_agreement.rules.scoring != "elimination":
        return teams
    # There every opponent's hand is in the result.
    sides = {teams[player] for player in named}
    return {player: team for player, team in teams.items() if team in sides}


def _adjust(game: Game, line: Adjustment) -> Game:
    if game.rounds_not_counted:
        return replace(game, sheet=(*game.sheet, replace(line, counted=False)))
    points = _plus(game.points, {line.player: line.points})
    return _settle(replace(game, sheet=(*game.sheet, line), points=points))


def _join(game: Game, entry_id: int, joined: e.Joined) -> Game:
    player_id = team = joiner_id(entry_id)
    if game.rules.teams:
        team = min((1, 2), key=list(game.teams.values()).count)
    if game.outcome:
        game = replace(game, latecomers=game.latecomers | {player_id})
    taken = {player.color for player in game.players}
    color = next(n for n in count() if n not in taken) if joined.color is None else joined.color
    players = list(game.players)
    at = list(game.names).index(joined.after) + 1 if joined.after else len(players)
    handicap = joined.handicap or Handicap()
    players.insert(
        at, Player(player_id, joined.name, joined.name, team, color=color, handicap=handicap)
    )
    start = (Adjustment(entry_id, player_id, joined.total),) if joined.total else ()
    points = {**game.points, player_id: joined.total}
    return replace(game, players=tuple(players), points=points, sheet=game.sheet + start)


def _amend(game: Game, entry: Entry, amended: e.Amended) -> Game:
    from_round = game.round_number + (0 if amended.this_round else 1)
    terms = (*game.terms, Terms(entry.id, entry.at, amended.agreement, from_round))
    if amended.waiting:
        terms = (*terms, Terms(entry.id, entry.at, amended.waiting, from_round + 1))
    agreement, before = amended.in_force_after(game.next_agreement), game.rules
    game = replace(game, terms=terms, next_agreement=agreement)
    if game.rounds_not_counted:
        return game
    if agreement.rules.teams != game.rules.teams:
        game = replace(game, players=_paired(game.players, agreement))
    game = replace(game, agreement=agreement)
    if amended.ends_head_starts:
        level = (replace(p, handicap=replace(p.handicap, head_start=0)) for p in game.players)
        game = _with_head_starts(replace(game, players=tuple(level)))
    turned = scoring.lowest_wins(before) != scoring.lowest_wins(game.rules)
    if game.head_starts and (turned or game.rules.scoring == "single"):
        game = _with_head_starts(game)
    return _settle(game)


def _with_head_starts(game: Game) -> Game:
    """Each head start as points, whose sign follows the way of scoring."""
    given = {player.id: player.handicap.starting_total(game.rules) for player in game.players}
    lines = (
        Adjustment(game.terms[0].id, player, points, is_head_start=True)
        for player, points in given.items()
        if points
    )
    rest = (
        line for line in game.sheet if not (isinstance(line, Adjustment) and line.is_head_start)
    )
    more = {player: points - game.head_starts.get(player, 0) for player, points in given.items()}
    return replace(game, sheet=(*lines, *rest), points=_plus(game.points, more))


def _without_head_start(game: Game, player: int) -> Game:
    sheet = tuple(
        line
        for line in game.sheet
        if not (isinstance(line, Adjustment) and line.is_head_start and line.player == player)
    )
    points = _plus(game.points, {player: -game.head_starts.get(player, 0)})
    return _settle(replace(game, sheet=sheet, points=points))


def _settle(game: Game) -> Game:
    """End the game, or reopen it, as the totals now stand."""
    if game.outcome and game.outcome.ending is Ending.DECIDER:
        return game
    if game.outcome and game.outcome.ending is Ending.FINISHED_EARLY:
        return _end(game, Ending.FINISHED_EARLY)
    totals = {team: n for team, n in game.team_totals.items() if team not in game.late_teams}
    if not game.deciding and scoring.is_over(totals, game.rules, game.rounds_played):
        return _end(game, Ending.PLAYED_OUT)
    return _reopened(game) if game.outcome else _resumed(game)


def _reopened(game: Game) -> Game:
    return _resumed(replace(game, outcome=None, latecomers=frozenset(), moved_after_the_end={}))


def _resumed(game: Game) -> Game:
    """A game in play goes by the next round's agreement; an ended one keeps its last."""
    if game.outcome or game.agreement is game.next_agreement:
        return game
    return replace(game, agreement=game.next_agreement)


def _end(game: Game, ending: Ending) -> Game:
    totals = {team: total for team, total in game.team_totals.items() if team not in game.onlookers}
    outcome = Outcome(scoring.leaders(totals, game.rules), ending)
    return replace(game, outcome=outcome, deciding=())


def _paired(players: Sequence[Player], agreement: Agreement) -> tuple[Player, ...]:
    """Partners sit in alternate seats."""
    if not agreement.rules.teams:
        return tuple(replace(player, team=player.id) for player in players)
    seated = [player.id for player in players if player.presence is Presence.SEATED]
    return tuple(
        replace(p, team=seated.index(p.id) % 2 + 1 if p.id in seated else 1) for p in players
    )


def _with_player(game: Game, player_id: int, **changes: Any) -> Game:
    players = (replace(p, **changes) if p.id == player_id else p for p in game.players)
    return replace(game, players=tuple(players))


def _plus(points: Mapping[int, int], more: Mapping[int, int]) -> dict[int, int]:
    return {player: total + more.get(player, 0) for player, total in points.items()}

"""The little that past games and records need to know of a game."""

from collections import Counter
from dataclasses import dataclass, field

from referee.game.events import Started
from referee.game.log import Log
from referee.game.standings import Standing, standings
from referee.game.state import Ending, Game
from referee.rules import scoring
from referee.rules.handicaps import Handicap, head_start_kind
from referee.rules.house import Scoring


@dataclass(frozen=True, order=True)
class Scale:
    """Points can be compared only when they were counted on the same scale."""

    deck_id: str
    scoring: Scoring
    teams: bool
    box_name: str = ""


@dataclass(frozen=True)
class Haul:
    """The most that one round added to a player's score."""

    scale: Scale
    points: int
    round_number: int


@dataclass(frozen=True)
class Showing:
    """How one player did in one game."""

    id: int
    name: str
    first_name: str
    team: int
    total: int
    # None for a leaver.
    place: int | None
    won: bool
    # False for someone who had a seat but was never dealt in.
    took_part: bool
    rounds: int
    rounds_won: int
    hauls: tuple[Haul, ...]
    bluffs_caught: int
    caught_bluffing: int
    challenges_lost: int
    unos_missed: int
    color: int = 0
    handicap: Handicap = field(default_factory=Handicap)
    # Rounds played on for places in which this player was the one left.
    rounds_lost: int = 0


@dataclass(frozen=True)
class Summary:
    started: int
    deck_id: str
    departures: int
    rounds: int
    rulings: int
    # How many players or teams share the win; 0 while the game is unfinished.
    winning_teams: int
    discarded: bool
    # In seating order.
    showings: tuple[Showing, ...]
    # When its last round was scored. A later correction does not move it.
    played: int = 0
    finished_early: bool = False
    # It was dealt, and nothing more.
    empty: bool = False
    # It took its totals over from the game before.
    carried_on: bool = False
    head_start_kind: str = ""
    box_name: str = ""
    # It was played away from the app.
    is_past: bool = False
    has_totals: bool = True
    # These three are not in the log: the store fills them in. `day` is "" if nobody knows it.
    day: str = ""
    note: str = ""
    has_time: bool = True

    @property
    def has_order(self) -> bool:
        """False if only the winner is known, so that the others are level for want of a record."""
        return self.has_totals or sum(not showing.won for showing in self.showings) == len(
            {showing.place for showing in self.showings if not showing.won}
        )


def summarize(log: Log) -> Summary:
    game, started = log.game, log.entries[0].event
    stopped = game.outcome is not None and game.outcome.ending is Ending.FINISHED_EARLY
    return Summary(
        started=log.entries[0].at,
        deck_id=game.agreement.deck_id,
        departures=game.agreement.departures,
        rounds=game.rounds_played,
        rulings=len(game.rulings),
        winning_teams=len(game.outcome.teams) if game.outcome else 0,
        discarded=game.discarded,
        showings=tuple(_showing(game, standing) for standing in standings(game)),
        played=max(
            (log.entries[line.id - 1].at for line in game.rounds), default=log.entries[0].at
        ),
        finished_early=stopped and scoring.has_an_end(game.rules),
        empty=game.is_empty,
        carried_on=isinstance(started, Started) and started.carried_on,
        head_start_kind=head_start_kind(game.rules),
        box_name=game.agreement.box_name,
        is_past=bool(game.past),
        has_totals=game.has_totals,
    )


def _showing(game: Game, standing: Standing) -> Showing:
    player, won = standing.player, standing.player in game.winners
    dealt = [line for line in game.every_round if line.counted and player.id in line.teams]
    verdicts = [ruling.verdict for ruling in game.rulings]
    as_accused = Counter(v.finding for v in verdicts if v.accused == player.id)
    as_challenger = Counter(v.finding for v in verdicts if v.challenger == player.id)
    return Showing(
        id=player.id,
        name=player.name,
        first_name=player.first_name,
        team=player.team,
        total=standing.total,
        place=standing.place,
        won=won,
        # A game carried on from paper can be finished before any round is scored here.
        took_part=bool(dealt or won or game.past)
        or (not game.rounds_played and player.id in game.teams),
        rounds=len(dealt),
        rounds_won=sum(line.result.winner == player.id for line in dealt),
        hauls=_hauls(game, player.id),
        bluffs_caught=as_challenger["bluff"],
        caught_bluffing=as_accused["bluff"],
        challenges_lost=as_challenger["honest"],
        unos_missed=as_accused["missed-uno"],
        color=player.color,
        handicap=player.handicap,
        rounds_lost=sum(line.result.order[-1:] == (player.id,) for line in dealt),
    )


def _hauls(game: Game, player_id: int) -> tuple[Haul, ...]:
    """One for each scale, as the deck can change in mid-game."""
    best: dict[Scale, Haul] = {}
    for line in game.every_round:
        points, rules = line.points.get(player_id), line.agreement.rules
        # A spreadsheet's row in which nobody went out may be more than one round.
        if points and line.counted and line.result.winner and scoring.counts_cards(rules):
            scale = Scale(
                line.agreement.deck_id, rules.scoring, rules.teams, line.agreement.box_name
            )
            if scale not in best or points > best[scale].points:
                best[scale] = Haul(scale, points, line.number)
    return tuple(best.values())

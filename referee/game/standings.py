"""Who stands where."""

from dataclasses import dataclass
from statistics import fmean

from referee.game.events import Presence
from referee.game.state import Game, Player
from referee.rules import scoring


@dataclass(frozen=True)
class Standing:
    player: Player
    # The position in the seating order, from 1.
    seat: int
    total: int
    # Equal scores share a place. A leaver has none.
    place: int | None
    leads: bool
    eliminated: bool


def standings(game: Game) -> list[Standing]:
    """Every player, in seating order."""
    ranks = _ranks(game)
    order = sorted(ranks.values())
    # While all are level, as at the start, nobody leads.
    anyone_leads = order[0] != order[-1]
    rows = []
    for seat, player in enumerate(game.players, 1):
        total = game.total(player)
        place = None if player.presence is Presence.LEFT else order.index(ranks[player.team]) + 1
        rows.append(
            Standing(
                player=player,
                seat=seat,
                total=total,
                place=place,
                leads=anyone_leads and place == 1,
                eliminated=scoring.is_eliminated(total, game.rules),
            )
        )
    return rows


def podium(game: Game) -> list[Standing]:
    """Every player, best first."""
    return sorted(standings(game), key=lambda row: (row.place is None, row.place, row.player.team))


def plain_scores(game: Game) -> dict[str, object]:
    """For scripts and exports. These keys are public."""
    return {
        "players": [{"name": player.name, "total": game.total(player)} for player in game.players],
        "rounds": game.rounds_played,
        "winners": [player.name for player in game.winners],
    }


def fair_start(game: Game) -> int:
    """A score for a late joiner that is neither a gift nor a lost cause: the table's average."""
    if game.rules.teams or not game.playing or game.rules.scoring == "single":
        return 0
    average = int(fmean(game.total(player) for player in game.playing))
    return min(average, game.rules.target - 1) if game.rules.target else average


def rematch_seating(game: Game) -> tuple[str, ...]:
    return tuple(player.name for player in rematch_players(game))


def rematch_players(game: Game) -> tuple[Player, ...]:
    """Everyone still here, with partners seated alternately so that they stay partners."""
    here = game.still_here
    ours = [player for player in here if player.team == here[0].team]
    theirs = [player for player in here if player.team != here[0].team]
    if game.rules.teams and len(ours) == len(theirs):
        return tuple(player for pair in zip(ours, theirs, strict=True) for player in pair)
    return here


def _ranks(game: Game) -> dict[int, tuple[bool, bool, int, int]]:
    """A sort key for each team: winners, then whoever lasted longer, then the better total."""
    if game.past and game.past.places:
        return {p.team: (False, False, 0, game.past.places[p.id - 1]) for p in game.players}
    winners = game.outcome.teams if game.outcome else ()
    sign = 1 if scoring.lowest_wins(game.rules) else -1
    return {
        team: (
            team not in winners,
            team in game.onlookers,
            -_lasted(game, team, total),
            sign * total,
        )
        for team, total in game.team_totals.items()
    }


def _lasted(game: Game, team: int, total: int) -> int:
    if not scoring.is_eliminated(total, game.rules):
        return game.round_number
    played = (r.number for r in game.rounds if r.counted and team in r.teams.values())
    return max(played, default=0)

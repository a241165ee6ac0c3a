"""What the scoreboard says, for the cases that Ask answers from it."""

from dataclasses import dataclass

from referee.game.standings import podium
from referee.game.state import Game

# Players or teams, each with a number, best first.
Totals = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Score:
    totals: Totals
    rounds: int
    # Empty while all are level, and until the game is won.
    leaders: tuple[str, ...]
    winners: tuple[str, ...]
    # How far those still short of the target are from it: only the one asked about, if any is.
    short: Totals
    # Both are empty once the game is over.
    dealer: str
    dealers_left: str


def score_of(game: Game, asked_about: str | None = None) -> Score:
    names, rules = game.team_names, game.rules
    target = rules.target if rules.target and rules.scoring != "single" else 0
    rows = {row.player.team: row for row in podium(game) if row.place}
    short = {
        team: target - row.total for team, row in rows.items() if target and row.total < target
    }
    asked = {player.team for player in game.players if player.name == asked_about} & short.keys()
    return Score(
        totals=tuple((names[team], row.total) for team, row in rows.items()),
        rounds=game.rounds_played,
        leaders=tuple(names[team] for team, row in rows.items() if row.leads),
        winners=tuple(player.name for player in game.winners),
        short=tuple((names[team], gap) for team, gap in short.items() if team in (asked or short)),
        dealer=game.names[game.dealer] if game.in_play else "",
        dealers_left=game.names[game.left_of(game.dealer)] if game.in_play else "",
    )

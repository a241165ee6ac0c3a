"""The score sheet: each line with the totals after it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from referee.game.state import Adjustment, Game, Round


@dataclass(frozen=True)
class SheetLine:
    line: Round | Adjustment
    # Both by team, which without partners means by player.
    gains: Mapping[int, int]
    totals: Mapping[int, int]

    @property
    def widest(self) -> int:
        """The characters in its longest number. A gain is written with its sign."""
        gains = (f"{gain:+}" for gain in self.gains.values())
        return max(map(len, (*gains, *map(str, self.totals.values()))))


def running_totals(game: Game) -> list[SheetLine]:
    team_of = {player.id: player.team for player in game.players}
    totals = dict.fromkeys(team_of.values(), 0)
    lines = []
    for line in game.sheet:
        gains: Counter[int] = Counter()
        points = line.points if isinstance(line, Round) else {line.player: line.points}
        for player, gain in points.items():
            gains[team_of[player]] += gain
        if line.counted:
            totals = {team: total + gains[team] for team, total in totals.items()}
        lines.append(SheetLine(line, dict(gains), totals))
    return lines

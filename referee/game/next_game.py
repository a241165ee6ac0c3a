"""How a table's next game starts from those before it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from referee.game.events import Started
from referee.game.names import name_key
from referee.game.standings import rematch_players
from referee.game.state import Game, Player
from referee.rules.agreement import Agreement
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


def rematch(game: Game) -> Started:
    """The same people by the same rules, each with their color and handicap."""
    return dealt_to(rematch_players(game), game.terms[-1].agreement)


def carried_on(game: Game) -> Started:
    """The same game on a fresh sheet, for when it is full. Whoever was to deal sits first."""
    players = [player for player in rematch_players(game) if not game.is_eliminated(player)]
    first = next((at for at, player in enumerate(players) if player.id == game.dealer), 0)
    players = players[first:] + players[:first]
    totals = tuple(game.total(player) for player in players[: 2 if game.rules.teams else None])
    started = dealt_to(players, game.terms[-1].agreement)
    return replace(started, totals=totals, carried_on=True)


def colors_for(names: Sequence[str], remembered: Mapping[str, int]) -> dict[str, int]:
    """Each player in the color that they last had, or else the first that nobody has."""
    colors: dict[str, int] = {}
    for name in names:
        if name in remembered and remembered[name] not in colors.values():
            colors[name] = remembered[name]
    for name in names:
        colors.setdefault(name, next(n for n in count() if n not in colors.values()))
    return colors


def dealt_to(players: Sequence[Player], agreement: Agreement) -> Started:
    handicaps = tuple(player.handicap for player in players)
    colors = tuple(player.color for player in players)
    return Started(
        tuple(player.name for player in players),
        agreement,
        handicaps=handicaps if any(handicaps) else (),
        colors=() if colors == tuple(range(len(colors))) else colors,
    )


def in_other_game(result: Result, source: Game, game: Game) -> Result:
    """A round with the ids that the same people have in another game."""
    # A name as it now stands comes before one that someone had at the deal.
    known = {name_key(p.first_name): p.id for p in game.players}
    known |= {name_key(p.name): p.id for p in game.players}

    def same(player: int) -> int:
        if (found := known.get(name_key(source.names[player]))) is None:
            raise Refusal("not-in-that-game", text=source.names[player])
        return found

    return replace(
        result,
        winner=same(result.winner),
        hands=tuple(sorted({same(player): hand for player, hand in result.hands}.items())),
        knocked_out=tuple(sorted(map(same, result.knocked_out))),
        order=tuple(map(same, result.order)),
    )

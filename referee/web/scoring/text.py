"""The state of a game in words, which follow the way of scoring."""

from collections.abc import Mapping, Sequence

from referee.game.events import Presence
from referee.game.standings import Standing
from referee.game.state import Game
from referee.rules import scoring
from referee.rules.agreement import Agreement
from referee.rules.cards import Side
from referee.rules.handicaps import Handicap
from referee.rules.hands import Hand
from referee.web.core.language import _, isolated, ngettext
from referee.web.records.text import how_it_ended

_NAMES_SHOWN = 4


def round_title(game: Game) -> str:
    if game.deciding:
        return _("Deciding round")
    if (limit := game.rules.round_limit) and game.rules.scoring != "single":
        return _("Round %(number)s of %(limit)s", number=game.round_number, limit=limit)
    return _("Round %(number)s", number=game.round_number)


def seat_note(game: Game, row: Standing) -> str:
    """What the scoreboard says under a name, besides who deals."""
    player, rules = row.player, game.rules
    if player.presence is Presence.LEFT:
        return _("Left the game")
    notes = [_("Team %(number)s", number=player.team)] if rules.teams else []
    if row.eliminated and not game.deciding:
        return " · ".join([*notes, _("Out of the game")])
    if row.leads:
        notes.append(_("Lowest, so leads") if scoring.lowest_wins(rules) else _lead(game, row))
    if player.presence is Presence.SITTING_OUT:
        return " · ".join([*notes, _("Sitting out")])
    if player.id == game.left_of(game.dealer):
        notes.append(_("Plays first"))
    return " · ".join(notes + handicap_notes(player.handicap, head_start=False))


def _lead(game: Game, row: Standing) -> str:
    others = (total for team, total in game.team_totals.items() if team != row.player.team)
    lead = row.total - max(others, default=row.total)
    return _("Leads by %(points)s", points=lead) if lead > 0 else _("Leads")


def missed_rounds(game: Game) -> str:
    """Who was left out of which rounds, because of a total that has since been corrected."""
    lines = []
    for player, rounds in game.missed.items():
        numbers = ", ".join(map(str, rounds)) if len(rounds) < 5 else f"{rounds[0]}–{rounds[-1]}"
        name = game.names[player]
        lines.append(
            _("%(name)s was not dealt into rounds %(numbers)s.", name=name, numbers=numbers)
            if rounds[1:]
            else _("%(name)s was not dealt into round %(number)s.", name=name, number=rounds[0])
        )
    return " ".join(lines)


def some_names(players: Sequence[int], game: Game) -> str:
    names = ", ".join(isolated(game.names[player]) for player in players[:_NAMES_SHOWN])
    more = len(players) - _NAMES_SHOWN
    return _("%(names)s and %(count)s more", names=names, count=more) if more > 0 else names


def place_note(game: Game, row: Standing) -> str:
    """Why someone has no real place in a game that has ended."""
    if row.player.id in game.latecomers:
        return _("Came after the game had ended")
    return "" if row.place else _("Left the game")


def winning_line(game: Game, stars: Mapping[int, int]) -> str:
    """Under the winner's name: the total, how the game ended, and the evening's wins."""
    winner, parts = game.winners[0], [how_it_ended(game)]
    if game.rules.scoring != "single":
        parts.insert(0, str(game.total(winner)))
    if len(game.winners) == 1 and (won := stars[winner.id]) > 1:
        parts.append(ngettext("%(num)s win tonight", "%(num)s wins tonight", won))
    return " · ".join(parts)


def handicap_notes(handicap: Handicap, head_start: bool = True) -> list[str]:
    notes = []
    if handicap.hand_size:
        notes.append(ngettext("%(num)s card", "%(num)s cards", handicap.hand_size))
    if handicap.excused:
        notes.append(_("no UNO penalty"))
    if handicap.head_start and head_start:
        notes.append(_("head start %(points)s", points=handicap.head_start))
    return notes


def result_line(
    result: scoring.Result, agreement: Agreement, names: Mapping[int, str], game: Game
) -> str:
    """A round in a few words: "Ben +131"."""
    rules, winner = agreement.rules, names[result.winner]
    if result.order:
        return _("%(first)s first, %(last)s last", first=winner, last=names[result.order[-1]])
    if not scoring.counts_cards(rules):
        return _("%(name)s goes out", name=winner)
    teams = {player: player for player in names} | {p.id: p.team for p in game.players}
    gains = ", ".join(
        f"{isolated(names[player])} +{gain}"
        for player, gain in scoring.round_points(result, agreement, teams).items()
        if player != result.winner or not scoring.lowest_wins(rules)
    )
    if scoring.lowest_wins(rules):
        return _("%(name)s goes out; %(gains)s", name=winner, gains=gains)
    return gains


def worth(hand: Hand, agreement: Agreement) -> str:
    """A hand that has yet to be checked may hold a card from another deck."""
    return str(hand.value(agreement)) if agreement.points.keys() >= set(hand.cards) else "?"


def in_short(result: scoring.Result, game: Game) -> str:
    """What a phone sent. It may have been refused, or name someone whose joining was undone."""
    names = {player: isolated(game.names.get(player, "?")) for player in result.players}
    if result.order:
        return " → ".join(names[player] for player in result.order)
    parts = [_("%(name)s went out", name=names[result.winner])]
    if len(game.agreement.deck.sides) > 1:
        parts.append((_("Dark side") if result.side is Side.DARK else _("Light side")).lower())
    parts += (f"{names[player]} {worth(hand, game.agreement)}" for player, hand in result.hands)
    return ", ".join([*parts, *([worth(result.pile, game.agreement)] if result.pile else [])])


def hands_line(result: scoring.Result, agreement: Agreement, names: Mapping[int, str]) -> str:
    """Who went out and what each hand is worth."""
    values = scoring.hand_values(result, agreement)
    parts = [f"{isolated(names[player])} {value}" for player, value in values.items()]
    if result.pile:
        parts.append(_("one pile of %(points)s", points=result.pile.value(agreement)))
    went_out = _("%(name)s went out", name=names[result.winner])
    return f"{went_out}: {', '.join(parts)}." if parts else f"{went_out}."

"""Results, past games and records in words."""

from fractions import Fraction

from referee.game.standings import podium
from referee.game.state import Ending, Game
from referee.game.summary import Scale, Summary
from referee.rules.decks import find_deck
from referee.rules.scoring import has_an_end
from referee.web.agreement import rules_text as house_rules
from referee.web.agreement import text as agreement
from referee.web.core.language import N_, _, isolated, language, listed, ngettext

PERIODS = {"tonight": N_("Tonight"), "year": N_("This year"), "all": N_("All time")}
_FRACTIONS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


def victory(game: Game) -> str:
    """Who won, as a whole sentence without its full stop."""
    tied = bool(game.outcome and game.outcome.tied)
    return _who_won([player.name for player in game.winners], tied)


def _who_won(winners: list[str], tied: bool) -> str:
    names = listed(winners)
    if tied:
        return _("%(names)s share the win", names=names)
    if len(winners) > 1:
        return _("%(names)s win", names=names)
    return _("%(name)s wins", name=names)


def how_it_ended(game: Game) -> str:
    if game.outcome and game.outcome.ending is Ending.DECIDER:
        return _("Settled by a deciding round")
    if game.outcome and game.outcome.ending is Ending.FINISHED_EARLY and has_an_end(game.rules):
        return ngettext(
            "Finished early, after %(num)s round",
            "Finished early, after %(num)s rounds",
            game.rounds_played,
        )
    return ngettext("After %(num)s round", "After %(num)s rounds", game.rounds_played)


def result_text(game: Game) -> str:
    """For a chat: who won, then a line for each player or team, then the rules."""
    top = (
        f"{victory(game)}. {how_it_ended(game)}"
        if game.outcome
        else _("Standings after round %(number)s", number=game.rounds_played)
    )
    places: dict[int, str] = {}
    for row in podium(game):
        name = isolated(game.team_names[row.player.team])
        line = f"{row.place}. {name}" if row.place else _("%(name)s (left)", name=name)
        places.setdefault(row.player.team, f"{line}: {row.total}")
    rules = f"{agreement.headline(game.agreement)} · {house_rules.short_goal(game.rules)}"
    return "\n".join([f"UNO: {top}", *places.values(), rules])


def outcome(summary: Summary) -> str:
    winners = [showing.name for showing in summary.showings if showing.won]
    return _who_won(winners, tied=summary.winning_teams > 1)


def final_scores(summary: Summary) -> str:
    """Best first: "Ben 512 · Ana + Cy 236"."""
    teams: dict[int, tuple[list[str], int]] = {}
    for player in sorted(summary.showings, key=lambda each: (each.place is None, each.place)):
        name = isolated(player.name) if player.place else _("%(name)s (left)", name=player.name)
        teams.setdefault(player.team, ([], player.total))[0].append(name)
    return " · ".join(f"{' + '.join(names)}\xa0{total}" for names, total in teams.values())


def rules_line(summary: Summary) -> str:
    count = summary.departures
    deck = isolated(summary.box_name) or find_deck(summary.deck_id).name(language())
    changed = ngettext("%(num)s house rule", "%(num)s house rules", count)
    return f"{deck}, {changed}" if count else deck


def scale_name(scale: Scale) -> str:
    parts = [isolated(scale.box_name) or find_deck(scale.deck_id).name(language())]
    if scale.scoring != "winner":
        parts.append(house_rules.label("scoring", scale.scoring))
    if scale.teams:
        parts.append(_("in teams"))
    return " · ".join(parts)


def wins(count: Fraction) -> str:
    whole, part = divmod(count, 1)
    if not part:
        return str(whole)
    if part in _FRACTIONS:
        return f"{whole or ''}{_FRACTIONS[part]}"
    units, hundredths = f"{float(count):.2f}".split(".")
    return _("%(units)s.%(hundredths)s", units=units, hundredths=hundredths)

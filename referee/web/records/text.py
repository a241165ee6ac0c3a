"""Results, past games and records in words."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction

from babel.dates import format_date

from referee.game.events import PastResult
from referee.game.records import Career
from referee.game.season import Season
from referee.game.standings import podium
from referee.game.state import Ending, Game
from referee.game.summary import Scale, Summary
from referee.rules.decks import find_deck
from referee.rules.scoring import has_an_end
from referee.store.days import day_of
from referee.web.agreement import rules_text as house_rules
from referee.web.agreement import text as agreement
from referee.web.core.gate import store, visit
from referee.web.core.language import N_, _, isolated, language, listed, ngettext
from referee.web.core.refusals import add_messages
from referee.web.records import periods
from referee.web.records.periods import Period

add_messages(
    {
        "day-unreadable": N_("“%(text)s” is not a date. Write it like this: 2025-03-01."),
        "day-out-of-range": N_("Choose a date from %(least)s up to today."),
        "days-turned": N_("The first date is after the second."),
        "past-players": N_("A game needs from 2 to %(most)s players."),
        "past-result": N_("Fill in just one of these: the totals, the order or the winner."),
        "past-order": N_("List each player once, best first. Only the last may be left off."),
    }
)

PERIODS = {
    periods.TONIGHT: N_("Tonight"),
    periods.SEASON: N_("Season"),
    periods.YEAR: N_("This year"),
    periods.ALL: N_("All time"),
}
_FRACTIONS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


def places(game: Game) -> list[tuple[int | None, str, int]]:
    """Best first: each player's place, name and total."""
    return [(row.place, row.player.name, row.total) for row in podium(game)]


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
    if game.past and not game.rounds_played:
        return _("Added as a past game")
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
    """For a chat: who won, then a line for each player or team, then its date and rules."""
    top = (
        f"{victory(game)}. {how_it_ended(game)}"
        if game.outcome
        else _("Standings after round %(number)s", number=game.rounds_played)
    )
    places: dict[int, str] = {}
    for row in podium(game):
        name = isolated(game.team_names[row.player.team])
        line = f"{row.place}. {name}" if row.place else _("%(name)s (left)", name=name)
        places.setdefault(row.player.team, f"{line}: {row.total}" if game.has_totals else line)
    about = [_when_played()]
    if not game.past:
        about += [agreement.headline(game.agreement), house_rules.short_goal(game.rules)]
    return "\n".join([f"UNO: {top}", *places.values(), " · ".join(filter(None, about))]).rstrip()


def _when_played() -> str:
    """Of the game on the screen, unless it goes without saying or nobody knows."""
    here = visit()
    when = store().games.caption(here.game_id).day
    if when is None and not here.is_latest:
        when = day_of(here.log.entries[0].at)
    return day(when) if when else ""


def outcome(summary: Summary) -> str:
    winners = [showing.name for showing in summary.showings if showing.won]
    return _who_won(winners, tied=summary.winning_teams > 1)


def final_scores(summary: Summary) -> str:
    """Best first: "Ben 512 · Ana + Cy 236"."""
    teams: dict[int, tuple[list[str], int]] = {}
    for player in sorted(summary.showings, key=lambda each: (each.place is None, each.place)):
        name = isolated(player.name) if player.place else _("%(name)s (left)", name=player.name)
        teams.setdefault(player.team, ([], player.total))[0].append(name)
    if not summary.has_totals:
        return " · ".join(" + ".join(names) for names, _total in teams.values())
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


def past_outcome(result: PastResult) -> str:
    first = [at for at, place in enumerate(result.places) if place == 1]
    sides = {result.teams[at] if result.teams else at for at in first}
    return (
        _who_won([result.names[at] for at in first], len(sides) > 1) if first else _("Unfinished")
    )


def past_scores(result: PastResult) -> str:
    seats = sorted(range(len(result.names)), key=lambda at: result.places[at : at + 1])
    totals = [f"\xa0{total}" for total in result.totals] or [""] * len(seats)
    return " · ".join(isolated(result.names[at]) + totals[at] for at in seats)


def day(text: str) -> str:
    return format_date(date.fromisoformat(text), "medium", language()) if text else _("No date")


def days(first: str, last: str) -> str:
    if first and last:
        return day(first) if first == last else f"{day(first)} – {day(last)}"
    return _("Since %(date)s", date=day(first)) if first else _("Up to %(date)s", date=day(last))


def period_line(period: Period, finished: int) -> str:
    is_plain = period.shortcut not in ("", periods.SEASON)
    name = _(PERIODS[period.shortcut]) if is_plain else days(period.first, period.last)
    return " · ".join([name, ngettext("%(num)s game", "%(num)s games", finished)])


def share(career: Career) -> str:
    return f"{round(100 * career.beaten)}%"


def too_few(season: Season) -> str:
    return ngettext("Fewer than %(num)s game", "Fewer than %(num)s games", season.needed)


def standings_text(season: Season, period: Period, finished: int) -> str:
    """For a chat."""

    def line(career: Career) -> str:
        facts = {"share": share(career), "wins": wins(career.wins), "games": career.games}
        return _("%(name)s: %(share)s, won %(wins)s of %(games)s", name=career.person.name, **facts)

    lines = [f"UNO: {period_line(period, finished)}", _("Share of opponents beaten")]
    lines += [f"{place}. {line(career)}" for place, career in season.ranked]
    if season.others:
        lines += [f"{too_few(season)}:", *map(line, season.others)]
    return "\n".join(lines)


def has_any(career: Career, counts: Iterable[str]) -> bool:
    return any(getattr(career, count) for count in counts)

"""Standings and records, and what the score sheet and the winner's screen need for the race."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.game import race, records
from referee.game.names import name_key
from referee.game.people import people
from referee.game.season import best_first, season
from referee.store.days import read_past_day
from referee.store.phones import Role
from referee.web.core.gate import TABLE, needs, store, visit
from referee.web.core.pages import offer_sentences, render_live, saved, wants_json
from referee.web.core.threads import in_thread
from referee.web.records import past_games, periods, text
from referee.web.records.forms import SeasonForm

blueprint = Blueprint("records", __name__)
blueprint.register_blueprint(past_games.blueprint)
blueprint.add_url_rule(f"{TABLE}/games", view_func=past_games.games)
offer_sentences(blueprint, records=text, chart=race)

MOST_PEOPLE_SHOWN = 50


@blueprint.get(f"{TABLE}/records", endpoint="records")
def show_records() -> ResponseReturnValue:
    found = _standings()
    games, everyone, played = found["games"], found["everyone"], found["played"]
    if wants_json():
        return {"players": list(map(_plain, best_first(played)))}
    careers = played[:MOST_PEOPLE_SHOWN]
    contenders = [career.person for career in careers if career.games]
    asked = name_key(request.args.get("of", visit().name))
    chosen = next(
        (p for p in contenders if name_key(p.name) == asked), next(iter(contenders), None)
    )
    return render_live(
        "records/records.html",
        "records/_records.html",
        **found,
        careers=careers,
        hauls=records.best_hauls(everyone),
        contenders=contenders,
        chosen=chosen,
        rivalries=records.head_to_head(games, contenders, chosen) if chosen else [],
    )


@blueprint.get(f"{TABLE}/records/screen")
def big_screen() -> str:
    return render_live("records/screen.html", "records/_screen.html", **_standings())


@blueprint.route(f"{TABLE}/season", methods=["GET", "POST"])
@needs(Role.PLAYER)
def start_season() -> ResponseReturnValue:
    tables, table = store().tables, visit().table
    form = SeasonForm(start=tables.season_start(table))
    if form.validate_on_submit():
        with form.catching_refusals():
            tables.start_season(table, form.start.data and read_past_day(form.start.data, "start"))
            return saved(".records")
    return render_template("records/season.html", form=form), form.status


def _standings() -> dict[str, Any]:
    table = visit().table
    season_start = store().tables.season_start(table)
    period, every = periods.asked_period(season_start), store().summaries.of(table)
    games = period.of(every)
    # Who is who goes by all games, as a name may have been changed outside the period.
    everyone = in_thread(lambda: [person.within(games) for person in people(every)])
    careers = in_thread(lambda: records.careers(games, everyone))
    played = [career for career in careers if career.rounds or career.games]
    return {
        "period": period,
        "season_start": season_start,
        "query": {key: request.args[key] for key in periods.KEYS if key in request.args},
        "games": games,
        "finished": sum(1 for game in games.values() if game.winning_teams and not game.discarded),
        "everyone": everyone,
        "played": played,
        "season": season(played[:MOST_PEOPLE_SHOWN]),
        "not_shown": len(played[MOST_PEOPLE_SHOWN:]),
    }


def _plain(career: records.Career) -> dict[str, object]:
    """For scripts. These keys are public."""
    wins = int(career.wins) if career.wins.denominator == 1 else float(career.wins)
    return {
        "name": career.person.name,
        "games": career.games,
        "wins": wins,
        "beaten": float(career.beaten),
    }

"""The one gate: every address under /t/<table> is authorized here, against the database.

Reading needs a watcher and anything else a player, unless the view says otherwise with `needs`.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from flask import Blueprint, Flask, abort, current_app, g, request
from werkzeug.exceptions import NotFound

from referee.game.events import Entry, Event
from referee.game.log import Log
from referee.game.state import Game
from referee.settings import Settings
from referee.store.database import CannotWrite
from referee.store.games import GameId
from referee.store.phones import Phone, Role
from referee.store.store import Store
from referee.web.core.changes import changes
from referee.web.core.cookies import phone_hash, renew_phone_cookie
from referee.web.core.forms import asked_number

TABLE = "/t/<table>"

View = TypeVar("View", bound=Callable[..., Any])


class NotAtTable(NotFound):
    """The same for a table that does not exist as for one that is someone else's."""


class Removed(NotAtTable):
    """This phone was at the table until a host removed it."""


class TableDeleted(NotAtTable):
    """This phone was at the table until a host deleted it."""


@dataclass(frozen=True)
class Visit:
    """A phone at a table, and the game that it asked for: the latest, unless `game` says."""

    phone: Phone
    # The phone's owner, for the history.
    name: str
    game_id: GameId
    log: Log
    # The number of the table's newest game.
    latest: int

    @property
    def is_latest(self) -> bool:
        return self.game_id.number == self.latest

    @property
    def table(self) -> str:
        return self.game_id.table

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def can_score(self) -> bool:
        return self.phone.role.covers(Role.PLAYER)

    @property
    def is_host(self) -> bool:
        return self.phone.role is Role.HOST

    @property
    def pin(self) -> dict[str, Any]:
        """For `url_for`: keeps a link on this game when it is an earlier one."""
        return {} if self.is_latest else {"game": self.game_id.number}

    def record(self, event: Event, key: str = "") -> Entry:
        return store().games.record(self.game_id, event, self.name, key)


def store() -> Store:
    opened: Store = current_app.extensions["store"]
    return opened


def settings() -> Settings:
    chosen: Settings = current_app.extensions["settings"]
    return chosen


def visit() -> Visit:
    """For a view under /t/<table>."""
    found: Visit = g.visit
    return found


def visit_if_any() -> Visit | None:
    found: Visit | None = g.get("visit")
    return found


def revisit(newest: bool = False) -> None:
    """For a view that goes on to show what it has saved."""
    here, games = visit(), store().games
    latest = games.latest(here.table)
    game_id = latest if newest or here.is_latest else here.game_id
    g.stamp = changes().stamp(here.table)
    g.visit = replace(here, game_id=game_id, log=games.load(game_id), latest=latest.number)


def needs(role: Role) -> Callable[[View], View]:
    def mark(view: View) -> View:
        view.needs_role = role  # type: ignore[attr-defined]
        return view

    return mark


def anywhere(blueprint: Blueprint, rule: str, **options: Any) -> Callable[[View], View]:
    """Serve a view both with no table and under /t/<table>, as one endpoint.

    `url_for` stays at the current table; `table=None` gives the address that anyone can open.
    """

    def register(view: View) -> View:
        blueprint.add_url_rule(rule, view_func=view, **options)
        blueprint.add_url_rule(TABLE + rule, view_func=view, **options)
        return view

    return register


def install(app: Flask) -> None:
    app.before_request(_admit)

    @app.url_defaults
    def stay_at_table(endpoint: str, values: dict[str, Any]) -> None:
        here = g.get("visit")
        if here and "table" not in values and app.url_map.is_endpoint_expecting(endpoint, "table"):
            values["table"] = here.table


def _admit() -> None:
    if not request.view_args or "table" not in request.view_args:
        return
    table = request.view_args.pop("table")
    # This waits for a form's body. Other requests run meanwhile, so it comes before any reading.
    request.form.get("game")
    opened, reading = store(), request.method in ("GET", "HEAD")
    if not reading:
        opened.database.wait_for_earlier_saves()
    if not (member := opened.phones.place(phone_hash(), table)):
        g.former_table = table
        if opened.phones.was_at_deleted(phone_hash(), table):
            raise TableDeleted
        raise Removed if opened.phones.was_removed(phone_hash(), table) else NotAtTable
    if not member.phone.arrived:
        # If it cannot be written now, the phone's next request will do it.
        with suppress(CannotWrite):
            with opened.database.writing(wait=False):
                opened.phones.update(table, member.phone.id, arrived=True)
            changes().announce(table)
    # Taken before the game is read, so that a change in between is announced again, not missed.
    g.stamp = changes().stamp(table)
    log = opened.games.load(member.game, member.version)
    g.visit = here = Visit(
        member.phone, member.phone.owner(log.game), member.game, log, member.game.number
    )

    view = current_app.view_functions[request.endpoint or ""]
    if not member.phone.role.covers(
        getattr(view, "needs_role", Role.WATCHER if reading else Role.PLAYER)
    ):
        abort(403)
    if reading and "HX-Request" not in request.headers:
        renew_phone_cookie()

    asked = asked_number("game")
    if asked is not None and asked != member.game.number:
        if not opened.games.has(earlier := GameId(table, asked)):
            abort(404)
        g.visit = replace(here, game_id=earlier, log=opened.games.load(earlier))

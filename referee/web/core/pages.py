"""Rendering pages, and the names that every template can use."""

import secrets
from datetime import UTC, datetime
from ipaddress import ip_address
from types import ModuleType
from typing import Any
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, Flask, g, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response
from werkzeug.urls import iri_to_uri

from referee.network import is_loopback, lan_addresses
from referee.web.core.addresses import on_site
from referee.web.core.assets import asset, assets_in, is_always_needed
from referee.web.core.changes import changes
from referee.web.core.cookies import csrf_token
from referee.web.core.edition import is_offered
from referee.web.core.gate import settings, visit_if_any
from referee.web.core.language import LANGUAGES, isolated, language, listed
from referee.web.core.rules_asked import agreement_query, asked_rules, phones_rules


def is_partial() -> bool:
    """Whether htmx asks for part of a page. forms.js sends whole forms through it too."""
    return "HX-Request" in request.headers and "X-Whole-Form" not in request.headers


def wants_json() -> bool:
    return (
        request.accept_mimetypes.best_match(["text/html", "application/json"]) == "application/json"
    )


def render_live(page: str, partial: str, **context: Any) -> str:
    """A whole page, or for htmx just the partial that the page includes."""
    return render_template(partial if is_partial() else page, **context)


def saved(endpoint: str, **values: Any) -> Response:
    """The answer to a form that was saved. It also tells the table's other screens."""
    return saved_then(url_for(endpoint, **values))


def saved_then(address: str) -> Response:
    if here := visit_if_any():
        changes().announce(here.table)
    if "HX-Request" in request.headers:
        return Response(status=204, headers={"HX-Redirect": iri_to_uri(address)})
    return redirect(address, 303)


def own_address(address: str) -> str:
    """An address to go back to, unless it would lead to another site."""
    is_path = address[:1] == "/" and address[1:2] != "/" and "\\" not in address
    return address if is_path and address.isprintable() else on_site()


def offer_sentences(blueprint: Blueprint, **modules: ModuleType) -> None:
    """Let every template word things through these, as `say.scores.victory(game)`."""
    blueprint.record_once(lambda state: state.app.extensions["say"].update(modules))


def public_url(path: str) -> str:
    """An address that another phone can open, even when this browser is on localhost."""
    if settings().url:
        return settings().url + path.removeprefix(on_site(""))
    root = urlsplit(request.host_url)
    if settings().on_network and is_loopback(root.hostname or "") and (found := lan_addresses()):
        return f"{root.scheme}://{found[0]}{f':{root.port}' if root.port else ''}{path}"
    return request.host_url.rstrip("/") + path


def on_home_network() -> bool:
    """Whether the server is likely to be someone's laptop, going by the address in use."""
    host = urlsplit(request.host_url).hostname or ""
    if not is_offered("home.follow_link"):
        return False
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))


def moment(at: int, style: str = "time") -> Markup:
    """A `time`, `date` or `datetime` in UTC, which a script rewrites in the phone's time zone."""
    when = datetime.fromtimestamp(at, UTC)
    shown = {"time": "%H:%M UTC", "date": "%Y-%m-%d", "datetime": "%Y-%m-%d %H:%M UTC"}[style]
    return Markup('<time datetime="{}" data-show="{}">{}</time>').format(
        when.strftime("%Y-%m-%dT%H:%M:%SZ"), style, when.strftime(shown)
    )


def csrf_field() -> Markup:
    return Markup('<input type="hidden" name="csrf_token" value="{}">').format(csrf_token())


def _key_field() -> Markup:
    return Markup(f'<input type="hidden" name="key" value="{secrets.token_hex(8)}">')


def _language_link(code: str) -> str:
    query = urlencode(
        [pair for pair in request.args.items(multi=True) if pair[0] not in ("lang", "hand")]
    )
    back = on_site(f"{request.path}?{query}" if query else request.path)
    return on_site(f"/language/{code}?{urlencode({'next': back})}")


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        LANGUAGES=LANGUAGES,
        agreement_query=agreement_query,
        asked_rules=asked_rules,
        asset=asset,
        assets_in=assets_in,
        is_always_needed=is_always_needed,
        csrf_field=csrf_field,
        form_token=csrf_token,
        on_home_network=on_home_network,
        on_site=on_site,
        key_field=_key_field,
        language=language,
        language_link=_language_link,
        listed=listed,
        moment=moment,
        phones_rules=phones_rules,
        public_url=public_url,
        say=app.extensions.setdefault("say", {}),
    )

    app.jinja_env.filters["name_in"] = lambda player, game: isolated(game.names[player])

    @app.context_processor
    def at_table() -> dict[str, Any]:
        return {"visit": g.get("visit")}

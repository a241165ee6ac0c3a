"""What a phone needs to install the app and open it offline. Browsers use it only over https."""

import hashlib
import json

from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.web.core.addresses import on_site
from referee.web.core.assets import STATIC, VERSION, asset, assets_in
from referee.web.core.gate import anywhere, visit_if_any
from referee.web.core.language import language
from referee.web.core.rules_asked import asked_rules
from referee.web.rulings.offline import addresses as ruling_pages

blueprint = Blueprint("offline", __name__)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    return Response(manifest_of(), mimetype="application/manifest+json")


def manifest_of(prefix: str = "") -> str:
    """With a prefix of ".", its addresses hold wherever it is put."""
    icons = [
        {
            "src": prefix + asset(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": "UNO Referee",
        "short_name": "Referee",
        "start_url": prefix + on_site(),
        "display": "standalone",
        "background_color": "#faf7f0",
        "theme_color": "#faf7f0",
        "icons": icons,
    }
    return json.dumps(app)


@blueprint.get("/worker.js")
def worker() -> Response:
    """A service worker controls only addresses under its own, so it is served from the root."""
    return Response((STATIC / "js" / "worker.js").read_bytes(), mimetype="text/javascript")


@blueprint.get("/offline")
def needs_the_server() -> str:
    """What the service worker shows for a page that it has no copy of."""
    return render_template("home/offline.html")


@anywhere(blueprint, "/offline.json")
def pages_to_keep() -> ResponseReturnValue:
    """What the service worker keeps besides the scoreboard, and a name that changes with it."""
    pages = [url_for(".needs_the_server"), url_for("rulebook.everything")]
    depends_on: list[object] = [VERSION, language(), asked_rules()]
    if here := visit_if_any():
        game = here.game
        pages += ruling_pages()
        depends_on += [here.game_id, here.can_score, game.agreement, game.in_play]
        depends_on += [(p.id, p.name, p.handicap, p.id in game.teams) for p in game.players]
    return {
        "edition": hashlib.sha256(repr(depends_on).encode()).hexdigest()[:16],
        "pages": pages,
        "files": assets_in("js"),
    }

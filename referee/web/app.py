"""The app factory."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from referee.settings import RESOURCES, Settings
from referee.store.store import Store
from referee.web.agreement import views as agreement
from referee.web.core import (
    assets,
    changes,
    cookies,
    edition,
    errors,
    gate,
    language,
    pages,
    passphrase,
    responses,
    sizes,
)
from referee.web.home import views as home
from referee.web.records import views as records
from referee.web.rulebook import views as rulebook
from referee.web.rulings import views as rulings
from referee.web.scoring import views as scoring
from referee.web.table import views as table
from referee.web.transfer import views as transfer

BLUEPRINTS = (
    home.blueprint,
    agreement.blueprint,
    scoring.blueprint,
    rulings.blueprint,
    rulebook.blueprint,
    table.blueprint,
    records.blueprint,
    transfer.blueprint,
)


class _Request(cookies.WholeCookies, sizes.UploadsInMemory):
    pass


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    app = Flask(
        "referee",
        template_folder=RESOURCES / "templates",
        static_folder=assets.STATIC,
        static_url_path=assets.ADDRESS,
    )
    app.request_class = _Request
    app.extensions["settings"] = settings
    app.extensions["store"] = store = Store(settings.data)
    store.tables.sweep()
    if settings.proxies:
        hops = settings.proxies
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops, x_host=hops)  # type: ignore[method-assign]

    # The gate comes before the CSRF check, so that a stranger learns nothing from either.
    for part in (responses, sizes, gate, edition, cookies):
        part.install(app)
    for part in (language, assets, pages, errors, changes, passphrase):
        part.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app

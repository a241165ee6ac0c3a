"""What this copy's host can do: a server, or one phone's browser in the pocket edition.

Nothing else asks which of the two it is.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import Flask, abort, current_app, request, url_for


def N_(message: str) -> str:
    """As in `language`, which builds on this module."""
    return message


@dataclass(frozen=True)
class Edition:
    # Endpoints, and whole blueprints, that are neither shown nor served.
    lacks: tuple[str, ...] = ()
    # Whether strangers can reach it, so that their tries must be counted.
    is_throttled: bool = True
    # Whether its pages stand in a frame of its own site.
    is_framed: bool = False
    # What every page runs besides, and sentences that take the place of others.
    scripts: tuple[str, ...] = ()
    rewordings: Mapping[str, str] = field(default_factory=dict)


# A server copies its own data, and so asks nobody to.
SERVER = Edition(lacks=("home.copies",))
POCKET = Edition(
    lacks=(
        "home.enter_code",
        "home.follow_link",
        "home.offline",
        "records.big_screen",
        "table.host",
        "table.make_host",
        "table.make_player",
        "table.own",
        "table.phones",
        "table.remove_phone",
        "table.reset_links",
        "table.stream",
    ),
    is_throttled=False,
    is_framed=True,
    scripts=("js/pocket/framed.js",),
    rewordings={
        "Offline.": N_("The app is slow to answer."),
        "Asking the server…": N_("One moment…"),
        "The server will confirm the winner.": N_("Saving…"),
        "Entries that are only on this phone so far: %(count)s.": N_("Not saved yet: %(count)s."),
        "That needs the server, which is out of reach. Try again when it is back.": N_(
            "The app did not answer. Try again, or close it and open it again."
        ),
        "The server is out of reach, so your change has not been ruled on.": N_(
            "The app did not answer, so your change has not been ruled on."
        ),
        "This question was not answered, as the server is out of reach.": N_(
            "The app did not answer this question."
        ),
        "Typed words need the server. Tap the cards, or enter a total.": N_(
            "The app did not answer. Tap the cards, or enter a total."
        ),
        "The server cannot read this round. Drop it and enter it again.": N_(
            "This round cannot be read. Drop it and enter it again."
        ),
        "The server does not have the game that this round belongs to.": N_(
            "The game that this round belongs to is not on this phone."
        ),
        "Something went wrong on the server. Nothing that was saved is lost.": N_(
            "Something went wrong. Nothing that was saved is lost."
        ),
        "The server could not write to its disk, which may be full. Free some space on it.": N_(
            "This phone's storage is full. Free some space on it."
        ),
        "The server's data folder is read-only. Make it writable again.": N_(
            "The browser refuses to store anything. Allow this site to keep data."
        ),
        "This phone is not at that table": N_("That table is not on this phone"),
        "Scan the table's QR code, open its link, or type its code on the home page.": N_(
            "A table stays in the browser that made it. To bring it here, export it and import it."
        ),
        "The host has deleted the table, with all its games.": N_(
            "The table is gone, with all its games."
        ),
        "Name, big screen, export, hosting": N_("Name, copies, export, import"),
        "Every game, record and link of this table goes, for everyone."
        " This is the one thing that cannot be undone.": N_(
            "Every game and record of this table goes. This is the one thing that cannot be undone."
        ),
        "Backups and daily copies made before now still hold the table,"
        " as do files exported from it.": N_("Only a copy that you have saved can bring it back."),
    },
)


def edition() -> Edition:
    return POCKET if current_app.extensions["settings"].pocket else SERVER


def is_offered(endpoint: str) -> bool:
    return not any(f"{endpoint}.".startswith(f"{name}.") for name in edition().lacks)


def url_if_offered(endpoint: str) -> str:
    return url_for(endpoint) if is_offered(endpoint) else ""


def reworded(message: str) -> str:
    return edition().rewordings.get(message, message) if current_app else message


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        edition=edition, is_offered=is_offered, url_if_offered=url_if_offered
    )

    @app.before_request
    def refuse_what_is_not_offered() -> None:
        if not is_offered(request.endpoint or ""):
            abort(404)

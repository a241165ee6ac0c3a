"""`referee serve`."""

import errno
import sys
from functools import partial
from pathlib import Path

import click
import gevent
from gevent.event import Event

from referee import photo
from referee.cli import options
from referee.cli.copying import copy_daily
from referee.cli.greeting import greet
from referee.network import is_loopback, lan_addresses
from referee.rulebook.asking import replies
from referee.settings import Settings
from referee.store.database import UnusableDatabase
from referee.web.app import create_app
from referee.web.core.language import LANGUAGES
from referee.web.core.server import listen, run
from referee.web.table import own_tables


@click.command(context_settings={"show_default": True})
@click.option(
    "--host",
    default=options.EVERY_INTERFACE,
    envvar="REFEREE_HOST",
    show_envvar=True,
    help="The address to listen on. The default lets in the local network.",
)
@options.port
@options.data
@options.url
@click.option(
    "--proxies",
    type=click.IntRange(0, 5),
    default=Settings.proxies,
    envvar="REFEREE_PROXIES",
    show_envvar=True,
    help="How many reverse proxies stand in front.",
)
@click.option(
    "--tables-per-hour",
    type=click.IntRange(1),
    default=Settings.tables_per_hour,
    envvar="REFEREE_TABLES_PER_HOUR",
    show_envvar=True,
    help="New tables allowed from one address.",
)
@click.option(
    "--streams-per-address",
    type=click.IntRange(1),
    default=Settings.streams_per_address,
    envvar="REFEREE_STREAMS_PER_ADDRESS",
    show_envvar=True,
    help="Live screens allowed at once from one address.",
)
@click.option("--log", is_flag=True, envvar="REFEREE_LOG", show_envvar=True, help="Log requests.")
@click.option(
    "--passphrase",
    default="",
    envvar="REFEREE_PASSPHRASE",
    show_envvar=True,
    help="Ask for this before a table is made or imported. Other users of this computer can see"
    " a command's options, so prefer the variable.",
)
def serve(
    host: str,
    port: int,
    data: Path,
    url: str,
    proxies: int,
    tables_per_hour: int,
    streams_per_address: int,
    log: bool,
    passphrase: str,
) -> None:
    """Start the server and print its address."""
    if passphrase.isspace():
        raise click.BadParameter("nobody could type one of only spaces", param_hint="--passphrase")
    try:
        listener = listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is in use. Stop the other program, or choose another with --port."
            ) from error
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
    settings = Settings(
        data=data,
        url=url,
        on_network=bool(url or proxies) or not is_loopback(host),
        proxies=proxies,
        tables_per_hour=tables_per_hour,
        streams_per_address=streams_per_address,
        passphrase=passphrase,
    )
    try:
        app = create_app(settings)
    except UnusableDatabase as error:
        raise click.ClickException(str(error)) from error
    port = listener.getsockname()[1]
    address = url or options.own_address(host, port)

    remarks = [f"Games are kept in {data}. Ctrl-C stops the server."]
    # This link is a secret, so it goes to a person and never into a log.
    if sys.stdout.isatty() and app.extensions["store"].tables.recent():
        own = f"http://localhost:{port}{own_tables.address(app)}"
        is_reached = host in (options.EVERY_INTERFACE, "127.0.0.1", "localhost")
        way = f"On this computer, open {own}" if is_reached else "Run the command `tables`."
        remarks.insert(0, f"Host locked out? {way}")
    if host == options.EVERY_INTERFACE and not url and (others := lan_addresses()[1:3]):
        remarks.append(
            f"If a phone cannot connect, try {' or '.join(f'http://{o}:{port}' for o in others)}"
        )
    if reason := photo.why_unavailable():
        remarks.insert(0, f"No camera: {reason}"[:160])
    if passphrase:
        remarks.append("Making or importing a table needs the passphrase.")

    # The first question would otherwise hold up every table while Ask loads.
    for language in LANGUAGES:
        replies.load(language)

    stopped = Event()
    copying = gevent.spawn(copy_daily, data, stopped)
    run(app, listener, partial(greet, address, remarks), app.extensions["changes"].close, log)
    stopped.set()
    copying.join()
    app.extensions["store"].database.close()

"""`referee serve`."""

import errno
import sys
from pathlib import Path

import click
import gevent

from referee.cli import options
from referee.cli.copying import copy_daily
from referee.cli.qr import print_code
from referee.network import is_loopback, lan_addresses
from referee.settings import Settings
from referee.store.database import UnusableDatabase
from referee.store.phones import Role
from referee.store.store import Store
from referee.web.app import create_app
from referee.web.core.server import listen, run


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

    def announce() -> None:
        click.echo(f"UNO Referee is at {address}")
        print_code(address)
        if host == options.EVERY_INTERFACE and not url:
            for other in lan_addresses()[1:]:
                click.echo(f"If a phone cannot connect, try http://{other}:{port}")
        # A host link is a secret, so it goes to a person and never into a log.
        if sys.stdout.isatty():
            _print_last_table(app.extensions["store"], address)
        if passphrase:
            click.echo("Making or importing a table needs the passphrase.")
        click.echo(f"Games are kept in {data}. Ctrl-C stops the server.")

    copying = gevent.spawn(copy_daily, data)
    run(app, listener, announce, app.extensions["changes"].close, log)
    copying.kill()
    app.extensions["store"].database.close()


def _print_last_table(store: Store, address: str) -> None:
    for table in store.tables.recent()[:1]:
        names = store.games.load(store.games.latest(table)).game.names.values()
        link = f"{address}/j/{store.links.token(table, Role.HOST)}"
        click.echo(f"To reopen the last table ({', '.join(names)}) as its host: {link}")
        print_code(link)

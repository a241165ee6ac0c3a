"""What the server prints as it starts: one code, the public one, last, in a window of 24 rows."""

import sys
from collections.abc import Sequence

import click
import colorama

from referee.cli.qr import code_lines

# The last row holds the cursor.
_ROWS, _COLUMNS = 23, 80


def greet(address: str, remarks: Sequence[str]) -> None:
    """Remarks come the most important first, as the last are left out if there is no room."""
    # The classic Windows console shows colors only once it is asked to.
    colorama.just_fix_windows_console()
    # With no block characters, a code would be taller than the window.
    code = code_lines(address) if sys.stdout.encoding.lower().startswith("utf") else []
    room = _ROWS - len(code)
    for line in (f"UNO Referee is at {address}", *remarks):
        room -= -(-len(line) // _COLUMNS)
        if room >= 0 or not sys.stdout.isatty():
            click.echo(line)
    for line in code:
        click.echo(line, color=True)

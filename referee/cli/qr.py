"""A QR code in the terminal."""

import io

import click
import segno

# Left to the terminal's colors, the code is inverted on a light background. Themes redefine the
# first 16 of the 256 colors, so these are the white and black from beyond them.
_WHITE, _BLACK = 231, 16


def code_lines(link: str) -> list[str]:
    """Two modules to a row of block characters."""
    drawn = io.StringIO()
    segno.make_qr(link, error="l").terminal(drawn, compact=True, border=2)
    return [click.style(line, fg=_WHITE, bg=_BLACK) for line in drawn.getvalue().splitlines()]

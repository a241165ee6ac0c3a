"""The terminal's QR code, as a light or a dark terminal would paint it."""

import re

import pytest
import segno

from referee.cli.qr import code_lines

LINK = "http://192.168.1.7:8000"
DARK, LIGHT = 1, 0
COLORS = {"16": DARK, "231": LIGHT}
# Whether a character's upper and lower halves have the color of the text.
INKED = {" ": (False, False), "▀": (True, False), "▄": (False, True), "█": (True, True)}


def painted(output, background):
    """For each line, the colors of its characters' upper halves and those of the lower."""
    plain = {"38": 1 - background, "48": background}
    style, rows = plain, []
    for line in output.splitlines():
        cells = []
        for escape, character in re.findall(r"\x1b\[([\d;]+)m|(.)", line):
            match escape.split(";"):
                case ["0"]:
                    style = plain
                case [layer, "5", color]:
                    style = style | {layer: COLORS[color]}
                case _:
                    halves = INKED[character]
                    cells.append([style["38" if h else "48"] for h in halves])
        rows.extend(zip(*cells, strict=True))
    assert style == plain
    return rows


@pytest.mark.parametrize("background", [DARK, LIGHT])
def test_it_is_dark_on_light_whatever_the_terminals_colors(background):
    rows = painted("\n".join(code_lines(LINK)), background)
    assert rows[:-1] == list(segno.make_qr(LINK, error="l").matrix_iter(border=2))

"""Draws a QR code in text, so that it scans under any terminal theme."""

import itertools

import click
import segno

# A terminal's theme can change the first sixteen colours, but not these two.
_BLACK, _WHITE = 16, 231


def qr_text(url: str, *, colour: bool) -> str:
    """Draw the code. Without colour the text may be dark or light, so its negative is drawn beside it."""
    rows = segno.make_qr(url, error="l").matrix_iter(border=2)
    lines = []
    for upper, lower in itertools.zip_longest(rows, rows, fillvalue=itertools.repeat(0)):
        cells = [top + 2 * bottom for top, bottom in zip(upper, lower, strict=False)]
        code, negative = ("".join(blocks[cell] for cell in cells) for blocks in (" ▀▄█", "█▄▀ "))
        lines.append(click.style(code, fg=_BLACK, bg=_WHITE) if colour else f"{negative}  {code}")
    return "\n".join(lines)

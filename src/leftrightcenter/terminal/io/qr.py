"""A QR code in text, which scans whatever the terminal's theme."""

import itertools

import click
import segno

# Unlike the first sixteen colours, these two are not the theme's to change.
_BLACK, _WHITE = 16, 231


def qr_text(url: str, *, colour: bool) -> str:
    """Without colour nobody knows whether ink is dark, so the code stands beside its negative."""
    rows = segno.make_qr(url, error="l").matrix_iter(border=2)
    lines = []
    for upper, lower in itertools.zip_longest(rows, rows, fillvalue=itertools.repeat(0)):
        cells = [top + 2 * bottom for top, bottom in zip(upper, lower, strict=False)]
        code, negative = ("".join(blocks[cell] for cell in cells) for blocks in (" ▀▄█", "█▄▀ "))
        lines.append(click.style(code, fg=_BLACK, bg=_WHITE) if colour else f"{negative}  {code}")
    return "\n".join(lines)

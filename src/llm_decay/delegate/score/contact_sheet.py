"""A relay's images side by side."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageOps

# In pixels.
_SIDE, _CAPTION, _GAP = 160, 20, 4
_COLUMNS = 7


def contact_sheet(captioned: Sequence[tuple[str, Image.Image | None]]) -> Image.Image:
    width, height = _SIDE + _GAP, _SIDE + _CAPTION + _GAP
    size = (min(len(captioned), _COLUMNS) * width + _GAP, math.ceil(len(captioned) / _COLUMNS) * height + _GAP)
    sheet = Image.new("RGB", size, "white")
    for place, (caption, image) in enumerate(captioned):
        cell = Image.new("RGB", (_SIDE, _SIDE + _CAPTION), "white")
        if image:
            cell.paste(ImageOps.pad(image, (_SIDE, _SIDE), Image.Resampling.LANCZOS, "white"))
        ImageDraw.Draw(cell).text((0, _SIDE + 2), caption, "black", font_size=13)
        sheet.paste(cell, (_GAP + place % _COLUMNS * width, _GAP + place // _COLUMNS * height))
    return sheet

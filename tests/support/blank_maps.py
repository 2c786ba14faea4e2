"""Sparing a judge the drawing of its maps, where nobody looks at them."""

from io import BytesIO
from unittest.mock import patch

from PIL import Image


def without_maps():
    """Within this block, each picture of a letter is one pixel."""
    blank = BytesIO()
    Image.new("RGB", (1, 1)).save(blank, "PNG")
    return patch("adjudicator.daemon.drawing.Illustrator._draw", lambda self, picture: blank.getvalue())

"""A page as HTML for mail: the same words as the plain part, with styles inline and room for maps."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from ..engine import Figure
from .blocks import Block
from .compiling import compiled
from .plain import numeric
from .writer import SHARED


@cache
def _layout() -> Template:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        numeric=numeric,
        kind=lambda block: type(block).__name__,
        longest_word=lambda text: max(map(len, text.split()), default=0),
        lines=lambda text: text.split("\n"),
    )
    return compiled(environment, files(SHARED).joinpath("letter.html.j2").read_text("utf-8"))


def as_html(title: str, blocks: Sequence[Block]) -> tuple[str, dict[str, Figure]]:
    """The page, and the figures that it shows, by their content ids."""
    figures = {number: block for number, block in enumerate(blocks) if isinstance(block, Figure)}
    ids = {number: f"judges-map{number}@adjudicator" for number in figures}
    page = _layout().render(title=title, blocks=blocks, images=ids)
    return page, {ids[number]: figure for number, figure in figures.items()}

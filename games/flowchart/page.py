"""The flowchart on the opening screen. Its calls need only the forms and buttons that every game gets."""

from adjudicator.engine.page import Page

from .state import Progress


class FlowchartPage(Page[Progress]):
    """It adds only a blurb to the plain page."""

    blurb = "For a game on your own table: the judge keeps its sequence of play, its secrets and its dice."

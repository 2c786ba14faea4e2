"""The flowchart on the page. Its calls need only the forms and buttons that every game gets."""

from collections.abc import Sequence

from adjudicator.engine.page import Fact, Page

from .chart import SHARED
from .state import Progress


class FlowchartPage(Page[Progress]):
    """The plain page, with the seat's tracks in sight."""

    blurb = "For a game on your own table: the judge keeps its sequence of play, its secrets and its dice."

    def resources(self) -> Sequence[Fact]:
        return [
            Fact(name.capitalize(), value)
            for name, values in self.view.tracks.items()
            for holder, value in values.items()
            if holder in (self.seat, SHARED)
        ]

"""What players write. The words that fill these forms come from the group's file."""

from typing import Annotated, Literal

from adjudicator.engine import Ask, Name, Order, Refused, Seat, Standing, listing

from .state import Progress
from .words import key

_AGREES = {
    **dict.fromkeys(("yes", "aye", "accept", "agree", "allow", "approve", "consent"), True),
    **dict.fromkeys(("no", "nay", "decline", "refuse", "reject", "deny", "disagree"), False),
}


class Choose(Order):
    """One of a step's choices."""

    forms = ("[(choose|pick|play) ]{choice}",)
    help = "Pick one of the choices that the call lists."
    secret = True
    choice: Annotated[str, Name("choice")]

    @classmethod
    def example_for(cls, view: Progress, seat: Seat, ask: Ask) -> str:
        offered = [order.choice for order in ask.choices if isinstance(order, Choose)]
        return next((view.names("choice")[choice][0] for choice in offered), "")

    def agrees(self) -> bool | None:
        return _AGREES.get(self.choice)

    def check(self, view: Progress, seat: Seat, ask: Ask) -> None:
        _must_be_open(self.choice, view, ask.name)


class Place(Order):
    """Where a seat will move in the order of a step."""

    forms = ("[(move|go) ]{where}[ {seat}]",)
    help = 'Choose your place in the order of play: "first", "last", "before SEAT" or "after SEAT".'
    example = "last"
    where: Literal["first", "last", "before", "after"]
    seat: Annotated[str | None, Name("seat")] = None

    def check(self, view: Progress, seat: Seat, ask: Ask) -> None:
        if self not in ask.choices:
            raise Refused('Write "first" or "last", or "before" or "after" another seat of that step.')


class More(Order):
    """Says that the move is not yet whole."""

    forms = ("more to come",)
    example = "more to come"
    help = "Publish this much of my move, play what it starts, and ask me for the rest."


class Always(Standing):
    """A choice that is made unasked whenever its step comes."""

    forms = ("always {choice} (for|in|as) {step}",)
    help = "Make this choice unasked whenever that step of a procedure comes."
    choice: Annotated[str, Name("choice")]
    step: Annotated[str, Name("step")]

    @classmethod
    def example_for(cls, view: Progress, seat: Seat, ask: Ask) -> str:
        boxes = [box for procedure in view.chart.procedure for box in procedure.step if box.choices]
        return f"always {boxes[0].choices[0]} for {boxes[0].heading}" if boxes else ""

    def subject(self) -> str:
        return self.step

    def check(self, view: Progress, seat: Seat, ask: Ask) -> None:
        if view.box(self.step) in view.chart.step:
            raise Refused(f'That is a step of the turn. Answer it in advance under "{self.step}:".')
        _must_be_open(self.choice, view, self.step)


def _must_be_open(choice: str, view: Progress, heading: str) -> None:
    choices = view.box(heading).choices
    if choice not in map(key, choices):
        advice = f"Write {listing(choices, 'or')}." if choices else "It takes free text."
        raise Refused(f"That is not a choice for {heading}. {advice}")

"""Which call a section of a mail answers: one that is open, one still to come, or none."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..agenda.agenda import Agenda
from ..agenda.save import Answer, Question, Save, place
from ..model import Seat
from ..steps import Ask, heading
from .sections import Section

MOST_AHEAD = 100
"""How many calls a seat may answer in advance at one time."""


@dataclass(eq=False)
class Target:
    """A call that a seat may answer, now or in advance."""

    ask: Ask
    about: str
    call: int = 0
    """Its number, once it has been put."""

    def standing(self, save: Save, seat: Seat) -> Answer | None:
        """What the seat has sent for it so far."""
        if self.call:
            return next(frame for frame in save.agenda if frame.call == self.call).answers.get(seat)
        wanted = self.ask.name, place(self.about)
        return next((a for a in save.ahead.get(seat, ()) if (a.name, place(a.about)) == wanted), None)

    def blank(self) -> Answer:
        how = "mail" if self.call else "advance"
        return Answer(name=self.ask.name, about=self.about, dated=self.ask.dated, how=how)


def _names(section: Section, ask: Ask) -> bool:
    anywhere = not section.about or ask.about == Ask.ANYWHERE
    return section.name == ask.name and (anywhere or place(section.about) == place(ask.about))


class Router:
    """Finds one seat's calls. `call` is the number of the call that the mail answers."""

    def __init__(self, agenda: Agenda, seat: Seat, call: int) -> None:
        self.agenda, self.seat, self.call = agenda, seat, call
        self.coming = agenda.coming(seat)
        self.open: dict[int, Target] = {}
        """The open call first, then those that it has interrupted."""
        self._ahead: dict[tuple[str, str], Target] = {}
        for frame in reversed(agenda.save.agenda):
            if frame.call and (ask := agenda.asks(frame).get(seat)):
                self.open[frame.call] = Target(ask, ask.about, frame.call)
        self.answered = self.open.get(call)
        self.asks = [*(target.ask for target in self.open.values()), *self.coming]

    @property
    def is_stale(self) -> bool:
        """Does the message answer a letter of an earlier turn, or come after the end?"""
        save = self.agenda.save
        return bool(save.ending) or (self.call <= save.turn_began and not self.answered)

    def targets(self) -> list[Target]:
        """The open calls, and the coming ones: in general, and for each place that was written for."""
        sent = self.agenda.save.ahead.get(self.seat, ())
        named = [
            self.advance(Section(answer.name, answer.about), ask)
            for answer in sent
            for ask in self.coming
            if _names(Section(answer.name, answer.about), ask)
            and (answer.about or ask.about in ("", Ask.ANYWHERE))
        ]
        now = {(each.ask.name, place(each.about)) for each in self.open.values()}
        later = [self.advance(Section(ask.name), ask) for ask in self.coming if ask.listed or not ask.dated]
        ahead = [each for each in (*later, *named) if (each.ask.name, place(each.about)) not in now]
        return [] if self.is_stale else list(dict.fromkeys([*self.open.values(), *ahead]))

    def named(self, names: Sequence[str]) -> list[Target]:
        """Of the dated calls of one name, only the next."""
        found = [target for target in self.targets() if target.ask.name in names]
        first = {target.ask.name: target for target in reversed(self.in_sequence())}
        dated = [first[name] for name in names if name in first and first[name].ask.dated]
        return [*(target for target in found if not target.ask.dated), *dated]

    def in_sequence(self) -> list[Target]:
        """The open calls, and then all the coming ones."""
        now = {each.ask.heading for each in self.open.values()}
        later = [self.advance(Section(ask.name), ask) for ask in self.coming if ask.heading not in now]
        return [*self.open.values(), *later]

    @property
    def name_answered(self) -> str:
        """The name of the call that the message replies to, if that call asked this seat."""
        put = self.agenda.save.recent.get(self.call)
        return put.asked[self.seat][0] if put and self.seat in put.asked else ""

    def others(self, than: Target | None) -> list[Target]:
        """The calls that could take a line without a heading. A late answer goes to no call like its own."""
        own = than.ask.name if than else self.name_answered
        return [target for target in self.targets() if target.ask.name != own]

    def route(self, section: Section) -> Target | Question:
        """The call that a section answers, or why there is none. Only a doubtful heading has `fixes`."""
        save = self.agenda.save
        if section.misspelt:
            cause = "This looks like a misspelt heading, so nothing under it was taken."
            fixes = (f"{heading(section.name, section.about)}:",)
            return Question(line=section.typed, cause=cause, fixes=fixes)
        if save.ending:
            return Question(line="", cause="The game is over.")
        if self.answered and (not section.name or _names(section, self.answered.ask)):
            return self.answered
        put = save.recent.get(self.call)
        was = put.asked.get(self.seat) if put else None
        if was and (not section.name or _names(section, Ask(name=was[0], about=was[1]))):
            return Question(
                line="", cause=f"Your mail answers the call for {heading(*was)}, which has closed."
            )
        is_dated = section.about and any(ask.dated and _names(section, ask) for ask in self.asks)
        if self.is_stale and not is_dated:
            return Question(line="", cause="Your mail answers a letter of an earlier turn.")
        if not section.name:
            headings = [f'"{target.ask.heading}:"' for target in self.open.values()]
            advice = (
                f" To answer the call that is open, write {headings[0]} above your lines." if headings else ""
            )
            return Question(line="", cause=f"The letter that you answered asked you for nothing.{advice}")
        return self._by_heading(section)

    def _by_heading(self, section: Section) -> Target | Question:
        if now := next((target for target in self.open.values() if _names(section, target.ask)), None):
            return now
        if ask := next((ask for ask in self.coming if _names(section, ask)), None):
            if self._is_one_too_many(section, ask):
                return Question(line="", cause=f"You may answer up to {MOST_AHEAD} calls in advance.")
            return self.advance(section, ask)
        if known := dict.fromkeys(f"{ask.heading}:" for ask in self.asks if ask.name == section.name):
            cause = "This looks like a heading, but names no call of yours, so nothing under it was taken."
            return Question(line=section.typed, cause=cause, fixes=tuple(known))
        return Question(line="", cause=f"No {section.name} call is still to come for you in this turn.")

    def _is_one_too_many(self, section: Section, ask: Ask) -> bool:
        places = {(each.name, place(each.about)) for each in self.agenda.save.ahead.get(self.seat, ())}
        places |= {key for key in self._ahead if key[1]}
        return (
            bool(section.about)
            and (ask.name, place(section.about)) not in places
            and len(places) >= MOST_AHEAD
        )

    def advance(self, section: Section, ask: Ask) -> Target:
        about = section.about if ask.about == Ask.ANYWHERE else ask.about
        return self._ahead.setdefault((ask.name, place(about)), Target(ask, about))

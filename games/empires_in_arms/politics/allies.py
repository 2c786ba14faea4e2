"""An attacked power calls its allies, who join or refuse (EIA-35)."""

from collections.abc import Mapping
from typing import Annotated

from adjudicator.engine import (
    Ask,
    Call,
    Game,
    Joined,
    Order,
    Orders,
    Refused,
    Seat,
    Standing,
    Words,
    listing,
)

from ..conditions import signal_war
from ..powers import SEATS, Power, title
from ..state import Campaign
from .relations import break_alliance, go_to_war

_ALWAYS = Words({True: ("always",), False: ("never",)})
_HONOURS = Words(
    {
        True: ("honour", "honor", "answer", "accept", "join", "stand by", "stand with", "heed"),
        False: (
            "refuse",
            "decline",
            "stay out of",
            "stay out",
            "keep out of",
            "stay neutral",
            "remain neutral",
        ),
    }
)


class Summon(Order):
    """An attacked power's call to its allies."""

    forms = (
        "call [on |upon ]{allies}[ to (arms|war)]",
        "call [on |upon ][all ][my |our ](allies|ally)[ to (arms|war)]",
        "call [on |upon ](them[ (all|both)]|(all|both)[ of them]|both [my |our ]allies|everyone)",
    )
    example = "call allies"
    help = "Call all your allies, or those named, into the wars just declared on you."
    allies: Annotated[tuple[Power, ...], Joined(" and ")] = ()


class Respond(Order):
    """An ally's answer to a call to arms."""

    forms = (
        "{honours} (the call|the alliance|our alliance|the war|)[ (from|of|with) {caller}]",
        "{honours} [the ]{caller}['s] call[ to arms]",
        "{honours} ((the|this|your) (call[ to arms]|war|fight|one)"
        "|(my|our|the) (ally|alliance|treaty|word|obligations))",
        "{honours} {caller}",
    )
    example = "honour the call"
    help = "Join your ally's war, at the cost of a declaration; or refuse, which breaks the alliance."
    single = True
    honours: Annotated[bool, _HONOURS]
    caller: Power = ""

    def subject(self) -> str:
        return f"call from {self.caller}"

    def agrees(self) -> bool | None:
        return None if self.caller else self.honours


class AlwaysCall(Standing):
    forms = ("{always} call [my |our ]allies",)
    example = "always call allies"
    help = "Call your allies, or never, without being asked."
    always: Annotated[bool, _ALWAYS]


class AlwaysHonour(Standing):
    forms = ("{always} (honour|honor|answer) (calls|the call)[ (from|of) {caller}]",)
    example = "always honour calls from Austria"
    help = "Answer an ally's call without being asked."
    always: Annotated[bool, _ALWAYS]
    caller: Power = ""

    def subject(self) -> str:
        return f"calls from {self.caller}"


def allies_ahead() -> list[Ask]:
    return [Ask(name="call to allies", orders=(Summon,)), Ask(name="call to arms", orders=(Respond,))]


def _can_join(state: Campaign, ally: Seat, victim: Seat, attacker: Seat) -> bool:
    bound = ally == attacker or state.at_war(ally, attacker) or state.truce_until(ally, attacker)
    return state.allied(ally, victim) and not bound


class CallAllies(Call[Campaign]):
    """Asks each power on which war is declared whether it calls its allies."""

    attacks: tuple[tuple[Seat, Seat], ...]

    def _open(self, state: Campaign) -> list[tuple[Seat, Seat, Seat]]:
        """Each ally that could be called, with the victim and the attacker."""
        return [
            (ally, victim, attacker)
            for attacker, victim in self.attacks
            for ally in SEATS
            if _can_join(state, ally, victim, attacker)
        ]

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        asks = {}
        for _, victim, _ in self._open(state):
            habit = state.always(victim, AlwaysCall)
            allies = dict.fromkeys(title(ally) for ally, each, _ in self._open(state) if each == victim)
            asks[victim] = Ask(
                name="call to allies",
                orders=(Summon,),
                given=([Summon()] if habit[0].always else []) if habit else None,
                form=(f"# You can call {listing(list(allies))}.",),
            )
        return asks

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        if not answers:
            return
        game.reveal("Calls to allies", answers, rule="EIA-35")
        calls = [
            (ally, victim, attacker)
            for ally, victim, attacker in self._open(game.state)
            if any(ally in order.allies or not order.allies for order in answers[victim].all(Summon))
        ]
        game.next(CallToArms(calls=tuple(calls)))


class CallToArms(Call[Campaign]):
    """Asks each ally that is called whether it joins the war."""

    calls: tuple[tuple[Seat, Seat, Seat], ...]

    def _callers(self, seat: Seat) -> list[Seat]:
        return list(dict.fromkeys(victim for ally, victim, _ in self.calls if ally == seat))

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        asks = {}
        for seat in dict.fromkeys(ally for ally, _, _ in self.calls):
            habits = Orders(
                Respond(honours=o.always, caller=o.caller) for o in state.always(seat, AlwaysHonour)
            )
            known = {caller: _response(habits, caller) for caller in self._callers(seat)}
            given = [Respond(honours=bool(honours), caller=caller) for caller, honours in known.items()]
            asks[seat] = Ask(
                name="call to arms",
                orders=(Respond,),
                listed=False,  # So "pass on everything" does not reach it, and breaks no alliance.
                given=None if None in known.values() else given,
                fallback=[Respond(honours=True)],
                form=[f"# {title(v)} calls you against {title(a)}." for s, v, a in self.calls if s == seat],
            )
        return asks

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        for caller in self._callers(seat):
            if _response(orders, caller) is None:
                raise Refused(f'{title(caller)} needs an answer: "honour the call" or "refuse the call".')

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        if answers:
            game.reveal("Allies answer", answers, rule="EIA-35")
        for ally, victim, attacker in self.calls:
            if not _response(answers[ally], victim):
                break_alliance(game, ally, victim, rule="EIA-35")
            elif not game.state.at_war(ally, attacker):
                go_to_war(game, ally, attacker, rule="EIA-35")
                signal_war(game, ally, attacker)


def _response(orders: Orders, caller: Seat) -> bool | None:
    said = {order.caller: order.honours for order in orders.all(Respond)}
    return said.get(caller, said.get(""))

"""The menus of the political phase, on both boards: war, treaties, allies and peace."""

from functools import partial

from adjudicator.engine import Order, Refused, Seat
from adjudicator.engine.page import Field, Number, Option, Panel, Select, Table, Text, Tick

from ..europe import gazetteer
from ..europe.terms import MOST_NAMED, TERMS, Impose, Term
from ..politics.allies import Respond, Summon
from ..politics.orders import Access, Ally, BreakAlliance, Combine, FreeState, OfferPeace, Sue, Support
from ..politics.peace import Dictate
from ..politics.war import Declare
from ..powers import SEATS, title
from ..state import Campaign
from .menus import Menus, Values, asking, filled

_KEEPING = {
    "": "Nothing",
    **{word: word.capitalize() for word in ("corps", "money", "truce", "trade", "provinces")},
}
_PEACES = {kind: kind.capitalize() for kind in ("conditional", "unconditional", "informal")}


def relation(view: Campaign, seat: Seat, other: Seat) -> str:
    if view.at_war(seat, other):
        return "at war"
    if view.allied(seat, other):
        return "ally"
    return "truce" if view.truce_until(seat, other) else ""


def standings(view: Campaign, seat: Seat | None) -> Panel:
    rows: list[list[str | int]] = [
        [
            title(power),
            relation(view, seat, power) if seat and power != seat else "you" if seat else "",
            view.status[power],
            view.points[power],
            view.target(power),
        ]
        for power in SEATS
    ]
    return Panel("The powers", table=Table(("Power", "", "Status", "Points", "Target"), rows))


class War(Menus):
    """Declarations of war."""

    def _refusal(self, target: str) -> str:
        try:
            Declare(targets=(target,)).check(self.view, self.seat, self.ask)
        except Refused as refusal:
            return str(refusal)
        return ""

    def _declaration(self, target: str, label: str, *, explained: bool = False) -> Option:
        note = gazetteer.declaration_in_words(self.world, self.seat, target) if explained else ""
        return self.switch(label, Declare(targets=(target,)), note=note, kind="attack")

    def panels(self) -> list[Panel]:
        view = self.view
        powers = [self._declaration(each, title(each)) for each in SEATS if not self._refusal(each)]
        attacked = [key for key, minor in view.minors.items() if minor.kind == "attacked"]
        minors = sorted(
            [*view.neutrals(), *(key for key in attacked if not self._refusal(key))], key=view.name_of
        )
        on_minors = asking(
            "A minor country",
            "A power that supports it may take command of its forces.",
            [Select("minor", "Declare war on", self.nations(minors))],
            lambda values: Declare(targets=(values["minor"],)),
        )
        text = (
            f"War on a power changes your status by {view.tables.politics.war}, "
            f"and on a minor by {view.tables.prestige.war_on_minor}. To keep the peace, pass."
        )
        return [Panel("Declare war on", text, options=[*powers, *on_minors])]

    def at_place(self, place: str) -> list[Option]:
        if place not in self.world.areas:
            return []
        owner = self.world.owner_at(place)
        target = owner if self.world.embattled(owner) else self.view.ruler(owner) or owner
        if self._refusal(target):
            return []
        return [self._declaration(target, f"Declare war on {self.view.name_of(target)}", explained=True)]


class Treaties(Menus):
    """The second political call."""

    def panels(self) -> list[Panel]:
        view, seat = self.view, self.seat
        powers = [
            Option(title(other), then=partial(self._towards, other), cost=relation(view, seat, other))
            for other in SEATS
            if other != seat
        ]
        text = "Choose a power to offer it an alliance, access or peace. With nothing to offer, pass."
        return [Panel("Treaties", text, options=[*powers, *self._minors()])]

    def at_place(self, place: str) -> list[Option]:
        holder = self.world.ruler(self.world.owner_at(place)) if place in self.world.areas else None
        if not holder or holder == self.seat:
            return []
        return [Option(f"Treaties with {title(holder)}", then=partial(self._towards, holder))]

    def _offer(self, label: str, order: Order) -> Option:
        return self.switch(label, order, note=order.help)

    def _towards(self, other: Seat) -> Panel:
        view, seat, powers = self.view, self.seat, (other,)
        if view.at_war(seat, other):
            options = [self._offer("Offer an informal peace", OfferPeace(powers=powers)), *self._suit(other)]
        else:
            is_granted = other in view.access.get(seat, ())
            options = [
                self._offer("Break the alliance", BreakAlliance(powers=powers))
                if view.allied(seat, other)
                else self._offer("Offer an alliance", Ally(powers=powers)),
                self._offer("Offer to move together", Combine(powers=powers)),
                self._offer(
                    "Withdraw access" if is_granted else "Grant access",
                    Access(powers=powers, granted=not is_granted),
                ),
                *(self._limited_access(other) if view.refereed else ()),
            ]
        return Panel(title(other), options=options)

    def _suit(self, enemy: Seat) -> list[Option]:
        fields: list[Field] = [Tick("any_terms", "Accept an unconditional peace too")]
        fields += [Select("keeping", "In a conditional peace, keep", _KEEPING)] if self.view.refereed else []
        text = f"{title(enemy)} then names its terms."
        return asking("Sue for peace", text, fields, lambda values: Sue(powers=(enemy,), **values))

    def _limited_access(self, guest: Seat) -> list[Option]:
        lands = {
            key: land.name
            for key, land in self.world.atlas.territories.items()
            if self.world.holder(key) == self.seat
        }

        def write(values: Values) -> Order:
            if not (names := [name for key, name in lands.items() if values[key]]):
                raise Refused("Tick at least one of your lands.")
            return Access(powers=(guest,), granted=True, limits=f"only {' and '.join(names)}")

        fields = [Tick(key, name) for key, name in lands.items()]
        return asking("Grant access to some lands", f"{title(guest)} may enter only these.", fields, write)

    def _minors(self) -> list[Option]:
        view, seat = self.view, self.seat
        attacked = [
            key for key, each in view.minors.items() if not each.controller and seat not in each.enemies
        ]
        offered = [*attacked, *sorted(view.neutrals(), key=view.name_of)] if self.ask.early else attacked
        fields: list[Field] = [Select("minor", "Minor", self.nations(offered))]
        fields += [] if view.refereed else [Number("modifier", "Control modifier on your card", -9, 9, 0)]
        conquered = [key for key in view.minors_of(seat) if view.minors[key].kind == "conquered"]
        return [
            *asking(
                "Support a minor",
                "If it is attacked, you roll for its control.",
                fields,
                Support.model_validate,
            ),
            *asking(
                "Make a free state",
                FreeState.help,
                [Select("minor", "Minor", self.nations(conquered))],
                FreeState.model_validate,
            ),
        ]


class Allies(Menus):
    """Calling allies, and answering their calls."""

    def panels(self) -> list[Panel]:
        allies = [other for other in SEATS if other != self.seat and self.view.allied(self.seat, other)]
        if self.takes(Summon):
            calls = [self.switch(f"Call {title(ally)}", Summon(allies=(ally,))) for ally in allies]
            return [
                Panel(
                    "Your allies",
                    "To fight alone, pass.",
                    options=[self.switch("Call them all", Summon()), *calls],
                )
            ]
        callers = {"the call": ""} | {f"{title(ally)}'s call": ally for ally in allies if len(allies) > 1}
        answers = [
            self.switch(f"{verb} {call}", Respond(honours=honours, caller=caller))
            for call, caller in callers.items()
            for verb, honours in (("Honour", True), ("Refuse", False))
        ]
        return [Panel("Calls to arms", Respond.help, options=answers)]


class Peace(Menus):
    """A winner's terms."""

    def panels(self) -> list[Panel]:
        suitors = [order.loser for order in self.ask.default if isinstance(order, Dictate)]
        terms = self._refereed if self.view.refereed else self._own
        options = [option for loser in suitors or self.view.enemies(self.seat) for option in terms(loser)]
        return [Panel("Peace terms", "To fight on, pass.", options=options)]

    def _own(self, loser: Seat) -> list[Option]:
        fields: list[Field] = [
            Select("kind", "Peace", _PEACES),
            Number("months", "Months of truce", 0, 132, self.view.tables.politics.truce_months),
            Text("terms", "Terms, as they are to be published"),
        ]
        return asking(f"Terms for {title(loser)}", "", fields, lambda values: Dictate(loser=loser, **values))

    def _refereed(self, loser: Seat) -> list[Option]:
        world = self.world
        terms = {"": "(none)", **{what: names[0].capitalize() for what, names in TERMS.items()}}
        lands = {
            key: land.name for key, land in world.atlas.territories.items() if world.holder(key) == loser
        }
        leaders = {
            key: world.leader_name(key) for key, each in world.eu.leaders.items() if each.nation == loser
        }
        slots = [str(number) for number in range(1, MOST_NAMED + 1)]
        fields: list[Field] = [
            Select("kind", "Peace", _PEACES),
            *(Select(f"term{slot}", f"Term {slot}", terms) for slot in slots),
            *(Select(f"land{slot}", f"Land {slot} to cede", {"": "(none)", **lands}) for slot in slots),
            Select("leader", "Leader to remove", {"": "(none)", **leaders}),
        ]

        def term(what: str, values: Values) -> Term:
            if what == "land":
                filled(values, "land1", "Land 1 to cede")
                return Term(what=what, lands=tuple(filter(None, (values[f"land{slot}"] for slot in slots))))
            return Term(
                what=what, leader=filled(values, "leader", "Leader to remove") if what == "leader" else ""
            )

        def write(values: Values) -> Order:
            named = [values[f"term{slot}"] for slot in slots]
            named += ["land"] if any(values[f"land{slot}"] for slot in slots) else []
            named += ["leader"] if values["leader"] else []
            items = tuple(term(what, values) for what in dict.fromkeys(named) if what)
            order = Impose(kind=values["kind"], loser=loser, items=items)
            order.check(self.view, self.seat, self.ask)
            return order

        text = "A conditional peace takes the first two terms that are not cancelled, and one land at most."
        return asking(f"Terms for {title(loser)}", text, fields, write)

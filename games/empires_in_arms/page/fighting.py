"""The menus of a fight, on both boards: tactics, plans, losses and retreats, and the odds of a battle."""

from collections.abc import Sequence
from functools import cached_property, partial

from adjudicator.engine import Order, Refused, Seat
from adjudicator.engine.page import Arrow, Fact, Field, Option, Panel, Select, Table, Text, Tick

from ..combat import plan
from ..combat.casualties import Lose, LoseThese
from ..combat.chits import ATTACKS, TACTICS, Chit, CorpsName, Delegate, check_chit, open_to
from ..combat.retiring import Retire
from ..combat.retreat import Retreat
from ..europe.callout import CallOut, on_call
from ..fight import CHEAPEST_FIRST, Fight, Side
from ..glossary import GLOSSARY
from ..odds import TRIALS, estimate, size_of
from ..powers import title
from ..state import Campaign, board_of
from .menus import Menus, Values, asking, filled, form_of, troop_fields, troops_in, troops_name
from .stating import force_options

_ASK_ME = {"": "Ask me if it arises"}
_LOSSES: dict[str, tuple[str, plan.Clause]] = {
    "militia": ("Militia, then infantry", plan.Losing(kinds=("militia", "infantry"))),
    "infantry": ("Infantry first", plan.Losing(kinds=("infantry",))),
    "cavalry": ("Cheapest first, and cavalry last", plan.Sparing(last="cavalry")),
}
_GUARD: dict[str, tuple[str, plan.Clause]] = {
    "back": ("Keep it back", plan.Wish(wish="no guard")),
    **{str(n): (f"Commit it in round {n}", plan.Guarding(round=n)) for n in (1, 2, 3)},
    "close": ("Commit it if the enemy is within 1.0 of breaking", plan.Guarding(whole=1)),
}
_NIGHTFALL: dict[str, tuple[str, plan.Clause]] = {
    "stay": ("Stay for another day", plan.Staying(stays=True)),
    "withdraw": ("Withdraw", plan.Staying(stays=False)),
}
_PURSUIT: dict[str, tuple[str, plan.Clause]] = {
    "yes": ("Pursue", plan.Pursuing(pursues=True)),
    "no": ("Do not pursue", plan.Pursuing(pursues=False)),
}
_QUESTIONS = {"Losses": _LOSSES, "The guard": _GUARD, "At nightfall": _NIGHTFALL, "If you win": _PURSUIT}
_USUAL = (
    "Lose the cheapest troops, keep the guard back and pursue on land. "
    "At nightfall a defender stays and an attacker withdraws."
)


def _ground(fight: Fight) -> str:
    return f"{fight.terrain}, across a river" if fight.river else fight.terrain


def odds_facts(view: Campaign, seat: Seat, fight: Fight, order: Order) -> list[Fact]:
    given, side = estimate(view, seat, fight, order), fight.side_of(seat)
    own, theirs = ("attacker", "defender") if side is fight.attacker else ("defender", "attacker")
    losses = dict(zip(("attacker", "defender"), given.losses, strict=True))
    method = f"From {TRIALS} trials, with none of the game's dice."
    return [
        Fact("You win", f"{given.ends[own]}%", tone="good"),
        *([] if given.at_sea else [Fact("Neither wins", f"{given.ends['draw']}%")]),
        Fact("They win", f"{given.ends[theirs]}%", tone="bad"),
        Fact("Mean losses", f"{losses[own]} of yours, {losses[theirs]} of theirs", note=method),
    ]


def attack_panel(
    view: Campaign, seat: Seat, fight: Fight, attack: Option, order: Order, way: Sequence[str]
) -> Panel:
    """The two forces at once, and the odds when they have been worked out."""
    unit = "ships" if fight.kind == "sea" else "factors"
    facts = [
        Fact("Your force", f"{size_of(fight.attacker)} {unit}"),
        Fact(
            "The enemy",
            f"about {size_of(fight.defender)} {unit}",
            note="Guessed: you cannot see it.",
        ),
    ]
    if fight.kind != "sea":
        facts.append(Fact("Ground", _ground(fight)))
    reckon = partial(odds_facts, view, seat, fight, order)
    return Panel(
        f"Attack at {fight.place}",
        facts=facts,
        reckon=reckon,
        options=[attack],
        arrows=[Arrow(way, "attack")],
    )


class Fighting(Menus):
    """Whatever a fight's call takes beside its choices."""

    @cached_property
    def fight(self) -> Fight | None:
        """`None` for advance orders."""
        if self.ask.early or not self.view.fight:
            return None
        return self.view.fight_of(self.seat) if self.ask.name == "tactics" else self.view.fight

    @property
    def side(self) -> Side | None:
        return self.fight.side_of(self.seat) if self.fight and self.fight.involves(self.seat) else None

    def panels(self) -> list[Panel]:
        stating = [] if self.view.refereed else force_options(self)
        found = [
            self._sighting() or self._state_of_battle(),
            self._tactics() if self.takes(Chit) else None,
            self._retreats(),
            self._losses() if self.takes(Lose) else None,
            Panel("Your force", "Give each leader and each corps or fleet.", options=stating)
            if stating
            else None,
            self._plan() if self.takes(plan.Plan) else None,
        ]
        return [panel for panel in found if panel]

    def _sighting(self) -> Panel | None:
        if self.ask.name != "interception" or self.ask.early or not self.view.refereed:
            return None
        text = "An enemy sails past a fleet of yours. If your roll to intercept succeeds, there is a battle."
        return Panel(f"Sighted {self.ask.about}", text)

    def _state_of_battle(self) -> Panel | None:
        if not (fight := self.fight):
            return None
        ground = "" if fight.kind == "sea" else f" The ground is {_ground(fight)}."
        text = f"{fight.attacker.label} attacks {fight.defender.label}.{ground}"
        rows = [[side.label, f"{side.morale / 10:.1f}", f"{side.lost / 10:.1f}"] for side in fight.sides]
        table = Table(("", "Morale", "Lost so far"), rows) if fight.shown and fight.kind != "sea" else None
        return Panel(f"The fight at {fight.place}", text, table=table)

    def _tactics(self) -> Panel:
        tactics = open_to(self.fight, self.side) if self.fight and self.side else ATTACKS
        options = [option for tactic in tactics for option in self._tactic(tactic)]
        if (chit := self.draft.first(Chit)) and self._is_foreseen:
            options.insert(0, Option("Odds of your tactic", then=partial(self._odds, chit)))
        if self.takes(Retire):
            options.append(
                self.switch("Retire into the city", Retire(), note="There is then no battle, but a siege.")
            )
        if self.takes(CallOut) and self.fight and self.side and (front := self.world.eu.front):
            ready = dict.fromkeys(
                each.name for each in on_call(self.world, self.fight, self.side, front.place)
            )
            options += [
                self.switch(f"Call out the {each}", CallOut.model_validate({"troops": each}))
                for each in ready
            ]
        allies = self.side.powers[1:] if self.side and self.takes(Delegate) else []
        options += [self.switch(f"Let {title(ally)} decide", Delegate(ally=ally)) for ally in allies]
        return Panel("Your tactic", "It stays sealed until both sides have chosen.", options=options)

    @property
    def _is_foreseen(self) -> bool:
        """Does the judge know the forces of this fight?"""
        return self.view.refereed and self.fight is not None and self.fight is self.view.fight

    def _odds(self, chit: Chit) -> Panel:
        fight = board_of(self.view).preview(self.view, self.seat, chit)
        text = "The enemy's strength is guessed, and its tactic is picked at random."
        reckon = partial(odds_facts, self.view, self.seat, fight, chit)
        return Panel(f"Odds of {TACTICS[chit.tactic][0]}", text, reckon=reckon)

    def _tactic(self, tactic: str) -> list[Option]:
        name = TACTICS[tactic][0]
        note = GLOSSARY[name]
        if tactic != "outflank":
            return [Option(name.capitalize(), [Chit(tactic=tactic)], note=note)]
        return [Option(name.capitalize(), then=self._outflank, note=note, barred=self._why_no_flank())]

    @cached_property
    def _corps(self) -> Sequence[CorpsName]:
        """Those of the seat's that could go round, if the judge knows them."""
        army = (
            board_of(self.view).known_army(self.view, self.seat, self.draft.only())
            if self._is_foreseen
            else None
        )
        own = (each for each in (army.corps if army else ()) if each.counts and each.seat == self.seat)
        return [
            CorpsName(nation="" if each.nation == self.seat else each.nation, name=each.name) for each in own
        ]

    def _why_no_flank(self) -> str:
        if not (self._corps and self.fight and self.side and self.side.powers == [self.seat]):
            return ""
        army, faults = board_of(self.view).known_army(self.view, self.seat, self.draft.only()), []
        for corps in self._corps:
            try:
                check_chit(self.fight, self.side, Chit(tactic="outflank", flank=(corps,)), army)
            except Refused as refusal:
                faults.append(f"{str(refusal).partition('. ')[0].removesuffix('.')}.")
        return faults[0] if len(faults) == len(self._corps) else ""

    def _outflank(self) -> Panel:
        known = {str(number): each for number, each in enumerate(self._corps)}
        fields: list[Field] = [Tick(key, each.words(self.view)) for key, each in known.items()]

        def write(values: Values) -> Order:
            named = [] if known else filled(values, "corps", "Flanking corps").split(",")
            flank = [
                *(each for key, each in known.items() if values[key]),
                *(CorpsName(name=n.strip()) for n in named),
            ]
            if not flank:
                raise Refused("Tick at least one corps.")
            return Chit(tactic="outflank", flank=tuple(flank))

        form = form_of(fields or [Text("corps", "Flanking corps, such as II, IV")], write)
        return Panel("Outflank", "Which corps go round? The others pin the enemy.", form=form)

    def _plan(self) -> Panel:
        afloat = self.ask.name == "sea battle"
        questions = {"If you win": _PURSUIT} if afloat else _QUESTIONS
        fields: list[Field] = [
            *(
                Select(label, label, _ASK_ME | {key: words for key, (words, _) in answers.items()})
                for label, answers in questions.items()
            ),
            Text("retreat", "If you lose, retreat to"),
        ]

        def write(values: Values) -> Order:
            clauses = [answers[values[label]][1] for label, answers in questions.items() if values[label]]
            clauses += [plan.Retreating(place=values["retreat"])] if values["retreat"] else []
            if not clauses:
                raise Refused("Settle at least one question, or close this form.")
            return plan.Plan(clauses=tuple(clauses))

        earlier = [order for order in self.draft if type(order) is plan.Plan]
        options = [
            self.switch("The usual plan", plan.UsualPlan(), note=_USUAL),
            *asking(
                "A plan of your own",
                "It overrides the usual plan, and is never shown.",
                fields,
                write,
                drop=earlier,
            ),
        ]
        return Panel("Your plan", "You are asked whatever it leaves open.", options=options)

    def _losses(self) -> Panel:
        side = self.side
        men = {
            kind: sum(each.factors.get(kind, 0) for each in side.army.corps if each.seat == self.seat)
            if side
            else 99
            for kind in CHEAPEST_FIRST
        }
        men = {kind: count for kind, count in men.items() if count}
        firsts = [
            Option(f"{troops_name(kind)} first", [Lose(kinds=(kind,))], drop=self.draft.all(Lose))
            for kind in men
        ]

        def write(values: Values) -> Order:
            return LoseThese(
                losses=tuple(plan.Loss(count=each.count, kind=each.kind) for each in troops_in(values))
            )

        exactly = asking("Name the factors", "", troop_fields(men), write, drop=self.draft.all(LoseThese))
        unit = ", counted in cavalry" if self.fight and self.fight.outcome else ""
        due = f"Your side loses {side.due}{unit}. " if side else ""
        return Panel("Losses", f"{due}To lose the cheapest, pass.", options=[*firsts, *exactly])

    def _retreats(self) -> Panel | None:
        if self.ask.name != "retreat":
            return None
        if not self.ask.choices:
            form = form_of(
                [Text("place", "Retreat to")],
                lambda values: Retreat(place=filled(values, "place", "Retreat to")),
            )
            return Panel("The retreat", form=form)
        options = [
            Option(each.place, [each], place=self.world.geography.named(each.place))
            for each in self.ask.choices
            if isinstance(each, Retreat)
        ]
        return Panel("The retreat", "Choose where it goes.", options=options)

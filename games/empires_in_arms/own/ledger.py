"""Economic orders on the group's own board. Only the lines that the rules publish are (EIA-27 to EIA-31)."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, Field

from adjudicator.engine import (
    Ask,
    Caution,
    FreeText,
    Game,
    Joined,
    Order,
    Orders,
    Prose,
    Refused,
    Seat,
    Words,
    fold,
    plain,
)

from ..display import OwnBox, ReadBox, box_hint, unread_boxes
from ..economy import Deny, Drift, Lend, Lent, Manipulate, Occupied, Points
from ..powers import SEATS, MinorName, Power, title
from ..state import Campaign, Minor
from .publishing import publish

_PRIVATE = re.compile(r"\W*(?:private|secret)\b")
_SPENDING = re.compile(
    r"\b(?:maint|upkeep|spen[dt]|cost|expen|bu(?:y|ild|ilt)|bought|purchas|recruit|infantry|militia|cavalry"
    r"|guard|artillery|corps|depot|fleet|ship|supply|loan|len[dt]|left|remain|balance|treasury|saved|carr(?:y|ied))"
)
_EARNING = re.compile(
    r"\b(?:income|revenue|printed|tax|trade|collect|minors?\b|provinc|home\b|colonial|gold)"
)
_PAIR = re.compile(r"\d ?/ ?\d")
_NEW_SHIPS = re.compile(r"\b(?:ships?|keels?)\b")
_UPKEEP = re.compile(r"\b(?:maint|upkeep)")
_ANNOUNCED = re.compile(
    r"\b(?:lev(?:y|ies|ied)|kingdom of|confederation|(?:form|creat|enlarg|proclaim)(?:e|s|es|ed|ing)?)\b"
)
_LEVY = re.compile(r"(?:(?:my|our|feudal|cossack) )*lev(?:y|ies) ?[:-][^$]+")
_ASIDE = re.compile(
    r"(?:for|towards?|to (?:pay|help|cover|fund))\b|\(?(?:(?:and|which|that|so|i|we|have|with|\$ ?\d+) )*"
    r"(?:sav(?:ed|ing|ings)|leav(?:es|ing)|left|spen[dt]\w*|carr(?:y|ied)"
    r"|balance|remain\w*|(?:in the )?treasury)\b"
)
_LIMITS = re.compile(
    r"\b(?:if|unless|provided|when|once|only|not|next|later|maybe|perhaps|each|every|or)\b|\?"
)
_MEANT_TO_COUNT = (
    (
        re.compile(r"\b(?:vps?|victory points?)\b"),
        'Points are public: write a line like "victory points: 6".',
    ),
    (re.compile(r"^\W*(?:\w+ ){0,2}manip"), 'Manipulation is public: write a line like "manipulation: +1".'),
    (
        re.compile(r"\boccupied\b"),
        'An occupied capital is public: write a line like "capital occupied, status -1".',
    ),
    (
        re.compile(r"\bbankrupt|(?:n't|not|unable to) (?:pay|afford) .*(?:maint|upkeep)"),
        'Bankruptcy is public: write "bankrupt".',
    ),
    (
        re.compile(r"\bced(?:e|es|ed|ing)\b"),
        'A cession is public: write a line like "cede Hanover to Prussia".',
    ),
)
_PAYS = re.compile(r"\b(?:to|for|pay|pays|paid|paying|subsidi[sz]\w+) (?:the )?(\w+)")
_OR_PRIVATE = 'If it is for your eyes alone, start it with "private:".'


def _to_make_it_count(text: str, seat: Seat) -> str:
    """What to write instead of a line that would do nothing while it is kept private. Empty for any other."""
    payees = _PAYS.findall(text) if re.search(r"\d", text) else []
    for power, names in SEATS.items():
        if power != seat and any(
            fold(name) in payees for name in names if not name.endswith(("an", "sh", "ch"))
        ):
            name = title(power)
            return f'{name} would not be told. To send it money, write a line like "lend $10 to {name}".'
    return next((advice for words, advice in _MEANT_TO_COUNT if words.search(text) and "$" not in text), "")


class Ledger(FreeText):
    example = "maintenance $9 (6 corps, 1 fleet, 2 depots)"
    help = "Any other line of an economic answer is your own ledger. It stays sealed until the game ends."

    @classmethod
    def evident(cls, line: str) -> bool:
        text = plain(line)
        return bool(
            re.search(r"\$ ?\d", text)
            or _PAIR.search(text)
            or _NEW_SHIPS.search(text)
            or _LEVY.match(text)
            or _PRIVATE.match(text)
        )

    @classmethod
    def piece(cls, line: str) -> str:
        """The entry's label: `maintenance`."""
        return re.split(r"[\d$:(]", plain(line), maxsplit=1)[0].strip()

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        text = plain(self.text)
        if _LEVY.fullmatch(text):
            return [Announce(text=self.text)]
        if not _PRIVATE.match(text) and (advice := _to_make_it_count(text, seat)):
            raise Refused(f"{advice} {_OR_PRIVATE}")
        return [self]

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        """What the rules publish is never kept private for want of the right words."""
        text = plain(self.text)
        if _PRIVATE.match(text):
            return
        if _NEW_SHIPS.search(text) and not _UPKEEP.search(text):
            raise Refused(f'New ships are public: write "lay down 2 ships at PORT". {_OR_PRIVATE}')
        if _ANNOUNCED.search(text):
            raise Refused(f'Levies and new states are public: start the line with "announce:". {_OR_PRIVATE}')

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        return ["kept private"]


class Public(Order):
    """An economic order that everyone is told."""

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        return ["will be published"]


class Income(Public):
    forms = (
        "income[ (of|for) {minor}]: [$]{money}/{manpower}",
        "[total |my |our |{minor} ](income|revenue|collection) [is |of |= ]"
        "[$]{money}(/|money|and|money and|dollars and) {manpower}[ (manpower|mp|men)]",
        "(collect|collects|collected) [$]{money}(/|money and|and) {manpower}[ (manpower|mp|men)]",
    )
    example = "income: 47/22"
    help = 'Your money and manpower from taxes and trade; "income of Holland: 8/4" for a free state.'
    single = True
    minor: MinorName = ""
    money: int = Field(ge=0, le=999)
    manpower: int = Field(ge=0, le=999)

    def subject(self) -> str:
        return f"income {self.minor}"


class Sum(Order):
    """Income as players work it out by hand. Only its result is published."""

    forms = ("{parts} = [$]{money}/{manpower}[ (total|in all)]",)
    parts: Annotated[tuple[str, ...], Joined(" + ")]
    money: int = Field(ge=0, le=999)
    manpower: int = Field(ge=0, le=999)

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        working, result = " + ".join(self.parts), f"{self.money}/{self.manpower}"
        text = fold(working)
        earns, spends = _EARNING.search(text), _SPENDING.search(text)
        if _PRIVATE.match(text) or (spends and not earns):
            return [Ledger(text=f"{working} = {result}")]
        label = re.split(r"[\d$]", text, maxsplit=1)[0]
        minors = [
            key
            for key, minor in view.minors.items()
            if (minor.controller, minor.kind) == (seat, "free state")
            and any(fold(name) in label for name in view.names("minor")[key])
        ]
        if spends or not (earns or minors):
            raise Refused(f'If this is your income, write "income: {result}". {_OR_PRIVATE}')
        return [Income(minor=minors[0] if minors else "", money=self.money, manpower=self.manpower)]


_BUILD = "(lay down|build|building|builds|built|laying down|lays down|laid down|buy|buying|start|starting)"
_COST = r"[ \([for |cost |costing ]${price}\)]"


def _port(text: str) -> str:
    """A port's name is published, so it must not take in the ledger's next words."""
    if _SPENDING.search(fold(text)) or _EARNING.search(fold(text)):
        raise ValueError('has other words after it. Give each port a line, like "lay down 2 ships at Cadiz"')
    return text


class LayDown(Public):
    forms = (
        f"[(I am|we are) ]{_BUILD} {{ships}} [new ](ships|ship) (at|in) {{port}}{_COST}",
        f"{{ships}} [new ](ships|ship) [are |is ][laid down |building |built |started ]"
        f"(at|in) {{port}}{_COST}",
    )
    example = "lay down 3 ships at Brest"
    help = "Announce new ships, the one kind of spending that is public."
    ships: int = Field(ge=1, le=99)
    port: Annotated[str, AfterValidator(_port)]
    price: int | None = None

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        fleets = [fleet for fleet in view.tables.forces.rows[seat].fleets.values() if fleet.at]
        return f"lay down 3 ships at {fleets[0].at.replace('_', ' ').title()}" if fleets else ""

    def subject(self) -> str:
        return f"ships at {fold(self.port)}"

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        """The price is no part of what is published."""
        if re.search(r"[\d$]", self.port):
            raise Refused('Give each port a line with nothing after it, like "lay down 2 ships at Cadiz".')
        return [LayDown(ships=self.ships, port=self.port)]


def _aside(text: str) -> str:
    if not _ASIDE.match(plain(text)) or "=" in text or _PAIR.search(text):
        raise ValueError(
            'after the order may change it. Give each order a line of its own, like "income of Holland: 8/4",'
            ' and start any other line with "private:"'
        )
    return text


class Annotation(Order):
    """An order with a word on its purpose or on the treasury, which is kept in the private ledger."""

    forms = ("{order}, {note}",)
    order: Income | LayDown | Lend
    note: Annotated[str, Prose(), AfterValidator(_aside)]

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        note = plain(self.note)
        whose = isinstance(self.order, Income) and note.startswith(("for", "to"))
        if whose or _LIMITS.search(note):
            raise Refused(
                f'"{self.note}" may limit the order before it. Send the order alone, and any note on a line '
                'that starts with "private:".'
            )
        return [*self.order.meant(view, seat), Ledger(text=self.note)]


class Bankrupt(Public):
    forms = ("[i am |we are ]bankrupt",)
    example = "bankrupt"
    help = "You cannot maintain your depots, fleets and corps."


class Cede(Public):
    forms = ("cede {minor} to {power}", "cede [the ]province [of ]{province} to {power}")
    example = "cede Hanover to Prussia"
    help = 'Give up a minor; or "cede province NAME to POWER".'
    minor: MinorName = ""
    province: str = ""
    power: Power

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        minors, friends = view.minors_of(seat), view.friends(seat)
        return f"cede {view.name_of(minors[0])} to {title(friends[0])}" if minors and friends else ""

    def subject(self) -> str:
        return f"cede {self.minor or fold(self.province)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if self.power == seat:
            raise Refused("Name the power that receives it.")
        if self.minor and not ask.early and view.ruler(self.minor) != seat:
            raise Refused(f"The judge does not have {view.name_of(self.minor)} as yours.")


class CedeLand(Order):
    """A cession of what is no minor, and so must be a province."""

    forms = ("cede {land} to {power}",)
    land: str
    power: Power

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        minors = {fold(names[0]): names[0] for names in view.names("minor").values()}
        words = fold(self.land).split()
        near = [name for word in words for name in get_close_matches(word, minors, n=1, cutoff=0.8)]
        if near or len(words) > 2 or re.search(r"[\d$]", self.land):
            like = minors[near[0]] if near else "Hanover"
            raise Refused(
                f'Give each land a line, like "cede {like} to {title(self.power)}" for a minor, '
                f'or "cede province NAME to {title(self.power)}".'
            )
        return [Cede(province=self.land, power=self.power)]


class Announce(Public):
    forms = ("(announce|publish): {text}",)
    example = "announce: the Confederation of the Rhine is formed"
    help = "Publish a line: a new political combination, your levies, anything else."
    text: Annotated[str, Prose()]


_STATES = {
    "italy": ("the Kingdom of Italy", "Kingdom of Italy", "Italy"),
    "westphalia": ("the Kingdom of Westphalia", "Kingdom of Westphalia", "Westphalia"),
    "bavaria": ("the Kingdom of Bavaria", "Kingdom of Bavaria"),
    "sicilies": ("the Kingdom of the Two Sicilies", "Kingdom of the Two Sicilies", "Two Sicilies"),
    "rhine": ("the Confederation of the Rhine", "Confederation of the Rhine"),
    "poland": ("Poland", "Duchy of Warsaw", "Grand Duchy of Warsaw"),
    "ottoman": ("the Ottoman Empire", "Ottoman Empire"),
}
_ENLARGES = {
    False: (
        "form",
        "forms",
        "forming",
        "formed",
        "create",
        "creates",
        "creating",
        "created",
        "proclaim",
        "proclaimed",
    ),
    True: ("enlarge", "enlarges", "enlarging", "enlarged"),
}


class Combination(Public):
    forms = (
        "{enlarges} {state}[ (with|from|out of|by) {lands}]",
        "{state} [is |has been ][now |hereby ]{enlarges}[ (with|from|out of|by) {lands}]",
    )
    example = "form the Kingdom of Italy with Lombardy and Romagna"
    help = "Announce a new political combination, or that one is enlarged."
    enlarges: Annotated[bool, Words(_ENLARGES)]
    state: Annotated[str, Words(_STATES)]
    lands: Annotated[tuple[str, ...], Joined(" and ")] = ()

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return ""

    def subject(self) -> str:
        return f"state {self.state}"


class Manpower(Public):
    forms = ("final manpower: {manpower}",)
    example = "final manpower: 38"
    help = (
        "At the last economic phase, your home and conquered minors' manpower, which is added to your points."
    )
    single = True
    manpower: int = Field(ge=0, le=200)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return cls.example if view.month >= view.end else ""

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if view.month < view.end:
            raise Refused("Manpower counts only at the campaign's last economic phase.")


ECONOMIC = (Income, Sum, LayDown, Bankrupt, Cede, CedeLand, Combination, Announce, Manpower, Lend, Annotation)


def ledger_ask(view: Campaign, seat: Seat) -> Ask:
    hints = [box_hint(box) for box in unread_boxes(view, seat)]
    hints.append('# Published: "income: 47/22", "lay down 3 ships at Brest", "manipulation: +1".')
    if view.month >= view.end:
        hints.append('# This is the last quarter: add "final manpower: N".')
    orders = (*ECONOMIC, Points, Drift, Manipulate, Occupied, Deny, ReadBox, OwnBox)
    return Ask(name="economic", orders=orders, text=Ledger, form=hints)


def _publishes_income(orders: Orders) -> bool:
    return any(not income.minor for income in orders.all(Income))


def check_accounts(orders: Orders) -> None:
    """Accounts that work out an income must publish it (EIA-27)."""
    for line in () if _publishes_income(orders) else orders.all(Ledger):
        text = plain(line.text)
        works_it_out = _PAIR.search(text) and not _SPENDING.search(text)
        if (works_it_out or (_EARNING.search(text) and re.search(r"\d", text))) and not _PRIVATE.match(text):
            raise Refused(
                f'"{line.text}" looks like income, which is public. Add your total, like "income: 47/22".'
            )


def ledger_notes(orders: Orders) -> list[str]:
    if not orders or _publishes_income(orders):
        return []
    note = 'No income will be published for you. To give it, add a line like "income: 47/22".'
    return [Caution(note) if orders.all(Ledger) else note]


def keep_accounts(game: Game[Campaign], answers: Mapping[Seat, Sequence[Order]]) -> None:
    public = {
        seat: [order for order in orders if isinstance(order, Public)] for seat, orders in answers.items()
    }
    if any(public.values()):
        publish(game, "economic", {seat: orders for seat, orders in public.items() if orders}, rule="EIA-27")
    for seat, orders in answers.items():
        for order in orders:
            if isinstance(order, Lend):
                game.emit(Lent(seat=seat, to=order.power, money=order.money), to=(seat, order.power))
            elif isinstance(order, Cede) and order.minor and game.state.ruler(order.minor) == seat:
                game.state.minors[order.minor] = Minor(controller=order.power)

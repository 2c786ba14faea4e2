"""What a seat knows of a force, a hex and a region."""

from adjudicator.engine import Seat
from adjudicator.engine.page import Fact

from ..pieces import Force, Sighting
from ..state import World


def of_own(view: World, was: Force, now: Force) -> list[Fact]:
    """`now` is the force as the draft would leave it."""
    rules, parts = view.rules, view.effectiveness(now)
    full = sum(rules.units[unit.kind].hits for unit in now.units)
    sum_of = f"Morale {parts.morale} + Rest {parts.rest} + leader {parts.leader} + supply {parts.supply}"
    facts = [
        Fact("Units", rules.roll_call(now.units), rules.roll_call(was.units)),
        Fact("Hits", sum(unit.hits for unit in now.units), most=full),
        Fact("Effectiveness", f"{parts.percent}%", f"{view.effectiveness(was).percent}%", note=sum_of),
        Fact("Supply level", now.level, was.level),
    ]
    if now.role != "garrison":
        facts.insert(2, Fact("AP", now.ap, was.ap, most=rules.movement.ap))
    if now.role != "fleet" and now.at not in view.territory(now.seat):
        facts.append(Fact("Supply line", "cut off", tone="bad", note="no chain of your hexes leads home"))
    return facts


def of_foreign(view: World, name: str, last: Sighting) -> list[Fact]:
    rules = view.rules
    counted = f"by {last.source}, {rules.date(last.counted)}" if last.units else ""
    return [
        Fact(
            "Seen", "now" if name in view.forces else rules.date(last.seen), note=f"at {rules.place(last.at)}"
        ),
        Fact("Units", rules.tally(last.units) or "unknown", note=counted),
    ]


def _output(view: World, seat: Seat | None, holder: Seat, amounts: dict[str, int]) -> Fact:
    made = view.rules.goods({good: count for good, count in amounts.items() if count})
    return Fact("Makes", made or "nothing", note="" if holder == seat else "as the game began")


def of_hex(view: World, seat: Seat | None, at: str) -> list[Fact]:
    rules, land = view.rules, view.rules.land
    terrain = rules.terrain[land.ground[at]]
    if at in land.sea:
        return [Fact("To enter", f"{terrain.wild} AP", note="for a fleet")]
    ap = (terrain.civilized if land.civilized(at) else terrain.wild) + rules.seasons[view.season].march
    facts = [
        Fact("Owner", rules.nations[view.owners[at]].names[0]),
        Fact("Region", rules.regions[rules.region_of[at]].name),
        Fact("Terrain", land.ground[at] + ("" if land.civilized(at) else ", wilderness")),
        Fact("To enter", f"{ap} AP", note=f"in {view.season}"),
    ]
    if city := view.cities.get(at):
        facts.append(
            _output(
                view, seat, view.owners[at], {"pp": city.pp, **{str(k): n for k, n in city.makes.items()}}
            )
        )
    if fort := view.forts.get(at):
        facts.append(Fact("Fort", f"level {fort.level}", note=f"guns: {fort.guns}" if fort.guns else ""))
    if at in view.depots:
        facts.append(Fact("Depot", f"supplies within {rules.supply.range} hexes"))
    return facts


def of_region(view: World, seat: Seat | None, key: str) -> list[Fact]:
    rules, region, held = view.rules, view.regions[key], view.hexes_held(key)
    standing = "occupied, and so yields half" if view.occupies(region.holder, key) else ""
    makes = {str(good): count for good, count in rules.regions[key].makes.items()}
    return [
        Fact("Held by", rules.nations[region.holder].names[0], note=standing),
        _output(view, seat, region.holder, {"pp": region.pp, **makes}),
        Fact("Can grow to", f"{rules.regions[key].potential} PP"),
        *(Fact(f"{rules.nations[who].names[0]} hexes", f"{n} of {held.total()}") for who, n in held.items()),
        Fact("To take it", f"{held.total() // 2 + 1} hexes"),
    ]

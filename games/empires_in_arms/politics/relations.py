"""Starting wars and ending alliances, with what they cost in status."""

from adjudicator.engine import Game, Seat

from ..powers import pair, title
from ..state import Campaign, board_of
from ..status import shift


def go_to_war(game: Game[Campaign], seat: Seat, enemy: Seat, *, rule: str) -> None:
    state, costs = game.state, game.state.tables.politics
    shift(game, seat, costs.war, f"war on {title(enemy)}", rule=rule, trust=costs.trust("war"))
    if state.allied(seat, enemy):
        state.alliances.remove(pair(seat, enemy))
        shift(game, seat, costs.war_on_ally, f"{title(enemy)} was an ally", rule=rule)
    if not state.at_war(seat, enemy):
        state.wars.append(pair(seat, enemy))
    for one, other in ((seat, enemy), (enemy, seat)):
        set_access(state, one, other, granted=False)


def pay_for_minor_war(game: Game[Campaign], seat: Seat, minor: str) -> None:
    costs, reason = game.state.tables.prestige, f"war on {game.state.name_of(minor)}"
    shift(game, seat, costs.war_on_minor, reason, rule="EIA-2", trust=costs.trust("war_on_minor"))


def break_alliance(game: Game[Campaign], seat: Seat, ally: Seat, *, rule: str) -> None:
    if game.state.allied(seat, ally):
        game.state.alliances.remove(pair(seat, ally))
        costs, reason = game.state.tables.prestige, f"broke its alliance with {title(ally)}"
        shift(game, seat, costs.broken_alliance, reason, rule=rule, trust=costs.trust("broken_alliance"))


def set_access(state: Campaign, host: Seat, guest: Seat, *, granted: bool) -> None:
    """Any limits on an earlier grant go with it."""
    board_of(state).limit_access(state, host, guest, "")
    guests = [each for each in state.access.pop(host, []) if each != guest] + ([guest] if granted else [])
    if guests:
        state.access[host] = guests

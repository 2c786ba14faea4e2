"""What drops a seat's advance orders without its saying so (EIA-38)."""

from adjudicator.engine import Attacked, Condition, Game, Seat

from .powers import Power
from .state import Campaign, board_of


class InBattle(Condition):
    forms = ("unless (I am|we are|) attacked in battle",)
    example = "unless I am attacked in battle"
    help = "Drop these advance orders and ask me, if a force of mine is attacked before they are due."


class DeclaredBy(Condition):
    forms = ("unless {power} declares war on (me|us)",)
    example = "unless Prussia declares war on me"
    help = "Drop these advance orders and ask me, if that power goes to war with me this month."
    power: Power


class DeclaredByNavy(Condition):
    forms = ("unless a (naval power|power with ships) declares war on (me|us)",)
    example = "unless a naval power declares war on me"
    help = "Drop these advance orders and ask me, if a power that may have ships goes to war with me."


def signal_battle(game: Game[Campaign], defenders: list[Seat]) -> None:
    game.signal(Attacked(), to=defenders)
    game.signal(InBattle(), to=defenders)


def signal_war(game: Game[Campaign], seat: Seat, enemy: Seat) -> None:
    game.signal(Attacked(), to=enemy)
    game.signal(DeclaredBy(power=seat), to=enemy)
    if board_of(game.state).may_have_ships(game.state, seat):
        game.signal(DeclaredByNavy(), to=enemy)

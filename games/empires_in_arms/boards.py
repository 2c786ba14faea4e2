"""The two boards, and the orders that each takes. The refereed one is imported only when a game needs it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import model_validator

from adjudicator.engine import Attacked, Moves, Order

from . import economy
from .board import Board
from .combat import (
    casualties,
    chits,
    guard,
    interception,
    nightfall,
    plan,
    pursuit,
    reserves,
    retreat,
    siege,
)
from .combat.tactics import AlwaysDelegate
from .conditions import DeclaredBy, DeclaredByNavy, InBattle
from .odds import Odds, SeaOdds
from .own.board import OwnBoard
from .politics import allies, war
from .politics.orders import POLITICAL
from .powers import SEATS
from .rulebook import Tables
from .state import Campaign
from .turns import Place

OWN, EUROPE = "own", "europe-1805"

_Kinds = tuple[type[Order], ...]
_POLITICS: _Kinds = (war.Declare, allies.Summon, allies.Respond, *POLITICAL, Place)
_COMBAT: _Kinds = (
    interception.Intercept,
    interception.FleetIntercepts,
    interception.LetPass,
    chits.Chit,
    chits.Delegate,
    chits.UsualChit,
    plan.Plan,
    plan.UsualPlan,
    plan.BareClauses,
    guard.Commit,
    guard.KeepBack,
    casualties.Lose,
    casualties.LoseThese,
    reserves.March,
    nightfall.Stay,
    nightfall.NextChit,
    pursuit.Pursue,
    retreat.Retreat,
    retreat.Refuge,
    siege.Demand,
    siege.Yield,
)
_ECONOMY: _Kinds = (economy.Manipulate, economy.Deny)
_ANY_TIME: _Kinds = (
    Odds,
    SeaOdds,
    allies.AlwaysCall,
    allies.AlwaysHonour,
    interception.AlwaysIntercept,
    plan.AlwaysPlan,
    AlwaysDelegate,
    reserves.AlwaysJoin,
    siege.AlwaysYield,
    Attacked,
    InBattle,
    DeclaredBy,
    DeclaredByNavy,
    Moves,
    war.WarDeclared,
)


@cache
def board_named(name: str) -> Board[Campaign]:
    if name != EUROPE:
        return OwnBoard()
    from .europe.board import EuropeBoard

    return EuropeBoard()


@cache
def orders_on(*names: str) -> Sequence[type[Order]]:
    """The order types of the shared rules, with those of these boards."""
    theirs = (kind for name in names for kind in board_named(name).orders)
    return tuple(dict.fromkeys((*_POLITICS, *theirs, *_COMBAT, *_ECONOMY, *_ANY_TIME)))


class CampaignOnBoards(Campaign):
    """The campaign, joined to the two boards on which it can be played."""

    @staticmethod
    def board_named(name: str) -> Board[Campaign]:
        return board_named(name)

    @model_validator(mode="before")
    @classmethod
    def _import_board(cls, saved: Any) -> Any:
        """A save names its steps and orders by their classes, which must exist before it is read."""
        if isinstance(saved, dict) and saved.get("board") == EUROPE:
            board_named(EUROPE)
        return saved


def opening_state(tables: Tables) -> Campaign:
    return CampaignOnBoards(tables=tables, status=tables.campaign.status, points=dict.fromkeys(SEATS, 0))

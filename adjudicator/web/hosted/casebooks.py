"""The live casebook: a member's own, and the public one of a game that allows it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...engine import Seat
from ...judge import api
from ..rates import Allowance, Rate, visitor_of
from .files import download
from .places import game_asked_for, looking, places_in, turned_away
from .sending import GAME
from .site import Site
from .visits import Visit

_READING, _DRAWING = Rate(at_once=200, a_minute=120), Rate(at_once=40, a_minute=20)
_PAGES_AT_ONCE, _MAPS_AT_ONCE = 2, 1
"""Readers must leave threads for those who are giving orders."""
_NO_SUCH_PAGE = "The casebook has no such page."


@contextmanager
def _reading(visit: Visit) -> Iterator[tuple[api.HostedGame, Seat | None, str]]:
    """Gives the game, the seat whose casebook is read, and the way back to the game's page."""
    if "member" in visit.path:
        with looking(visit) as place:
            yield place.game, place.member.seat, f"{place.path}/"
        return
    with visit.host.database.reading() as db:
        game = game_asked_for(visit, api.Transaction(visit.host, db))
        if game.record.terms.casebook != "anyone" and not places_in(visit, game):
            raise turned_away(visit)
        yield game, None, f"/games/{game.name}"


def _file(visit: Visit) -> Response:
    with _reading(visit) as (game, reader, way_back):
        file = api.casebook_file(game, reader, visit.path["file"] or "index.html", way_back)
    if not file:
        raise HTTPException(404, _NO_SUCH_PAGE)
    if file.name.startswith("files/"):
        return download(file.name.rpartition("/")[2], file.data, file.mime_type)
    return Response(file.data, media_type=file.mime_type)


def _map(visit: Visit) -> Response:
    with _reading(visit) as (game, reader, _):
        figure = api.casebook_map(game, reader, visit.path["file"])
    if not figure:
        raise HTTPException(404, _NO_SUCH_PAGE)
    return Response(visit.site.draw(figure), media_type="image/png")


def routes(site: Site) -> list[Route]:
    files = _file, Allowance(_READING), asyncio.Semaphore(_PAGES_AT_ONCE)
    maps = _map, Allowance(_DRAWING), asyncio.Semaphore(_MAPS_AT_ONCE)

    async def endpoint(request: Request) -> Response:
        answer, allowance, turns = maps if request.path_params["file"].startswith("maps/") else files
        if wait := allowance.spend(visitor_of(request.scope)):
            raise HTTPException(429, f"You are reading too fast. Wait {wait} s.", {"Retry-After": str(wait)})
        async with turns:
            return await run_in_threadpool(answer, Visit(site, request))

    return [Route(f"{game}/casebook/{{file:path}}", endpoint) for game in ("/games/{game}", GAME)]

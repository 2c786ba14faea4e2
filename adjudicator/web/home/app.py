"""The site at home: the opening screen, the hand-over screen, and the board of each saved game."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Lock
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from ...engine import File, Refused, Ruleset
from ...engine.catalog import find_ruleset, installed
from ...judge import api
from ...local import unread
from ...local.judge import GAME
from ..door import Door, Link, Visitor
from ..game.routes import game_routes
from ..game.sitting import page_class
from ..guards import Guards
from ..opening import Opening, rulesets_on_offer
from ..rendering import kit_routes, render
from .shelf import OpenGame, Shelf


@dataclass
class Wishes:
    """What the command line has already chosen."""

    ruleset: Ruleset[Any] | None = None
    form: Mapping[str, str] = field(default_factory=dict)
    uploads: Mapping[str, File] = field(default_factory=dict)
    seed: int | None = None


@dataclass(frozen=True, kw_only=True)
class _AtKeyboard(Visitor):
    """Whoever has the keyboard of a game at home."""

    opened: OpenGame


def game_address(name: str) -> str:
    return f"/games/{quote(name, safe='')}/"


def _opened(shelf: Shelf, request: Request) -> OpenGame:
    if not shelf.has(name := request.path_params["name"]):
        raise HTTPException(404, "There is no such saved game.")
    return shelf.open(name)


def _wanted(game: api.HostedGame) -> list[api.Member]:
    """The people who are awaited, those in an escrow first."""
    seats = [seat for _, agenda in reversed(game.open_agendas()) for seat in agenda.awaited()]
    return list(filter(None, map(game.record.holder, seats)))


class _HomeDoor(Door):
    """Lets in whoever has the keyboard. No address names a seat, so Back shows no other's secrets."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def admit(self, request: Request) -> Visitor:
        opened, address = _opened(self._shelf, request), game_address(request.path_params["name"])
        if (member := opened.member) is None:
            status = 303 if request.method == "GET" else 403
            raise HTTPException(status, headers={"Location": f"{address}hand-over"})
        links = [
            *([Link("Change seat", f"{address}hand-over")] if opened.is_shared else []),
            Link("Games", "/games"),
        ]
        return _AtKeyboard(opened.judge.host, GAME, member, links=links, opened=opened)

    @contextmanager
    def changing(self, visitor: Visitor) -> Iterator[api.Transaction]:
        assert isinstance(visitor, _AtKeyboard)
        with visitor.opened.changing() as transaction:
            yield transaction

    def next_at_keyboard(self, visitor: Visitor, game: api.HostedGame) -> Link | None:
        wanted = _wanted(game)
        if not wanted or visitor.member in [member.id for member in wanted]:
            return None
        return Link(f"Hand over to {game.record.title(wanted[0])}", "leave")

    def notices(self, visitor: Visitor) -> Sequence[str]:
        assert isinstance(visitor, _AtKeyboard)
        return visitor.opened.notices


class _Screens:
    """The pages around the board."""

    def __init__(self, shelf: Shelf, wishes: Wishes) -> None:
        self.shelf, self.wishes = shelf, wishes
        self.starting = Lock()
        self.started: dict[str, str] = {}
        """Each form's mark with the game that it began, so that a double click begins one."""

    def index(self, request: Request) -> Response:
        if self.wishes.ruleset:
            return self._form(self._wished(self.wishes.ruleset))
        return self.games(request)

    def games(self, request: Request) -> Response:
        rulesets = rulesets_on_offer()
        return render("home/games", rulesets=rulesets, saved=self.shelf.saved(), folder=self.shelf.folder)

    def _wished(self, ruleset: Ruleset[Any]) -> Opening:
        wishes = self.wishes if ruleset is self.wishes.ruleset else Wishes()
        return Opening(ruleset, wishes.form, dict(wishes.uploads))

    def _form(self, opening: Opening, fault: str = "") -> Response:
        try:
            seats = opening.seats(opening.settings())
        except Refused as refusal:
            seats, fault = [], str(refusal)
        ruleset = opening.ruleset
        saved = [each for each in self.shelf.saved() if each.title == ruleset.title]
        values = {"opening": opening, "page": page_class(ruleset), "seats": seats, "saved": saved}
        return render("home/new", fault=fault, once=token_hex(8), **values)

    async def new(self, request: Request) -> Response:
        if request.path_params["ruleset"] not in installed():
            raise HTTPException(404, "There is no such game.")
        opening = self._wished(find_ruleset(request.path_params["ruleset"]))
        if request.method == "GET":
            return await run_in_threadpool(self._form, opening)
        try:
            async with request.form(max_files=8, max_fields=200) as form:
                opening.form = {key: value for key, value in form.items() if isinstance(value, str)}
                for key, value in form.items():
                    if isinstance(value, UploadFile) and value.filename:
                        opening.uploads[key.removeprefix("file-")] = File.decode(
                            value.filename, await value.read()
                        )
            if "start" in opening.form:
                return RedirectResponse(game_address(await run_in_threadpool(self._start, opening)), 303)
        except Refused as refusal:
            return await run_in_threadpool(self._form, opening, str(refusal))
        return await run_in_threadpool(self._form, opening)

    def _start(self, opening: Opening) -> str:
        with self.starting:
            once = repr((opening.ruleset.name, sorted(opening.form.items())))
            name = self.started.get(once) if "once" in opening.form else None
            if not (name and self.shelf.has(name)):
                name = self.shelf.start(opening.ruleset, opening.choice(self.wishes.seed), opening.open_file)
            self.started[once] = name
            return name

    def hand_over(self, request: Request) -> Response:
        """However this screen was reached, the last seat's board is closed behind it."""
        if (opened := _opened(self.shelf, request)).is_shared:
            opened.hand_to(None)
        with api.view(opened.judge.host, GAME) as (game, _):
            people = unread.readers(game)
            first = next(iter(_wanted(game)), people[0])
            names = [(member.id, game.record.title(member)) for member in people if member is not first]
            title = game.ruleset.title if game.ruleset else ""
            first_name = first.id, game.record.title(first)
            return render(
                "home/hand_over", title=title, turn=game.record.turn, first=first_name, others=names
            )

    def leave(self, request: Request) -> Response:
        if (opened := _opened(self.shelf, request)).is_shared:
            opened.hand_to(None)
        return RedirectResponse("hand-over", 303)

    def sit(self, request: Request) -> Response:
        opened = _opened(self.shelf, request)
        with api.view(opened.judge.host, GAME) as (game, _):
            if request.path_params["member"] not in [member.id for member in unread.readers(game)]:
                raise HTTPException(404, "There is no such seat.")
        opened.hand_to(request.path_params["member"])
        return RedirectResponse(game_address(request.path_params["name"]), 303)

    def remove(self, request: Request) -> Response:
        if self.shelf.has(name := request.path_params["name"]):
            self.shelf.remove(name)
        return RedirectResponse("/games", 303)


def _trouble(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return render("home/trouble", 409, text=str(error))
    response = render("home/trouble", error.status_code, text=error.detail)
    response.headers.update(error.headers or {})
    return response


def home_app(shelf: Shelf, wishes: Wishes | None = None) -> ASGIApp:
    screens = _Screens(shelf, wishes or Wishes())
    routes = [
        Route("/", screens.index),
        Route("/games", screens.games),
        Route("/new/{ruleset}", screens.new, methods=["GET", "POST"]),
        Route("/games/{name}/hand-over", screens.hand_over),
        Route("/games/{name}/leave", screens.leave, methods=["POST"]),
        Route("/games/{name}/sit/{member:int}", screens.sit, methods=["POST"]),
        Route("/games/{name}/remove", screens.remove, methods=["POST"]),
        Mount("/games/{name}", routes=game_routes(_HomeDoor(shelf))),
        *kit_routes(),
    ]
    return Guards(Starlette(routes=routes, exception_handlers={HTTPException: _trouble, Refused: _trouble}))

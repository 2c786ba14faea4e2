"""The routes of one game as one visitor. A site mounts them under any path, and says who is let in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...engine import Refused
from ...engine.effort import TooMuchWork, at_most
from ...judge import api
from ...judge.updates import Attachment
from ..door import Door, Visitor
from ..rendering import render
from . import attaching, maps, sending, showing, story
from .asking import MOST_STEPS, Attach, Click, Look, MapWanted, Send, StoryWanted
from .clicking import follow
from .desk import Desk
from .showing import Data
from .sitting import MovedOn, Sitting, page_class

A = TypeVar("A", bound=Look)


def game_routes(door: Door) -> list[Route]:
    """The board is at the mount's own path, with a slash at its end."""

    def posted(name: str, model: type[A], answer: Callable[[Door, Visitor, A], Data]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await request.body()
            return await run_in_threadpool(
                _answer, door, request, lambda: model.model_validate_json(body), answer
            )

        return Route(f"/{name}", endpoint, methods=["POST"])

    async def attach(request: Request) -> Response:
        await run_in_threadpool(door.admit, request)  # A stranger's files are not even read.
        async with request.form(max_files=2 * api.MOST_FILES, max_fields=1) as form:
            uploads = (each for each in form.getlist("file") if isinstance(each, UploadFile))
            files = [Attachment(each.filename or "", "", await each.read()) for each in uploads]
            asked = str(form.get("asked"))

        def read() -> Attach:
            return Attach.model_validate_json(asked).model_copy(update={"files": files})

        return await run_in_threadpool(_answer, door, request, read, attaching.attach)

    def page(request: Request) -> Response:
        visitor = door.admit(request)
        with api.view(visitor.host, visitor.game) as (game, _):
            title = game.ruleset.title if game.ruleset else game.name
            name = "" if game.host.is_local else game.name
        return render("board", title=title, game=name, links=visitor.links, root=visitor.root)

    return [
        Route("/", page),
        posted("look", Look, _look),
        posted("click", Click, _click),
        posted("reckon", Click, _reckon),
        posted("map", MapWanted, _map),
        posted("version", Look, _version),
        posted("overview", Look, _overview),
        posted("story", StoryWanted, _story),
        posted("turns", Look, _turns),
        posted("resolve", Look, _resolve),
        posted("send", Send, sending.send),
        posted("say", Send, sending.say),
        Route("/attach", attach, methods=["POST"]),
    ]


def _answer(
    door: Door, request: Request, read: Callable[[], A], answer: Callable[[Door, Visitor, A], Data]
) -> Response:
    try:
        visitor = door.admit(request)
        try:
            asked = read()
        except ValidationError:
            return JSONResponse({"refused": "That is more, or other, than the page can send."}, 400)
        data = answer(door, visitor, asked)
    except MovedOn:
        return JSONResponse({"refused": "Another seat has the board now."}, 403)
    except TooMuchWork:
        return JSONResponse(
            {"refused": "That is too much to read at once. Shorten the draft, or what you typed."}, 409
        )
    except Refused as refusal:
        return JSONResponse({"refused": str(refusal)}, 409)
    return JSONResponse(data)


@contextmanager
def _sitting(visitor: Visitor, look: Look) -> Iterator[Sitting]:
    with api.view(visitor.host, visitor.game) as (game, _), at_most(MOST_STEPS):
        yield Sitting(visitor, game, look.who)


def _board(door: Door, desk: Desk) -> Data:
    visitor = desk.sitting.visitor
    hand_over = door.next_at_keyboard(visitor, desk.sitting.game)
    site = {"hand_over": hand_over and hand_over._asdict(), "notices": door.notices(visitor)}
    return showing.board(desk) | site


def _look(door: Door, visitor: Visitor, look: Look) -> Data:
    with _sitting(visitor, look) as sitting:
        return _board(door, Desk(sitting, look))


def _click(door: Door, visitor: Visitor, click: Click) -> Data:
    with _sitting(visitor, click) as sitting:
        desk = Desk(sitting, click)
        if desk.moment != click.moment:
            raise Refused("The game has moved on. Look again.")
        if not click.path:
            return _typed(door, desk, click)
        after, path, panel, command = follow(desk, click.path, click.values)
        if command:
            return {"command": command}
        return {
            "board": None if after is desk else _board(door, after),
            "menu": panel and showing.panel(after, panel, path),
        }


def _reckon(door: Door, visitor: Visitor, click: Click) -> Data:
    """The slow part is done when the game has been let go, so that it holds nobody up."""
    with _sitting(visitor, click) as sitting:
        panel = follow(Desk(sitting, click), click.path).panel if click.path else None
    return {"facts": [fact._asdict() for fact in panel.reckon()] if panel and panel.reckon else []}


def _typed(door: Door, desk: Desk, click: Click) -> Data:
    commands = desk.commands_among(click.typed)
    typed = [each.line for each in commands.own_lines]
    is_free_text = bool(desk.drafter and desk.drafter.ask and desk.drafter.ask.text)
    is_a_move = is_free_text and commands.rest and commands.may_go_with_orders
    if commands.found and not is_a_move:
        return {"command": click.typed}
    if not desk.drafter:
        raise Refused('You can give no orders now. Type "help" for the commands.')
    try:
        draft = desk.drafter.read(desk.order_lines, commands.rest)
    except api.OtherCall as other:
        return {"other": {"agenda": desk.sheet.agenda, "name": other.name, "about": other.about}}
    return {"board": _board(door, desk.with_lines([*draft.lines, *desk.command_lines, *typed])), "menu": None}


def _map(door: Door, visitor: Visitor, wanted: MapWanted) -> Data:
    with _sitting(visitor, wanted) as sitting:
        ruleset, state = sitting.game.main().ruleset, None
        if wanted.before and (save := api.nearest_save(sitting.game, wanted.before)):
            state = save.state
        elif wanted.resolved and (sandbox := Desk(sitting, wanted).sandbox):
            api.resolve_sandbox(sandbox, wanted.sandbox or {})
            state = sandbox.save.state
        names = page_class(ruleset)(sitting.view, sitting.viewer).place_names()
        if state:
            view = state.view(sitting.viewer)
            figures = page_class(ruleset)(view, sitting.viewer).maps() or ruleset.figures(
                view, sitting.viewer
            )
        else:
            figures = Desk(sitting, wanted).maps
    if not figures:
        raise Refused("This game has no map.")
    return maps.for_browser(figures[min(wanted.map, len(figures) - 1)], names)


def _version(door: Door, visitor: Visitor, look: Look) -> Data:
    with _sitting(visitor, look) as sitting:
        return {"version": sitting.version}


def _overview(door: Door, visitor: Visitor, look: Look) -> Data:
    with _sitting(visitor, look) as sitting:
        return showing.overview(sitting)


def _story(door: Door, visitor: Visitor, wanted: StoryWanted) -> Data:
    with _sitting(visitor, wanted) as sitting:
        return story.since(sitting, wanted.after, wanted.until)


def _turns(door: Door, visitor: Visitor, look: Look) -> Data:
    with _sitting(visitor, look) as sitting:
        return {"turns": story.turns(sitting)}


def _resolve(door: Door, visitor: Visitor, look: Look) -> Data:
    with _sitting(visitor, look) as sitting:
        if not (sandbox := Desk(sitting, look).sandbox):
            raise Refused("There is nothing to try out now.")
        return story.of_sandbox(sitting, api.resolve_sandbox(sandbox, look.sandbox or {}))

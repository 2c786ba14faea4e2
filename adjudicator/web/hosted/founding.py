"""Starting a game from a form. Its players are invited, as they are when a game is created by mail."""

import re

from starlette.exceptions import HTTPException
from starlette.responses import Response

from ...engine import File, Refused, Ruleset
from ...engine.catalog import find_ruleset, installed
from ...judge import api
from ..game.sitting import page_class
from ..opening import Opening, Setting, changed_in, fields_of, rulesets_on_offer
from .visits import NotSignedIn, Visit, go_to, route

_USUAL_TERMS = ("deadline", "late", "zone", "press", "anonymous", "casebook")
"""The form shows these first."""
_OPEN_SEATING = {"set-seating": "open"}
_LARGEST_FILE = 500_000


def _require_creator(visit: Visit) -> None:
    if not visit.address:
        raise NotSignedIn(visit)
    if not visit.may_create:
        raise HTTPException(403, f'This judge\'s host has not put {visit.address} among its "creators".')


def choose_rules(visit: Visit) -> Response:
    _require_creator(visit)
    return visit.show("rulesets", rulesets=rulesets_on_offer())


def _opening(visit: Visit) -> Opening:
    """A browser forgets a chosen file when a form comes back, so the form carries its text along."""
    _require_creator(visit)
    if visit.path["ruleset"] not in installed():
        raise HTTPException(404, "This judge has no such rules.")
    form = visit.form
    opening = Opening(find_ruleset(visit.path["ruleset"]), _OPEN_SEATING | dict(form.fields))
    for key in (each.name for each in opening.fields if each.is_file):
        if (name := form.line(f"keep-{key}")) and form.text(f"text-{key}"):
            opening.uploads[key] = File(name=name, text=form.text(f"text-{key}"))
        for upload in form.files(f"file-{key}"):
            if len(upload.data) > _LARGEST_FILE:
                visit.fault = f"{upload.name[:80]} is larger than the limit of {_LARGEST_FILE // 1000} kB."
            else:
                opening.uploads[key] = File.decode(upload.name[:80], upload.data)
    return opening


def _terms(opening: Opening) -> list[Setting]:
    """The rules' own part of the form has the last turn, if they can have one."""
    return [each for each in fields_of(api.Terms, opening.form) if each.name != "last_turn"]


def _show(visit: Visit, opening: Opening) -> Response:
    seats: dict[str, str] = {}
    try:
        seats = {seat: names[0] for seat, names in opening.ruleset.seats_for(opening.settings()).items()}
    except Refused as refusal:
        visit.fault = visit.fault or (str(refusal) if visit.request.method == "POST" else "")
    terms = _terms(opening)
    return visit.show(
        "new",
        opening=opening,
        scenarios=page_class(opening.ruleset).scenarios,
        seats=seats,
        seats_vary=type(opening.ruleset).seats_for is not Ruleset.seats_for,
        usual=[each for each in terms if each.name in _USUAL_TERMS],
        others=[each for each in terms if each.name not in _USUAL_TERMS],
    )


def _wish(visit: Visit, opening: Opening) -> api.Founding:
    form, seats = visit.form, opening.ruleset.seats_for(opening.settings())
    if form.all("seat") != list(seats):
        raise Refused("These settings have other seats. Say who plays them, and start again.")
    players = [(seat, who) for seat in seats if (who := form.line(f"seat-{seat}"))]
    players += [("", who.strip()) for who in re.split(r"[\n;]", form.text("invited")) if who.strip()]
    if len(players) > api.MOST_INVITED:
        raise Refused(f"A game may invite up to {api.MOST_INVITED} people at once.")
    settings = changed_in(_terms(opening), fields_of(api.Terms, {})) | opening.typed
    return api.Founding(
        form.line("name"),
        opening.ruleset.name,
        [visit.address],
        players,
        form.line("list"),
        settings,
        invites=True,
    )


def _found(visit: Visit, opening: Opening) -> str:
    """Gives the path of the moderator's page. A form that comes twice leads to the game that it began."""
    wish = _wish(visit, opening)
    with visit.site.changing() as opened:
        visit.host.database.take_turns(opened.db, "founding")
        number = opened.number_of(wish.name) if wish.name.isprintable() else None
        game = opened.peek(number) if number else None
        if not (game and any(visit.once in each.sent_by_page for each in game.record.members)):
            game = api.found(opened, wish, opening.open_file)
            game.record.with_role("moderator")[0].note_from_page(visit.once)
        return f"/games/{game.name}/{game.record.with_role('moderator')[0].id}/moderate"


def show_form(visit: Visit) -> Response:
    return _show(visit, _opening(visit))


def take_form(visit: Visit) -> Response:
    opening = _opening(visit)
    if visit.form.all("start") and not visit.fault:
        try:
            return go_to(f"{_found(visit, opening)}?started")
        except Refused as refusal:
            visit.fault = str(refusal)
    return _show(visit, opening)


ROUTES = (
    route("/new", "GET", choose_rules),
    route("/new/{ruleset}", "GET", show_form),
    route("/new/{ruleset}", "POST", take_form),
)

"""A redo that would start too late, after dice that were thrown with the very fact that it corrects."""

from ...engine import Refused
from ...engine.agenda.agenda import Agenda
from ...engine.agenda.save import Save
from ...engine.edits import look_up
from ...engine.sight import HIDDEN, as_seen
from ..game import checkpoints
from ..game.hosted import HostedGame
from ..game.record import MAIN

_MOST_BACK = 40


def _scene(game: HostedGame, save: Save, path: str) -> tuple[set[str], str, object]:
    """What the call is about, such as `at Ulm`; its turn; and the value as the public saw it."""
    rules = game.agendas.rules_of(MAIN)
    about = {ask.about for ask in Agenda(rules, save).asks().values() if ask.about}
    try:
        return about, save.state.turn, look_up(as_seen(rules, save.state, None), path)
    except Refused:
        return about, save.state.turn, HIDDEN


def _calls_alike(game: HostedGame, call: int, save: Save, path: str) -> list[int]:
    """The calls just before this one that were about the same thing, and had the same value."""
    about, _, value = scene = _scene(game, save, path)
    if not about or value is HIDDEN:
        return []
    calls: list[int] = []
    for number in range(call - 1, max(call - _MOST_BACK, 0), -1):
        if earlier := checkpoints.kept(game, number):
            if _scene(game, earlier, path) != scene:
                break
            calls.insert(0, number)
    return calls


def first_to_roll_with(game: HostedGame, call: int, save: Save, path: str) -> int | None:
    """The first earlier call that led to a public roll while the value stood. Only public facts are used."""
    calls, closed = _calls_alike(game, call, save, path), None
    for entry in game.ledger.entries(None, checkpoints.log_length(game, calls[0])) if calls else ():
        if entry["kind"] == "closed" and not entry.get("agenda"):
            closed = int(entry["call"])
        elif entry["kind"] == "roll" and entry.get("step") and closed in calls:
            return closed
    return None

"""The board as plain data, which the kit's scripts lay out."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...engine import Caution, FreeText
from ...engine.page import Arrow, Fact, Option, Panel, Select
from ...judge import api
from ...reports.story import put_question, show_opening
from ...reports.writer import Writer
from ..rendering import blocks_html
from . import maps
from .asking import Sheet
from .clicking import keyed
from .desk import Desk
from .sitting import Sitting, sent_lines

Data = dict[str, Any]
_OPTION_FIELDS = (
    "label",
    "group",
    "place",
    "piece",
    "also_at",
    "route",
    "kind",
    "cost",
    "note",
    "barred",
    "again",
)


def arrows(given: Iterable[Arrow]) -> list[Data]:
    return [arrow._asdict() for arrow in given if arrow.places or arrow.piece]


def _facts(facts: Sequence[Fact]) -> list[Data]:
    return [fact._asdict() for fact in facts]


def _option(desk: Desk, key: str, option: Option) -> Data:
    given = [*desk.draft.orders, *desk.draft.lines]
    chosen = bool(option.give) and not option.as_well and all(line in given for line in option.give)
    fields = {name: value for name in _OPTION_FIELDS if (value := getattr(option, name))}
    return {"key": key, "opens": bool(option.then), "chosen": chosen, **fields}


def panel(desk: Desk, shown: Panel, path: Sequence[str] = ()) -> Data:
    form = shown.form and {
        "button": shown.form.button,
        "fields": [
            {"type": type(field).__name__, **field._asdict()}
            | ({"choices": list(field.choices.items())} if isinstance(field, Select) else {})
            for field in shown.form.fields
        ],
    }
    return {
        "path": path or [f"panel:{shown.title}"],
        "title": shown.title,
        "text": shown.text,
        "facts": _facts(shown.facts),
        "reckons": bool(shown.reckon),
        "table": shown.table and shown.table._asdict(),
        "options": [_option(desk, *each) for each in keyed(shown.options).items()],
        "form": form,
        "tray": shown.tray,
        "arrows": arrows(shown.arrows),
        "about": shown.about,
        "map": shown.map,
    }


def _notes(notes: Iterable[str]) -> list[Data]:
    return [{"text": note[:1].upper() + note[1:], "caution": isinstance(note, Caution)} for note in notes]


def _draft(desk: Desk) -> Data:
    draft, drafter = desk.draft, desk.drafter
    sent = drafter.sent if drafter else None
    return {
        "entries": [
            {
                "line": entry.line,
                "text": entry.order.echo if isinstance(entry.order, FreeText) else entry.line,
                "notes": _notes(entry.notes),
                "problem": entry.question.cause if entry.question else "",
                "fixes": entry.question.fixes[:8] if entry.question else (),
            }
            for entry in draft.entries
        ],
        "notes": _notes(draft.notes),
        "faults": [{"text": each.cause, "fixes": each.fixes[:8]} for each in draft.faults],
        "sound": draft.is_sound,
        "sent": sent_lines(drafter),
        "unconfirmed": bool(sent and (sent.review or sent.questions)),
        "seals": [seal[:8] for seal in sent.seals] if sent else [],
        "withdrawn": {"why": sent.why, "lines": sent.withdrawn} if sent and sent.why else None,
        "stamp": desk.sitting.stamp(drafter),
    }


def _sheet(sitting: Sitting, sheet: Sheet, drafter: api.Drafter | None) -> Data:
    return {
        "sheet": sheet.model_dump(),
        "moment": sitting.moment(sheet, drafter),
        "heading": drafter.heading if drafter else "",
        "later": bool(drafter and not drafter.is_open),
        "answered": bool(drafter and drafter.sent and drafter.sent.is_in),
    }


def _warn_of_host(writer: Writer, desk: Desk, drafter: api.Drafter) -> None:
    game, number = desk.sitting.game, desk.sheet.agenda
    hosts = api.going_first(game, number) if drafter.is_open else []
    if due := api.awaited_round(game):
        writer.write("waiting_for_round", due)
    elif drafter.seat in hosts:
        writer.write("your_answer_is_final")
    elif hosts and drafter.seat in api.not_yet_asked(game, number):
        writer.write("host_answers_first", hosts, drafter.heading, bool(drafter.sent_lines))


def _call(desk: Desk) -> Data | None:
    """The question that the draft answers."""
    if not ((drafter := desk.drafter) and (ask := drafter.ask)):
        return None
    agenda, seat, writer = drafter.agenda, drafter.seat, desk.sitting.writer()
    view = agenda.view(seat)
    if not desk.is_main:
        writer.write("call_opens", seat, ask, agenda.ruleset.name, view)
    elif desk.has_own_page or not drafter.is_open:  # A letter's question tells how to answer by mail.
        writer.write("paragraph", agenda.ruleset.calls_in(view).get(ask.name, ""))
    else:
        put_question(writer, agenda.ruleset, view, seat, ask)
    if not desk.sandbox:
        _warn_of_host(writer, desk, drafter)
    given = agenda.unasked(seat, ask) if drafter.is_open else None
    return {
        "heading": drafter.heading,
        "html": blocks_html(writer.page.blocks),
        "later": not drafter.is_open,
        "may_pass": not ask.choices or not drafter.is_open,
        "given": None if given is None else [desk.echo(order) for order in given] or [api.PASS],
    }


def _files(desk: Desk) -> Data | None:
    if desk.sandbox or not ((drafter := desk.drafter) and desk.sitting.takes_files(drafter)):
        return None
    waiting, in_draft = drafter.sent.enclosures if drafter.sent else (), api.waiting_commands(drafter.sent)
    enclosed = [each for each in waiting if not each.within and each.label not in in_draft]
    has_only_files = any(each.is_a_thing for each in enclosed) and not (
        desk.draft.lines or drafter.sent_lines
    )
    return {
        "files_at": desk.sitting.visitor.files_at,
        "enclosed": [each.label for each in enclosed],
        "may_be_whole": bool(has_only_files and drafter.ask and drafter.ask.text),
    }


def _sandbox(desk: Desk) -> Data | None:
    if not desk.sandbox:
        return None
    seats = [(seat, desk.sitting.game.record.name(seat)) for seat in desk.sandbox.asks()]
    return {"acting": desk.seat, "seats": seats}


def board(desk: Desk) -> Data:
    sitting, page, drafter = desk.sitting, desk.page, desk.drafter
    calls = {} if desk.sandbox else {**sitting.drafters, desk.sheet: drafter}
    standing = drafter.agenda.view(drafter.seat).standing.get(drafter.seat, []) if drafter else []
    return {
        "who": sitting.who,
        "seat": sitting.viewer,
        "marks": sitting.member.sent_by_page if sitting.member else [],
        "version": sitting.version,
        "header": sitting.header,
        "sheets": [_sheet(sitting, *each) for each in calls.items() if each[1]],
        "sheet": desk.sheet.model_dump(),
        "moment": desk.moment,
        "may_order": bool(drafter),
        "may_type": bool(sitting.member),
        "call": _call(desk),
        "draft": _draft(desk),
        "files": _files(desk),
        "standing": [order.echo for order in standing],
        "maps": [{"title": figure.title, "key": maps.key_of(figure)} for figure in desk.maps],
        "focus": page.focus(),
        "resources": _facts(page.resources()),
        "panels": [panel(desk, each) for each in desk.panels],
        "all_orders": desk.all_orders and panel(desk, desk.all_orders),
        "stages": [stage._asdict() for stage in page.stages()],
        "stage": page.stage,
        "arrows": arrows(arrow for each in (desk, *desk.other_desks) for arrow in each.page.arrows()),
        "badges": [badge._asdict() for badge in page.badges()],
        "has_sandbox": bool(desk.sandbox or page.sandbox()),
        "sandbox": _sandbox(desk),
    }


def overview(sitting: Sitting) -> Data:
    """How to win, and the position as a letter gives it."""
    opening, position = sitting.writer(), sitting.writer()
    if sitting.main:
        if opening.has("page_opening"):
            opening.write_for_rules("page_opening", sitting.view, sitting.viewer)
        else:
            show_opening(opening, sitting.view, sitting.viewer)
        if position.has("position"):
            position.write_for_rules("position", sitting.view, sitting.viewer)
            position.write("footnotes", position.page.notes)
    return {"opening": blocks_html(opening.page.blocks), "position": blocks_html(position.page.blocks)}

"""What the letters say: every event, every term, and a manual whose examples work."""

import re

from adjudicator.engine import Event
from adjudicator.games.diplomacy import events
from adjudicator.games.diplomacy.inquiries import Where, Why
from adjudicator.games.diplomacy.ruleset import RULESET
from adjudicator.games.diplomacy.telling import _MARKS
from adjudicator.reports.plain import as_text
from adjudicator.reports.story import put_question, show_position, tell_event
from adjudicator.reports.writer import Writer
from support.diplomacy_table import Table
from support.manuals import manual, undocumented


def letter(table, seat):
    writer, view = Writer(RULESET.package, table.state.seats), table.agenda.view(seat)
    for record in table.agenda.records:
        if hasattr(record, "event"):
            tell_event(writer, {"event": record.kind, "data": record.data, "step": 1})
    show_position(writer, RULESET, view, seat)
    if seat in table.agenda.asks():
        put_question(writer, RULESET, view, seat, table.agenda.asks()[seat])
    text = as_text(writer.page.blocks)
    assert max(map(len, text.splitlines())) <= 72
    return " ".join(text.split())


def a_bloody_fall():
    table = Table(
        "F1901M",
        {"austria": "VIE", "russia": "BUD, TRI, MOS, WAR"},
        austria="A VIE",
        russia="A GAL, A BUD, A BOH, A TYR, A TRI",
        england="A YOR, F NTH, A WAL, F ENG",
        france="A PIC, A BUR, F BRE",
    )
    table.send(
        austria="A Vie H",
        russia="A Gal-Vie, A Bud S Gal-Vie, A Boh S Gal-Sil, the rest hold",
        england="A Yor-Bel, F Nth C Yor-Bel, A Wal-Bre, F Eng-Pic",
        france="A Bur-Bel, A Pic S Bur-Bel, F Bre S Russian A Boh anyway",
    )
    return table


def test_a_report_has_the_marks_and_the_tables_that_judge_players_know():
    table = a_bloody_fall()
    text = letter(table, "russia")
    for words in (
        "Movement results for Fall of 1901",
        "Austria: Army Vienna HOLD. (*destroyed*)",
        "England: Army Yorkshire -> North Sea -> Belgium. (*bounce*)",
        "England: Army Wales -> Brest via convoy. (*no convoy*)",
        "France: Army Picardy SUPPORT Army Burgundy -> Belgium. (*cut*)",
        "France: Fleet Brest SUPPORT Russian Army Bohemia. (*impossible*)",
        "Russia: Army Bohemia SUPPORT Army Galicia -> Silesia. (*void*)",
        "The Austrian army in Vienna has nowhere to retreat, and is destroyed.",
        "Russia takes Vienna (from Austria).",
        "Austria has no supply centre left, and is eliminated.",
        "Russia: Budapest, Moscow, Trieste, Vienna, Warsaw.",
        "England: 3 4 15 Removes 1 unit.",
        "In the latest season, these orders of yours did not work: Army Bohemia:",
    ):
        assert words in text
    assert "You must remove 1 of these" in letter(table, "england")
    kinds = {kind.__name__ for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    assert all(table.events(kind) for kind in kinds)


def test_why_and_the_log_give_the_strength_of_each_side():
    table = a_bloody_fall()
    view = table.agenda.view(None)
    said = " ".join(Why(place="BEL").answer(view, None))
    assert "strength 1" in said and "the support from picardy was cut" in said.lower()
    (fate,) = (each for each in table.events("OrderResult") if each.order == "Army Galicia -> Vienna")
    assert [side[:16] for side in fate.strengths] == ["2 for the attack", "1 for the defenc"]
    assert "it can also reach" in " ".join(Where(place="YOR").answer(view, None))


def test_help_explains_every_mark_and_the_manual_shows_every_order_and_setting():
    assert {*_MARKS.values(), "dislodged", "destroyed"} <= set(RULESET.glossary)
    assert not undocumented(RULESET) and "Allan B. Calhamer" in manual(RULESET)


def test_the_manuals_orders_sent_ahead_play_a_fall_and_a_winter_in_one_wait():
    mail = re.search(r"```\n(A Bur-Bel\n.*?)\n```", manual(RULESET), re.S)[1]
    table = Table("F1901M", france="A BUR, A MAR, F BRE")
    table.send(france=mail)
    assert (table.phase, table.units("france")) == ("S1902M", "A BEL, A PAR, A SPA, F BRE, F MAO")

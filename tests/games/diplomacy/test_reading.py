"""Orders in every notation and in plain words: what is taken, what is asked, and how it is mended."""

import json
import re

import pytest

from adjudicator.engine import Chance, Doubtful
from adjudicator.engine.effort import TooMuchWork, at_most
from adjudicator.engine.grammar.printing import write
from adjudicator.games.diplomacy.notation import Shorthand
from adjudicator.games.diplomacy.orders import as_written
from adjudicator.games.diplomacy.rules import standard_map
from support.diplomacy_table import Table
from support.positions import crowded, shared_text


@pytest.fixture
def table():
    return Table(
        france="A PAR, A MAR, A PIC, F BRE, F ENG, F SPA/SC", germany="A MUN, A BEL", england="A LON"
    )


def send(table, mails):
    for mail in mails.split(" || "):
        table.write("france", mail)


SUPPORTED = "A PAR - BUR, A MAR S A PAR - BUR"
TAKEN = {
    "A PAR-BUR A MAR S A PAR-BUR": SUPPORTED,
    "a par-bur. a mar s par-bur.": SUPPORTED,
    "A(Par)–Bur / A(Mar) S A(Par)–Bur": SUPPORTED,
    "A Par => Bur\nA Mar S ditto": SUPPORTED,
    "Paris to Burgundy, supported by Marseilles": SUPPORTED,
    "A Par-Bur S by Mar": SUPPORTED,
    "Please move my army in Paris to Burgundy and support it from Marseilles.": SUPPORTED,
    "A Par-Bur\nArmy Marseilles SUPPORT Army Paris ->\nBurgundy": SUPPORTED,
    "F Bre-MAO, F Eng H, F Spa(sc)-Por, A Pic H, A Par-Bur, A Mar S\nA Par-Bur": (
        f"F BRE - MAO, F ENG H, F SPA/SC - POR, A PIC H, {SUPPORTED}"
    ),
    "France, S01:\n1. A Par-Bur\n2. A Mar S Par-Bur\n\nCheers,\nBen H": SUPPORTED,
    "A Mar and A Pic support A Par-Bur": "A MAR S A PAR - BUR, A PIC S A PAR - BUR",
    "I'd like the Brest fleet to sail to the Mid Atlantic": "F BRE - MAO",
    "Attack Belgium with the army in Picardy": "A PIC - BEL",
    "F Spa(s)-WMed": "F SPA/SC - WES",
    "F Spain south coast -> W Med": "F SPA/SC - WES",
    "F Spa-Por": "F SPA/SC - POR",
    "F Eng Ch S GA Bel": "F ENG S A BEL",
    "F Eng C Eng. A Lon-Bel": "F ENG C A LON - BEL",
    "A Pic-Wal via Eng": "A PIC - WAL VIA",
    "A Pic-Lon convoyed by the English Channel": "A PIC - LON VIA, F ENG C A PIC - LON",
    "The army at Marseilles support move to Burgundy from Paris.": "A MAR S A PAR - BUR",
    "Paris attacks Burgundy. Marseilles supports.": SUPPORTED,
    "A(Par) MS A(Pic)": "A PAR S A PIC, A PIC S A PAR",
    "Movement orders for Spring of 1901.  (vienna.001)\nA Par: Bur": "A PAR - BUR",
    "A Par-Bur Mar-Gas": "A PAR - BUR, A MAR - GAS",
    "Move the army in Paris to Burgundy and the fleet to Portugal.": "A PAR - BUR, F SPA/SC - POR",
    "A Par Bur": "A PAR - BUR",
    "A Par-Par": "A PAR H",
    "A Marseille → Piémont": "A MAR - PIE",
    "France: Army Paris -> Burgundy.  (*bounce*)": "A PAR - BUR",
    "A Par-Bur // as agreed\nBack on 3 Mar. Both of us are busy.": "A PAR - BUR",
    "A Par-Bur\neveryone else holds": "A PAR - BUR, All other units HOLD",
    "A Par-Ber anyway": "A PAR - BER",
    # Later mails
    "A Par-Bur, A Mar H || Oops, A Par-Gas": "A PAR - GAS, A MAR H",
    "A Par-Bur, A Mar H || Gas, not Bur": "A PAR - GAS, A MAR H",
    "A Par-Bur, A Mar H || Actually, send Paris to Gascony instead": "A PAR - GAS, A MAR H",
    "A Par-Bur, A Mar S A Par-Bur || cancel A Par": "A MAR S A PAR - BUR",
    "A Par-Bur, A Mar S A Par-Bur || cancel the support": "A PAR - BUR",
    "A Par-Ber || yes || A Par-Ber, A Mar H": "A PAR - BER, A MAR H",
    "A Par-Ber || A Par-Bur": "A PAR - BUR",
    "A Par-Bru || 2": "A PAR - BUR",
    "F Par-Bur || yes": "A PAR - BUR",
}


@pytest.mark.parametrize("mails", TAKEN)
def test_taken(table, mails):
    send(table, mails)
    assert table.standard() == TAKEN[mails] and not table.doubts


ASKED = {
    "A Par-Bru": "may be Brest, Burgundy or Prussia",
    "F Bre-Nor": "none makes an order that is possible",
    "A Pic Hol": 'may be Holland or "hold"',
    "A Par": "does not say what Army Paris is to do",
    "F Par-Bur": "The unit in Paris is an army",
    "F Eng S Italian A Bel": "The unit in Belgium is German",
    "F Spa(ec)-Por": "no such coast",
    "A Par-Bur-Mun": "one province in a season",
    "A Mun-Bur": "cannot order the German army",
    "A Gas-Bur": "no unit in Gascony",
    "A Mar S A Par": "only where it could move",
    "Germany: A Mun-Bur": "you play France",
    "A Par-Bur\nA Par-Gas": "cannot both stand",
    "Picardy supports the attack on Belgium": "which unit gets the support",
    "F Eng convoys": "which unit gets the convoy",
    "I would move Paris to Burgundy": "",
    "Move my fleet to the Mid Atlantic": "may be Brest, English Channel or Spain",
    "A Par-Bur?": "looks like a question",
    "A Par-Bur if Germany agrees": '"if"',
    "A Par-Bur, or A Par-Gas": '"or"',
    "A Par-Bur\nscratch that": "may deny",
    '"A Par-Bur"': "quotation marks",
    "Don't move Paris to Burgundy": "",
    "I might go for Bel later": "names something",
    "if A Par-Bur fails, A Mar-Bur": "made at once",
    "disband A Pic": "cannot simply be disbanded",
    "A Par proxy to Germany": "without proxies",
    "PHASE F1900M\nA Par-Bur": "names no call",
    "PHASE Fal 19O1\nA Par-Bur": "names no call",
    "IF the moon is blue\nA Par H\nENDIF": "cannot test",
}


@pytest.mark.parametrize("mail", ASKED)
def test_asked_about_and_not_taken(table, mail):
    send(table, mail)
    assert ASKED[mail] in table.doubts[0].cause and not table.orders()


def test_one_unclear_order_does_not_cost_the_others_on_its_line(table):
    send(table, "A Par-Bur, F Bre-Nor, A Mar H")
    assert table.standard() == "A PAR - BUR, A MAR H" and table.doubts[0].line == "F Bre-Nor"


def test_a_unit_without_an_order_is_asked_about_and_holds_if_the_deadline_comes_first():
    for reply, last in (("yes", "Fleet Brest HOLD"), ("", "Fleet Brest, no order received")):
        table = Table(france="A PAR, F BRE")
        (question,) = table.write("france", "A Par-Bur").questions
        assert "Fleet Brest has no order" in question[1].cause and table.awaited == ["france"]
        table.send(france=reply) if reply else table.time_out()
        assert table.results() == [(last,), ("Army Paris -> Burgundy",)]


@pytest.mark.parametrize(
    ("mail", "is_reviewed"),
    [
        ("A Par-Bur, A Mar S Par-Bur", False),
        ("A Per-Bur, A Mar H", True),
        ("A Par-Gas, A Mar S Par-Bur", True),
    ],
)
def test_a_forgiven_slip_or_a_void_support_of_ones_own_is_under_review(mail, is_reviewed):
    receipt = Table(france="A PAR, A MAR").write("france", mail)
    assert receipt.is_in and receipt.taken.reviewed == is_reviewed


def test_signoff_settles_no_question():
    table = Table(france="A PAR")
    send(table, "A Par-Ber || SIGNOFF")
    assert table.doubts


def test_the_notations_work_counts_towards_a_mails_limit_and_a_real_mail_stays_far_below_it(table):
    with at_most(5000):
        send(
            table,
            "A Par-Bur, A Mar S A Par-Bur, A Pic-Bel, F Eng S A Pic-Bel\nF Bre-MAO\nF Spa H (retreat: Por)",
        )
    with pytest.raises(TooMuchWork), at_most(5000):
        send(table, "if Par Par H " + "else , " * 60)


def spellings(order, view, chance):
    """A legal order as the rules print it, as a receipt does, in British brackets and without its types."""
    text = str(order)
    yield from (text, write(as_written(order, view.phase), view.names), text.lower().replace(" - ", "-"))
    yield re.sub(r"\b([AF]) (\S+)", r"\1(\2)", text).title()
    yield re.sub(r"\b[AF] ", "", text).replace(" - ", chance.pick([" -> ", " to ", "—"]))
    aliases = {id: chance.pick([each.name, *each.aliases]) for id, each in standard_map().provinces.items()}
    yield re.sub(r"\b[A-Z]{3}\b", lambda id: aliases.get(id[0], id[0]), text)


@pytest.mark.parametrize("seed", range(8))
def test_a_legal_order_is_read_as_itself_in_every_spelling_or_else_asked_about(seed):
    chance = Chance(seed)
    position = crowded(chance)
    table = Table(**{power.lower(): ", ".join(units) for power, units in position.units.items()})
    view, ask = table.agenda.view("england"), table.agenda.asks()["england"]
    orders = [order for each in position.options("ENGLAND").values() for order in each]
    for order in chance.shuffled(orders)[:25]:
        for text in spellings(order, view, chance):
            try:
                assert list(Shorthand(view, "england").read(text, ask).orders) == [
                    as_written(order, view.phase)
                ], text
            except Doubtful:
                assert re.search(r"\bNor\w?\b|\b(?:East|West)", text)


def replay(game, phases):
    """Send a recorded game's orders as mail, and compare each position that follows."""
    table = Table(settings={"lone_retreat": "ask"})
    for phase in game["phases"][:phases]:
        if phase["name"] != table.phase:  # Nobody had a choice in it.
            continue
        for seat in table.awaited:
            assert table.units(seat) == ", ".join(sorted(phase["units"][seat.upper()])), phase["name"]
            table.write(seat, "\n".join(f"{order} anyway" for order in phase["orders"].get(seat.upper(), ())))
        table.time_out()
    return table


def test_a_recorded_game_comes_out_the_same_through_the_reader():
    game = json.loads(shared_text("games.jsonl").splitlines()[0])
    assert replay(game, 17).phase == game["phases"][17]["name"]


WORDS = (
    'A F a Par Bur Nor Tyr Spa StP Bre MAO Vie Boh Gal Swi Liv nc (sc) /ec - -> S C H R B D to , ; : ( ) . " '
    "and or not if then else unless build remove disband retreat waive via proxy Russia French my fleet the "
    "rest hold MS dislodged succeeds owns empty builds 2 PHASE Fall 1901 F1902M ENDIF anyway cancel \n \n"
)
PHASES = {
    "S1901M": {"france": "A PAR, F BRE, F SPA/SC, A VIE", "russia": "A GAL"},
    "F1901R": {"france": "A PAR, *A VIE, *F MAO", "russia": "A VIE, F MAO"},
    "W1901A": {"france": "A BUR", "russia": "A GAL"},
}


def scrambled(chance):
    """One of the mails above, with a few words put in or changed."""
    words = chance.pick([*TAKEN, *ASKED, *AHEAD]).replace("||", "\n").split(" ")
    for _ in range(chance.below(4)):
        at = chance.below(len(words) + 1)
        words[at : at + chance.below(2)] = [chance.pick(WORDS.split(" "))]
    return " ".join(words)


AHEAD = (
    "A Vie H (retreat: Boh, Tyr)",
    "if A Par-Bur succeeds or not (French A Vie and Bre is empty) then build A Par else remove F Bre",
    "PHASE Fall 1902 Movement\nIF Russian Army Gal\nPar-Bur\nELSE\nF MAO-Spa/nc\nENDIF",
    "if I have 2 builds: A Par, F Bre\nif A Vie is dislodged, retreat to Boh",
    "F MAO retreats to Spa, else Por, else disband",
)


def check_scrambled(phase, seed):
    chance, table = Chance((phase, seed)), Table(phase, **PHASES[phase])
    mail = scrambled(chance)
    for stand in table.write("france", mail).stands:
        for order in stand.answer.orders if stand.answer else ():
            again = Table(phase, **PHASES[phase])
            insists = " anyway" if order.echo in stand.answer.confirmed else ""
            again.write("france", f"{stand.heading}:\n{order.echo}{insists}")
            assert again.echoes(stand.heading) == [order.echo], mail
    for _ in range(2):
        table.time_out()


@pytest.mark.parametrize("phase", PHASES)
def test_whatever_is_taken_of_a_scrambled_mail_reads_back_and_can_be_carried_out(phase):
    for seed in range(15):
        check_scrambled(phase, seed)

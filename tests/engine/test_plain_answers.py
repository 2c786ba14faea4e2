"""Answers in players' own words, read with each game's real calls. ` / ` breaks a line, ` + ` a mail."""

from functools import cache

import pytest

from adjudicator.engine.agenda.agenda import Agenda
from adjudicator.engine.catalog import find_ruleset
from adjudicator.engine.reading.reader import read
from adjudicator.engine.runner import Runner
from adjudicator.engine.testing import Play
from adjudicator.engine.testing.play import LoadedDice
from support.depth import sample

ARMS = "empires-in-arms"
LAND = 'month = "May 1805"\nphase = "land"\nwars = ["France v Austria"]'
SEA = 'month = "May 1805"\nphase = "naval"\nwars = ["France v Britain"]'
ALLIED = 'month = "March 1806"\nphase = "political"\nalliances = ["Austria and Russia"]'
SCENES = {
    "grid": ("state-of-war", "", [], "red", "orders"),
    "civil": ("civil-war-strategy", "", [], "union", "orders"),
    "iron": ("cast-iron-life", "", [], "usa", "orders"),
    "layout": ("homeland", "", [], "red", "layout"),
    "home": ("homeland", "", [], "red", "orders"),
    "war": (ARMS, "", [], "turkey", "war"),
    "political": (ARMS, "", [], "austria", "political"),
    "called": (
        ARMS,
        ALLIED,
        [("turkey", "declare war on Russia"), ("russia", "always call allies\npass")],
        "austria",
        "call to arms",
    ),
    "land": (ARMS, LAND, [], "france", "land"),
    "tactics": (ARMS, LAND, [("france", "attack Austria at Munich, clear\ndone")], "france", "tactics"),
    "intercept": (ARMS, SEA, [("britain", "intercept? France at Toulon\ndone")], "france", "interception"),
    "europe": (ARMS, 'month = "April 1805"\nphase = "land"', [], "france", "land"),
}


@cache
def agenda_at(scene):
    ruleset, position, before, seat, call = SCENES[scene]
    settings = {"position": "start"} if position else {}
    settings |= {"board": "europe-1805"} if scene == "europe" else {}
    seats = ("red", "blue") if seat == "red" else ()
    play = Play(find_ruleset(ruleset), settings, seats=seats, files={"start": position})
    play.run()
    for writer, text in before:
        while writer not in play.asks:
            play.send(next(iter(play.asks)), "pass")
        play.send(writer, text)
    while seat not in play.asks or play.asks[seat].name != call:
        play.send(next(iter(play.asks)), "pass")
    return play._agenda


def fresh(scene):
    """A copy of the scene's agenda, and its escrow."""
    start = agenda_at(scene)
    agenda = Agenda(start.ruleset, start.save.model_copy(deep=True))
    return agenda, Runner(agenda, LoadedDice(0)).escrow


def answered(scene, mails):
    """The orders that stand after these mails, or "?" if the seat is not in."""
    seat, (agenda, escrow) = SCENES[scene][3], fresh(scene)
    for mail in mails.split(" + "):
        escrow.hold(read(agenda, seat, mail.split(" / ")))
    answer = agenda.answer(seat)
    if not answer or answer.questions or not answer.is_in:
        return "?"
    return "; ".join(order.echo for order in answer.orders) or "pass"


def rows(table):
    found, scene = [], ""
    for line in filter(None, table.splitlines()):
        if line.startswith("["):
            scene = line.strip("[]")
        else:
            found.append(pytest.param(scene, *line.split(" | "), id=f"{scene}: {line[:50]}"))
    return found


TAKEN = """
[home]
build camp at F2 / From now on, send all new infantry to F4. | build camp at F2
D4 -> F4 / build camp at F2 + Scrap the move. | build camp at F2
[iron]
US2 -> E4 / buy infantry for US2 + Don't move US2 after all. Still want the infantry. | buy infantry for US2
[civil]
drill 4 / drill 3 + 4 -> Louisville. No change for Fremont. | march 4 Buell to Louisville; drill 3 Fremont
[layout]
port B3 / camp E3 + port C2. The camp can stay at E3. | port C2; camp E3
[war]
dow Egypt + Please withdraw my declaration on Egypt, I'll pass instead. | pass
[civil]
mcdowell digs in and builds up the fort | fortify with 1 McDowell
Buell -> Paducah + Sorry, one change: Buell to Jefferson City. | march 4 Buell to Jefferson City
[iron]
buy 2 cavalry for US1 + The cavalry should be for US3, not US1. | buy 2 cavalry for US3
top us2 up to 200 supply | supply US2 to 200
[europe]
Both corps in Milan march to Mantua | VIII -> Mantua; Lombard I -> Mantua
[layout]
I want my factory on E3, please. Leave everything else as it is. | factory E3
factory G4 + Hmm, actually the factory is better off at E3. | factory E3
[home]
Queue a factory on E3, followed by a farm on C6. | queue factory at E3; queue farm at C6
Tear down the farm at D6 and construct one at E6. | demolish farm D6; build farm at E6
[grid]
I'd like to buy an infantry, and to move RI1 to E2. | build infantry; RI1 -> E2
[war]
Turkish declarations, Jan 05: / - Egypt / - Tunisia | declare war on Egypt; declare war on Tunisia
Two DoWs from Turkey this month: Egypt and Tunisia. | declare war on Egypt and Tunisia
pass + Changed my mind over lunch. I do declare war on Egypt after all. | declare war on Egypt
Not attacking anyone, you'll be glad to hear. | pass
war: nope | pass
dow Egypt and Tunisia + Please take Tunisia off my list of declarations. | declare war on Egypt
declare war on Egypt + PS and on Tunisia as well | declare war on Egypt; declare war on Tunisia
declare war on Egypt /  / PS don't tell Russia | declare war on Egypt
delcare war on Egpyt + 1: I mean I declare war on Tunisia | declare war on Tunisia
[political]
ally with Russia + Left one out: Prussia as well. | ally with Russia; ally with Prussia
Nothing on the diplomatic front from Vienna. | pass
[called]
Count Austria in. | honour the call
I know it costs me points but I won't honour the call. | refuse the call
[tactics]
Battle of Munich / Echelon for me, it worked for Frederick. / force: VI 13i | echelon; force: VI 13i
probe / Portuguese corps: 12 inf, 2 cav, no leader. | probe; force: Portuguese 12i 2c
Fortune favours the bold: assault. / force: VI 13i | assault; force: VI 13i
probe / force: VI 13i + Corrected force below. / force: VI 12i | probe; force: VI 12i
assault / force: VI 13i + Switch me to probe, troops unchanged. | probe; force: VI 13i
[land]
Salut les gars, / 2 I at Ulm => Munich ($2) / done | 2 I at Ulm => Munich ($2)
Short one tonight. / Garrison of 2i at Ulm / done | Garrison of 2i at Ulm
2 I at Ulm => Munich / done + as well: 1 C at Metz => Nancy | 2 I at Ulm => Munich; 1 C at Metz => Nancy
Ney & 2 corps Ulm - Munich, forage 4 / done + 2 corps w/Ney Ulm - Munich / done | 2 corps w/Ney Ulm - Munich
Too hot to march. France passes. | pass
2i to Ulm garrison / done + Those 2i should go to Mainz, not Ulm. | 2i to Mainz garrison
[grid]
Quick one from the bus: /  / RI1 -> E2 | RI1 -> E2
A cautious start for me: RI1 digs in, and so does RI2. | RI1 fortifies; RI2 fortifies
Buy 3 infantry while I can afford them. | build 3 infantry
RT1 goes to E3 because Blue has no tank near. | RT1 -> E3
RT1 -> E4 + E4 is too exposed. Stop the tank at E3. | RT1 -> E3
RT1 -> E4 + Sorry, E3 is where I want the tank. | RT1 -> E3
build 3 infantry + Two infantry will do, not three. | build 2 infantry
build 3 infantry + Money's tight, cut that to one. | build infantry
[iron]
I'd like one cavalry for US1. | buy cavalry for US1
fortify Cincinnati / US2 -> E4 + I've decided not to fortify Cincinnati after all. | US2 -> E4
[tactics]
Probe. Actually no, make that Echelon. / force: VI 13i | echelon; force: VI 13i
[war]
After long debate in the Divan, Turkey declares war on Egypt. | declare war on Egypt
I regret to inform the table that Turkey is declaring war on Egypt. | declare war on Egypt
Egypt has insulted us for the last time. War on Egypt! | declare war on Egypt
dow Hesse + I'd like to add Baden to that. Hesse still stands. | declare war on Hesse; declare war on Baden
declare war on Baden and Hesse + Scratch Hesse. Baden only. | declare war on Baden
declare war on Hesse + On reflection I can't afford it. Please cancel my declaration, I pass. | pass
Declare war on Baden. /  / Mit Verlaub, / Fritz Example | declare war on Baden
[grid]
RI1 picks its way across to E2 with all speed. | RI1 -> E2
Opening moves: the tank lumbers to E3. | RT1 -> E3
I'll start by moving RI2 to C3. | RI2 -> C3
I need more boots on the ground, so build 2 infantry. | build 2 infantry
Let's send RT1 to D3 and recruit three infantry. | RT1 -> D3; build 3 infantry
RT1 -> E3 / RI1 -> D2 + Keep the tank move but send RI1 to E2 instead. | RT1 -> E3; RI1 -> E2
RT1 -> E3 / RI1 -> D2 + I gave you the wrong square for RI1. It should go to E2. | RT1 -> E3; RI1 -> E2
RT1 -> E3 / build tank + Actually don't buy the tank, I'll save the gold. | RT1 -> E3
RT1 -> E3 / build tank + Scrap the tank purchase, I'd rather have an artillery. | RT1 -> E3; build artillery
[civil]
The President is replacing McDowell with Sherman. | relieve 1 McDowell with Sherman
drill 1 / sail to Norfolk + Forget the fleet order, it can stay in port. | drill 1 McDowell
[iron]
US2 needs beefing up, so buy it 2 infantry. | buy 2 infantry for US2
Reinforce US1 with three new infantry. | buy 3 infantry for US1
Reinforce US1 with three more infantry. | buy 3 infantry for US1
Add a frigate to my fleet. | buy frigate for US4
[grid]
RI1 -> E2 / RI2 can fortify | RI1 -> E2; RI2 fortifies
RI1 heads for the iron at E2 / The rest can stay put. | RI1 -> E2; RI2 stays; RT1 stays; RA1 stays
move RI1 from C2 to D3 | RI1 -> C2 -> D3
RI1 -> D3 / RT1 -> E2 + Typo, I meant E3 for RT1. | RI1 -> D3; RT1 -> E3
RI1 -> D3 / RT1 -> E2 + Change of plan for RT1, it goes to E3. | RI1 -> D3; RT1 -> E3
RI1 -> D3 / build tank + RI1 had better not move after all. | build tank
Move my first infantry to E2 / That's my lot. / Your move, Blue | RI1 -> E2
RI1 -> E2 + While I'm at it, build a tank | RI1 -> E2; build tank
[called]
Sorry Russia, I have to decline. | refuse the call
[political]
As agreed by email, Austria allies with Spain. | ally with Spain
[war]
Put me down as a pass. / I remain your obedient servant, / Ann | pass
Fellow schemers, /  / declare war on Egypt | declare war on Egypt
Sorry, only just saw this. /  / declare war on Egypt | declare war on Egypt
Declare war on: / - Egypt / - Russia | declare war on Egypt; declare war on Russia
His Majesty's Government hereby declares war on Egypt. | declare war on Egypt
[war]
The Sublime Porte has lost patience and declares war upon Egypt. | declare war on Egypt
I am tired of waiting, so I declare war on Egypt. | declare war on Egypt
Turkey remains at peace with everyone this month. | pass
I'm not declaring war on anyone. | pass
dow Egypt / Sorry Russia, nothing personal. | declare war on Egypt
dow Egypt + And Tunisia too. | declare war on Egypt; declare war on Tunisia
dow Egypt + Oops! Should be Tunisia. | declare war on Tunisia
[political]
The Russians may march through Austrian territory. | grant access to Russia
Austria would like alliances with both Britain and Russia. | ally with Britain and Russia
ally with Russia / Have a good weekend, / Kurt | ally with Russia
[called]
Of course. Austria stands by her ally. | honour the call
We must regretfully decline. | refuse the call
[intercept]
yes | intercept
Go for it, roll the interception. | intercept
Against Nelson? Not a chance. My fleet stays in port. | let them pass
[land]
All French corps stay where they are. | pass
Ney attacks the Austrians at Ulm, terrain is forest. / done | attack Austria at Ulm, forest
[tactics]
Ney will probe. / force: Ney 2.4.1; VI 13i | probe; force: Ney 2.4.1; force: VI 13i
probe / Ney 2.4.1, VI 13i/1c | probe; force: Ney 2.4.1; force: VI 13i 1c
probe / force: Ney 2.4.1; VI 13i 1c + VI corps has 12i, not 13i | probe; force: Ney 2.4.1; force: VI 12i 1c
[europe]
The corps at Rennes goes to Nantes. | VII -> Nantes
Napoleon takes the Guard to Troyes. | Guard (w/ Napoleon) -> Troyes
The Guard should move from Paris to Reims. | Guard at Paris -> Reims
[grid]
Both my infantry dig in where they are. | RI1 fortifies; RI2 fortifies
Red moves RI2 onto the oil at C3 and buys a tank. | RI2 -> C3; build tank
Could I also get three more infantry? | build 3 infantry
Hi Blue, good luck! / RI1 -> E2 / Off to walk the dog. | RI1 -> E2
RI1 -> E2 / build tank + Sorry, D2 not E2 | RI1 -> D2; build tank
RI1 -> E2 / build tank + Forget the tank, two infantry instead. | RI1 -> E2; build 2 infantry
build tank + Put the tank at E3. | build tank at E3
[civil]
Replace McDowell with Grant, he is useless. | relieve 1 McDowell with Grant
march 2 to Louisville + Change McClellan's destination to Lexington. | march 2 McClellan to Lexington
[iron]
Top up US1 and US2 to 150 supply | supply US1 to 150; supply US2 to 150
buy 2 infantry for US1 / US2 -> E4 + Make it 3 infantry, not 2. | buy 3 infantry for US1; US2 -> E4
[layout]
Happy with the default, thanks. | pass
"""
ASKED = """
[land]
Draft only, don't run it yet: / 1 I at Ulm => Munich ($1) / done
1 I at Ulm => Munich ($1) / These are for June. / done
Pencil these in for June, not May: / land: / 1 I at Ulm => Munich ($1) / done
If Austria stays at home: / land: / 1 I at Ulm => Munich ($1) / done
[tactics]
What I expect from him: assault. / force: VI 13i
[grid]
Build a tank because I can, but not yet.
RT1 to E3 because I also want to build infantry.
Round 7: / RT1 -> E3
[grid]
Build infantry! I'll take three.
Build infantry / I'll take the +2.
[war]
I was going to declare war on Bavaria, but I've decided to wait.
It is with deep regret that I cannot declare war on Bavaria.
Rumour has it that Turkey declares war on Bavaria.
The papers claim that we declare war on Bavaria.
I deny that Turkey declares war on Bavaria.
It is not true that Turkey declares war on Bavaria.
It is possible that we declare war on Bavaria.
Worst case, declare war on Bavaria.
Alternatively, declare war on Bavaria.
In that case, declare war on Bavaria.
As a last resort, declare war on Bavaria.
As a fallback, declare war on Bavaria.
With Russia's consent, declare war on Bavaria.
After Austria moves, declare war on Bavaria.
After Easter, declare war on Bavaria.
Given a chance, declare war on Bavaria.
Plan B: declare war on Bavaria.
Here is what Fritz wants: declare war on Bavaria.
This was my old order: declare war on Bavaria.
This is just a draft: declare war on Bavaria.
Here is a bad idea: declare war on Bavaria.
Here is what I am NOT doing: declare war on Bavaria.
Fritz wrote, declare war on Bavaria.
Fritz declares war on Bavaria.
Declare war on Bavaria. That was a joke.
Declare war on Bavaria. That is for next month.
Declare war on Bavaria. That is what I would do with more money.
Declare war on Bavaria. This is only a draft.
Declare war on Bavaria. That is what Fritz expects, anyway.
Declare war on Bavaria. Bavaria is off the table.
Declare war on Bavaria. Bavaria is the wrong one.
Declare war on Bavaria. Saxony is my other target.
Declare war on Bavaria. Spain is in the same boat.
Declare war on Bavaria. I am not sure about this.
Declare war on Bavaria. I have decided against it.
Declare war on Bavaria. I was only kidding.
Declare war on Bavaria. The war is conditional on Spain joining.
Declare war on Bavaria, but I'm still undecided.
Declare war on Bavaria, and the same goes for Saxony.
Declare war on Bavaria, I was told.
Declare war on Bavaria, is what I'd like to say.
Declare war on Bavaria. The declaration is postponed.
Declare war on Bavaria. It is too expensive.
If Austria attacks I'm in trouble, so declare war on Bavaria then.
I'm invading Saxony, so declare war on Bavaria.
declare war on Hesse + Hesse was a mistake.
declare war on Hesse + Baden is fine.
declare war on Hesse + I like Baden better.
declare war on Hesse + Is Hesse still right?
declare war on Hesse + Hesse is not right.
declare war on Hesse + Baden only.
I'm not declaring war on anybody but Bavaria.
No wars yet, I'll write again tomorrow.
Nothing yet, I'm still thinking.
I don't have any orders yet.
I can't decide, so don't pass for me.
Please remind me to declare war on Bavaria.
Please tell me how to declare war on Bavaria.
Please tell Fritz to declare war on Bavaria.
Please help me declare war on Bavaria.
Please check that I can declare war on Bavaria.
Please confirm you have my declaration of war on Bavaria.
Please take back my declaration of war on Bavaria.
Please pull the declaration of war on Bavaria.
I will hold off declaring war on Bavaria.
I will sleep on declaring war on Bavaria.
I will pass on declaring war on Bavaria.
I will leave others to declare war on Bavaria.
I will wait to declare war on Bavaria.
I will save up to declare war on Bavaria.
I will be ready to declare war on Bavaria.
I will write again to declare war on Bavaria.
I will let you declare war on Bavaria.
I will ask my wife about declaring war on Bavaria.
I will steer clear of declaring war on Bavaria.
I will give up on declaring war on Bavaria.
I want to know about declaring war on Bavaria.
I would like to talk about declaring war on Bavaria.
I will pay you to declare war on Bavaria.
I will do without declaring war on Bavaria.
My allies will declare war on Bavaria.
My enemies will declare war on Bavaria.
My neighbours will declare war on Bavaria.
Old orders: declare war on Bavaria.
February orders: declare war on Bavaria.
Austrian orders: declare war on Bavaria.
Cancelled order: declare war on Bavaria.
Example order: declare war on Bavaria.
Future orders: declare war on Bavaria.
Contingency orders: declare war on Bavaria.
Wrong order: declare war on Bavaria.
Next turn, declare war on Bavaria.
Some other month, declare war on Bavaria.
On Tuesday, declare war on Bavaria.
At the weekend, declare war on Bavaria.
Declare war on Bavaria for the spring.
Declare war on Bavaria for the future.
Declare war on Bavaria for my ally.
Just kidding! Declare war on Bavaria.
As if! Declare war on Bavaria.
[grid]
RT1 threatens E3.
RT1 avoids E3.
RT1 feints to E3.
RT1 moves halfway to E3.
RT1 moves next to E3.
RT1 moves close to E3.
RT1 moves away from E3.
RT1 was meant to go to E3.
RT1 rarely goes to E3.
RT1 moves to E3 on my signal.
RT1 moves to E3 as a last resort.
RT1 moves to E3 in my dreams.
RT1 moves to E3 with petrol.
RT1 to E3. RI1 is headed for E2 with luck.
RT1 to E3. RI1 is the one that should dig in.
RT1 to E3. Two infantry is what I need.
RT1 to E3. An artillery is my purchase.
RT1 to E3. I need a bunker.
RT1 to E3. E3 is too far.
RT1 to E3. The gold is for an upgrade.
I want an upgrade, so RT1 goes to E3.
I can't afford to build a tank.
Build a few tanks.
Build a heavy load of tanks.
Build a couple of nice big tanks or so.
RT1 -> E3 / build tank + I'd rather have an artillery.
RT1 -> E3 / build tank + I'll just take the tank move.
RT1 -> E3 / RI1 -> D2 + The tank move is wrong. RI1 to E2.
RT1 -> E3 / RI1 -> D2 + Scrap the second one. RT1 to D3.
Build a tank for the enemy.
Attack! RT1 to E3.
More tanks! RI1 to E2.
RT1 waits for E3.
RT1 is no match for E3.
RT1 belongs to E3.
RT1 is adjacent to E3.
RT1 is en route to E3.
RT1 has access to E3.
RT1 guards the road to E3.
RT1 blocks the way to E3.
RT1 lacks the fuel to E3.
RT1 watches for E3.
[civil]
McDowell refuses to march to Manassas.
McDowell prepares to march to Manassas.
The enemy marches to Manassas.
The press wants McDowell to march to Manassas.
drill 1. McClellan is doing likewise.
drill 1. Pope needs training.
[grid]
From now on, RI1 moves to E2.
[political]
ally with Russia + and against Prussia as well
[iron]
buy 2 cavalry for US1 + The infantry should be for US3, not US1.
[europe]
The corps at Milan marches to Mantua
[tactics]
probe / force: VI 13i + sorry VI has 15 not 13, I forgot the reinforcements
probe / force: VI 13i + I see that VI really numbers 15 men
[intercept]
He will try to intercept.
I'm too scared to intercept.
The British fleet comes out and tries to intercept.
[grid]
RI1 pulls out of E2
RI1 fortifies + RI1 should not move
RI1 moves from E2
[war]
Next month, /  / declare war on Egypt
Declare war on: / - Egypt / - Atlantis
[war]
Russia has lost patience and declares war on Sweden.
My advisers want me to declare war on Egypt.
I am dreaming and declare war on Egypt.
If Russia moves, so be it, declare war on Egypt.
We remain at peace with everyone except Egypt.
dow Egypt / Tunisia as well deserves it.
dow Egypt / You too, Russia.
dow Egypt / Egypt is not really my target at all.
pass / Egypt is going down this month.
[political]
The Russians may march through Prussian territory.
The Russians may not march through Austrian territory.
[called]
Of course I would love to, but I can't.
No. Austria stands by her ally.
[intercept]
No, go for it.
No, we intercept.
No, don't let them go.
OK, let me see.
Yes. My fleet stays in port.
Yes, I got your mail. Will answer tonight.
OK. Give me a day to think.
[land]
Ney falls on the Austrians and attacks them there / done
Battle at Ulm vs Austria, forest / done
I at Ulm => Munich / my chit will be assault / done
[tactics]
I expect him to assault. / force: Ney 2.4.1; VI 13i
Charles will outflank. / force: Ney 2.4.1; VI 13i
Good luck with the assault. / force: Ney 2.4.1; VI 13i
[grid]
Blue moves his tank to E3.
Your tank goes to E3.
Can I move RI1 to E2?
RI1 -> E2 / The tank does the usual thing.
RI1 -> E2 / I need more tanks around here somehow.
"""


@pytest.mark.parametrize(("scene", "mails", "meant"), rows(TAKEN))
def test_an_answer_with_one_meaning_is_taken(scene, mails, meant):
    assert answered(scene, mails) == meant


@pytest.mark.parametrize(("scene", "mails"), sample(rows(ASKED), 2))
def test_any_other_is_asked_about(scene, mails):
    assert answered(scene, mails) == "?"


@pytest.mark.parametrize(
    "mail",
    [
        "pass all",
        "pass on everthing this month",
        "Turkey does nothing at all this month",
        "rest is pass",
        "nothing else this month",
    ],
)
def test_a_pass_on_everything_answers_every_call(mail):
    revisions = read(agenda_at("war"), "turkey", [mail]).revisions
    assert {"war", "political", "naval", "land"} <= {each.answer.name for each in revisions}


def test_a_fix_that_the_rules_would_refuse_is_not_offered():
    (revision,) = read(agenda_at("war"), "turkey", ["delcare war on Turkey"]).revisions
    (question,) = revision.answer.questions
    assert question.fixes == () and 'If it means "declare war on Turkey"' in question.cause


def test_a_pass_on_this_calls_orders_does_not_answer_a_call_to_arms():
    revisions = read(agenda_at("political"), "austria", ["No alliances, no access."]).revisions
    assert [revision.answer.name for revision in revisions] == ["political"]


def test_a_correction_without_its_heading_reaches_orders_sent_ahead():
    agenda, escrow = fresh("grid")
    for mail in (["orders:", "BI1 -> F9", "BT1 -> G8"], ["Leave the tank where it is after all."]):
        escrow.hold(read(agenda, "blue", mail))
    (answer,) = agenda.save.ahead["blue"]
    assert [order.echo for order in answer.orders] == ["BI1 -> F9", "BT1 stays"]


@pytest.mark.parametrize(
    "mail",
    [
        "We declare war on Egypt and offer Russia an alliance.",
        "Declare war on Egypt. In the political step I want to ally with Russia.",
    ],
)
def test_one_line_may_answer_two_calls(mail):
    revisions = read(agenda_at("war"), "turkey", [mail]).revisions
    said = {each.answer.name: [order.echo for order in each.answer.orders] for each in revisions}
    assert said == {"war": ["declare war on Egypt"], "political": ["ally with Russia"]}


@pytest.mark.parametrize("mail", ["RI1 waddles across to E2.", "I am bored, so RI1 moves to E2."])
def test_a_reading_that_leaves_words_out_is_put_under_review(mail):
    submission = read(agenda_at("grid"), "red", [mail])
    assert submission.revisions[0].answer.is_in and (submission.inferred or submission.passed_over)


@pytest.mark.parametrize(
    ("cover", "left"),
    [
        ("Keep what I sent, and also:", ["BI1 -> F9", "BT1 -> G8"]),
        ("That was an old draft, throw it all away. The real orders:", ["BT1 -> G8"]),
    ],
)
def test_words_above_a_heading_say_how_its_orders_stand_to_the_earlier_ones(cover, left):
    agenda, escrow = fresh("grid")
    for mail in (["orders:", "BI1 -> F9"], [cover, "orders:", "BT1 -> G8"]):
        escrow.hold(read(agenda, "blue", mail))
    (answer,) = agenda.save.ahead["blue"]
    assert [order.echo for order in answer.orders] == left and answer.is_in


def test_declining_one_interception_answers_no_later_one():
    assert len(read(agenda_at("intercept"), "france", ["No interception, thanks."]).revisions) == 1


def test_a_label_that_names_a_call_is_its_heading():
    mail = ["pass", "Off camping, so here is my land turn now:", "1 I at Sofia => Nish ($1)", "done"]
    said = {each.answer.name: each.answer for each in read(agenda_at("war"), "turkey", mail).revisions}
    assert [order.echo for order in said["land"].orders] == [mail[2]] and said["war"].passed


def test_a_pass_for_part_of_one_call_is_no_pass_for_others():
    revisions = read(agenda_at("war"), "turkey", ["No reinforcements at sea."]).revisions
    assert not any(each.answer.passed for each in revisions)


def test_a_lone_done_names_the_lines_that_it_drops():
    agenda, escrow = fresh("grid")
    escrow.hold(read(agenda, "red", ["RI1 -> E2", "buidl infantry"]))
    assert read(agenda, "red", ["done"]).passed_over == ["buidl infantry"]


def test_orders_that_go_with_an_ignored_line_are_named():
    agenda, escrow = fresh("grid")
    escrow.hold(read(agenda, "red", ["RI1 -> E2", "but only if you must"]))
    assert read(agenda, "red", ["ignore 1"]).passed_over == ["RI1 -> E2"]


def test_a_mail_of_which_a_part_is_too_late_is_put_under_review():
    agenda, escrow = fresh("land")
    assert escrow.apply(read(agenda, "france", ["war: pass", "land: pass"]), review=True).taken.reviewed


def test_everyone_else_leaves_out_the_corps_of_a_leader_who_has_an_order():
    orders = answered("europe", "Davout -> Reims / Everyone else holds").split("; ")
    assert "IV holds" in orders and "III holds" not in orders

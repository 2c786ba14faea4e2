"""One line of plain English, read with each game's real orders and names."""

import pytest

from adjudicator.engine.grammar.parsing import Doubt
from support.wordings import speaker


def rows(table):
    """Each line of a table with its scene, cut at its bars."""
    found, scene = [], ""
    for line in filter(None, map(str.strip, table.splitlines())):
        if line.startswith("["):
            scene = line.strip("[]")
        else:
            found.append(pytest.param(scene, *map(str.strip, line.split("|")), id=f"{scene}: {line[:50]}"))
    return found


TAKEN = """
[grid]
Have RI2 walk to C3 | RI2 -> C3
Purchase a tank | build tank
Get me a tank | build tank
Dig in RI2 | RI2 fortifies
RI1 and RI2 fortify | RI1 fortifies; RI2 fortifies
RI1, RI2 and RT1 all hold position | RI1 stays; RI2 stays; RT1 stays
build infantry x2 | build 2 infantry
build 2x infantry | build 2 infantry
Could you please build a couple of tanks? | build 2 tanks
Red builds two tanks this turn, thanks | build 2 tanks
Let's buy a tank and two infantry | build tank; build 2 infantry
I'd like a tank | build tank
two tanks | build 2 tanks
Order unit RI1 to hex E2 to cover the flank | RI1 -> E2
Move my RI1 into E2 because I need the gold | RI1 -> E2
RI1 is moving to E2 | RI1 -> E2
RI1 should be moved to E2 | RI1 -> E2
Move RI1 to E2 and fortify it | RI1 -> E2, fortifies
Move RI1 to E2 and have it attack BI1 | RI1 -> E2, attacks BI1
Move RI1 to E2 and RI2 to C3 | RI1 -> E2; RI2 -> C3
First, move RI1 to E2. Then build a tank. | RI1 -> E2; build tank
BI1 is to be attacked by RT1 | RT1 attacks BI1
Attack BI1 with RI1 and RT1 | RI1 attacks BI1; RT1 attacks BI1
RI1 to E3 via E2 | RI1 -> E2 -> E3
Keep RI1 where it is | RI1 stays
Pay Blue five gold | give 5 gold to Blue
1. Please move RI1 to E2 | RI1 -> E2
[civil]
Take Baltimore with Fremont | march 3 Fremont to Baltimore
Put Grant in charge of army 1 | relieve 1 McDowell with Grant
Grant takes command of the First Army | relieve 1 McDowell with Grant
McDowell is replaced by Grant | relieve 1 McDowell with Grant
Drill armies 1 and 2 | drill 1 McDowell; drill 2 McClellan
Move Fremont's army to Baltimore | march 3 Fremont to Baltimore
march 3 to Baltimore and build a fort there | march 3 Fremont to Baltimore; fortify at Baltimore
Recruit twice in Philadelphia | recruit twice at Philadelphia
[iron]
Create supply depot at E4 | build depot at E4
Invest 5 PP in naval research | research naval with 5 PP
US1 buys twenty-five infantry | buy 25 infantry for US1
For US1, purchase two infantry | buy 2 infantry for US1
Have US1 and US2 forage | US1 forages; US2 forages
[home]
queue a camp at E2 and a farm at C6 | queue camp at E2; queue farm at C6
put a camp at E2 | build camp at E2
A camp is to be built on E2 | build camp at E2
D4 -> G6 and D5 -> G5 | D4 -> G6; D5 -> G5
Send a unit from D4 to G6 | 1 from D4 -> G6
Well, D4 -> G6 | D4 -> G6
[layout]
I'll put my capital on C3 | capital C3
[chart]
We'll go with the north bridge | north bridge
[war]
Here we go then. France declares war on Bavaria and Austria. | declare war on Bavaria and Austria
The French will declare war on the Austrians | declare war on Austria
Alas, we must go to war with Bavaria. | declare war on Bavaria
War is declared on Bavaria | declare war on Bavaria
[political]
Austria offers Russia an alliance | ally with Russia
We grant Russia access, but not through Tyrol | grant access to Russia, but not through Tyrol
[land]
We attack the Austrian army at Munich, clear, thanks | attack Austria at Munich, clear
attack Austria at Cape May, clear | attack Austria at Cape May, clear
[naval]
I'd like to attack Britain at Brest | attack Britain at Brest
[tactics]
My chit is Probe. | probe
Tactic: probe | probe
I choose cordon | cordon
We'll go with defend | defend
Napoleon 5.5.6 | force: Napoleon 5.5.6
I corps 14i 2c | force: I 14i 2c
Guard 8g 2c | force: Guard 8g 2c
My forces are Napoleon 5.5.6; I 14i 2c | force: Napoleon 5.5.6; I 14i 2c
[fleets]
I have the VI fleet there, 22 ships. | fleets: VI 22
[intercept]
Yes, the Toulon fleet will try to intercept. | intercept
We won't intercept | let them pass
[battle]
We accept the honors of war. | accept honours
We will not pursue | do not pursue
retreat to Ulm on the river | retreat to Ulm on the river
retreat to Linz and pursue | retreat to Linz; pursue
[europe]
Send the 4th corps to Ulm | IV -> Ulm
Move I to Ulm | I -> Ulm
[sea]
V + VI -> Channel | V and VI: Channel
Does the British III fleet wish to attempt an interception? | will British III try to intercept?
"""

OFFERED = """
[grid]
Purchse a tank | misspelt | build tank
RI1 fortifies and purchse a tank | misspelt | RI1 fortifies; build tank
I built a tank | past tense | build tank
"build a tank" | quotation marks | build tank
RI1 and RI2 fortify? | question | RI1 fortifies; RI2 fortifies
[civil]
Recruit 2 in Philadelphia and Washington | each of them | recruit 2 at Philadelphia; recruit 2 at Washington
[iron]
depot at E4 | more than one way | build depot at E4 / disband depot at E4
[political]
Our ally Russia | remark | ally with Russia
[tactics]
Flat 2c | first word | force: Flat 2c
"""

REFUSED = """
[grid]
RI1 -> E2 and capture the flag | flag
RI1 moves towards E2 | but not "towards E2"
Blue builds a tank | what Blue does
An alliance is offered by Blue | cannot read
a tank and RI1 move to E2 | but not "and RI1
I have a tank | cannot read
Should RI1 fortify | cannot read
Can I build a tank? | "can i"
~build a tank~ | struck out
Please ~~purchase a tank~~ | struck out
Build a tank so I can attack next turn | "next"
[civil]
march 3 to Baltimore and Richmond | but not "and Richmond"
3 marches to Baltimore and raids | but not "and raids"
drill x2 | but not "x2"
sail 3 to Norfolk | but not "3 to Norfolk"
[iron]
attack US1 | but not "US1"
[war]
if France declares war on Austria | "if"
Russia declares war on Turkey | what Russia does
Declare war on Bavaria to help Austria | but not "to help Austria"
We declare war on Bavaria. Thanks, Austria | but not "Thanks, Austria"
Bavaria | cannot read
[land]
attack Austria at Munich if he stays, clear | "if"
attack Austria at Munich in March, clear | "in march"
[naval]
I refuse to attack Britain at Brest | "refuse to"
Russia to attack Britain at Brest | what Russia does
[tactics]
outflank with II given the chance | "given the"
outflank with II, I wish | judge can
Gordon | cannot read
My chit was probe | "was"
[intercept]
yes | cannot read
The British fleet will try to intercept | what Britain does
[battle]
retreat to Vienna on my signal | but not "on my signal"
retreat to Vienna in the spring | "in the spring"
retreat to Vienna conceivably | but not "conceivably"
[europe]
IV -> Ulm never | "never"
I drive to Berlin | judge can
"""


@pytest.mark.parametrize(("scene", "line", "meant"), rows(TAKEN))
def test_a_line_with_one_meaning_is_taken(scene, line, meant):
    assert speaker(scene).printed(line) == meant


@pytest.mark.parametrize(("scene", "line", "cause", "fixes"), rows(OFFERED))
def test_a_likely_meaning_is_offered_whole_and_reads_back(scene, line, cause, fixes):
    doubt = speaker(scene).read(line)
    assert cause in doubt.cause
    assert set(fixes.split(" / ")) <= set(doubt.fixes)
    assert [speaker(scene).printed(fix) for fix in doubt.fixes] == list(doubt.fixes)


@pytest.mark.parametrize(("scene", "line", "cause"), rows(REFUSED))
def test_any_other_line_gets_a_cause_and_no_fix(scene, line, cause):
    doubt = speaker(scene).read(line)
    assert isinstance(doubt, Doubt)
    assert cause in doubt.cause
    assert not doubt.fixes


def test_an_order_that_stops_short_names_its_slot_and_offers_each_ending():
    doubt = speaker("land").read("We attack the Austrians at Munich.")
    assert (doubt.missing, doubt.cause) == ("terrain", "This order stops short: it lacks the terrain.")
    terrains = ("clear", "forest", "mountain", "desert", "marsh")
    assert doubt.fixes == tuple(f"attack Austria at Munich, {terrain}" for terrain in terrains)
    doubt = speaker("land").read("attack Austria")
    assert (doubt.missing, doubt.fixes) == ("place", ())


@pytest.mark.parametrize(
    ("scene", "line", "names", "words"),
    [
        ("war", "I will be back on Monday.", "", ""),
        ("war", "I thought about Saxony too", "saxony", ""),
        ("war", "We had turkey for dinner", "", ""),
        ("war", "Write to france@example.org", "", ""),
        ("grid", "Have RI2 saunter over", "RI2", ""),
        ("grid", "Purchasing tanks is dear", "", "purchasing tanks"),
        ("grid", "I have to go on a 2 day trip", "", ""),
        ("civil", "Back in 3 days, if they grant me leave", "", ""),
        ("civil", "drill 3 hard", "3", "drill"),
        ("europe", "Nice game. I am off, all the best", "", ""),
        ("europe", "What of the I corps, and V?", "i v", "corps"),
        ("tactics", "Probing is for cowards", "", "probing"),
    ],
)
def test_what_a_line_mentions(scene, line, names, words):
    found = speaker(scene).mentions(line)
    assert {name for _, name in found.names} == set(names.split())
    assert found.words == tuple(words.split())
    assert bool(found) == bool(names or words)

"""The English that people put in and around an order, whatever the game. Word lists only."""


def _list(text: str) -> tuple[str, ...]:
    return tuple(" ".join(each.split()) for each in text.split(","))


# ---- Words that stop a line from being an order, unless the order's own form has them.

DENIALS = _list("""
    not, no, never, none, nor, neither, nothing, nobody, cannot, dont, wont, cant, without, cancel,
    cancelled, canceled, ignore, disregard, scratch, scrap, retract, undo, delete, forget, nevermind,
    instead, rather, except, refuse to, decline to, avoid, decided against, changed my mind, mistake,
    wrong, oops, joke, joking, kidding, jk, nope, nah""")
CONDITIONS = _list("""
    if, unless, when, whenever, once, provided, providing, assuming, supposing, suppose, depending,
    depends, in case, in the event, as long as, so long as, as soon as, on condition, subject to,
    pending, otherwise, else, whether, either, or, but, although, though, only, should he, should she,
    should they, should it, where possible, as needed, as necessary, as required, permitting, optional,
    optionally, given the, given a, failing, alternatively, in that case, worst case, last resort""")
OTHER_TIMES = _list("""
    next, later, tomorrow, soon, eventually, someday, sometime, some day, one day, afterwards, until,
    till, before, after, yet, future, following, yesterday, last turn, last month, last time, last round,
    last year, earlier, previously, already, ago, was, were, had, did, used to, every turn, each turn,
    every month, each month, in turn, on turn, in a while, in due course, at some point, another time,
    another turn, turns, months, weeks, plan to, planning to, intend to, hope to, from now on,
    from here on, henceforth, going forward""")
DATES = _list("""
    january, february, march, april, may, june, july, august, september, october, november, december,
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, spring, summer, autumn, winter""")
"""These speak of another time after "in", "on", "by" or "come"; alone, some are verbs and places."""
WONDERINGS = _list("""
    maybe, perhaps, possibly, probably, presumably, hopefully, ideally, tentatively, provisionally,
    might, may, could, would, wonder, wondering, think, thinking, thought, consider, considering,
    considered, guess, unsure, tempted, what about, how about, should i, should we, shall i, shall we,
    can i, can we, i should, we should, hypothetically, i wish i, i hope, i suppose, tbc, tbd""")
HEARSAY = _list("said, says, say, wrote, writes, told, asked, asks, suggests, suggested, heard, example")

# ---- Words around an order that change nothing.

OPENERS = _list("""
    ok, okay, right, alright, all right, well, so, and, then, also, oh, ah, alas, yes, yeah, yep, sure,
    fine, very well, anyway, finally, lastly, first, firstly, second, third, secondly, first of all,
    meanwhile, additionally, in addition, plus, sadly, regretfully, regrettably, unfortunately,
    reluctantly, naturally, obviously, of course, sorry, i am afraid, with regret, with a heavy heart,
    here we go, here goes, hi, hello, dear judge, judge, thanks, thank you, as for me, for my part,
    for our part, on balance, therefore, accordingly, in that spirit, as always, as ever, you guessed it,
    good news, bad news, i am sorry to say, for the record, be it known that, let it be known that,
    after that, after which, following that, next up, last but not least, before i forget, by the way,
    at the same time, in the meantime, on top of that, apart from that, other than that, as for the rest,
    if it is not too late, if there is still time, if i still can, no surprises here, no surprise here,
    hola, bonjour, it is official, time to, it is time to, to start, to begin with, quick one,
    while you are at it, while i am at it, while we are at it, right then, to start with, to kick off,
    in return, afterwards, and afterwards, actually, as a gesture of goodwill, as a token of friendship,
    by royal decree, by imperial decree, by decree, by order of the government, dear ref, dear referee,
    dear gm, dear moderator, dear umpire, ref""")
OPENERS += tuple(
    f"as {settled} {how}"
    for settled in _list("agreed, discussed, promised, arranged")
    for how in _list("by email, by mail, by phone, on the phone, on the list, in private, privately")
)
OPENERS += tuple(
    f"after {much} {thought}"
    for much in _list("much, some, long, careful, due, a lot of, a bit of")
    for thought in _list("thought, consideration, deliberation, reflection, dithering, hesitation")
)
CLOSERS = _list("""
    thanks, thank you, many thanks, thanks a lot, thanks very much, thank you very much,
    thanks in advance, thx, lol, haha, cheers, ta, too, as well, then, of course, naturally, obviously,
    alas, sadly, sorry, i am afraid, it is, for me, for us, if you please, if you would,
    if you would be so kind, if you do not mind, good luck, if that is ok, if that is okay,
    if that is all right, if that is alright, if i may, with thanks, with pleasure, with regret,
    that is it, that is all, thats it, thats all, for this one, effective immediately,
    with immediate effect,
    with a heavy heart, and be done with it, to the last man, at all costs, at last, for a change""")
ADVERBIALS = _list("""
    please, pls, plz, kindly, now, right now, for now, also, hereby, just, simply, immediately, at once,
    right away, straight away, promptly, formally, officially, gladly, happily, reluctantly, duly,
    definitely, certainly, boldly, bravely, quickly, directly, straight, today, this turn, this month,
    this round, this time, this phase, this season, for this turn, for this month, for this round,
    on this turn, as planned, as agreed, as promised, as discussed, as expected, as usual, again,
    finally, regretfully, respectfully, politely, solemnly, proudly, humbly, carefully, cautiously,
    without delay, without further ado, without hesitation, without fail, swiftly, therefore,
    forthwith, herewith, this quarter, this year, for the moment, for the time being, this step, this go,
    this time round, this time around, still, really, graciously, as of now, as of this month,
    as of this turn, as ordered""")
"""These may stand anywhere in a clause."""
REQUESTS = _list("""
    could you, can you, will you, would you please, would you kindly, would you be so kind as to,
    would you mind, i would like you to, we would like you to, i want you to""")
TROOPS = _list(
    "army, armies, fleet, navy, ships, troops, forces, force, men, garrison, governor, corps, side"
)
"""With "my", "our" or "the", these stand for the seat itself."""
INTENTS = _list("""
    will, shall, must, do, does, am, are, is, am going to, are going to, is going to, gonna, am to,
    are to, is to, would like to, want to, wants to, wish to, wishes to, choose to, chooses to, elect to,
    elects to, opt to, opts to, decide to, decides to, have decided to, has decided to, have to, has to,
    continue to, continues to, am pleased to, are pleased to, is pleased to, am happy to, are happy to,
    is happy to, am forced to, are forced to, is forced to, has resolved to, have resolved to,
    am delighted to, are delighted to, is delighted to, am glad to, are glad to, is glad to, am proud to,
    are proud to, is proud to, am honoured to, are honoured to, is honoured to, am obliged to,
    are obliged to, is obliged to, has the honour to, have the honour to, agree to, agrees to,
    have no choice but to, has no choice but to, have no option but to, has no option but to,
    have got to, has got to, have chosen to, has chosen to, have agreed to, has agreed to, had better,
    would love to, am ready to, are ready to, is ready to, need to, needs to, try to, tries to,
    attempt to, attempts to, go ahead and, proceed to, proceeds to, would be honoured to,
    would be delighted to, would be happy to, would be glad to, would be pleased to, am content to,
    are content to, is content to, try and, try n""")
"""These stand between who acts and the verb."""
WISHES = _list("would like, want, wants, need, will have, will take")
BIDS = _list("put me down for, put us down for, sign me up for, sign us up for, give me")
"""These ask for what follows them."""
HOLDINGS = _list("have, has, have got, bring, brings")
PICKS = _list("""
    try, choose, chooses, pick, picks, select, selects, play, plays, use, uses, go with, goes with,
    going with, go for, goes for, going for, opt for, opts for, decide on, settle on, choosing, picking,
    playing, using""")
LABELS = _list("""
    chit, chit choice, chit pick, tactic, tactics, choice, pick, selection, option, answer, reply,
    response, decision, order, orders, move, moves, action""")
CAUSERS = _list("have, let, get, make, tell, order, instruct, command, direct, send, use")
REASONS = _list("""
    because, cos, since i, since we, since it, since he, since she, since they, since the, since that,
    as i, as we, as it, as he, as she, as they, so that, so i, so we, so it, so as to, in order to,
    for safety, for cover, for protection, for defence, for defense, for good measure""")
PURPOSES = _list("""
    cover, protect, guard, defend, screen, shield, secure, block, stop, keep, hold, help, support, get,
    gain, grab, capture, claim, collect, seize, take, save, watch, scout, threaten, pin, cut, close,
    open, fill, shore, strengthen, reinforce, boost, bolster, improve, increase, speed, make, meet,
    prepare, deter, prevent, slow, delay, teach, show, see, feed, link, connect, replace, buy time,
    be safe, be sure, stay safe""")
"""After "to", these begin a purpose."""

# ---- Small words.

ARTICLES = _list("the, a, an, my, our, its, new")
ADJECTIVES = _list(
    "some, formal, more, extra, additional, fresh, further, brave, gallant, trusty, shiny, nice, little, own"
)
"""These may stand before a thing or a piece, and say nothing of which it is."""
EPITHETS = _list("""
    sublime, glorious, mighty, imperial, royal, holy, grand, grande, noble, proud, mother, whole, entire,
    kingdom of, empire of, court of, king of, emperor of, government of""")
REALMS = _list("empire, government, crown, court, nation, people, high command, kingdom")
"""A seat may put an epithet before its name, or one of these after it."""
PREPOSITIONS = _list("""
    to, into, onto, at, in, on, upon, from, with, using, for, against, via, through, by, near, off,
    towards, toward""")
PRONOUNS = _list("""
    we, us, me, you, he, she, him, her, his, they, them, their, it, its, there, here, this, that, these,
    those, who, which, what, why, how""")
SMALL_WORDS = _list("""
    i, of, and, as, is, be, been, all, any, some, both, each, every, everything, everyone, up, out, down,
    over, back, more, most, very, one, ones, first, last, always, within, below, outside, own, same,
    other, others, rest, turn, day, days, times, come, let, seen, again, about, than, can, should, ask,
    try, attempt""")
LINKS = _list("of, the, de, del, di, du, la, le, les, am, an, der, den, von, van, sur, en, el, al, d, l, s")
"""These may stand without a capital inside a name."""
LANDMARKS = _list("""
    north, south, east, west, rear, port, harbour, harbor, sea, coast, river, road, bridge, border,
    forest, woods, mountains, marsh, desert, clear, plains, box, city, area""")
"""A place may be described by one of these: "Ulm on the river"."""
EVERYDAY_NAMES = _list("nice, all, everyone, best, reading, split, more, sound, good, hope")
"""Names in some game that more often open a sentence as plain words."""
PLAIN_NAMES = _list("""
    guard, grant, hood, price, pope, banks, mobile, bath, cork, hull, tours, wash, channel, red, blue,
    green, yellow, black, white, union, rebel, north, south, turkey, land, trade, early""")
"""Names in some game that are plain words when they have no capital."""

_UNITS = _list("""
    zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen,
    fifteen, sixteen, seventeen, eighteen, nineteen""")
_TENS = _list("twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety")
NUMBERS = {
    **{word: number for number, word in enumerate(_UNITS)},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
    "a hundred": 100,
    "one hundred": 100,
    "two hundred": 200,
}
COUNTS = {
    "a": 1,
    "an": 1,
    "another": 1,
    "a single": 1,
    "a couple": 2,
    "a couple of": 2,
    "a pair of": 2,
    "a dozen": 12,
}
COUNTING_SLOTS = _list("count, times, ships")
ORDINALS = _list(
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth"
)
ROMANS = _list("i, ii, iii, iv, v, vi, vii, viii, ix, x, xi, xii")

# ---- Nouns that may stand beside a name, by a word of the name's kind.

_PIECES = _list("unit, army, corps, piece, stack")
_PLACES = _list(
    "hex, tile, square, space, cell, area, region, province, city, town, city of, town of, port of"
)
_STACKS = _list("army at, army in, army on, force at, stack at, troops at, troops in, units at")
_NATIONS = _list("army, forces, troops, corps, player, side, kingdom of")
PLURAL_NOUNS = _list("units, armies, fleets, pieces, hexes, tiles")
NATION_KINDS = _list("seat, power, nation, nationality, minor")
PIECE_KINDS = _list("unit, army, corps, force, ship, fleet, piece, leader")
NOUNS = {
    **dict.fromkeys(_list("unit, army, corps, piece"), _PIECES),
    **dict.fromkeys(_list("hex, tile, area, city, port, region, territory, place, province"), _PLACES),
    **dict.fromkeys(_list("seat, power, nation, minor"), (*_NATIONS, "empire")),
    "force": (*_PIECES, *_STACKS),
    "ship": _STACKS,
    "target": (*_PIECES, *_PLACES, "enemy"),
    "leader": _list("general, gen, marshal, admiral"),
    "field": _list("research, technology, tech"),
}
THINGS = _list(
    "infantry, inf, cavalry, unit, units, ship, fleets, depot, depots, capital, alliance, war, peace"
)
GOODS = _list("artillery, cannon, tank, fort, fortress, fortification, harbour, harbor, defence, defense")
"""These and the things open some forms, or have synonyms, yet are no verbs."""

# ---- Verbs.

_PASTS = _list("""
    built build, bought buy, made make, sent send, went go, gone go, held hold, dug dig, gave give,
    given give, took take, taken take, spent spend, lent lend, laid lay, kept keep, shot shoot,
    broken break, paid pay, withdrawn withdraw, withdrew withdraw, chose choose, chosen choose,
    fought fight""")
IRREGULAR = dict(map(str.split, _PASTS))
MOVING = _list("""
    move, go, march, walk, head, advance, proceed, travel, run, ride, drive, roll, step, push, shift,
    relocate, send, bring, sail, steam, rush, hurry, dash, race, hike, trek, stroll, wander, swing,
    slide, trundle, rumble, amble, creep, sneak, slip, edge, nudge, plod, gallop, trot, transfer, cross,
    venture, follow, scoot, hop, pull, press, redeploy, reposition, dispatch, journey, set off, set out,
    set sail, make sail, charge, zoom, scurry, lumber, stride, scamper, sprint, jog, trudge, tramp""")
BUILDING = _list("""
    build, buy, purchase, create, construct, recruit, raise, make, produce, train, erect, establish, get,
    order, acquire, hire, enlist, muster, commission, put, put up, put down, place, set up, add, lay,
    lay down, start, begin, plant, found""")
GIVING = _list("offer, propose, give, pay, lend, grant")
STAYING = _list("""
    stay, hold, remain, halt, stay put, stay in place, remain in place, hold position, hold in place,
    stand, stand still, stand fast, sit tight,
    stand firm, stand pat, stay home, sit still, rest""")
FORTIFYING = _list("fortify, dig in, entrench")
ATTACKING = _list(
    "attack, assault, strike, engage, hit, storm, fire at, fire on, open fire on, shoot, shoot at, shell, "
    "take out, blast, hammer, pound, smash, fall upon, fall on, give battle to, go after, finish off"
)
REFLEXIVE = (*MOVING, *STAYING, *FORTIFYING, *_list("forage, drill, rail, resupply, retreat, embark"))
"""Verbs for which "move X" and "X moves" mean the same."""
UNDOING = _list("""
    break, cancel, renounce, betray, demolish, raze, destroy, remove, lift, disband, scuttle, withdraw,
    recall, deny, revoke, refuse, decline, unqueue, empty, drop, cede, pause, halt, stop, lose, sue,
    give, lend""")
"""Verbs that are never supplied unasked where a line lacks its first word."""
HOSTILE = _list("attack, assault, storm, bombard, shell, raid, blockade, besiege, breach")
"""Nor are these: "Forts: Cincinnati" is no order to bombard them."""
VAGUE = _list("""
    month, get, make, go, put, take, send, head, run, add, order, bring, set, lay, step, push, roll, drive,
    ride, stand, hit, well, keep, play, pick, use, call, answer, start, continue, leave, form, total,
    done, wait, work, have, has, field, begin, found, rest, press, pull, swing, race, hurry, rush,
    finish, wish, want, like, general, cross, slip, edge, transfer, venture, follow, sneak, creep""")
"""Words so common in small talk that they are no sign of an order."""
LOADED = _list("assault, storm, shell, sail, steam, train, hit, roll")
"""In a game whose forms use one of these, it means only what they say."""

_SYNONYMS = (
    ("move, march, go", MOVING),
    (
        "->",
        (
            *(f"{verb} {to}" for verb in MOVING for to in ("to", "into", "onto", "->")),
            "head for",
            "make for",
            "march on",
            "advance on",
            "move on",
            "move upon",
            "march upon",
            "advance upon",
            "round to",
        ),
    ),
    ("->, to", _list("into, onto, on to, in to, over to, across to, back to, down to")),
    (
        "->, to",
        tuple(f"{way} to" for way in _list("up, forward, ahead, north, south, east, west, out, off, round")),
    ),
    ("lay down", _list("start, begin, start building, order")),
    ("queue", _list("queue up, line up")),
    ("alliance", _list("pact, treaty of alliance")),
    ("pp", _list("points, point, production points")),
    ("troops", _list("soldier, soldiers, men, army, guy, guys")),
    ("build, buy", BUILDING),
    ("recruit", _list("enlist, muster, levy, raise, recruit troops, raise troops, recruit men, raise men")),
    ("place", _list("put, put down, position, site, locate, set up, deploy, build")),
    ("stay, hold", STAYING),
    ("fortify, dig in", FORTIFYING),
    ("attack", (*ATTACKING, "battle", "fight")),
    ("take", _list("capture, seize, occupy, secure")),
    ("give", _list("send, pay, hand, hand over, donate, gift")),
    ("spend", _list("invest, put, allocate, devote, vote, allot, sink, pour")),
    ("offer", _list("propose, seek, request")),
    ("accept", _list("agree to, take up")),
    ("refuse", _list("reject, decline, turn down")),
    ("surrender", _list("capitulate, yield, surrender the city")),
    ("retreat, fall back", _list("retreat, fall back, pull back, withdraw")),
    ("pursue", _list("chase, give chase, pursue them, chase them")),
    ("intercept", _list("intercept them, intercept him, intercept it")),
    ("commit", _list("send in, throw in")),
    (
        "demolish, destroy",
        _list("demolish, destroy, tear down, knock down, pull down, dismantle, get rid of"),
    ),
    ("disband", _list("dismantle, remove, destroy")),
    ("merge", _list("combine, unite")),
    ("upgrade", _list("improve, boost, beef up, strengthen, increase")),
    ("repair", _list("fix, mend")),
    ("supply", _list("resupply, top up")),
    ("break", _list("break off, end, dissolve")),
    ("support", _list("back")),
    ("besiege", _list("lay siege to, siege")),
    ("bombard", _list("shell")),
    ("do not", _list("will not, shall not, does not, am not, are not, is not, decline to, choose not to")),
    ("at, in, on", _list("at, in, on")),
    ("in", _list("into")),
    ("on", _list("upon, against")),
    ("with", _list("using")),
    ("from", _list("out of")),
    ("via", _list("through, by way of")),
    ("depot", _list("supply depot")),
    ("fort", _list("fortress, fortification")),
    ("infantry", _list("infantry unit, infantry division, infantryman, infantrymen")),
    ("cavalry", _list("cavalry unit, cavalry division")),
    ("artillery", _list("artillery unit, artillery piece, cannon")),
    ("tank", _list("tank unit")),
    ("honour", _list("honor")),
    ("harbour", _list("harbor")),
    ("defence", _list("defense, armour, armor")),
)
SYNONYMS: dict[str, tuple[str, ...]] = {}
"""A form's word or words, with what people write in their place."""
for _meant, _typed in _SYNONYMS:
    for _each in _list(_meant):
        SYNONYMS[_each] = (*SYNONYMS.get(_each, ()), *_typed)

# ---- Words that may change what an order means, and so are never passed over beside one.

UNREAL = _list("""
    dream, pretend, imagine, imaginary, threat, threaten, advise, advice, urge, lie, lying, bluff, test,
    feint, feign, fake, mock, dummy, draft, idea, plan, option, alternative, fallback, backup, rumour,
    rumor, claim, allege, allegedly, supposedly, reportedly, apparently, theory, theoretically, possible,
    potential, potentially, likely, unlikely, conditional, conditionally, provisional, tentative, expect,
    predict, fear, doubt, deny, hate, refuse, reluctant, scared, unwilling, unable, undecided, prepare,
    aim, intend, hope, wish, rarely, seldom, hardly, scarcely, barely, almost, nearly, sometimes,
    usually, normally, postpone, delay, stop, cease, fail, away, old order, previous, former, original,
    ponder, mull, weigh up, debate, contemplate, toy, lean, incline, tempt, resist, skip, forgo, abstain,
    refrain, defer, shelve, put off, hold off, sleep on, remind, explain, show, cost, price, odds,
    chance of, learn, practise, dread, regret, oppose, prevent, forbid, ban, block, veto, discourage,
    warn, promise, suggest, recommend, assume, discuss, negotiate, decide whether, rethink, reconsider,
    struggle, hesitate, decline, reject, rule out, lack, forget, consent, permission, approval, signal,
    say so, event, case, luck, someone, somebody, anyone""")
"""What follows one of these may not happen."""
PLACING = _list("""
    halfway, half, partway, near, nearer, nearest, close, closer, closest, beside, behind, beyond, past,
    around, between, above, below, under, beneath, opposite, adjacent, outside, inside, alongside, short,
    belong, guard, route, road, left, right, front, rear, flank, side, towards, toward, point, look, face,
    turn, via, through""")
AMOUNTS = _list("""
    few, several, many, much, lot, lots, load, loads, plenty, bunch, couple, pair, dozen, double, triple,
    twice, most, least, less, fewer, all, both, each, every, any, other, remaining, rest, spare, last,
    first, second, third, enemy, allied, neutral, same, maximum, minimum, enough, big, large, small,
    heavy, light""")
FLOURISHES = _list("""
    speed, haste, pace, double, gallop, tilt, throttle, steam, dispatch, gusto, vigour, vigor, zeal,
    relish, glee, pride, joy, pleasure, regret, reluctance, sorrow, heart, fury, vengeance, prejudice,
    determination, resolve, conviction, enthusiasm, style, flair, fanfare, ceremony, pomp, care, caution,
    might, earnest, glory, honour, honor, victory, liberty, freedom, king, queen, emperor, tsar, sultan,
    crown, republic, union, country, fatherland, motherland, god, cause, flag, banners, drums, colours,
    colors, compliments, blessing, apologies, gratitude, friendship, goodwill, fun, starters, start,
    sure, certain, good, real, course, safety, end, wind, lightning, devil, clappers, tide""")
"""A phrase that ends in one of these only decorates an order: "with all speed", "for the Republic"."""
TITLES = _list("""
    president, emperor, empress, king, queen, kaiser, tsar, czar, sultan, prince, regent, cabinet, parliament,
    congress, senate, council, admiralty, war department, war office, government, ministry, general staff""")
"""One of these acts for the seat, unless it is another seat's name."""
LEADS = _list("""
    start, begin, open, kick, off, things, by, with, proceed, continue, go, ahead, and, try, have, get,
    be, make, do, put, through, in, record, register, log, enter, process, arrange, organise, organize,
    confirm, announce, submit, file, issue, order, book, schedule, meet, greet, answer, respond, reply,
    counter, them, him, it, risk, chance, gamble, on, settle, for, stick, plump, opt, use, my, turn,
    first, now, just, simply, also, see, to, that, the, following, play, safe""")
"""Only these may stand between "I will" or "please" and the deed."""
SERVANTS = _list("""
    engineers, sappers, builders, workers, labourers, laborers, masons, shipwrights, quartermasters,
    scientists, diplomats, ambassadors, envoys, ministers, generals, marshals, admirals, officers,
    soldiers, boys, lads, recruiters, factories, shipyards, peasants, citizens, agents, spies, scouts""")
"""With "my" or "our", these act for the seat."""

"""Turns of phrase, each with a plainer way to say it. Two may be applied to one clause."""

from .english import MOVING, NUMBERS, ORDINALS

_COMMAND = r"(?:in (?:charge|command) of|(?:takes?|gets?|assumes?) (?:command of|charge of|over))"
_WHERE_IT_IS = r"(?:where (?:(?:it|he|she) is|they are|it stands|they stand)|in place|on the spot)"
_FEATURE = (
    r"(?:(?:oil|gold|iron)(?: \w+)?|mine|forest|woods|hills?|mountains?|city|town|port|fort|bridge|road|farm"
    r"|capital|resource)"
)
_CROSS = (
    r"(?:cross|enter|(?:march|move|pass) (?:through|across))(?: (?:my|our) (?:territory|lands?|country))?"
)
_GOES = "|".join(("goes", "going", "moving", "marching", *(f"{verb}s?" for verb in MOVING[:5]), "marches"))
_ARRIVES = (
    r"(?:(?:end|wind|finish|fetch|line|form|pull)s? up|(?:take)s? up (?:a |its |his |their )?positions?"
    r"|puts? in|(?:drops? )?anchors?|docks?|ends? (?:its|his|the) (?:move|turn)|parks?)"
)
_SETS_OFF = (
    r"(?:makes? a (?:dash|run|break|beeline|push)|(?:set|strike|head|start)s? (?:off|out)|weighs? anchor"
    r"|makes? straight"
    r"|(?:leave|depart|bolt|dash|race|run|push|drive|steer|aim)s?|(?:is|are) (?:bound|headed|off))"
)
_TURN = r"(?:turn|month|round|season|week|time)"
PARAPHRASES = (
    (r"\bgo(?:es|ing)? to war (?:with|against|on)\b", "declare war on"),
    (r"\b(?:make|makes|wage|wages|declare|declares) war (?:with|on|upon|to|against)\b", "declare war on"),
    (r"^please to ", ""),
    (r"^(.+) from (?:now|here) on$", r"always \1"),
    (r"^(?:put|stick|throw)s? in (?=an? )", "add "),
    (r"^(\w+) (\S+(?: \S+)?) (up|off|down)\b", r"\1 \3 \2"),
    (r"^(?:turn|convert)s? (.+?) (?:in)?to (an? .+)", r"make \1 \2"),
    (r"\b(?:another|a further) (?=\d)", ""),
    (r"^(?:as )?for (.+?), (?:he|she|it|they) ", r"\1 "),
    (r"^(?:come|go|rush)e?s? to the (?:support|aid|help|defen[cs]e) of\b", "support"),
    (r"\b(access)(?: to| through| across) (?:my|our) (?:territory|lands?|country)$", r"\1"),
    (r"^(\w+) (\w+)['’]s access\b.*", r"\1 access from \2"),
    (r"\b(drills?|trains?|rests?) (?:his|her|its|their) (?:troops|men|army|armies)$", r"\1"),
    (r"\b(\d) shifts?$", r"\1"),
    (r"^(?:it is |this means )?war (?:with|against|upon)\b", "declare war on"),
    (r"\b(declar\w+) (?:the|a state of|a) war (?:with|on|upon|against|to)\b", r"\1 war on"),
    (r"\b(declar\w+) war to\b", r"\1 war on"),
    (r"\bboth (?=.+ and )", ""),
    (r"\b(to|with|on|against) (\S+) and \1 (?=\S+$)", r"\1 \2 and "),
    (r" w/ ?", " with "),
    (r"\b(?:marshal|general|admiral) (?=(?-i:[A-Z]))", ""),
    (r" factors?\b", ""),
    (r"(?<= )(?:his|her|their|your) ", "enemy "),
    (r"^(\w+): ((?-i:[A-Z])[\w -]+)$", r"\1 to \2"),
    (r"\b(?:is|are) (?:ordered|sent|off) to\b", "to"),
    (r"\b(?:takes?|leads?) (?:his|her|my) (?:corps|army|men|troops) to\b", "moves to"),
    (r"\b(?:with|using|burning|spending) (?:one|1|an|some) oil\b", "with oil"),
    (r"^be allied (?:with|to)\b", "ally with"),
    (r"(?<=\w )the ((?-i:[A-Z])\w+) alliance$", r"the alliance with \1"),
    (r"^(?:my|our|the) (alliance with .+) is (?:over|ended|at an end|finished)$", r"break \1"),
    (r"^access (?:is )?granted to\b", "grant access to"),
    (r"^(.+?) (?:(?:can|may) have|gets|is granted|is given) access$", r"grant access to \1"),
    (r"(?<=\d[a-z])[/+](?=\d+[a-z])", " "),
    (r"\b(\d)[-/](\d)[-/](\d)\b", r"\1.\2.\3"),
    (r"^(?:i|we) (?:would like|want|need) (?=.+ to \w+ )", "have "),
    (r"^(?:(?:sign|seek|want|conclude|enter|enter into)s? (?:an )?)?alliances? with\b", "ally with"),
    (
        rf"^(.+?) (?:(?:is|are) (?:allowed|free|welcome|permitted) to|may|can) {_CROSS}$",
        r"grant access to \1",
    ),
    (rf"^(?:lets?|allows?|permits?) (.+?) (?:(?:to )?{_CROSS}|through)$", r"grant access to \1"),
    (rf"^(?:give|grant)s? (.+?) (?:permission|leave) to {_CROSS}$", r"grant access to \1"),
    (r"^opens? (?:my|our|its|the) borders? to\b", "grant access to"),
    (r"^closes? (?:my|our|its|the) borders? to\b", "withdraw access from"),
    (rf"\b(to|onto|into|for) the {_FEATURE} (?:at|on|in)\b", r"\1"),
    (rf"^(.+?) (?:grab|take|capture|seize|claim|occupie)s? the {_FEATURE} (?:at|on|in)\b", r"\1 moves to"),
    (r"\b(?:is|are) going (?:to|in|into) ", "moves to "),
    *(
        (rf"(?:\b(?:the|my|our) |^){ordinal} (infantry|tank|artillery|ship)\b", rf"\1 {number}")
        for number, ordinal in enumerate(ORDINALS[:4], 1)
    ),
    (r"\b(digs? in|fortif\w+|holds?|stays?) there$", r"\1"),
    (r"( and .+?) (?:both|all) (?=[a-z]{2})", r"\1 "),
    (r"^(.+? corps) [-–—:] ", r"\1 "),
    (rf"\b({_GOES}) in (?=\S+$)", r"\1 to "),
    (r"^(.+?) (?:takes?|leads?) (.+?) (to|into|on) ", r"\2 with \1 moves to "),
    (r"^take (.+?) (?:to|into) ", r"move \1 to "),
    (r"\b(?:keeps?|continues?|carry on|carries on|goes on) (?=\w{3,}ing\b)", ""),
    (r"\b(hold|stand)s? (?:his|her|its|their|the) (?:ground|positions?|line)$", "stays"),
    (rf"^(?!keep|leave)(.+) {_WHERE_IT_IS}$", r"\1"),
    (r"^(?:spend|use) (?:my|our|the) (?:gold|money|cash|income) (?:on|to buy|for)\b", "buy"),
    (
        r"^(?:use|burn|spend) (?:an?|one|1|some|my) (\w+) (?:to|and) (?:get|move|send|push) (.+)",
        r"move \2 with \1",
    ),
    (r"^give (.+?) an? (\w+) upgrade$", r"upgrade \1 \2"),
    (r"\b(the|my|our) ((?-i:[A-Z])[\w.-]+(?: (?-i:[A-Z])[\w-]+)?) (fleet|corps|army)\b", r"\1 \3 at \2"),
    (r"^(.+?) should be (at|on|in)\b", r"\1 \2"),
    (r"^(.+?) (?:goes|go) (at|in|on)\b", r"place \1 \2"),
    (
        r"^(?:(?:issue|enter|make|send|submit)s? )?(?:a )?declaration of war(?::| on| against)",
        "declare war on",
    ),
    (r"^(\w+) (?:me|us|myself|ourselves) (?=an? |\d|\w+ \w)", r"\1 "),
    (r"^(\S+(?: \S+)?) [-–—] (?=[a-z]{3})", r"\1 "),
    (r",? where (?:it|they) ", " and "),
    (r"\bto ([\w' -]+?) (?:via|through) ([\w' -]+)$", r"to \2 -> \1"),
    (r"\bto (?:command|lead)\b", "to"),
    (r"^(?:my |our )?(forces?|army|fleets?) (?:is|are|consists? of)\b", r"\1:"),
    (r"\b(?:attempt|try|make)s? (?:an|the) interception\b", "intercept"),
    (r"^(?:does|do|will|would) (.+?) (?:wish|want|like|care|intend) to (.+\?)$", r"will \1 \2"),
    (r"^(?:launch|make|mount)e?s? an (attack|assault) (?:on|against)\b", r"\1"),
    (rf"^(?:put |place )?(.+?) {_COMMAND} (.+)", r"appoint \1 to \2"),
    (rf"^(?:put |place )?(.+?) {_COMMAND} (.+)", r"\1 commands \2"),
    (r"^give (.+?) (?:the )?command of (.+)", r"appoint \1 to \2"),
    (rf"^(?:keep|leave) (.+) {_WHERE_IT_IS}$", r"\1 stays"),
    (rf"^(.+) (?:(?:stay|remain)s? {_WHERE_IT_IS}|do(?:es)? nothing)$", r"\1 stays"),
    (r"^hold (?:back (the \w+)|(the \w+) (?:back|in reserve))$", r"keep \1\2 back"),
    (r"^keep (?:back (the \w+)|(the \w+) in reserve)$", r"keep \1\2 back"),
    (r"^(?:move|march) (.+?) from (.+?) to\b", r"\1 at \2 moves to"),
    (r"^(.+?) (?:move|marche?)s? from (.+?) to\b", r"\1 at \2 moves to"),
    # Going somewhere.
    (r"\b(?:(?:is|are) )?(?:as far as|all the way (?:up |down |over |out )?to)\b", "to"),
    (
        rf" (?:{'|'.join(NUMBERS)}|\d) (?:squares?|tiles?|hex(?:es)?|spaces?|steps?|areas?)(?: \w+)? to\b",
        " to",
    ),
    (rf"\b{_ARRIVES} (?:at|on|in)\b", "moves to"),
    (rf"\b{_SETS_OFF} for\b", "moves to"),
    (r"^(?:i |we )?(?:would like|want|need) (?!an? |\d)(.+?) (?:at|on|in) (?=\S+(?: \S+)?$)", r"move \1 to "),
    (r"^get (?!an? |\d)(.+?) (?:over |up |down |out |back |across )?(?:to|into|onto) ", r"move \1 to "),
    (
        r"\b(?:leaves?|departs?(?: from)?|quits?) (.+?) (?:and (?:then )?(?:\w+ )+?(?:to|for|at|in)|for) ",
        r"from \1 to ",
    ),
    (
        r"\b(marches|moves|sails|brings|pushes|sends) (?:his|her) (?:corps|army|men|troops|fleet|force)\b",
        "moves",
    ),
    (r"(?<=\w)'s (?:men|troops|boys|lads|soldiers)\b", ""),
    (r"\b(?:boards?|catch(?:es)?|gets? on|hops? on) (?:the|a) trains? (?:to|for)\b", "takes the train to"),
    (r"\b\w+ (?:its|his|her|their) way\b", "moves"),
    (r"^(?:please to )?(move .+?) at (?=\S+$)", r"\1 to "),
    (rf"\bgo(?:es)? for the {_FEATURE} (?:at|on|in)\b", "moves to"),
    # Words between who acts and the deed.
    (rf"\bspends? (?:this|the|his|her|its|their|another|a) {_TURN} (?=\w+ing\b)", ""),
    (r"\b(?:is|are) (?:meant|supposed|ordered|instructed|told|directed) to\b", "will"),
    (r"\b(?:(?:come|sail|sortie|put|go|head|venture)e?s? (?:out|to sea)|sorties?) (?:and |to )", "will "),
    (
        r"\b(?:takes? (?:my|our|his|its|a|the) (?:chances?|risk|plunge|gamble)|bites? the bullet"
        r"|risks? it) and ",
        "",
    ),
    (
        r"\b(?:ha(?:ve|s) a (?:go|try|crack|shot) at|takes? the (?:chance|opportunity) (?:to|of)"
        r"|gets? on with) (?=[a-z])",
        "",
    ),
    (r"\b(?:start|begin|commence)s? (?:work|construction|building)(?: on| of)?\b", "build"),
    (r"\btakes? a (?:shot|pop|swing|crack) at\b", "attacks"),
    (
        r"\b(?:throws? up|digs?|builds?|raises?) (?:earthworks|trenches|entrenchments|breastworks)\b",
        "fortifies",
    ),
    # Other ways around.
    (r"^(?:put|place|set|plonk|lay) (.+?) (?:down|up) (at|on|in)\b", r"build \1 \2"),
    (
        r"^(?:extend|continue|lengthen)s? (?:my|our|the) (\w+) (?:onto|over|through|across|along|into) ",
        r"build \1 at ",
    ),
    (r"^(?:add|put|place)s? (.+?) (?:to|in|into|on) (?:my|our|the) (?:\w+ )?queue$", r"queue \1"),
    (r"^(?:add|put|place)s? (?:to|in|on) (?:my|our|the) (?:\w+ )?queue:? ", "queue "),
    (r"\b(?:my|our|the) ((?-i:[A-Z])\d{1,2}) ([a-z]{4,})\b", r"the \2 at \1"),
    (r"\b(?:stretch|piece|bit|length|section) of ", ""),
    (r"\b(the|my|our) (\w+)'s (?=\w+$)", r"\1 \2 "),
    (
        r"^(.+?) is (?:relieved|sacked|dismissed),? and (.+?) takes (?:over|his place|command)$",
        r"relieve \1 with \2",
    ),
    (
        r"^(?:reinforce|strengthen|beef up|bolster)s? (.+?) with (.+\b(?:new|fresh)\b.+)",
        r"buy \2 for \1",
    ),
    (r"^(.+?) each (for .+)", r"buy \1 apiece \2"),
    (
        r"\b(?:for|with|at) (?:an?|the)(?: full| maximum)? (\+\d)(?: (?:column |morale |level )?(?:shift"
        r"|bonus|modifier))?",
        r"\1",
    ),
    (
        r"^(?:my |our )?(?:only |one |sole )?declaration(?: of war)? (?:is|will be) (?:on|against|upon)\b",
        "declare war on",
    ),
    (
        r"^(?:(?:register|record|note|log|enter|file|lodge)s?|put \w+ down for) (?:a |my "
        r"|our )?declaration(?: of war)?(?: (?:by|from) (?:me|us))? (?:on|against|upon)\b",
        "declare war on",
    ),
    (
        r"\b(access|passage)(?: rights)? (?:to|through|across|over) (?:my|our) (?:territory|lands?|country"
        r"|realm)$",
        r"\1",
    ),
    (r"^add (an? new .+?) to ", r"buy \1 for "),
    (r"\ba (?:second|third|fourth) (?=[a-z]+$)", "another "),
    (r"\b(?:still goes|is still going)\b", "goes"),
    (r"^it is (.+?) (?:that|who|which) (?=[a-z]+s\b)", r"\1 "),
    (r"^(\S+) is where (?:i|we) (?:want|would like|need) (.+)", r"move \2 to \1"),
    (r"^(?:the )?(?:destination|objective) (?:for|of) (.+?) (?:is|will be) ", r"\1 moves to "),
    (r"^(.+?)'s (?:new )?(?:destination|objective) (?:is|will be)(?: now)? ", r"\1 moves to "),
    (r"^(?:back|pull|swing|bring) (.+?) (?:off|up|back|round|around|over|down) (?=to )", r"move \1 "),
    (r"\bdo(?:es)? (?:some|a (?:bit|spot|round) of|more) (?=[a-z]+ing$)", ""),
    (r"\bha(?:s|ve) a (?:go|pop|crack) at (?=(?-i:[A-Z])|the )", "attacks "),
    (r"^(my|our) (\w+) (.+) (?:yours|his|hers|theirs)$", r"\1 \2 \3 the enemy \2"),
    (r"^(\w+ the \w+ (\w+) with) (?:mine|ours)$", r"\1 my \2"),
    (r"^(\S+(?: \S+)?): you (?:will|shall|are to) ", r"\1 will "),
    (r"^declarations?(?: of war)?: ", "declare war on "),
    (
        r"^(?:enter into|form|sign|conclude)s? an? (alliance with) the (?:emperor|king|tsar|sultan) of ",
        r"\1 ",
    ),
    (r"^the (\w+) is (?:meant|supposed) to be (?=with |against )", r"\1 "),
    (r"\b(?:the|my|our) (?:garrison|troops|men) (?:of|at|in|on) (?=(?-i:[A-Z]))", ""),
    (r"^(\w+) (honou?red|declined|refused|accepted|granted|denied)$", r"the \1 is \2"),
    (r"^((?:vote|allot|allocate|spend|invest|put)s? \d+ \w+) (?:for|to|towards) ", r"\1 on "),
    # Lists of who is there.
    (r"^(?:(?:my|our|the) )?(?:leader|commander|general) is ", "force: "),
    (r"(\d\.\d\.\d\)?) has ", r"\1 with "),
    (
        r"\b(\d\.\d\.\d\)?),? (?:is )?(?:commands|commanding|leads|leading|in (?:command"
        r"|charge)(?: of)?)(?:,? (?:and )?(?:he has|with))?",
        r"\1 with",
    ),
    (r"\b(corps|fleet),? (?:which|who|that) (?:has|have|is at|numbers|holds|contains)\b", r"\1 with"),
)

"""The demo's month of Empires in Arms: who writes what, and how. It holds whatever the dice show."""

from dataclasses import dataclass, field

RULESET, GAME = "empires-in-arms", "eia"
SEATS = ("france", "britain", "russia", "austria", "prussia", "spain", "turkey")
SETTINGS = {"stand_ins": "use"}
LIST, MODERATOR = "eia@lists.example.org", "moderator@example.org"
_LATER_CALLS = ("political", "reinforcement", "naval", "land")
_QUIET = "\n".join(f"{call}: pass" for call in _LATER_CALLS)


@dataclass(frozen=True)
class Mail:
    """One scripted reply: who sends it, from what kind of mail program, and the commentary on it."""

    seat: str
    style: str
    comment: str
    text: str = ""
    form: dict[str, str] = field(default_factory=dict)
    """What is typed into the quoted form, after each heading."""


MONTH = (
    Mail(
        "france",
        "top",
        "France sends its whole month at once, battle plan and all, with a slip of the keys.",
        """\
war: declare war on Austira
political: pass
reinforcement at sea: pass
reinforcement on land: Add 3i to Mainz garrison (now 5i)
naval: pass
land:
Create depot at Mainz ($1)
2 I w/Davout at Mainz => Ulm (F/4)
attack Austria at Ulm, clear
done
tactics: escalated assault
force: Davout 4.5.2; I 10i 4m 2c; III 8i 3m 1c
plan: lose militia first; withdraw at nightfall; pursue; retreat to Mainz; drive them to Linz""",
    ),
    Mail(
        "france",
        "phone",
        "France mends that one line from a phone. The rest stands.",
        "Declare war on Austria.",
    ),
    Mail(
        "britain",
        "outlook",
        "Britain writes HTML from Outlook, and sends Nelson to Cadiz.",
        """\
War: declare war on Spain
Political: ally with Russia
Reinforcement: pass
Naval:
I (w/ Nelson): Gibraltar → Cadiz
Attack Spain at Cadiz
Land: pass
Sea battle: fleets: Nelson; I 27
Plan: pursue; retreat to Gibraltar""",
    ),
    Mail(
        "russia",
        "top",
        "Russia types its answers into the form, inside the quote.",
        "Answers below.",
        dict.fromkeys(("war", *_LATER_CALLS), "pass") | {"political": "ally with England"},
    ),
    Mail(
        "austria",
        "bottom",
        "Austria answers below the quote, and suspects nothing.",
        f"No declarations.\n{_QUIET}",
    ),
    Mail("spain", "phone", "Spain passes on everything.", f"pass\n{_QUIET}"),
    Mail(
        "prussia",
        "outlook",
        "Prussia passes, and asks for a public roll.",
        f"roll 2d6 for the king's resolve\npass\n{_QUIET}",
    ),
    Mail(
        "turkey",
        "phone",
        "Turkey, the last, sends small talk. That opens nothing.",
        "Thanks, will send tonight",
    ),
    Mail(
        "turkey",
        "bottom",
        "Turkey passes. All seven are in, and the month runs until someone is needed.",
        f"pass\n{_QUIET}",
    ),
    Mail(
        "spain",
        "top",
        "Spain, attacked at Cadiz, shows its fleets.",
        "fleets: I 18; II 15\nplan: pursue; retreat to Cadiz",
    ),
    Mail(
        "austria",
        "outlook",
        "Austria, attacked at Ulm, seals its tactic, force and plan.",
        """\
Cordon
force: Charles 4.4.6; I 14i 2c; II 9i
plan: lose infantry first; withdraw at nightfall; pursue; retreat to Linz; drive them to Mainz""",
    ),
)


def address_of(seat: str) -> str:
    return f"{seat}@example.org"

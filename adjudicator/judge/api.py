"""All that a front end may call.

A change is made inside `transaction`, which commits it and hands what there is to tell to the host's
notifiers. `found` starts a game, `submit` takes a member's message, `tick` fires a game's timers, and
`view` opens a game only to look at it.
"""

from ..engine.escrow.drafts import PASS, Draft, Drafter, OtherCall, as_line
from ..engine.escrow.receipt import OpenCall, open_call
from ..engine.runner import RulesError
from ..engine.sandbox import open_sandbox, resolve_sandbox
from .archiving import archive
from .casebook import casebook_file, casebook_map, write_casebook
from .commands.contacts import is_served, places_in_games
from .commands.outside import MOST_INVITED
from .commands.requests import Requests, requests_in, serve
from .commands.signing_in import LINK_WANTED, asks_only_for_link
from .consulting import call_behind, events, look_up, open_disputes, open_proposals, press_of, said_in
from .drafted_commands import DraftedCommands, waiting_commands
from .faults import described, time_limit
from .forgetting import forget_member, mentions
from .game import recovery
from .game.anonymity import withheld
from .game.checkpoints import nearest_save
from .game.committing import transaction
from .game.deadlines import CLOCK_SLACK, awaited_rows, deadline_of, not_reached, tick
from .game.events import NamedFile
from .game.files import MOST_BYTES, MOST_FILES, files_in, load_file, named_file, open_file, sent_to
from .game.founding import Founding, adopt, found, no_files
from .game.freezing import Awaited, awaited_round
from .game.host_first import going_first, not_yet_asked
from .game.hosted import HostedGame
from .game.lengths import in_words
from .game.play import pause_for_error, put_open_calls
from .game.press_copies import copies_of
from .game.record import MAIN, Member, Tally
from .game.seating import confirm_address
from .game.telling import is_news, log_file, new_writer
from .game.terms import Span, Terms
from .game.transaction import Transaction, games_knowing
from .host import Host, Policy, address_in, among, stamp, wall_clock
from .hosting import ask, export, export_files, game_names, moderate, new_game, status, view, warm_up
from .messages import GLANCE, Author, Contents, Message, read
from .rounds import take_round, tell_if_late
from .submitting import submit

__all__ = [
    "CLOCK_SLACK",
    "GLANCE",
    "LINK_WANTED",
    "MAIN",
    "MOST_BYTES",
    "MOST_FILES",
    "MOST_INVITED",
    "PASS",
    "Author",
    "Awaited",
    "Contents",
    "Draft",
    "DraftedCommands",
    "Drafter",
    "Founding",
    "Host",
    "HostedGame",
    "Member",
    "Message",
    "NamedFile",
    "OpenCall",
    "OtherCall",
    "Policy",
    "Requests",
    "RulesError",
    "Span",
    "Tally",
    "Terms",
    "Transaction",
    "address_in",
    "adopt",
    "among",
    "archive",
    "as_line",
    "ask",
    "asks_only_for_link",
    "awaited_round",
    "awaited_rows",
    "call_behind",
    "casebook_file",
    "casebook_map",
    "confirm_address",
    "copies_of",
    "deadline_of",
    "described",
    "events",
    "export",
    "export_files",
    "files_in",
    "forget_member",
    "found",
    "game_names",
    "games_knowing",
    "going_first",
    "in_words",
    "is_news",
    "is_served",
    "load_file",
    "log_file",
    "look_up",
    "mentions",
    "moderate",
    "named_file",
    "nearest_save",
    "new_game",
    "new_writer",
    "no_files",
    "not_reached",
    "not_yet_asked",
    "open_call",
    "open_disputes",
    "open_file",
    "open_proposals",
    "open_sandbox",
    "pause_for_error",
    "places_in_games",
    "press_of",
    "put_open_calls",
    "read",
    "recovery",
    "requests_in",
    "resolve_sandbox",
    "said_in",
    "sent_to",
    "serve",
    "stamp",
    "status",
    "submit",
    "take_round",
    "tell_if_late",
    "tick",
    "time_limit",
    "transaction",
    "view",
    "waiting_commands",
    "wall_clock",
    "warm_up",
    "withheld",
    "write_casebook",
]

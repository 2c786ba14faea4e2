"""Every damaged log of the tests, with the check that should catch it. Each verifier must agree on these.

Most are by a host who has the key, and signs what he has altered.
"""

from . import chance, letters, orders, replays, shape  # noqa: F401  Each adds its logs to DAMAGED.
from .cases import DAMAGED, EVERY_EXPORT, ONES, Case, before_end
from .letters import mid_game_copy, rebuilt, with_a_mail_forged

__all__ = [
    "DAMAGED",
    "EVERY_EXPORT",
    "ONES",
    "Case",
    "before_end",
    "mid_game_copy",
    "rebuilt",
    "with_a_mail_forged",
]

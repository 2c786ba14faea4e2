"""Review: an answer that was not exact closes no call until its author has had time to see the receipt."""

from ..agenda.agenda import Agenda
from ..model import Seat
from ..reading.submission import Submission
from .receipt import Receipt


def put_under_review(agenda: Agenda, submission: Submission, receipt: Receipt) -> None:
    """Prose alone may bear on all that the seat has sent. A caution bears only on its own answer.

    If some lines came too late, the rest of their message may be meant for another turn too.
    """
    seat, taken = submission.seat, receipt.taken
    if submission.ready:
        end_review(agenda, seat)
        return
    cautioned = {stand.heading for stand in receipt.stands if stand.cautions}
    doubtful = bool(submission.passed_over or submission.inferred)
    for answer in agenda.save.answers_of(seat):
        revised = any(answer is each for each in taken.answered)
        if revised or (doubtful and not taken.answered):
            is_unsure = doubtful or bool(submission.too_late) or answer.heading in cautioned
            answer.review = answer.is_in and is_unsure
            taken.reviewed |= answer.review


def end_review(agenda: Agenda, seat: Seat) -> None:
    for answer in agenda.save.answers_of(seat):
        answer.review = False


def is_under_review(agenda: Agenda, seat: Seat) -> bool:
    return any(answer.review for answer in agenda.save.answers_of(seat))

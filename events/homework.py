"""Homework: the same words for each pupil, who plays them alone and in their own time."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from dictionary.models import WordList
from events import access, entering
from events.changes import changing, check_not_over
from events.models import Entrant, Event, EventTable, EventTableQuerySet
from games.kinds import KINDS
from games.kinds.base import Kind, Player
from games.kinds.set_words import Answer, SetWords, no_words
from games.models import Game
from games.play.starting import start_game
from games.tables.options import check_playable, latest_options
from games.tables.rule_errors import rules_refusals
from pwuca_core.refusals import Refusal

MAX_TRIES = 10
MAX_WORDS = 500


@dataclass(frozen=True)
class Progress:
    """One pupil's."""

    going: Game | None
    tries_left: int
    answers: list[Answer]
    """Of the latest try that is over."""
    is_done: bool

    @property
    def right(self) -> int:
        return sum(answer.right for answer in self.answers)

    @property
    def missed(self) -> list[Answer]:
        return [answer for answer in self.answers if not answer.right]


def kinds() -> list[Kind]:
    """Those that ask for words. The last of them takes any list, so it is offered first."""
    return [kind for kind in KINDS.values() if kind.plays_alone and kind.list_options("")][::-1]


def prepare(event: Event) -> None:
    """Copy the words into an unsaved event, which then holds nothing that opens their list."""
    kind = event.kind
    check_playable(kind, event.options)
    dealt = _deal(event, None)
    if len(dealt.words) > MAX_WORDS:
        message = _("Homework can have %(count)s words. Say how many of this list to set.")
        raise Refusal("too_many_words", message % {"count": MAX_WORDS})
    keys = [event.options[name] for name in kind.list_options("")]
    if not event.title and (word_list := WordList.objects.filter(key__in=keys).first()):
        event.title = word_list.name
    event.options, event.words = dealt.options, [list(pair) for pair in dealt.words]
    event.status, event.starts_at = Event.Status.RUNNING, None


def play(event: Event, user: User) -> Game:
    """The try that is under way, or else a new one."""
    _check_is_homework(event)
    with changing(event, user) as event:
        check_not_over(event)
        entrant = entering.enter_or_return(event, user)
        progress = progress_of(event, entrant)
        if progress.going:
            return progress.going
        if not progress.tries_left:
            raise Refusal("no_tries", _("You have had all your tries at this homework."), 409)
        return _start(event, entrant, user, [(word, clue) for word, clue in event.words], False)


def practise(event: Event, user: User) -> Game:
    """A game of the words that they missed, which counts for nothing."""
    _check_is_homework(event)
    with changing(event, user) as event:
        entrant = access.entry_of(event, user)
        progress, clues = progress_of(event, entrant), dict(event.words)
        if not (entrant and progress.missed):
            raise Refusal("nothing_missed", _("You have no missed words to practise."), 409)
        going = Game.objects.playing().filter(
            event_table__first=entrant, event_table__is_practice=True
        )
        missed = [(each.word, clues.get(each.word) or each.clue) for each in progress.missed]
        return going.first() or _start(event, entrant, user, missed, True)


def progress_of(event: Event, entrant: Entrant | None) -> Progress:
    tries = list(tries_at(event).filter(first=entrant).select_related("game")) if entrant else []
    games = [each.game for each in tries if each.game]
    over = [game for game in games if not game.is_playing]
    # A try that the due date cut short is not held against them, should the date be moved.
    used = sum(each.basis != EventTable.Basis.UNFINISHED for each in tries)
    return Progress(
        going=next((game for game in games if game.is_playing), None),
        tries_left=max(0, event.tries - used),
        answers=event.kind.answers(over[-1])[0] if over else [],
        is_done=any(game.status == Game.Status.FINISHED for game in over),
    )


def tries_at(event: Event) -> EventTableQuerySet:
    return event.tables.filter(is_practice=False)


def done_by(user: User) -> set[int]:
    """The events in which they have finished a try."""
    tries = EventTable.objects.filter(first__user=user, second=None, is_practice=False)
    return set(tries.filter(game__status=Game.Status.FINISHED).values_list("event", flat=True))


def not_done(event: Event) -> list[int]:
    finished = tries_at(event).filter(game__status=Game.Status.FINISHED)
    done = set(finished.values_list("first__user", flat=True))
    return [pupil.pk for pupil in set_for(event) if pupil.pk not in done]


def set_for(event: Event) -> list[User]:
    """Whoever has taken it up, and any pupil who has joined the class since it was set."""
    people = User.objects.filter(pk__in=event.entrants.active().values("user"))
    pupils = User.objects.filter(classroom=event.classroom_id or 0)
    return list(people | pupils.exclude(pk__in=event.entrants.exclude(user=None).values("user")))


def _start(
    event: Event, entrant: Entrant, user: User, words: Sequence[tuple[str, str]], is_practice: bool
) -> Game:
    dealt, player = _deal(event, words), Player(user, user.name)
    game = start_game(event.kind, dealt.options, [player], user, material=dealt.material)
    earlier = event.tables.filter(first=entrant, is_practice=is_practice).count()
    event.tables.create(round=earlier + 1, first=entrant, game=game, is_practice=is_practice)
    return game


def _deal(event: Event, words: Sequence[tuple[str, str]] | None) -> SetWords:
    with rules_refusals():
        options = latest_options(event.kind, event.options)
    if dealt := event.kind.deal_set_words(options, words, whole=True):
        return dealt
    raise no_words()


def _check_is_homework(event: Event) -> None:
    if not event.is_homework:
        raise Refusal("not_homework", _("This event is not homework."), 409)

"""Homework: the same words for each pupil, who plays them alone and in their own time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import User
from dictionary.models import WordList
from events import access, entering
from events.changes import changing, check_not_over
from events.models import Entrant, Event, EventTable, EventTableQuerySet
from games.kinds import KINDS
from games.kinds.base import Kind, Player
from games.kinds.set_words import Answer, SetWords, no_words
from games.models import Game, Move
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
    """Of the latest try that is over, and in which they answered anything."""
    out_of: int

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
    check_is_homework(event)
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
    check_is_homework(event)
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
    over = (each for each in reversed(tries) if each.game and not each.game.is_playing)
    marked = ((each, answers_in(event, each)) for each in over)
    latest, answers = next((each for each in marked if each[1]), (None, []))
    # A try that the due date cut short is not held against them, should the date be moved.
    used = sum(game.status != Game.Status.ABANDONED for game in games)
    return Progress(
        going=next((game for game in games if game.is_playing), None),
        tries_left=max(0, event.tries - used),
        answers=answers,
        out_of=len(answers if latest and is_complete(latest) else event.words or answers),
    )


def tries_at(event: Event) -> EventTableQuerySet:
    return _tries(event.tables.all())


def answers_in(event: Event, one_try: EventTable) -> list[Answer]:
    return event.kind.answers(one_try.game)[0] if one_try.game else []


def is_complete(one_try: EventTable) -> bool:
    """For one from `tries_at`. Giving up ends a try with words still to come."""
    is_finished = one_try.game and one_try.game.status == Game.Status.FINISHED
    return bool(is_finished and not vars(one_try)["is_given_up"])


def done_by(user: User) -> set[int]:
    """The homework in which they have nothing left to do."""
    own = EventTable.objects.filter(first__user=user, event__format=Event.Format.HOMEWORK)
    return _done(_tries(own), "event")


def not_done(event: Event) -> list[int]:
    done = _done(tries_at(event), "first__user")
    return [pupil.pk for pupil in set_for(event) if pupil.pk not in done]


def set_for(event: Event) -> list[User]:
    """Whoever has taken it up, and any pupil who has joined the class since it was set.

    Only the teacher can take someone off: leaving would hide a bad result.
    """
    entrants = event.entrants.exclude(user=None)
    people = Q(pk__in=entrants.values("user")) | Q(classroom=event.classroom_id or 0)
    removed = entrants.filter(status=Entrant.Status.REMOVED).values("user")
    return list(User.objects.filter(people, is_active=True).exclude(pk__in=removed))


def erase_tries(pupil: User) -> None:
    """With all that they typed. Call inside `personal_data.locking`."""
    own = EventTable.objects.filter(first__user=pupil, event__format=Event.Format.HOMEWORK)
    Game.objects.filter(pk__in=list(own.exclude(game=None).values_list("game", flat=True))).delete()
    own.delete()


def _tries(tables: EventTableQuerySet) -> EventTableQuerySet:
    gave_up = Exists(Move.objects.filter(game=OuterRef("game"), action__type="resign"))
    return tables.filter(is_practice=False).annotate(is_given_up=gave_up)


def _done(tries: EventTableQuerySet, by: str) -> set[int]:
    """Each `by` that has a complete try, or has given up its last."""
    finished = tries.filter(game__status=Game.Status.FINISHED)
    rows = list(finished.values_list(by, "is_given_up", "event__tries"))
    used = Counter(key for key, _is_given_up, _allowed in rows)
    return {key for key, is_given_up, allowed in rows if not is_given_up or used[key] >= allowed}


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


def check_is_homework(event: Event) -> None:
    if not event.is_homework:
        raise Refusal("not_homework", _("This event is not homework."), 409)

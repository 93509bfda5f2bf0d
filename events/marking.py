"""Who missed what, in homework or in a live race."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from accounts import classrooms, limits
from accounts.models import Classroom, User
from dictionary import lists
from dictionary.lexicon.list_index import as_lines
from dictionary.models import WordList
from events import access, homework
from events.models import Event, EventTable
from games.kinds import stored_kind
from games.kinds.set_words import Answer
from games.models import DELETED_NAME, Game
from lobbies.models import Lobby
from pwuca_core.refusals import Refusal
from pwuca_core.spreadsheets import MARK, csv_line, inert

MOST_MISSED = 20
_RACES_SHOWN = 20


@dataclass(frozen=True)
class Line:
    name: str
    answers: list[Answer]
    tries: int = 0
    is_unfinished: bool = False

    @property
    def right(self) -> int:
        return sum(answer.right for answer in self.answers)


@dataclass(frozen=True)
class Column:
    word: str
    clue: str
    missed: int
    asked: int


@dataclass(frozen=True)
class Grid:
    title: str
    lines: list[Line]
    clues: dict[str, str]
    """The words that were set, if they were set beforehand."""

    @cached_property
    def columns(self) -> list[Column]:
        """The hardest first: by how many missed it, and then by how few were asked."""
        answers = [answer for line in self.lines for answer in line.answers]
        asked = Counter(answer.word for answer in answers)
        missed = Counter(answer.word for answer in answers if not answer.right)
        seen = {answer.word: answer.clue for answer in answers}
        columns = [
            Column(word, self.clues.get(word) or seen.get(word, ""), missed[word], asked[word])
            for word in self.clues | seen
        ]
        return sorted(columns, key=lambda each: (-each.missed, not each.asked, each.asked))

    @property
    def rows(self) -> Iterator[tuple[Line, list[Answer | None]]]:
        for line in self.lines:
            by_word = {answer.word: answer for answer in line.answers}
            yield line, [by_word.get(column.word) for column in self.columns]

    @property
    def not_started(self) -> list[Line]:
        return [line for line in self.lines if not line.tries]

    @property
    def most_missed(self) -> list[Column]:
        return [column for column in self.columns if column.missed][:MOST_MISSED]


def of_homework(event: Event, user: User | None, first_try: bool = False) -> Grid:
    """Each pupil's latest try in which they answered anything, or their first."""
    access.check_organiser(event, user)
    homework.check_is_homework(event)
    tries: dict[int | None, list[EventTable]] = {}
    for each in homework.tries_at(event).select_related("first", "game").defer("game__material"):
        tries.setdefault(each.first.user_id, []).append(each)
    lines = []
    for pupil in homework.set_for(event):
        own = tries.get(pupil.pk, [])
        marked = ((one, homework.answers_in(event, one)) for one in own[:: 1 if first_try else -1])
        shown, answers = next((one for one in marked if one[1]), (own[-1] if own else None, []))
        is_unfinished = bool(shown and not homework.is_complete(shown))
        lines.append(Line(pupil.name, answers, len(own), is_unfinished))
    return Grid(str(event), _by_name(lines), dict(event.words))


def of_race(game: Game, user: User | None) -> Grid:
    if not may_mark(game, user):
        raise Refusal("not_host", _("Only the host can do that."), 403)
    if game.is_playing:  # The host may be racing too.
        raise Refusal("undecided", _("That game is still going. Wait for its result."), 409)
    kind, seats = stored_kind(game.kind), list(game.seats.all())
    answers = zip(seats, kind.answers(game), strict=True)
    kept = [(seat, own) for seat, own in answers if seat.user_id or seat.name != DELETED_NAME]
    lines = [Line(str(seat), own, int(bool(own))) for seat, own in kept]
    seated = [seat.user_id for seat in seats if seat.user_id]
    pupils = User.objects.filter(classroom__lobbies__played__game=game).exclude(pk__in=seated)
    lines += [Line(pupil.name, []) for pupil in pupils]
    return Grid(str(kind.title), _by_name(lines), {})


def may_mark(game: Game, user: User | None) -> bool:
    """A race's results are for its lobby's host, and for any teacher of its class."""
    if user is None or user.is_guest or not stored_kind(game.kind).is_race:
        return False
    lobby = Lobby.objects.filter(played__game=game).first()
    if lobby and lobby.classroom_id:
        return classrooms.teaches(user, lobby.classroom_id)
    return bool(lobby and lobby.host_id == user.pk)


def races_of(classroom: Classroom) -> list[tuple[Game, str]]:
    """Each with its game's title."""
    slugs = [kind.slug for kind in homework.kinds()]
    races = Game.objects.filter(lobby_link__lobby__classroom=classroom, kind__in=slugs)
    latest = races.exclude(ended_at=None).only("kind", "started_at").order_by("-started_at")
    return [(game, str(stored_kind(game.kind).title)) for game in latest[:_RACES_SHOWN]]


def csv_lines(grid: Grid) -> Iterator[str]:
    """A right answer is a tick, and a wrong one a cross and what was typed."""
    words = (inert(column.word) for column in grid.columns)
    yield MARK + csv_line(_("Pupil"), _("Tries"), _("Right"), _("Answered"), *words)
    for line, answers in grid.rows:
        cells = (
            each and inert(f"{'✓' if each.right else '✗'} {each.typed}".strip()) for each in answers
        )
        yield csv_line(inert(line.name), line.tries, line.right, len(line.answers), *cells)


def list_most_missed(grid: Grid, user: User) -> WordList:
    if not grid.most_missed:
        raise Refusal("nothing_missed", _("Nobody has missed a word."), 409)
    limits.spend("upload", user)
    name = _("Most missed: %(title)s") % {"title": grid.title}
    word_list = WordList(owner=user, name=name[: lists.MAX_NAME_LENGTH])
    lists.save_lines(word_list, as_lines((each.word, each.clue) for each in grid.most_missed))
    return word_list


def _by_name(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: line.name.casefold())

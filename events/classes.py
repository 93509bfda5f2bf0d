"""A class's roster, its cards and its teachers. A class's lock covers them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import classrooms, limits
from accounts.blocks import has_blocked
from accounts.guests import name_guest, new_guest
from accounts.inbox import items as inbox
from accounts.leaving import delete_account
from accounts.locks import lock_person
from accounts.models import Classroom, Notice, User
from accounts.names import account_named
from events import entering, rosters
from events.models import Card, new_card_code
from games.kinds.base import Kind
from games.rules.contract import Json
from lobbies import hosting, membership
from lobbies.models import Lobby
from pwuca_core.codes import typed_code
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import recheck_user
from pwuca_core.text import one_line

MAX_PUPILS = 100
MAX_CLASSES = 30
MAX_TEACHERS = 10
MAX_NAME_LENGTH = 40


def find_class(classroom_id: int, user: User | None) -> Classroom:
    classrooms.check_teaches(user, classroom_id)
    return Classroom.objects.get(pk=classroom_id)


@contextmanager
def _teaching(classroom: Classroom, teacher: User, *others: User) -> Iterator[None]:
    with transaction.atomic():
        lock_person(teacher, *others)
        lock(Classroom.objects.filter(pk=classroom.pk))
        classrooms.check_teaches(teacher, classroom.pk)
        yield


@transaction.atomic
def create(teacher: User, name: str, pasted: str) -> Classroom:
    lock_person(teacher)
    _check_room_to_teach(teacher)
    classroom = teacher.classrooms.create(name=name)
    add_pupils(classroom, teacher, pasted)
    return classroom


def add_pupils(classroom: Classroom, teacher: User, pasted: str) -> list[str]:
    """Gives the names that were in the class already, so the whole list can be pasted again."""
    names = [_clean_name(name) for name in rosters.names_in(pasted)]
    if not names:
        raise Refusal("no_names", _("Type a name."))
    counts = Counter(name.casefold() for name in names)
    if twice := [name for name in names if counts[name.casefold()] > 1]:
        raise _namesake(twice[0])
    limits.spend("roster", teacher)
    with _teaching(classroom, teacher):
        taken = {pupil.name.casefold() for pupil in classroom.pupils.all()}
        new = [name for name in names if name.casefold() not in taken]
        if (count := len(taken) + len(new)) > MAX_PUPILS:
            message = _("A class holds %(most)s pupils, and this would make it %(count)s.")
            raise Refusal("class_full", message % {"most": MAX_PUPILS, "count": count}, 409)
        for name in new:
            pupil = new_guest(guest_name=name, classroom=classroom, language=teacher.language)
            Card.objects.create(pupil=pupil)
    return [name for name in names if name not in new]


def rename_pupil(classroom: Classroom, teacher: User, pupil_id: int, raw: str) -> None:
    classrooms.check_teaches(teacher, classroom.pk)
    pupil, name = _pupil(classroom, pupil_id), _clean_name(raw)
    if name.casefold() in (each.name.casefold() for each in classroom.pupils.exclude(pk=pupil.pk)):
        raise _namesake(name)
    name_guest(pupil, name)


def replace_card(classroom: Classroom, teacher: User, pupil_id: int) -> None:
    """The old card stops working, and whoever used it is signed out."""
    pupil = _pupil(classroom, pupil_id)
    with _teaching(classroom, teacher, pupil):
        Card.objects.filter(pupil=pupil).update(code=new_card_code())
        pupil.set_unusable_password()  # A new one, to which no session is bound.
        pupil.save(update_fields=["password"])
        recheck_user(pupil.pk)


def holder_of(typed: str, address: str) -> User:
    """Only wrong codes count, so a whole class can sign in at once from one address."""
    card = Card.objects.select_related("pupil").filter(code=typed_code(typed)).first()
    if card is None:
        limits.spend("wrong_card", address)
        message = _("No card has that code. Check it, or ask your teacher for a new card.")
        raise Refusal("unknown_card", message, 404)
    # Past the limit a right guess is refused too, or guessing would still pay.
    limits.check("wrong_card", address)
    return card.pupil


def erase_pupil(classroom: Classroom, teacher: User, pupil_id: int) -> None:
    classrooms.check_teaches(teacher, classroom.pk)
    if pupil := classroom.pupils.filter(pk=pupil_id).first():
        delete_account(pupil)


def set_chat(classroom: Classroom, teacher: User, may_chat: bool) -> None:
    with _teaching(classroom, teacher):
        Classroom.objects.filter(pk=classroom.pk).update(may_chat=may_chat)
        for pupil_id in classroom.pupils.values_list("pk", flat=True):
            recheck_user(pupil_id)


def add_teacher(classroom: Classroom, teacher: User, name: str) -> None:
    other = account_named(name)
    if other is None or other.is_locked_out:
        raise Refusal("unknown_person", _("There is no such player."), 404)
    with _teaching(classroom, teacher, other):
        if classrooms.teaches(other, classroom.pk):
            return
        if has_blocked(other, teacher):
            message = _("%(name)s is not available.")
            raise Refusal("unavailable", message % {"name": other.name}, 403)
        if classroom.teachers.count() >= MAX_TEACHERS:
            message = _("A class can have %(count)s teachers.")
            raise Refusal("too_many_teachers", message % {"count": MAX_TEACHERS}, 409)
        _check_room_to_teach(other)
        limits.spend("invitation", teacher)
        classroom.teachers.add(other)
        message = gettext_noop("%(name)s has made you a teacher of %(title)s")
        _tell(other, teacher, classroom.get_absolute_url(), message, title=classroom.name)


def teachers_of(classroom: Classroom) -> list[User]:
    """In the order that they came."""
    links = Classroom.teachers.through.objects.filter(classroom=classroom)
    return [link.user for link in links.select_related("user").order_by("pk")]


def remove_teacher(classroom: Classroom, teacher: User, other_id: int) -> None:
    with _teaching(classroom, teacher):
        first, *others = teachers_of(classroom)
        if not others:
            raise Refusal("last_teacher", _("A class needs a teacher. Delete it instead."), 409)
        if other_id == first.pk != teacher.pk:
            raise Refusal("first_teacher", _("The first teacher cannot be removed."), 403)
        classroom.teachers.remove(other_id)
        recheck_user(other_id)
    for lobby in classroom.lobbies.filter(closed_at=None, host=other_id):
        hosting.close(lobby)
    if other := User.objects.filter(pk=other_id, is_guest=False).first():
        for lobby in Lobby.objects.joined_by(other).filter(classroom=classroom):
            membership.leave(lobby, other)
        for event in classroom.events.filter(entrants__user=other):
            entering.leave(event, other)


def open_lobby(
    classroom: Classroom, teacher: User, kind: Kind, options: Json, setup: hosting.Setup
) -> Lobby:
    """For this class alone. The teacher sits out, and each pupil's front page leads to it."""
    with transaction.atomic():
        lock(classroom.pupils.all() | User.objects.filter(pk=teacher.pk))
        classrooms.check_teaches(teacher, classroom.pk)
        lobby = hosting.open_lobby(teacher, kind, options, setup)
        Lobby.objects.filter(pk=lobby.pk).update(classroom=classroom)
        membership.set_sitting_out(lobby, teacher, None, True)
        for pupil in classroom.pupils.all():
            message = gettext_noop("%(name)s invites you to play %(game)s")
            _tell(pupil, teacher, lobby.get_absolute_url(), message, game=kind.title)
    return lobby


def erase(classroom: Classroom) -> None:
    """With its pupils and its events. If this is cut short, erasing it again does the rest."""
    for lobby in classroom.lobbies.filter(closed_at=None):
        hosting.close(lobby)
    while True:
        for pupil in classroom.pupils.all():
            delete_account(pupil)
        with transaction.atomic():
            lock(Classroom.objects.filter(pk=classroom.pk))
            if not classroom.pupils.exists():  # Or another teacher has just added one.
                inbox.withdraw(_inbox_key(classroom.get_absolute_url()))
                Classroom.objects.filter(pk=classroom.pk).delete()
                return


def _tell(user: User, teacher: User, link: str, message: str, **params: object) -> None:
    kind, key = Notice.Kind.EVENT, _inbox_key(link)
    inbox.post(user, kind, message, params, link=link, key=key, sender=teacher)


def _inbox_key(link: str) -> str:
    return f"class:{link}"


def _check_room_to_teach(user: User) -> None:
    if user.classrooms.count() >= MAX_CLASSES:
        message = _("One person can teach %(count)s classes.")
        raise Refusal("too_many_classes", message % {"count": MAX_CLASSES}, 409)


def _pupil(classroom: Classroom, pupil_id: int) -> User:
    if pupil := classroom.pupils.filter(pk=pupil_id).first():
        return pupil
    raise Refusal("unknown_pupil", _("That pupil is not in this class."), 404)


def _clean_name(raw: str) -> str:
    """Real names are not held to the block list."""
    name = one_line(raw)
    if not any(map(str.isalnum, name)):
        raise Refusal("bad_name", _("“%(name)s” is not a name.") % {"name": name[:60]})
    if len(name) > MAX_NAME_LENGTH:
        message = _("“%(name)s” is too long. A name can have at most %(count)s characters.")
        raise Refusal("bad_name", message % {"name": name[:60], "count": MAX_NAME_LENGTH})
    return name


def _namesake(name: str) -> Refusal:
    message = _("Two pupils are called %(name)s. Add an initial to tell them apart.")
    return Refusal("name_taken", message % {"name": name}, 409)

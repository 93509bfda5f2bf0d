"""Whom a pupil may meet, and where. Pupils are children, so their world is their class."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from pwuca_core.refusals import Refusal


def teaches(user: User | None, classroom_id: int | None) -> bool:
    return bool(user and classroom_id and user.classrooms.filter(pk=classroom_id).exists())


def belongs(user: User | None, classroom_id: int | None) -> bool:
    return bool(user and (user.classroom_id == classroom_id or teaches(user, classroom_id)))


def may_meet(one: User | None, other: User) -> bool:
    return bool(met_among(one, [other])) if one else not other.is_pupil


def met_among(user: User, others: Sequence[User]) -> list[User]:
    """Those of `others` whom `user` may meet, in one query at most."""
    if user.is_pupil:
        own = user.classroom_id
        adults = [each.pk for each in others if not each.is_pupil]
        teaching = User.objects.filter(pk__in=adults, classrooms=own)
        teachers = set(teaching.values_list("pk", flat=True))
        return [each for each in others if each.classroom_id == own or each.pk in teachers]
    classes = {each.classroom_id for each in others if each.classroom_id}
    taught = (
        set(user.classrooms.filter(pk__in=classes).values_list("pk", flat=True)) if classes else ()
    )
    return [each for each in others if not each.is_pupil or each.classroom_id in taught]


def within_reach_of(user: User) -> Q:
    """`may_meet`, as a filter on guests."""
    if user.is_pupil:
        return Q(classroom=user.classroom_id)
    return Q(classroom=None) | Q(classroom__in=user.classrooms.values("pk"))


def may_chat(user: User) -> bool:
    return user.classroom is None or user.classroom.may_chat


def check_teaches(user: User | None, classroom_id: int) -> None:
    if not teaches(user, classroom_id):
        raise Refusal("unknown_class", _("That class is gone, or is not yours."), 404)


def check_belongs(user: User | None, classroom_id: int) -> None:
    if not belongs(user, classroom_id):
        message = _("This is for one class only. If it is yours, sign in with your card.")
        raise Refusal("class_only", message, 403)


def check_may_come(
    user: User, classroom_id: int | None, host: User | None, is_public: bool
) -> None:
    """To a lobby or an event. A pupil comes only to the private ones of their own teachers."""
    if classroom_id:
        check_belongs(user, classroom_id)
    elif is_public or not teaches(host, user.classroom_id):
        check_not_pupil(user)


def check_not_pupil(user: User | None) -> None:
    if user and user.is_pupil:
        raise Refusal("pupil", _("Pupils play with their own class only."), 403)

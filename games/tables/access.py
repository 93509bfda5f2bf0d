"""Who may see a game, and who may act in it."""

from collections.abc import Iterable
from hmac import compare_digest

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.models import User
from games.kinds import uninstalled
from games.models import Admission, Game, new_key
from games.tables.positions import natural_seat
from games.tables.table import Table, group_of, no_such_game
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import recheck


def watchable(game_id: str, user: User | None, key: str = "") -> Table:
    table = Table.load(game_id)
    check_may_watch(table, user, key)
    if not table.kind.is_installed:
        uninstalled.refuse()
    return table


def check_may_watch(table: Table, user: User | None, key: str = "") -> None:
    game = table.game
    is_seated = bool(user and table.seats_of(user.pk))
    if is_seated and not game.is_playing:
        return
    admission = user and game.admissions.filter(user=user).first()
    if admission and admission.is_barred and game.is_playing:
        raise Refusal("removed", _("You were removed from this table."), 403)
    if is_seated:
        return
    keys = [game.watch_key] if game.is_playing else [game.watch_key, game.share_key]
    has_key = any(compare_digest(key.encode(errors="replace"), each.encode()) for each in keys)
    # Each gate is asked, since it may refuse even someone who has the key.
    grants = [import_string(name)(game, user) for name in settings.PWUCA_GAME_GATES]
    if not (game.is_public or has_key or any(grants) or (admission and not admission.is_barred)):
        raise no_such_game()
    table.kind.check_viewer(game, user)


def acting_seat(table: Table, user: User, named: int | None) -> int:
    mine = table.seats_of(user.pk)
    seat = natural_seat(mine, table.game.waiting_on) if named is None else named
    if seat is None:
        check_may_watch(table, user)
        raise Refusal("not_seated", _("You are watching this game, and cannot play in it."), 403)
    if seat not in mine:
        check_may_watch(table, user)
        raise Refusal("not_your_seat", _("That seat is not yours."), 403)
    return seat


def admit(game: Game, user_ids: Iterable[int]) -> None:
    _write_admissions(game, user_ids, is_barred=False)


def bar(game: Game, user_ids: Iterable[int]) -> None:
    _write_admissions(game, user_ids, is_barred=True)
    recheck(group_of(game.pk))


def set_visibility(game: Game, is_public: bool, renew_key: bool = False) -> None:
    changes = {"is_public": is_public} | ({"watch_key": new_key()} if renew_key else {})
    Game.objects.filter(pk=game.pk).update(**changes)
    recheck(group_of(game.pk))


def _write_admissions(game: Game, user_ids: Iterable[int], is_barred: bool) -> None:
    Admission.objects.bulk_create(
        [Admission(game=game, user_id=user_id, is_barred=is_barred) for user_id in user_ids],
        update_conflicts=True,
        unique_fields=["game", "user"],
        update_fields=["is_barred"],
    )

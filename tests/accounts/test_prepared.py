from accounts.models import User
from accounts.sockets import identity
from accounts.tokens import create_token
from games.models import Game
from pwuca_core.prepared import Query, Update
from tests.support.factories import UserFactory, act, client_of, make_game, to_move


def fields(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def test_a_prepared_query_gives_what_the_orm_does(host, member):
    game = make_game([host, member], turn_seconds=60)
    act(game, to_move(game), "letter", letter="a")
    query = Query(lambda: Game.objects.filter(pk="-"))
    assert fields(query.first(game.pk)) == fields(Game.objects.get())
    assert query.first("x' OR ''='") is None


def test_a_prepared_update_changes_only_its_row_and_fields(host, member):
    host.guest_name, host.is_banned, host.email = "100%s 'sure'", True, "unsaved@example.org"
    Update(User, ["is_banned", "guest_name"])(host)
    stored = User.objects.order_by("pk").values_list("guest_name", "is_banned", "email")
    assert list(stored) == [("100%s 'sure'", True, ""), ("", False, "")]


def test_a_sweep_takes_two_queries_for_any_crowd(db, django_assert_num_queries):
    users = UserFactory.create_batch(6)
    crowd = [identity.Identity(user, client_of(user).session.session_key) for user in users[:3]]
    crowd += [
        identity.identify({"authorization": f"Bearer {create_token(user, 'test')}"})
        for user in users[3:]
    ]
    users[5].tokens.all().delete()
    for some, verdicts in [(crowd[:1], [False]), (crowd, [False] * 5 + [True])]:
        with django_assert_num_queries(2):
            assert identity.lapsed(some) == verdicts

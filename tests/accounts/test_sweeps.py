from accounts.sockets import identity
from accounts.tokens import create_token
from tests.support.factories import UserFactory, client_of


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

"""Which tests CI runs on PostgreSQL and Redis. A new app's join by themselves."""

_DATABASE_FIXTURES = {"db", "transactional_db", "server", "own_server"}
_LEFT_OUT = (
    *("tests/browser/", "tests/docs/", "tests/recorded/", "tests/pwuca_site/"),
    *("tests/games/rules/", "tests/games/bots/", "tests/dictionary/lexicon/"),
)
_TAKEN_ANYWAY = tuple(
    f"tests/pwuca_site/test_{name}.py" for name in ("backups", "edge", "fuzz", "markup", "pruning")
)
# Parts of a path or a name. These tests are slow, and their subject is not the database.
_SQLITE_ALONE = (
    *("review", "secrecy", "test_email", "test_limits", "test_open_sockets", "test_shared_links"),
    *("test_lookups", "test_adding_games", "test_computer", "test_versions", "on_sqlite"),
    *("a_slow_service", "argon2"),
)
# Their subject is something that the two databases do differently.
_TWICE = (
    *("backups", "test_edge", "test_locks", "test_unlocked", "test_prepared", "test_history"),
    *("test_totals", "test_timers", "test_presence", "test_pruning", "games/test_sockets"),
)


def is_for_postgres(item):
    name = item.nodeid
    return bool(
        (item.get_closest_marker("django_db") or _DATABASE_FIXTURES & set(item.fixturenames))
        and not item.get_closest_marker("own_services")
        and (name.startswith(_TAKEN_ANYWAY) or not name.startswith(_LEFT_OUT))
        and not any(part in name for part in _SQLITE_ALONE)
    )


def is_for_postgres_alone(item):
    """PostgreSQL is the stricter, so CI leaves these out on SQLite."""
    is_twice = any(part in item.nodeid for part in _TWICE)
    return bool(item.get_closest_marker("postgres")) and not is_twice


def is_long_on_postgres(item):
    is_long = item.nodeid.startswith("tests/browser/") or "schemathesis" in item.name
    return is_long and is_for_postgres_alone(item)

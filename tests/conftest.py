import gc
import os
from pathlib import Path

import pytest
from django.conf import settings as site_settings
from django.core.cache import cache
from django.utils import translation

from accounts import limits
from dictionary import version_caches
from dictionary.free_dictionary import cache as lookups
from tests.support.factories import UserFactory
from tests.support.postgres_pass import is_for_postgres, is_for_postgres_alone, is_long_on_postgres
from tests.support.server import Blank, Server
from tests.support.services import Mailbox
from tests.support.stand_in import StandIn

OUTSIDE_DATA = Path(__file__).parent.parent.parent / "shared" / "data"


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    # Before the `yield`, so that `-m` sees the marks.
    for item in filter(is_for_postgres, items):
        item.add_marker("postgres")
    for item in filter(is_for_postgres_alone, items):
        item.add_marker("postgres_alone")
    if not OUTSIDE_DATA.is_dir():
        absent = [item for item in items if item.get_closest_marker("outside_data")]
        config.hook.pytest_deselected(items=absent)
        items[:] = [item for item in items if item not in absent]
    gc.freeze()  # What is loaded by now stays.
    yield
    # The longest go first, so that no worker is left to finish one alone.
    items.sort(key=lambda item: not is_long_on_postgres(item))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def empty_caches():
    translation.deactivate()  # A test client leaves its last request's language active.
    cache.clear()
    limits.local_counts.cache_clear()
    # These go by a list version's id, which a rolled-back database hands out again.
    version_caches.clear()


@pytest.fixture
def outside_data():
    return OUTSIDE_DATA


@pytest.fixture
def host(db):
    return UserFactory(username="host")


@pytest.fixture
def member(db):
    return UserFactory(username="member")


@pytest.fixture
def outsider(db):
    return UserFactory(username="outsider")


@pytest.fixture
def api(transactional_db, settings):
    """The dictionary's stand-in, for code that runs in this process."""
    stand_in = StandIn()
    settings.PWUCA_DICTIONARY_URL = stand_in.url
    yield stand_in
    stand_in.released.set()
    lookups.settle()
    stand_in.close()


@pytest.fixture
def mailbox():
    """A real SMTP server on loopback."""
    box = Mailbox()
    box.controller.start()
    yield box
    box.controller.stop()


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """What the workers share. Each has a folder of its own inside it."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def shared_tables(run_folder):
    """Where the bots of every worker and server keep their tables, so that each is built once."""
    site_settings.PWUCA_TABLES_DIR = run_folder / "tables"
    site_settings.PWUCA_TABLES_DIR.mkdir(exist_ok=True)
    return site_settings.PWUCA_TABLES_DIR


@pytest.fixture(scope="session")
def blank(run_folder, shared_tables):
    return Blank(run_folder / "blank", shared_tables)


@pytest.fixture(scope="session")
def server(tmp_path_factory, blank):
    """A real server that tests share. `server.api` is its dictionary's stand-in."""
    stand_in = StandIn()
    running = Server(tmp_path_factory.mktemp("server"), blank, PWUCA_DICTIONARY_URL=stand_in.url)
    running.api = stand_in
    yield running.start()
    running.close()
    stand_in.close()
    assert "Traceback" not in running.log and " ERROR " not in running.log, running.log


@pytest.fixture
def own_server(blank, tmp_path_factory):
    """Starts servers for one test, which it may kill or set up differently."""
    started = []

    def start(args=(), beside=None, restored_from=None, **env):
        """`beside` is a server whose database, secret key and Redis this one shares."""
        if beside:
            names = ["PWUCA_DATA_DIR", "DATABASE_URL", "REDIS_URL", "PWUCA_REDIS_PREFIX"]
            env |= {name: beside.env.get(name, "") for name in names}
        started.append(Server(tmp_path_factory.mktemp("own"), blank, args, **env))
        if restored_from:
            # As on a new machine, where there are no tables for a migration to stray into.
            started[-1].drop_tables()
            result = started[-1].command("restore", restored_from)
            assert result.returncode == 0, result.stderr
        return started[-1].start()

    yield start
    for each in reversed(started):
        each.close()

"""SQLite's one lock goes to this process's writers in the order that they came."""

import threading
import time

import pytest
from django.db import connection, transaction

from pwuca_core import locks
from tests.support.processes import wait_until


@pytest.mark.own_services
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own queue")
def test_a_newcomer_does_not_overtake_a_writer_who_has_waited(transactional_db):
    order = []

    def write(name):
        locks.queue_writers(connection)
        with transaction.atomic():
            order.append(name)
        connection.close()

    first, second = (threading.Thread(target=write, args=[name]) for name in ("first", "second"))
    with transaction.atomic():
        first.start()
        wait_until(locks._turnstile.locked)
        time.sleep(0.4)  # By now it looks only every tenth of a second.
        second.start()
        time.sleep(0.01)
    first.join()
    second.join()
    assert order == ["first", "second"]

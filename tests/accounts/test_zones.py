"""Times are given in the zone that the browser's cookie names."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from pwuca_core.workers.pool import Pool
from tests.support.factories import UserFactory, client_of


@pytest.fixture(autouse=True)
def _back_to_utc():
    yield
    timezone.deactivate()


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("America/Los_Angeles", "Dec. 25, 2096, 19:30\u00a0PST"),
        ("", "Dec. 26, 2096, 03:30\u00a0UTC"),
        ("../Nowhere", "Dec. 26, 2096, 03:30\u00a0UTC"),
    ],
)
def test_a_time_in_a_message_is_the_readers(db, zone, shown):
    client = client_of(UserFactory(suspended_until=datetime(2096, 12, 26, 3, 30, tzinfo=UTC)))
    client.cookies["zone"] = zone
    assert f"suspended until {shown}." in client.get("/").text


def test_a_pools_job_has_the_zone_of_whoever_gave_it():
    pool = Pool("zones", 1)
    with timezone.override("Asia/Tokyo"):
        assert pool.call(timezone.get_current_timezone_name) == "Asia/Tokyo"
    assert pool.call(timezone.get_current_timezone_name) == "UTC"

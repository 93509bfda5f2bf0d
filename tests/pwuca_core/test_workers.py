import os
import threading
import time
from concurrent.futures.process import BrokenProcessPool

import pytest
from django.utils import translation

from dictionary.reader import read_bytes
from pwuca_core import uploads
from pwuca_core.refusals import Refusal
from pwuca_core.workers.pool import OUTSIDE, Busy, Pool
from pwuca_core.workers.processes import ProcessPool


@pytest.fixture
def gate():
    event = threading.Event()
    yield event
    event.set()


def test_a_newcomer_goes_before_a_long_queue(gate):
    pool, order = Pool("test", 1), []
    jobs = [pool.submit(gate.wait, owner="greedy")]
    jobs += [pool.submit(order.append, who, owner=who) for who in ["greedy"] * 3 + ["ann", "bo"]]
    gate.set()
    for job in jobs:
        job.result(30)
    assert order == ["ann", "bo", "greedy", "greedy", "greedy"]


def test_one_owner_takes_only_their_share_of_the_places_and_of_the_queue(gate):
    pool = Pool("test", 2, share=1, own_backlog=2)
    jobs = [pool.submit(gate.wait, owner="greedy") for _ in range(3)]
    with pytest.raises(Busy):
        pool.submit(gate.wait, owner="greedy")
    assert pool.submit(len, "ann", owner="ann").result(30) == 3
    assert not any(job.running() or job.done() for job in jobs[1:])


def test_a_key_runs_once_at_a_time(gate):
    pool = Pool("test", 2)
    first = pool.submit(gate.wait, key="a")
    assert pool.submit(gate.wait, key="a") is first
    gate.set()
    first.result(30)
    assert pool.submit(gate.wait, key="a") is not first


def test_a_job_that_waits_for_another_pool_gives_up_its_place(gate):
    pool = Pool("test", 1, spare=1)
    waiting = pool.submit(OUTSIDE.call, gate.wait)
    assert pool.submit(len, "ann").result(30) == 3
    assert not waiting.done()


def test_a_job_has_its_senders_language_and_leaves_none_behind():
    pool = Pool("test", 1)
    with translation.override("de"):
        assert pool.call(translation.get_language) == "de"
    with translation.override("en"):
        assert pool.call(translation.get_language) == "en"


def test_a_process_is_replaced_when_it_passes_a_cap_or_dies():
    pool = ProcessPool("test", 1, seconds=60, max_bytes=200 * 2**20)
    seen = {os.getpid(), pool.call(os.getpid)}
    with pytest.raises(ValueError, match="invalid literal"):
        pool.call(int, "x")
    assert pool.call(os.getpid) in seen
    with pytest.raises(MemoryError):
        pool.call(bytearray, 300 * 2**20)
    seen.add(pool.call(os.getpid))
    with pytest.raises(BrokenProcessPool):
        pool.call(os._exit, 1)
    seen.add(pool.call(os.getpid))
    assert len(seen) == 4
    with pytest.raises(TimeoutError):
        ProcessPool("test", 1, seconds=0.1).call(time.sleep, 600)


def test_an_upload_is_refused_in_the_senders_language():
    with translation.override("de"), pytest.raises(Refusal, match="Wörter") as refused:
        uploads.parse_apart(read_bytes, b"\n", owner="ann")
    assert refused.value.code == "unreadable_list"
    with pytest.raises(Refusal, match="600 MB of memory"):
        uploads.parse_apart(bytearray, 2**30, owner="ann")

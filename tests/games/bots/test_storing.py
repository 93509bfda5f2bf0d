import os
import resource
from contextlib import contextmanager

import numpy as np
import pytest

from games.bots import storing
from games.bots.crossword.vocabulary import Vocabulary
from games.bots.pwuca import tables


@pytest.fixture(autouse=True)
def nothing_unsaved(monkeypatch):
    monkeypatch.setattr(storing, "_unsaved", {})


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_table_that_cannot_be_finished_leaves_no_file_and_is_made_once(tmp_path):
    made = []

    def make():
        made.append(np.arange(100_000))
        return made[-1]

    with files_of_at_most(50_000):
        arrays = [storing.kept_array(tmp_path / "table.npy", make) for _ in range(2)]
    assert [array[-1] for array in arrays] == [99_999, 99_999]
    assert (len(made), list(tmp_path.iterdir())) == (1, [])


def test_bots_know_their_words_without_taking_the_last_of_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(storing, "SPARE_BYTES", 10**18)
    assert "CAT" in Vocabulary(own_words="cat").graph("ACT", tmp_path)
    assert tables.rarity_as_word(tmp_path, "cat") == 0
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_what_a_killed_worker_left_goes_but_what_another_is_writing_stays(tmp_path):
    for name in ("old.part", "new.part"):
        (tmp_path / name).touch()
    os.utime(tmp_path / "old.part", (0, 0))
    storing.kept_array(tmp_path / "table.npy", lambda: np.arange(3))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new.part", "table.npy"]

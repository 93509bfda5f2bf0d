import pytest

from games.bots.pwuca import tables
from games.computer.workers import tables_folder


@pytest.fixture(scope="session")
def folder():
    return tables_folder()


@pytest.fixture(scope="session")
def standard(folder):
    return tables.built_in(folder, "standard", 4)

import pytest

from games.bots.pwuca import tables


@pytest.fixture(scope="session")
def folder(shared_tables):
    return shared_tables


@pytest.fixture(scope="session")
def standard(folder):
    return tables.built_in(folder, "standard", 4)

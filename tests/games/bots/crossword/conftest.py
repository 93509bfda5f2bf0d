import pytest


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Shared, so that each graph is built once."""
    return tmp_path_factory.mktemp("tables")

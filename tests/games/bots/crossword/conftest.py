import pytest


@pytest.fixture(scope="session")
def folder(shared_tables):
    """Shared, so that each graph is built once."""
    return shared_tables

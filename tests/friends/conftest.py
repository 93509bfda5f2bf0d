import pytest

from tests.support.factories import client_of


class Api:
    def __init__(self, user):
        self.client = client_of(user)

    def get(self, path):
        return self.client.get(f"/api/v1{path}").json()

    def post(self, path, **body):
        """Gives the answer, or a refusal's code."""
        answer = self.client.post(f"/api/v1{path}", body, content_type="application/json").json()
        return answer["error"]["code"] if "error" in answer else answer

    def states(self):
        return {item["name"]: item["state"] for item in self.get("/friends")["items"]}


@pytest.fixture
def as_(db):
    return Api

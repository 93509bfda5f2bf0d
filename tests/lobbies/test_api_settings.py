from tests.support.factories import client_of, make_list, make_lobby


def patch(user, lobby, **body):
    return client_of(user).patch(f"/api/v1/lobbies/{lobby.code}", body, "application/json")


def test_the_host_changes_only_what_is_named(host):
    lobby = make_lobby(host, options={"min_length": 5}, title="Dusk", turn_seconds=30)
    now = patch(host, lobby, options={"variant": "flip"}, rated=True).json()
    assert (now["title"], now["turn_seconds"], now["rated"]) == ("Dusk", 30, True)
    assert (now["options"]["min_length"], now["options"]["variant"]) == (5, "flip")
    assert patch(host, lobby, turn_seconds=None).json() == now | {"turn_seconds": None}


def test_a_refused_change_changes_nothing(host, member):
    lobby = make_lobby(host, member)
    before = patch(host, lobby).json()
    assert patch(member, lobby, title="Mine").status_code == 403
    assert patch(host, lobby, title="x" * 61).json()["error"]["code"] == "bad_title"
    refused = patch(host, lobby, game="codewords", title="New", options={"rows": 99})
    assert "rows" in refused.json()["error"]["message"].lower()
    assert patch(host, lobby).json() == before


def test_members_see_no_secret_option(host, member):
    lobby = make_lobby(host, member)
    key = make_list(host, "owl\nhare\nmoth", "Night").key
    options = {"own_list": key, "seed": "hush"}
    assert patch(host, lobby, game="crossword", options=options).json()["game"] == "crossword"
    seen = client_of(member).get(f"/api/v1/lobbies/{lobby.code}").text
    assert "Night" in seen and key not in seen and "hush" not in seen

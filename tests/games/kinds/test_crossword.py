import csv
import json
import os
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from dictionary import lists
from dictionary.models import Ruling
from dictionary.reader import read_bytes
from games.play.interventions import set_paused
from games.rules.crossword import gcg
from games.tables.options import resolved, summary
from pwuca_core.refusals import Refusal
from tests.games.rules.crossword.table import tiles_at
from tests.support.crossword import SHORT_GAME
from tests.support.factories import act, client_of, make_game, make_list, make_lobby
from tests.support.server import ROOT

RECORD = ">Ann: ACT 8H CAT +11 11\n#note <b>Quiet</b>\n>Bo: S 8H ...S +6 6\n"


def verdicts(game, user, position, word):
    snapshot = act(game, user, "play", tiles=tiles_at(position, word))
    told = snapshot["last_move"]["events"][0]["verdicts"]
    return [(verdict["word"], verdict["valid"], verdict["source"]) for verdict in told]


def rescore(path, capsys, *flags):
    call_command("gcg", path, *flags)
    return capsys.readouterr().out


@pytest.mark.parametrize(("word_list", "is_valid"), [("standard", False), ("full", True)])
def test_the_chosen_list_judges(host, member, word_list, is_valid):
    game = make_game([host, member], "crossword", SHORT_GAME | {"word_list": word_list})
    assert verdicts(game, host, "8H", "CEE") == [("cee", is_valid, "list")]


def test_an_own_list_judges_as_it_stood_at_the_start_and_a_ruling_overrides_it(host, member):
    own = make_list(host, "qué\nq-at\nqats")
    game = make_game([host, member], "crossword", SHORT_GAME | {"own_list": own.key})
    lists.save_list(own, read_bytes(b"other"))
    Ruling.objects.create(word="qats", is_allowed=False)
    assert verdicts(game, host, "8H", "QAT") == [("qat", True, "list")]
    assert verdicts(game, member, "K8", "SO") == [("so", False, "list"), ("qats", False, "ruling")]


@pytest.mark.parametrize(
    ("letter", "other", "is_valid"), [("E", "X", 1), ("É", "E", 1), ("E", "É", 0)]
)
def test_an_accent_counts_only_where_a_tile_has_it(host, member, letter, other, is_valid):
    options = {"own_list": make_list(host, "éé\n").key, "tiles": f"{letter} 20 1, {other} 0 1"}
    game = make_game([host, member], "crossword", SHORT_GAME | options)
    assert verdicts(game, host, "8H", letter * 2)[0][1] == is_valid


def test_a_list_page_leads_to_a_lobby_with_that_list_chosen(host, member):
    own = make_list(host, "owl", name="Birds")
    link = f"?game=crossword&amp;own_list={own.key}"
    assert link in client_of(member).get(own.get_absolute_url()).text
    form = client_of(member).get(reverse("new-lobby") + link.replace("&amp;", "&")).text
    assert f'<option value="{own.key}" selected>Birds' in form


def test_a_list_that_is_gone_is_refused_in_the_lobby_and_at_the_start(host, member):
    with pytest.raises(Refusal, match="does not exist"):
        make_lobby(host, game="crossword", options={"own_list": "gone"})
    with pytest.raises(Refusal, match="does not exist"):
        make_game([host, member], "crossword", {"own_list": "gone"})


@pytest.mark.parametrize(
    ("setup", "dictionary"),
    [({}, "permissive"), ({"is_public": True}, "checked"), ({"is_rated": True}, "checked")],
)
def test_friends_play_permissive_and_strangers_checked(host, setup, dictionary):
    lobby = make_lobby(host, game="crossword", **setup)
    assert resolved(lobby.kind, lobby.options)["dictionary"] == dictionary


def test_a_chosen_seed_makes_a_game_unrated_and_stays_on_the_server(host, member):
    assert make_game([host, member], "crossword", is_rated=True).is_rated
    game = make_game([host, member], "crossword", {"seed": "hazelnut"}, is_rated=True)
    assert not game.is_rated
    for page in ("", "/replay", "/game.json"):
        assert "hazelnut" not in client_of(member).get(f"/g/{game.pk}{page}").text
    shown = summary(make_lobby(host, game="crossword").kind, game.options)
    assert ("Shuffle seed", "Chosen, so the game is unrated") in shown


def test_no_answer_about_a_live_game_holds_the_other_rack(host, member):
    game = make_game([host, member], "crossword", SHORT_GAME)
    act(game, host, "exchange", letters="Q")
    client = client_of(member)
    moves = client.get(f"/api/v1/games/{game.pk}/moves").json()["moves"]
    assert set(moves[0]["events"][0]) == {"type", "turn", "seat", "score", "total", "count"}
    for frame in client.get(f"/api/v1/games/{game.pk}/replay").json()["frames"]:
        assert (frame["view"]["rack"], frame["view"]["racks"]) == (list("WEESOE?"), None)


def test_only_a_finished_game_is_exported_and_only_to_those_who_may_see_it(host, member, outsider):
    game = make_game([host, member], "crossword", SHORT_GAME)
    url = f"/crossword/{game.pk}.gcg"
    act(game, host, "play", tiles=tiles_at("8H", "CAT"))
    set_paused(game.pk, True)
    set_paused(game.pk, False)
    assert client_of(host).get(url).status_code == 409
    act(game, member, "resign")
    assert client_of(outsider).get(url).status_code == 404
    exported = client_of(outsider).get(url, {"key": game.share_key}).content
    assert gcg.rescore(gcg.read(exported)).totals == {"host": 10, "member": 0}
    other_kind = make_game([host, member], "pwuca")
    assert client_of(host).get(f"/crossword/{other_kind.pk}.gcg").status_code == 404


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (RECORD, "Line 1: Ann scores 10 here, not 11."),
        (RECORD + ">Ann: what?", "Line 4: This cannot be read"),
        ("", "holds no players"),
        pytest.param("#" * 600_000, "500 kB at most", id="large"),
    ],
)
def test_an_upload_says_what_is_wrong_with_it(db, content, message):
    file = SimpleUploadedFile("game.gcg", content.encode())
    page = client_of(None).post("/crossword/gcg", {"file": file}, follow=True).text
    assert message in page
    assert "<b>Quiet" not in page


def test_the_command_gives_totals_and_mismatches(tmp_path, capsys):
    path = tmp_path / "game.gcg"
    path.write_text(RECORD)
    assert json.loads(rescore(path, capsys, "--json")) == {
        "totals": {"Ann": 10, "Bo": 6},
        "mismatches": [
            {"line": 1, "player": "Ann", "field": "score", "recorded": 11, "computed": 10}
        ],
    }
    assert rescore(path, capsys) == "Ann\t10\nBo\t6\nLine 1: Ann scores 10 here, not 11.\n"


def test_the_command_prints_a_name_that_the_terminal_cannot_show(tmp_path):
    path = tmp_path / "game.gcg"
    path.write_text(">Zoë: - +0 0", encoding="utf-8")
    env = os.environ | {"PYTHONIOENCODING": "ascii", "PWUCA_DATA_DIR": str(tmp_path)}
    command = [sys.executable, "manage.py", "gcg", path]
    assert subprocess.check_output(command, cwd=ROOT, env=env) == b"Zo\\xeb\t0\n"


def test_the_command_fails_on_a_file_that_it_cannot_use(tmp_path):
    path = tmp_path / "game.gcg"
    with pytest.raises(CommandError, match="No such file"):
        call_command("gcg", path)
    path.write_text(RECORD.replace("CAT", "CÑT"), encoding="utf-8")
    with pytest.raises(CommandError, match="Line 1: The tile Ñ is from an unknown alphabet"):
        call_command("gcg", path)


@pytest.mark.outside_data
def test_sixteen_recorded_games_give_their_totals(outside_data, capsys):
    with (outside_data / "gcg" / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) == 16
    for row in rows:
        totals = {nick: int(n) for nick, n in (pair.split("=") for pair in row["totals"].split())}
        report = json.loads(rescore(outside_data / "gcg" / row["file"], capsys, "--json"))
        assert report == {"totals": totals, "mismatches": []}, row["file"]

"""Follows docs/adding-a-game.md: the example is installed, played, uninstalled and put back."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from dictionary.lexicon import english
from tests.support.browser import button, game_id, status
from tests.support.clients import Client, open_lobby, start_game, submission
from tests.support.processes import wait_until
from tests.support.server import ROOT, Server, refusal

GONE = "Tail (no longer playable)"
WORDS = "from django.db import connection as c\nq = c.cursor()\n"
WORDS += "q.execute('SELECT user_id, word FROM pwuca_tail_saidword')\nresult = sorted(q.fetchall())"


def a_word(letter, length):
    return min(w for w in english.words_up_to(35) if len(w) == length and w[0] == letter)


def say(client, game, length=3):
    word = a_word(client.get(f"/games/{game}")["view"]["letter"], length)
    client.act(game, "say", word=word)
    return word


def restart(site, packages):
    """Each set of games keeps its gathered static files, which saves some seconds."""
    for process in (site.process, site.console):
        process.kill()
        process.communicate()
    static, spare = site.folder / "data" / "static", site.folder / "spare"
    static.rename(site.folder / "last")
    spare.rename(static)
    (site.folder / "last").rename(spare)
    site.console, site.env["PYTHONPATH"] = None, str(packages)
    site.start()


@pytest.fixture
def packages(tmp_path):
    target = tmp_path / "packages"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    pip += ["--no-deps", "--target", target, ROOT / "docs" / "examples" / "tail"]
    result = subprocess.run(pip, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return target


def test_a_packaged_game_is_played_uninstalled_and_installed_again(
    packages, server, people, tmp_path
):
    with closing(Server(tmp_path, like=server, PYTHONPATH=str(packages))) as site:
        shutil.copytree(tmp_path / "data" / "static", tmp_path / "spare")
        site.start()
        host = people.member(server=site, fields={"is_staff": True, "is_superuser": True})
        other = people.member(server=site, locale="es")
        finished = play_in_the_browser(host, other)

        me, leaver = host.client, Client(site)
        code = open_lobby([me, other.client], "tail", turn_seconds=60)
        waiting = me.post(f"/lobbies/{code}/start")["game_id"]
        deserted = start_game([leaver, me], "tail")
        say(leaver, deserted)
        guest, with_bot = site.run("""
            from accounts.models import User
            from games.kinds import KINDS
            from games.kinds.base import Player
            from games.play.starting import start_game
            from pwuca_tail.models import SaidWord
            guest = User.objects.create_user("guest+1", is_guest=True)
            SaidWord.objects.create(user=guest, word="zebra")
            game = start_game(KINDS["tail"], {}, [Player.bot(2), Player(guest, "Gil")], guest)
            type(game).objects.filter(pk=game.pk).update(bot_due_at=None)
            result = guest.pk, game.pk
        """)
        for page in (host, other):
            page.goto("about:blank")
        site.kill()
        site.run(f"""
            from django.utils.timezone import now
            from games.models import Game
            Game.objects.filter(pk={with_bot!r}).update(bot_due_at=now())
            Game.objects.filter(pk={waiting!r}).update(deadline=now())
        """)

        restart(site, "")
        see_it_uninstalled(host, finished, waiting, code)
        before = site.run(WORDS)
        games, *_ = site.run(f"""
            from accounts import guests, leaving
            from accounts.models import User
            get = lambda pk: User.objects.get(pk=pk)
            guests.merge_guest(get({guest}), get({me.id}))
            leaving.delete_account(get({leaver.id}))
            result = [leaving.export(get({me.id}))["games"]]
        """)
        assert [len(game["own_moves"]) for game in games] == [0, 0, 0, 2]
        assert not any("view" in game for game in games)
        kept = [[me.id if who == guest else who, w] for who, w in before if who != leaver.id]
        assert site.run(WORDS) == sorted(kept) and len(kept) == len(before) - 1
        backup = site.command("backup", tmp_path / "backup.sqlite3")
        if site.database:
            assert "pwuca_tail_saidword is of an uninstalled game" in refusal(backup)
        else:
            site.kill()
            assert site.command("restore", tmp_path / "backup.sqlite3").returncode == 0

        restart(site, packages)
        assert me.get(f"/games/{waiting}")["clock"]["deadline"]
        say(me, waiting)
        assert [seat["rank"] for seat in me.get(f"/games/{deserted}")["seats"]] == [2, 1]
        wait_until(lambda: me.get(f"/games/{with_bot}")["view"]["scores"] == [6, 0], 30)
        host.goto(f"/players/{me.name}")
        expect(host.locator("[data-game=tail]")).to_contain_text("Different words played")
        mine = site.run(f"""
            from accounts import leaving, models
            result = leaving.export(models.User.objects.get(pk={me.id}))["tail"]["words"]
            leaving.delete_account(models.User.objects.get(pk={other.client.id}))
        """)
        assert "zebra" in mine and {who for who, _word in site.run(WORDS)} == {me.id}
        assert "ERROR" not in site.log and "Traceback" not in site.log
        people.close()


def play_in_the_browser(host, spanish):
    host.goto("/")
    expect(host.locator(".game-card")).to_have_count(6)
    host.goto(f"/l/{open_lobby([host.client, spanish.client], 'tail', {'goal': 9})}")
    button(host, "Start Tail").click()
    game = game_id(host)
    spanish.goto(f"/g/{game}")

    def type_word(page, label, length):
        expect(status(page)).to_have_text("Your turn" if page is host else "Te toca")
        word = a_word(page.locator(".board .tile").text_content(), length)
        page.get_by_label(label).fill(word)
        page.keyboard.press("Enter")
        return word.upper()

    words = [type_word(host, "Your word", 5)]
    expect(spanish.locator("[data-move]")).to_contain_text([f"dijo {words[0]}"])
    spanish.get_by_label("Tu palabra").fill("zzz")
    spanish.keyboard.press("Enter")
    expect(spanish.locator(".toast")).to_contain_text("Di una palabra que empiece por")
    words += [type_word(spanish, "Tu palabra", 4), type_word(host, "Your word", 4)]
    expect(status(host)).to_have_text("You win!")
    button(host, "Replay").click()
    expect(host.locator(".replay [data-move]")).to_contain_text(words)
    return game


def see_it_uninstalled(host, finished, waiting, code):
    me = host.client
    for path in ("/", "/history", "/history.csv", f"/players/{me.name}", f"/l/{code}"):
        assert GONE in host.request.get(path).text(), path
    for path in ("/admin/", "/admin/games/game/", f"/admin/games/game/{finished}/change/"):
        assert GONE in host.request.get(path).text(), path
    for path in ("/leaderboard", f"/l/{code}/screen", f"/api/v1/lobbies/{code}", "/api/v1/games"):
        assert host.request.get(path).status == 200, path
    for path in (f"/g/{waiting}", f"/g/{finished}/replay", f"/g/{finished}/game.json"):
        answer = host.request.get(path)
        assert answer.status == 410 and "no longer playable" in answer.text(), path
    for answer in (
        me.request("GET", f"/games/{finished}/moves"),
        me.request("POST", f"/games/{waiting}/actions", submission(0, "resign")),
        me.request("POST", f"/lobbies/{code}/start"),
    ):
        assert answer.json()["error"]["code"] == "game_uninstalled"
    host.goto(f"/l/{code}")
    host.locator("#switch-pwuca").click()
    expect(button(host, "Start PWUCA")).to_be_visible()
    host.goto("about:blank")  # Or its socket would complain of the next restart.

"""Waits go by a game's pace, results by what was played, and forms refuse what cannot be."""

from playwright.sync_api import expect

from tests.support.browser import button, game_id, status
from tests.support.clients import Client, open_lobby, start_game
from tests.support.server import PASSWORD


def leave_unopened(server, game, days):
    server.run(f"""
        from games.models import Game, timedelta, timezone
        from games.play import timers
        Game.objects.filter(pk={game!r}).update(seen_at=timezone.now() - timedelta(days={days}))
        timers.abandon_deserted_games()
    """)


def rating_change(page, client):
    """As the profile shows it, after one rated game."""
    shown = page.request.get(f"/players/{client.name}").text()
    points = client.server.run(
        f"from games.models import Rating\nresult = Rating.objects.get(user={client.id}).points"
    )
    assert str(points) in shown
    return points - 1500


def test_a_private_game_waits_30_days_and_deserting_a_rated_one_loses_it(people, server):
    page, rival = people.member(), Client(server)
    game = start_game([page.client, rival], rated=True)
    if rival.get(f"/games/{game}")["waiting_on"] == [1]:  # The first to play is drawn.
        rival.act(game, "letter", letter="a")
    leave_unopened(server, game, 29)
    page.goto(f"/g/{game}")
    expect(status(page)).to_contain_text("Your turn")
    page.goto("about:blank")
    leave_unopened(server, game, 31)
    page.goto("/history")
    expect(page.locator("main .pill.loss")).to_have_count(1)
    assert rating_change(page, page.client) == -rating_change(page, rival) < 0


def test_three_against_two_have_equal_stakes(people, server):
    page = people.member()
    clients = [page.client, *(Client(server) for _ in range(4))]
    game = start_game(clients, "codewords", rated=True)
    page.goto(f"/g/{game}")
    clients[1].act(game, "resign")
    expect(status(page)).to_contain_text("win")
    changes = [rating_change(page, each) for each in clients]
    assert changes[0] > 0 and changes == [changes[0] * side for side in (1, -1, 1, -1, 1)]


def test_nobody_stands_in_until_the_host_is_late_by_the_game_s_pace(people, server):
    page, host = people.member(), Client(server)
    code = open_lobby([host, page.client], turn_seconds=86400)
    host.post(f"/lobbies/{code}/start")
    # With two players, a turn comes round every two days.
    for hours, stand_ins in [(47, 0), (49, 1)]:
        server.run(f"""
            from datetime import timedelta
            from games.models import Game, timezone
            from lobbies import upkeep
            from lobbies.models import Lobby
            lobby = Lobby.objects.get(code={code!r})
            then = timezone.now() - timedelta(hours={hours})
            Game.objects.filter(pk=lobby.game_id).update(started_at=then, turn_started_at=then)
            lobby.game.seats.filter(user=lobby.host).update(seen_at=then, started_at=then)
            lobby.members.update(seen_at=timezone.now())
            lobby.members.filter(user=lobby.host).update(seen_at=then)
            upkeep.review_stand_in(Lobby.objects.get(pk=lobby.pk))
        """)
        page.goto(f"/l/{code}")
        expect(page.locator("[data-member]")).to_have_count(2)
        assert page.get_by_text("Standing in", exact=True).count() == stand_ins
        assert bool(page.locator("main [name=member]").count()) == bool(stand_ins)


def test_signing_in_keeps_the_one_attempt_at_the_daily_word_that_counts(people, server):
    page = people.visitor(timezone_id="UTC")

    def open_daily():
        page.goto("/")
        button(page, "Daily word").click()
        return game_id(page)

    for has_lost in (False, True):
        account = Client(server)
        page.goto("about:blank")  # Or the last page asks for its record as someone else.
        page.context.add_cookies(
            [{"name": "sessionid", "value": account.session, "url": server.url}]
        )
        own = open_daily()
        answer = server.run(f"""
            from games.models import Game
            result = Game.objects.get(pk={own!r}).material["answer"]
        """)
        misses = ["quick", "jumpy", "vivid", "fuzzy", "blank", "wring", "mummy"]
        for word in [each for each in misses if each != answer][: 6 * has_lost]:
            account.act(own, "guess", word=word)
        page.goto("about:blank")
        page.context.clear_cookies()
        solved = open_daily()
        page.wait_for_selector(".table[data-version]")
        page.keyboard.type(f"{answer}\n")
        page.wait_for_selector("dialog[open] .five-record")
        page.goto("/accounts/login/")
        page.fill("[name=login]", account.name)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto("/history")
        expect(page.locator("main .pill.win")).to_have_count(int(not has_lost))
        expect(page.locator("main .pill.loss")).to_have_count(int(has_lost))
        assert open_daily() == (own if has_lost else solved)


def test_the_form_refuses_what_cannot_be_played_and_names_a_deleted_list(people, own_server):
    server = own_server()  # One with no look-ups.
    page = people.member(server=server)
    key = server.run(f"""
        from tests.support.factories import User, make_list
        result = make_list(User.objects.get(pk={page.client.id}), "wren\\nowl", "Birds").key
    """)

    def send(field):
        with page.expect_navigation():
            field.evaluate("field => field.form.requestSubmit()")
        return page.locator("main form")

    page.goto("/lobbies/new?game=crossword")
    page.get_by_text("More options").click()
    (tiles := page.locator("[name=option-tiles]")).fill("A 5 1")
    expect(send(tiles)).to_contain_text("2 racks take 14 tiles")
    expect(tiles).to_have_value("A 5 1")

    page.goto("/lobbies/new?game=wheel")
    (topic := page.locator("[name=option-topic]")).select_option(key)
    expect(send(topic)).to_contain_text("no clues, and no dictionary here defines")

    code = open_lobby([page.client, Client(server)], "crossword", {"own_list": key})
    page.client.submit(f"/lists/{key}/delete")
    page.goto(f"/l/{code}")
    expect(page.locator("main")).to_contain_text("A deleted list")
    expect(page.locator("main")).not_to_contain_text(key)
    page.goto(f"/l/{code}/settings")
    expect(send(page.locator("[name=option-own_list]"))).to_contain_text("was deleted")


def test_a_seat_s_menu_opens_at_its_seat(people, server):
    page = people.member()
    page.goto(f"/l/{open_lobby([page.client, *(Client(server) for _ in range(3))])}")
    for width in (1280, 640):
        page.set_viewport_size({"width": width, "height": 800})
        for menu in page.locator(".member-menu").all():
            menu.locator("summary").click()
            seat, items = (menu.locator(each).bounding_box() for each in ("summary", ".menu-items"))
            assert 0 <= items["x"] < seat["x"] < items["x"] + items["width"] <= width
            menu.locator("summary").click()

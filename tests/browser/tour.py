"""Every page and game state, for the accessibility test and the screenshots.

Each leg takes `people` and yields (name, page). It finds things by markup, to work in any language.
"""

import re
from contextlib import closing
from functools import partial
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.support.browser import at_version
from tests.support.clients import Client, open_lobby, start_game
from tests.support.provider import Provider
from tests.support.server import PASSWORD, Server
from tests.support.whole_games import TABLES, play_on


def visit(page, **paths):
    for name, path in paths.items():
        page.goto(path)
        yield name.replace("_", "-"), page


def send(page, form="main form"):
    with page.expect_navigation():
        page.locator(form).first.evaluate(
            "form => { form.noValidate = true; form.requestSubmit() }"
        )


def table(page, game, path=""):
    page.goto(f"/g/{game}{path}")
    page.wait_for_selector(".table[data-version]")
    return page


def visitor(people):
    page = people.visitor()
    people.provoke("404 .*/(nothing|join)")
    people.server.define("lantern", "A lamp in a case that can be carried.")
    yield from visit(page, front="/", sign_up="/accounts/signup/", sign_in="/accounts/login/")
    send(page)
    yield "sign-in-refused", page
    yield from visit(
        page,
        forgotten_password="/accounts/password/reset/",
        history_empty="/history",
        dictionary="/words",
        word="/words/lantern",
        not_found="/nothing",
        wrong_code="/join?code=abc12",
        one_keyboard="/keyboard/pwuca",
        computer="/computer/pwuca",
        quick_play="/quick/codewords",
        fiveletters_home="/fiveletters/",
        wheel_topics="/wheel/",
        api="/api/v1/docs",
        gcg_upload="/crossword/gcg",
        rules="/rules/pwuca",
        **{f"game_{slug}": f"/games/{slug}" for slug in TABLES},
    )


def account(people):
    page, rival = people.member("Owl"), Client(people.server, "Hare")
    yield from visit(page, lists_empty="/lists", profile_empty=f"/players/{page.client.name}")
    play_on([page.client, rival], start_game([page.client, rival], rated=True))
    start_game([page.client, rival], "crossword", turn_seconds=86400)
    yield from visit(
        page,
        front_signed_in="/",
        history="/history",
        profile=f"/players/{page.client.name}",
        leaderboard="/leaderboard",
        account="/me",
        face="/me/face",
        notifications="/me/notifications",
        devices="/accounts/sessions/",
        password="/accounts/password/change/",
        email="/accounts/email/",
        second_factor="/accounts/2fa/",
        confirm_access="/accounts/2fa/totp/activate/",
    )
    page.fill("[type=password]", PASSWORD)
    send(page)
    yield "second-factor-set-up", page
    yield from visit(page, delete="/me/delete", report=f"/report/person/{rival.id}")
    page.goto("/me/tokens")
    page.fill("[name=label]", "My bot")
    send(page, "form:has([name=label])")
    yield "tokens", page
    yield from visit(page, list_new="/lists/new")
    page.fill("main [name=name]", "Night birds")
    page.fill("main textarea", "owl\tIt hoots\nnightjar\nnightingale\n123")
    send(page)
    yield "list-preview", page
    key, leave = people.server.run(f"""
        from accounts.notices import notify
        from games.play.alerts import unsubscribe_key
        from tests.support.factories import User, make_list
        user = User.objects.get(pk={page.client.id})
        notify(user, "While you were away, your seat went to another. The host can give it back.")
        result = make_list(user, "owl\\nnightjar", "Night birds").key, unsubscribe_key(user)
    """)
    yield from visit(
        page, list=f"/lists/{key}", lists="/lists", unsubscribe=f"/unsubscribe/{leave}"
    )
    people.provoke("status of 403")
    banned = people.member(fields={"is_banned": True, "lockout_reason": "Spam"})
    yield from visit(banned, banned="/")


def lobby(people):
    host, guest = people.member("Owl"), people.visitor()
    yield from visit(
        host, lobby_new="/lobbies/new", lobby_new_crossword="/lobbies/new?game=crossword"
    )
    code = open_lobby([host.client], public=True)
    yield from visit(host, lobby_alone=f"/l/{code}")
    yield from visit(guest, invitation=f"/l/{code}")
    guest.fill("[name=name]", "The Extraordinary Badger")
    send(guest)
    guest.fill("[data-chat] input", "Good evening!")
    guest.click("[data-chat] button")
    expect(host.locator("[data-messages] li")).to_have_count(1)
    yield "lobby-guest", guest
    host.locator("main details.menu summary").last.click()
    yield "lobby-menu", host
    yield from visit(host, lobby_settings=f"/l/{code}/settings", big_screen=f"/l/{code}/screen")
    host.client.post(f"/lobbies/{code}/start")
    host.wait_for_selector(".table[data-version]")
    yield "big-screen-playing", host
    guest.wait_for_selector(".table[data-version]")
    people.server.run(f"""
        from lobbies.models import Lobby
        game = Lobby.objects.get(code={code!r}).game
        game.warning = dict(seat=0, ends_at=0, votes=dict())
        game.save(update_fields=["warning"])
    """)
    guest.reload()
    guest.locator("[data-absence] button:visible").first.wait_for()
    yield "absent-player", guest
    yield from visit(host, lobby_playing=f"/l/{code}")
    host.click("#to-table")
    host.wait_for_selector("[data-absence].is-urgent")
    yield "warned-player", host
    host.client.submit(f"/l/{code}/do/pause")
    at_version(1, guest)
    yield "paused", guest
    yield from visit(guest, guest_account="/me")
    yield from visit(people.visitor(), guest_link=guest.locator("input[readonly]").input_value())
    teams = open_lobby([host.client, Client(people.server), Client(people.server)], "codewords")
    yield from visit(host, lobby_teams=f"/l/{teams}")


def race(people):
    host, player = people.member("Owl"), people.member("Hare")
    clients = [host.client, player.client, *(Client(people.server) for _ in range(8))]
    code = open_lobby(clients, "wheel", {"pace": "host"})
    host.client.post(f"/lobbies/{code}/sit-out")
    game = host.client.post(f"/lobbies/{code}/start")["game_id"]
    host.client.post(f"/lobbies/{code}/move-on")
    clients[2].act(game, "give_up")
    yield "race-of-many", table(player, game)
    host.goto(f"/l/{code}/screen")
    host.wait_for_selector("#move-on")
    yield "race-on-the-big-screen", host


def game(slug, people):
    count, options = TABLES[slug]
    names = ["Owl", "Hare", "Búho", "Extraordinary_Fox"][:count]
    pages = [people.member(name) for name in names]
    clients = [page.client for page in pages]
    bank = 900 if slug in ("pwuca", "crossword") else None
    game = start_game(clients, slug, options, public=True, turn_seconds=3600, bank_seconds=bank)
    first = clients[0].get(f"/games/{game}")["waiting_on"][0]
    yield f"{slug}-start", table(pages[first], game)
    seen = play_on(clients, game, {"codewords": 1, "wheel": 3}.get(slug, 5))
    mover = seen["waiting_on"][0]
    yield f"{slug}-my-turn", table(pages[mover], game)
    yield f"{slug}-other-player", table(pages[mover - 1], game)
    yield f"{slug}-watching", table(watcher := people.visitor(), game)
    page = pages[mover]
    if slug == "pwuca":
        seen = play_on(clients, game, 2)
        yield "pwuca-challenged", table(pages[seen["waiting_on"][0]], game)
        at_version(play_on(clients, game, 1)["version"], page)
        yield "pwuca-round-over", page
        page.locator("[data-ending] [data-word]").first.click()
        page.wait_for_selector("#word-dialog h2")
        yield "word-dialog", page
        page.keyboard.press("Escape")
        page.click("[data-open=rules]")
        yield "rules-dialog", page
        page.keyboard.press("Escape")
        page.click(".bar summary")
        page.click("[data-resign]")
        yield "resign-dialog", page
        page.keyboard.press("Escape")
    if slug == "codewords":
        page.locator("[data-card]").first.click()
        yield "codewords-choosing", page
    if slug == "crossword":
        page.locator("[data-rack] .tile").first.click()
        page.locator("[data-grid] [role=gridcell]").first.click()
        yield "crossword-draft", page
    # Nobody looks at the others again, and each would draw every move that is left.
    for other in {*pages, watcher} - {page}:
        other.goto("about:blank")
    at_version(play_on(clients, game)["version"], page)
    if slug == "fiveletters":
        page.wait_for_selector("dialog[open] [data-standings]")
    yield f"{slug}-finished", page
    table(page, game, "/replay")
    if slug in ("pwuca", "fiveletters", "crossword"):
        page.wait_for_selector("[data-review-body] button", state="attached", timeout=120_000)
    yield f"{slug}-replay", page
    if slug == "crossword":
        yield from crossword_extras(page)


def crossword_extras(page):
    page.goto("/crossword/gcg")
    record = b"#player1 owl Owl\n#player2 hare Hare\n>owl: LANTERN 8D LANTERN +1 1\n"
    page.set_input_files(
        "[type=file]", {"name": "a.gcg", "mimeType": "text/plain", "buffer": record}
    )
    send(page)
    page.wait_for_selector(".table[data-version]", timeout=120_000)
    yield "crossword-record", page
    page.goto("/keyboard/crossword")
    for field, name in zip(page.locator("main [type=text]").all(), ["Owl", "Hare"], strict=False):
        field.fill(name)
    send(page)
    page.wait_for_selector("[data-curtain]")
    yield "crossword-curtain", page


def alone(people):
    page = people.visitor()
    page.goto("/quick/codewords")
    send(page)
    page.wait_for_selector("[data-queue-seats] span")
    yield "quick-play-waiting", page
    with page.expect_navigation():
        page.click("[data-queue] button")
    for name, start, action in [
        ("fiveletters-alone", "/games/fiveletters", "/fiveletters/practice"),
        ("wheel-alone", "/games/wheel", "/wheel/play"),
        ("pwuca-puzzle", "/", "/pwuca/puzzle"),
        ("crossword-puzzle", "/", "/crossword/daily"),
        ("pwuca-lesson", "/", "/pwuca/learn"),
    ]:
        page.goto(start)
        send(page, f"form[action='{action}']")
        page.wait_for_selector(".table[data-version]")
        yield name, page
        if name == "pwuca-lesson":
            page.keyboard.press("c")
            page.keyboard.press("ArrowRight")
            page.wait_for_selector("[data-result] button", timeout=120_000)
            yield "pwuca-lesson-over", page
        if name == "fiveletters-alone":
            page.click(".bar summary")
            page.click("[data-resign]")
            page.click("#question [data-answers] button")
            page.wait_for_selector("dialog[open] [data-record] *")
            yield "fiveletters-result", page


def friends(people):
    page, server = people.member("Owl"), people.server
    me, friend, asker = page.client, Client(server, "Hare"), Client(server, "Fox")
    for one, other in [(me, friend), (friend, me), (asker, me)]:
        one.post(f"/friends/{other.name}")
    friend.act(start_game([me, friend]), "resign")
    server.run(f"""
        from django.utils import timezone
        from games.kinds.pwuca.models import PuzzleTry
        from tests.support.factories import User, make_game
        for user in User.objects.filter(pk__in=[{me.id}, {friend.id}]):
            game, day = make_game([user], "fiveletters"), timezone.localdate()
            PuzzleTry.objects.create(user=user, game=game, day=day, is_solved=user.pk == {me.id})
    """)
    received = friend.post("/challenges", {"to": me.name, "game": "pwuca"})["link"]
    yield from visit(
        page,
        friends="/friends",
        inbox="/inbox",
        front_with_friends="/",
        profile_of_another=f"/players/{asker.name}",
        personal_link=asker.get("/friends")["link"],
        lobby_inviting=f"/l/{open_lobby([me])}",
        challenge_new=f"/challenges/new?to={friend.id}",
        challenge_open=me.post("/challenges", {"game": "crossword"})["link"],
        challenge_received=received,
    )


def events(people):
    page, guest = people.member("Owl"), people.visitor()
    yield from visit(
        page, event_new="/events/new?game=crossword", league_new="/events/new?format=league"
    )
    codes = people.server.run(f"""
        from datetime import timedelta
        from django.utils import timezone
        from tests.support.events import make_event, organising, play_round, started_event
        from tests.support.factories import GuestFactory, User
        me = User.objects.get(pk={page.client.id})
        names = ["Hare", "The Extraordinary Badger", "Fox", "Newt"]
        field = [me, *(GuestFactory(username=f"guest+{{me.pk}}{{n}}", guest_name=n) for n in names)]
        soon = timezone.now() + timedelta(days=1)
        coming = make_event(me, field[1:3], title="Tea cup", is_public=True, starts_at=soon)[0]
        paused = started_event(me, field, game="crossword", rounds=3, break_seconds=None)[0]
        organising.start(play_round(paused), me)
        organising.announce(play_round(paused), me, "Cake is in the hall.")
        over = started_event(me, field, title="Autumn open", rounds=2)[0]
        play_round(play_round(over))
        league = started_event(me, field, format="league", title="Winter league")[0]
        result = [each.code for each in (coming, paused, over, league)]
    """)
    coming, paused, over, league = (f"/e/{code}" for code in codes)
    yield from visit(guest, event_open=coming, event_screen=f"{paused}/screen")
    yield from visit(
        page,
        event_organising=coming,
        event_break=paused,
        event_cross_table=f"{paused}/table",
        event_manage=f"{paused}/manage",
        event_over=over,
        league=league,
        league_cross_table=f"{league}/table",
        events="/events",
    )


def school(people):
    page, pupil = people.member("Owl"), people.visitor()
    number, code, card = people.server.run(f"""
        from events import classes, homework
        from tests.support.events import answer_words, set_homework
        from tests.support.factories import User, make_list
        me = User.objects.get(pk={page.client.id})
        owls = classes.create(me, "Year 4", "Ana\\nMaximiliano de los Santos\\nCy")
        words = make_list(me, "otter\\tIt swims\\nheron\\tIt wades\\nstoat\\tIt hunts", "Week 3")
        event = set_homework(me, words, classroom=owls, tries=2)
        ana, other, _cy = owls.pupils.order_by("pk")
        answer_words(homework.play(event, ana), ana, dict(heron="herron", stoat="stote"))
        answer_words(homework.play(event, other), other, dict(heron="hern"), 2)
        result = owls.pk, event.code, ana.card.code
    """)
    yield from visit(
        page,
        classes="/classes",
        classroom=f"/classes/{number}",
        cards=f"/classes/{number}/cards",
        class_lobby=f"/classes/{number}/lobby",
        homework_new=f"/classes/{number}/event?format=homework",
        homework_teacher=f"/e/{code}",
        homework_results=f"/e/{code}/results",
        homework_manage=f"/e/{code}/manage",
    )
    yield from visit(pupil, card="/card", card_link=f"/card/{card}")
    send(pupil)
    yield "front-of-a-pupil", pupil
    yield from visit(pupil, homework=f"/e/{code}")
    send(pupil, "form:has(#play)")
    pupil.wait_for_selector(".table[data-version]")
    yield "homework-at-the-table", pupil


def sign_on(people):
    """On a new site of its own, which has a provider and no admin yet."""
    with (
        TemporaryDirectory() as folder,
        closing(Provider()) as provider,
        closing(Server(folder, people.server, **provider.env)) as server,
        closing(people),
    ):
        page = people.visitor(server.start())
        people.provoke(f"cdn\\.|{provider.url}/")  # The provider's own styles and icon.
        first_admin = re.search(r"/setup/\S+", server.log)[0]
        yield from visit(page, first_admin=first_admin, sign_on="/accounts/login/")
        send(page)
        page.get_by_placeholder("sub").fill("owl")
        page.keyboard.press("Enter")
        page.wait_for_selector("main [name=username]")
        yield "sign-on-name", page
        page.fill("main [name=username]", "Owl")
        send(page)
        page.wait_for_selector("#bell")
        yield from visit(page, sign_on_account="/me", first_admin_signed_in=first_admin)


def moderator(people):
    page = people.member("Mod", fields={"is_staff": True, "is_superuser": True})
    clients = [Client(people.server), Client(people.server)]
    game = start_game(clients)
    clients[0].submit(f"/report/person/{clients[1].id}", complaint="Rude in chat")
    report = people.server.run(
        "from moderation.models import Report\nresult = Report.objects.latest('pk').pk"
    )
    yield from visit(
        page,
        admin="/admin/",
        admin_report=f"/admin/moderation/report/{report}/change/",
        admin_lexicon="/admin/dictionary/lexicon/add/",
        admin_users="/admin/accounts/user/",
        admin_game=f"/admin/games/game/{game}/change/",
    )


LEGS = {
    leg.__name__: leg
    for leg in (visitor, account, lobby, alone, friends, events, school, moderator)
}
LEGS |= {"race": race, "sign_on": sign_on}
LEGS |= {slug: partial(game, slug) for slug in TABLES}

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, button, status

CLASS = """
from games.kinds import KINDS
from lobbies import hosting, membership
from tests.support.factories import GuestFactory, User, make_list, make_lobby
host, pupil, slug = {host}, {pupil}, {slug!r}
host, pupil = User.objects.get(pk=host), User.objects.get(pk=pupil)
key = make_list(host, "word,clue\\napple,A round fruit.\\nbrick,It builds a wall.").key
others = [GuestFactory(username=f"guest+{{host.pk}}-{{n}}") for n in range(39)]
options = KINDS[slug].list_options(key) | {{"pace": "host"}}
lobby = make_lobby(host, pupil, *others, game=slug, options=options)
membership.set_sitting_out(lobby, host, None, True)
result = lobby.code, hosting.start(lobby, host).pk
"""
ANSWERS = """
from games.models import Game
from tests.support.factories import act
game = Game.objects.get(pk={game!r})
for seat in game.seats.all()[1:23]:
    act(game, seat.user, {say!r}, word={word!r})
"""


@pytest.mark.parametrize(("slug", "say"), [("wheel", "answer"), ("fiveletters", "guess")])
def test_a_teacher_leads_forty_from_the_big_screen(people, server, slug, say):
    screen, phone = people.member(), people.member("Mia", viewport=PHONE)
    code, game = server.run(CLASS.format(host=screen.client.id, pupil=phone.client.id, slug=slug))
    screen.goto(f"/l/{code}/screen")
    phone.goto(f"/g/{game}")
    if slug == "wheel":
        button(screen, "First word").click()
    expect(button(screen, "Show the word")).to_be_visible()
    state = server.state(game)
    word = state["round"]["card"]["word"] if slug == "wheel" else state["material"]["answer"]
    clue = "A round fruit." if word == "apple" else "It builds a wall."
    server.run(ANSWERS.format(game=game, say=say, word=word))
    for page in (screen, phone):
        expect(page.locator(".board").get_by_text(clue)).to_be_in_viewport()
    phone.locator(".board input:not([type])").first.press_sequentially(word)
    phone.keyboard.press("Enter")
    expect(screen.get_by_text("Answered: 23 of 40")).to_be_in_viewport()
    expect(phone.locator(".player")).to_have_count(4)

    expect(phone.locator("[data-chat]")).to_be_visible()
    screen.client.request("PATCH", f"/lobbies/{code}", {"chat": False})
    expect(phone.locator("[data-chat]")).to_be_hidden()

    button(screen, "Show the word").click()
    expect(button(screen, "Next word")).to_be_visible()
    button(screen, "Next word").click()
    button(phone, "I don’t know").click()
    if slug == "fiveletters":
        button(phone.locator("#question"), "I don’t know").click()
    expect(screen.get_by_text("Answered: 1 of 40")).to_be_visible()
    button(screen, "Show the word").click()
    expect(screen.get_by_role("heading", name="Standings")).to_be_visible()
    expect(status(phone)).to_contain_text("You ")
    assert_fits(phone)

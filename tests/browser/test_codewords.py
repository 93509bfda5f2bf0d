import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import MOVING, PHONE, assert_fits, at_version, button, game_id, status
from tests.support.clients import Client, open_lobby
from tests.support.codewords import COLOURS, card, cards_of, give_hint, turn_alone

TEAMS = ["Red", "Blue"]


def coloured(page):
    return page.locator("[data-card][data-colour]")


def start(server, clients, **options):
    """The lobby's code, the game's id and its state."""
    code = open_lobby(clients, "codewords", options)
    game = clients[0].post(f"/lobbies/{code}/start")["game_id"]
    return code, game, server.state(game)


def open_as(people, client, path, **options):
    page = people.visitor(**options)
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.session, "url": client.server.url}]
    )
    page.goto(path)
    expect(card(page, 0)).to_be_visible()
    return page


@pytest.mark.postgres
def test_four_players_and_a_spectator_play_two_rounds(people, server):
    players = [people.member(viewport=PHONE, reduced_motion="reduce") for _ in range(4)]
    host, spectator = players[0], people.visitor()
    code = open_lobby([page.client for page in players], "codewords", {"rows": 3, "columns": 4})
    for page in [*players, spectator]:
        page.goto(f"/l/{code}")
    spectator.get_by_label("name").fill("Watcher")
    spectator.locator('button[name="watch"]').click()
    expect(spectator.get_by_text("Waiting for the host to start.")).to_be_visible()
    button(host, "Start Codewords").click()
    everyone = [*players, spectator]
    [game] = {game_id(page) for page in everyone}

    state = server.state(game)
    team = state["turn"]
    master, guesser, rival_master, rival = (
        players[at] for at in (team, team + 2, 1 - team, 3 - team)
    )
    own = cards_of(state, COLOURS[team])
    word = state["words"][own[0]].upper()
    expect(card(master, own[0])).to_have_accessible_name(f"{word}, {COLOURS[team]}, not turned")
    for page in (guesser, spectator):
        expect(card(page, own[0])).to_have_accessible_name(f"{word}, not turned")
        expect(coloured(page)).to_have_count(0)
    give_hint(master, f"{word}S", "2")
    expect(master.locator("[data-error]")).to_contain_text(f"too close to {word}")
    give_hint(master, "quixotic", "∞")
    at_version(1, *everyone)
    expect(spectator.locator("[data-hint]")).to_have_text("quixotic ∞")

    for page in (spectator, master, rival):
        card(page, own[0]).click(force=True)
        page.keyboard.press("Enter")
        expect(page.locator("[data-controls]")).to_be_hidden()
    card(guesser, own[1]).click()
    expect(guesser.locator("[data-confirm-choice]")).to_be_visible()
    assert server.state(game)["turned"] == []
    turn_alone(guesser, state, own[0])
    at_version(2, *everyone)
    expect(coloured(spectator)).to_have_count(1)
    expect(spectator.locator("[data-left]").nth(team)).to_have_text(str(len(own) - 1))
    button(guesser, "End turn").click()
    button(guesser, "Yes, end our turn").click()
    give_hint(rival_master, "quizzical", "0")
    turn_alone(rival, state, cards_of(state, "black")[0])
    expect(status(guesser)).to_have_text(f"You win the round with {TEAMS[team]}!")
    expect(status(rival)).to_have_text(f"You lost the round. {TEAMS[team]} wins.")
    expect(status(spectator)).to_have_text(f"{TEAMS[team]} wins the round!")
    for page in everyone:
        expect(coloured(page)).to_have_count(12)
        assert_fits(page)
    expect(spectator.locator("[data-moves]")).to_contain_text(f"{TEAMS[team]} turns {word}")

    button(host, "Next round").click()
    for page in everyone:
        expect(page.locator("[data-round]")).to_have_text("Round 2")
    first_winner, state = team, server.state(game_id(host))
    team = state["turn"]
    master, guesser = players[team + 2], players[team]
    expect(coloured(guesser)).to_have_count(0)
    own = cards_of(state, COLOURS[team])
    for index in own:
        card(master, index).click()
    master.get_by_label("Your hint").fill("quaint")
    master.keyboard.press("Enter")
    expect(guesser.locator("[data-hint]")).to_have_text(f"quaint {len(own)}")
    card(guesser, 0).focus()
    at = 0
    for index in own:
        for key in ["ArrowDown"] * ((index - at) // 4) + ["ArrowRight"] * ((index - at) % 4):
            guesser.keyboard.press(key)
        guesser.keyboard.press("Enter")
        guesser.keyboard.press("Enter")
        expect(card(guesser, index)).to_have_accessible_name(re.compile(", turned$"))
        at = index
    red, blue = ([first_winner, team].count(side) for side in (0, 1))
    expect(spectator.locator("[data-points]")).to_have_text(f"{red} : {blue}")

    button(spectator, "Replay").click()
    expect(spectator.locator("[data-position]")).to_contain_text("Move")
    expect(spectator.locator("[data-card].is-turned")).to_have_count(len(own))
    spectator.keyboard.press("Home")
    expect(spectator.locator("[data-card].is-turned")).to_have_count(0)
    card(spectator, 0).click()
    expect(spectator.locator("#word-dialog")).to_contain_text(state["words"][0], ignore_case=True)


def test_guessers_see_each_others_votes_change_them_and_settle_a_split(people, server):
    people.defaults = MOVING
    clients = [Client(server) for _ in range(6)]
    code, game, state = start(server, clients)
    team = state["turn"]
    clients[team].act(game, "hint", word="quixotic", count=2)
    voter, other = open_as(people, clients[team + 2], f"/g/{game}"), clients[team + 4]
    screen = open_as(people, clients[team], f"/l/{code}/screen")
    expect(coloured(screen)).to_have_count(0)
    first, second, third = cards_of(state, COLOURS[team])[:3]

    other.act(game, "vote", index=first)
    expect(card(voter, first)).to_have_accessible_description(f"Votes: {other.name}")
    card(voter, second).click()
    expect(card(screen, second).locator(".cw-votes")).to_have_attribute("data-count", "1/2")
    card(voter, second).click()
    expect(screen.locator("[data-tally] li")).to_have_count(1)
    card(voter, first).click()
    expect(coloured(screen)).to_have_count(1)

    other.act(game, "vote", index=third)
    expect(card(voter, third).locator(".cw-votes")).to_have_attribute("data-count", "1/2")
    button(voter, "End turn").click()
    expect(screen.locator("[data-tally] li")).to_have_count(2)
    expect(voter.locator("[data-settle]")).to_be_disabled()
    server.run(f"""
        from games.models import Game
        from games.play.interventions import note_change
        game = Game.objects.get(pk={game!r})
        game.state["first_vote_time"] -= 30
        game.save(update_fields=["state"])
        note_change([game.pk])
    """)
    voter.reload()
    button(voter, f"Settle: {state['words'][third].upper()}").click()
    expect(card(screen, third)).to_have_attribute("data-colour", COLOURS[team])


def test_a_latecomer_lets_a_guesser_replace_the_game_master_who_left(people, server):
    clients = [Client(server) for _ in range(5)]
    code, game, _ = start(server, clients[:4])
    clients[4].post(f"/lobbies/{code}/join")
    guesser, latecomer = (open_as(people, clients[at], f"/g/{game}") for at in (3, 4))
    clients[1].act(game, "resign")
    expect(status(latecomer)).to_have_text("Blue needs another player")
    button(latecomer, "Join Blue").click()
    button(guesser, "Take over as game master").click()
    button(guesser, "Take over").click()
    expect(coloured(guesser)).to_have_count(25)
    expect(latecomer.locator("[data-prompt]")).to_have_text("You guess for Blue.")
    expect(coloured(latecomer)).to_have_count(0)

    clients[4].act(game, "resign")
    button(guesser, "Deal again, with no point").click()
    button(guesser, "End the round").click()
    expect(latecomer.locator("[data-news]")).to_contain_text("nobody gains a point")


def test_phrases_and_long_words_fit_the_widest_grid_on_a_phone(people, server):
    clients = [Client(server) for _ in range(4)]
    words = [
        "donaudampfschifffahrtsgesellschaft",
        "schmetterling",
        "thunderbolt",
        "ice cream",
        "the quick brown fox jumps over the lazy dog and runs away",
        "forget-me-not",
        "w" * 60,
    ]
    key = server.run(f"""
        from tests.support.factories import make_list
        from accounts.models import User
        result = make_list(User.objects.get(pk={clients[0].id}), {chr(10).join(words)!r}).key
    """)
    _, game, _ = start(server, clients, word_list=key, word_list_use="mixed", rows=8, columns=8)
    page = open_as(people, clients[0], f"/g/{game}", viewport=PHONE)
    for word in words:
        expect(page.get_by_role("button", name=f"{word.upper()},")).to_have_count(1)
    assert_fits(page)
    page.evaluate("document.fonts.ready")
    misfits = page.locator("[data-card]").evaluate_all("""cards => cards.filter(card => {
        const word = card.querySelector(".cw-word"), text = document.createRange();
        text.selectNodeContents(word);
        const inner = text.getBoundingClientRect(), outer = card.getBoundingClientRect();
        return inner.left < outer.left || inner.right > outer.right || inner.top < outer.top
            || inner.bottom > outer.bottom || parseFloat(getComputedStyle(word).fontSize) < 9;
    }).map(card => card.ariaLabel)""")
    assert misfits == []
    whole = page.locator(".cw-word", has_text="thunderbolt")
    assert whole.bounding_box()["height"] < 18, "A long word shrinks before it breaks"
    # A place where a word may break takes no room until it does.
    expect(page.locator(".cw-break").first).to_have_css("display", "inline")

"""Results, options and clocks read as they are."""

from playwright.sync_api import expect

from tests.games.rules.crossword.table import tiles_at
from tests.support.browser import PHONE, assert_fits, button, game_id, status
from tests.support.clients import Client, start_game
from tests.support.crossword import square


def test_resigning_from_rated_codewords_gives_the_other_team_the_round(people, server):
    page = people.member(viewport=PHONE)
    others = [Client(server) for _ in range(4)]
    game = start_game([page.client, *others], "codewords", rated=True, turn_seconds=3 * 86400)
    page.goto(f"/g/{game}")
    expect(page.get_by_text("3 days", exact=True)).to_be_visible()
    page.client.act(game, "resign")
    expect(page.get_by_text("has left the round").first).to_be_attached()
    # A game master who has left still knows the solution.
    expect(page.locator("[data-when-quiet]")).not_to_have_attribute("hidden", "")
    for offer in ["[data-unless-quiet]", "[data-take-over]", "[data-redeal]", "[data-resign]"]:
        expect(page.locator(f"{offer}:not([hidden])")).to_have_count(0)
    others[1].act(game, "resign")
    expect(status(page)).to_have_text("You lost the round. Blue wins.")
    expect(page.locator("[data-news]")).to_contain_text("Red has too few players left")


def test_the_computer_plays_german_and_wins_when_its_rival_resigns(people):
    page = people.member()
    page.goto("/rules/codewords")
    button(page, "Play the computer").click()
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Language of the cards").select_option("de")
    button(page, "Easy: one card a hint").click()
    expect(page.locator("[data-hint-form] input")).to_have_attribute("lang", "de")
    page.client.act(game_id(page), "resign")
    expect(status(page)).to_have_text("You lost the round. Blue wins.")
    expect(button(page, "Play again")).to_be_visible()


def test_a_crossword_board_has_the_size_that_its_lobby_names(people):
    page = people.member()
    page.goto("/lobbies/new?game=crossword")
    page.get_by_text("More options").click()
    square(page, "H7").click()
    page.get_by_label("Squares across").select_option("11")
    page.get_by_label("Squares down").select_option("7")
    expect(page.locator("[data-figures]")).to_contain_text("11 by 7 squares")
    page.get_by_label("Your own layout").fill(".........\n" * 5)
    expect(page.get_by_label("Squares across")).to_have_value("9")
    expect(page.get_by_label("Squares down")).to_have_value("5")


def test_a_review_names_a_non_word_and_a_lost_challenge(people, server):
    page = people.member(viewport=PHONE)
    clients = [page.client, Client(server)]
    key = server.run(f"""
        from tests.support.factories import User, make_list
        result = make_list(User.objects.get(pk={page.client.id}), "aa").key
    """)
    options = {"dictionary": "challenge", "own_list": key, "tiles": "A 30 1"}
    game = start_game(clients, "crossword", options)
    first, second = (clients[seat] for seat in server.state(game)["order"])
    first.act(game, "play", tiles=tiles_at("8H", "AA"))
    second.act(game, "challenge")
    first.act(game, "play", tiles=tiles_at("8J", "AAAAA"))
    second.act(game, "resign")
    page.goto(f"/g/{game}")
    button(page, "Review").click()
    turns = page.locator("[data-turn]")
    expect(turns).to_contain_text(["best", "lost a challenge", "not a word"])
    assert_fits(page)


def test_the_daily_word_keeps_the_page_s_language_and_takes_hard_mode_late(people, server):
    page = people.member()
    page.goto("/fiveletters/")
    page.get_by_label("Language of the word").select_option("fr")
    button(page, "Play now").click()
    game_id(page)
    page.goto("/")
    button(page, "Daily word").click()
    game = game_id(page)
    page.goto("/fiveletters/")
    page.get_by_label("Hard mode").check()
    page.get_by_role("button", name="English").first.click()
    assert game_id(page) == game
    options = server.state(game)["options"]
    assert (options["language"], options["hard_mode"]) == ("en", True)

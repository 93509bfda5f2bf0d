from itertools import product

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, at_version, button, game_id
from tests.support.clients import Client, start_game
from tests.support.pwuca import spell

# Made up, and with no letter in common with English.
DECLARATION = """
name = "Pookish"
alphabet = "аеикмнорст"
keyboard = ["кемн", "арос", "ит"]
folding = { "ё" = "е" }
games.crossword.house = "А 9 1, Е 9 1, О 9 1, К 6 2, М 6 2, Т 6 2, ? 2 0"
"""
SYLLABLES = ["".join(pair) for pair in product("кмнрст", "аеио")]
WORDS = [one + two + end for one, two, end in product(SYLLABLES, SYLLABLES, "кт")]


def test_a_spanish_game_with_its_own_letter_on_phones(people):
    pages = host, friend = [people.member(locale="es", viewport=PHONE) for _ in range(2)]
    host.goto("/lobbies/new?game=pwuca")
    shortest, judge = (host.locator(f"#id_option-{name}") for name in ("min_length", "dictionary"))
    expect(judge.locator("[value=api]")).to_be_disabled()
    host.get_by_label("Idioma", exact=True).first.select_option("en")
    expect(shortest).to_have_value("4")
    judge.select_option("api")
    host.get_by_label("Idioma", exact=True).first.select_option("es")
    expect(shortest).to_have_value("5")
    expect(judge).to_have_value("everyday")
    host.locator("main form .primary").click()
    code = host.locator("[data-invite-url]").inner_text().rpartition("/")[2]
    friend.client.post(f"/lobbies/{code}/join")
    game = host.client.post(f"/lobbies/{code}/start")["game_id"]
    friend.goto(f"/g/{game}")
    assert game_id(host) == game

    at_version(0, *pages)
    spell(pages, "arañ", by="taps")
    assert_fits(host)
    spell(pages, "a")
    expect(host.locator("[data-ending] .tiles")).to_have_text("araña")
    expect(host.locator("[data-meaning] a")).to_have_attribute(
        "href", "https://es.wiktionary.org/w/index.php?search=ara%C3%B1a"
    )
    host.locator("[data-ending] [data-word]").first.click()
    expect(host.locator("#word-dialog .pill.win")).to_be_visible()
    expect(host.locator("#word-dialog [name=language]")).to_have_value("es")


def test_a_fifth_language_is_one_folder(people, own_server, tmp_path):
    (folder := tmp_path / "xx").mkdir()
    for name, text in {
        "language.toml": DECLARATION,
        "size-20.txt": "\n".join(reversed(WORDS)).upper(),
        "five-answers.txt": "камок",
        "cards.txt": "\n".join(WORDS[::20]),
        "topics/food.tsv": "word\tclue\n" + "".join(f"{w}\tсто {w[::-1]}\n" for w in WORDS[::50]),
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    site = own_server(PWUCA_LANGUAGES_DIR=str(tmp_path))
    page = people.member(server=site)
    clients, options = [page.client, *(Client(site) for _ in range(3))], {"language": "xx"}

    page.goto("/computer/pwuca")
    page.locator("summary", has_text="Options").click()
    page.locator("#id_option-language").select_option(label="Pookish")
    button(page, "Hard: has solved the game").click()
    expect(page.locator("[data-letter]")).to_have_text(list("кемнаросит"))
    expect(page.locator(".table.is-my-turn")).to_be_visible()
    button(page, "Hint").click()
    page.locator("[data-side].is-suggested").click()
    expect(page.locator("[data-fragment] .tile").nth(1)).to_be_visible()

    page.goto(f"/g/{start_game(clients[:1], 'fiveletters', options)}")
    for key in [*"камок", "Enter"]:
        page.locator(f'[data-key="{key}"]').click()
    expect(page.locator("dialog[open] [data-reveal] .tiles")).to_have_text("камок")

    cards = page.client.get(f"/games/{start_game(clients, 'codewords', options)}")["view"]["cards"]
    assert {card["word"] for card in cards} < set(WORDS)

    view = page.client.get(f"/games/{start_game(clients[:2], 'crossword', options)}")["view"]
    assert len(view["rack"]) == 7 and set(view["rack"]) <= set("АЕИКМНОРСТ?")

    wheel = start_game(clients[:1], "wheel", options)
    page.client.act(wheel, "topic", topic="food")
    page.client.act(wheel, "spin")
    page.client.act(wheel, "flip", index=0)
    page.goto(f"/g/{wheel}")
    expect(page.locator(".board")).to_contain_text("сто ")

    assert page.client.get("/words/КЁМАТ?language=xx")["lists"] == ["everyday", "standard", "full"]

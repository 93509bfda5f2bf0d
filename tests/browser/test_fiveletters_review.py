from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, at_version


def test_a_racer_opens_the_review_and_reads_both_players_guesses(people, server):
    page = people.member(viewport=PHONE, reduced_motion="reduce")
    made = server.run(f"""
        from accounts.models import User
        from games.kinds.fiveletters.dealing import material
        from tests.support.factories import GuestFactory, act, make_game
        rival, user = GuestFactory(), User.objects.get(pk={page.client.id})
        dealt = material("blume", "Blume")
        game = make_game([rival, user], "fiveletters", {{"language": "de"}}, material=dealt)
        act(game, rival, "resign")
        for word in ["pizza", "bluse", "hallo"]:
            act(game, user, "guess", word=word)
        result = game.pk
    """)
    page.goto(f"/g/{made}")
    at_version(4, page)
    page.keyboard.type("blume\n")
    page.locator("[data-result]").get_by_role("link", name="Review").click()

    review = page.locator("[data-review]")
    guesses = review.locator("[data-guesses] > li")
    expect(guesses).to_have_count(4, timeout=120_000)
    expect(guesses.first).to_be_in_viewport()
    expect(guesses.first).to_contain_text("guesses on average")
    expect(guesses.nth(1).get_by_role("button")).to_contain_text("1 left")
    guesses.nth(1).get_by_text("The word that was left").click()
    expect(guesses.nth(1).get_by_role("listitem")).to_have_text(["BLUME"])
    expect(guesses.nth(2)).to_contain_text("Only BLUME was left.")
    review.get_by_text("The computer takes").click()
    expect(review.locator("[data-computer] li").last).to_have_text("blumeSolved")
    assert_fits(page)

    guesses.first.get_by_role("button").press("Enter")
    expect(page.locator("[data-position]")).to_have_text("Move 2 of 5")
    expect(guesses.first.get_by_role("button")).to_have_attribute("aria-current", "step")
    review.get_by_label("Whose guesses").select_option("0")
    expect(guesses).to_have_text(["No guess was made."])

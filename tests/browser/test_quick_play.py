from playwright.sync_api import expect

from tests.support.browser import button, game_id


def test_a_guest_plays_the_computer_while_waiting_and_is_taken_to_the_table(people):
    guest, member = people.visitor(), people.member("Owl")
    for page in (guest, member):
        page.goto("/games/pwuca")
    button(guest, "Quick play").click()
    expect(guest.locator("[data-queue]")).to_contain_text("Waiting: 1.")
    button(guest, "Stop waiting").click()
    button(guest, "Find a table").click()
    guest.wait_for_selector("[data-queue] button")
    button(guest, "Play the computer").click()
    expect(guest.locator("[data-queue-banner]")).to_contain_text("Looking for players")

    button(member, "Quick play").click()
    member.wait_for_selector(".table[data-version]")
    guest.wait_for_url(f"**/g/{game_id(member)}")
    expect(guest.locator(".table")).to_contain_text(member.client.name)
    expect(guest.locator("[data-queue-banner]")).to_have_count(0)

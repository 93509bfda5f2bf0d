"""What tests of Codewords know that its guessers do not, and how they work its board."""

import itertools
import re
import string

from playwright.sync_api import expect

from tests.support.browser import button

COLOURS = ["red", "blue"]


def cards_of(state, colour):
    """The indexes of a stored state's unturned cards of that colour."""
    indexes = enumerate(state["colours"])
    return [index for index, own in indexes if own == colour and index not in state["turned"]]


def made_up_words(count):
    """In no built-in list."""
    endings = itertools.product(string.ascii_lowercase, repeat=2)
    return ["zq" + "".join(ending) for ending in itertools.islice(endings, count)]


def card(page, index):
    return page.locator(f'[data-card="{index}"]')


def give_hint(page, word, count):
    page.get_by_label("Your hint").fill(word)
    page.get_by_label("How many cards").select_option(count)
    button(page, "Give hint").click()


def turn_alone(page, state, index):
    card(page, index).click()
    button(page, f"Turn {state['words'][index].upper()}").click()
    expect(card(page, index)).to_have_accessible_name(re.compile(", turned$"))

"""What tests of Codewords know that its guessers do not."""

import itertools
import string

COLOURS = ["red", "blue"]


def cards_of(state, colour):
    """The indexes of a stored state's unturned cards of that colour."""
    indexes = enumerate(state["colours"])
    return [index for index, own in indexes if own == colour and index not in state["turned"]]


def made_up_words(count):
    """In no built-in list."""
    endings = itertools.product(string.ascii_lowercase, repeat=2)
    return ["zq" + "".join(ending) for ending in itertools.islice(endings, count)]

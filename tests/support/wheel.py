from tests.support.factories import act


def word_of(game):
    """The word in play, which only the server knows."""
    return game.state["round"]["card"]["word"]


def play_word(game, user, answer=None, flips=0):
    """Spin, open some tiles, and answer: rightly, unless `answer` is given. Gives the view."""
    act(game, user, "spin")
    for index in range(flips):
        act(game, user, "flip", index=index)
    return act(game, user, "answer", word=answer or word_of(game))["view"]


def slugs(view):
    return [topic["slug"] for topic in view["topics"]]

"""Words that are chosen before their games, in both games that ask for words."""

import json

import pytest

from games.archive import replays
from games.kinds import KINDS
from games.rules.contract import Viewer
from games.tables.options import latest_options
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import act, client_of, make_game, make_list

WORDS = ["apple", "brick", "cloud", "dwarf", "eagle", "flute"]
LIST = "word,clue\n" + "\n".join(f"{word},Number {at}." for at, word in enumerate(WORDS))

pytestmark = pytest.mark.parametrize("slug", ["wheel", "fiveletters"])


def set_words(slug, owner):
    kind, word_list = KINDS[slug], make_list(owner, LIST)
    options = latest_options(kind, kind.list_options(word_list.key))
    return kind.deal_set_words(options, whole=True), word_list


def start(slug, users, dealt, seed):
    return make_game(users, slug, dealt.options, material=dealt.material, seed=seed)


def next_word(game, user):
    if game.kind == "wheel":
        act(game, user, "spin")
        return game.state["round"]["card"]["word"]
    if game.version:
        act(game, user, "next")
    return game.state["material"]["answer"]


def give_up_all(game, users):
    order = []
    while game.is_playing:
        order.append(next_word(game, users[-1]))
        for user in users:
            act(game, user, "give_up")
    return order


def test_the_seed_sets_the_order_and_the_list_may_go(slug, host, member, outsider):
    dealt, word_list = set_words(slug, host)
    assert word_list.key not in json.dumps([dealt.options, dealt.material])
    word_list.delete()
    tables = [([member], "a"), ([member], "b"), ([member, outsider], "a")]
    one, other, same = (give_up_all(start(slug, u, dealt, seed), u) for u, seed in tables)
    assert one == same != other
    assert sorted(one) == sorted(other) == WORDS


def test_answers_are_kept_and_no_word_is_told_early(slug, host, member):
    dealt, word_list = set_words(slug, host)
    game, say = start(slug, [member], dealt, "a"), "answer" if slug == "wheel" else "guess"
    right = next_word(game, member)
    act(game, member, say, word=right)
    missed = next_word(game, member)
    act(game, member, say, word="house")
    if slug == "fiveletters":
        act(game, member, "give_up")
    next_word(game, member)
    clues = dict(dealt.words)
    assert KINDS[slug].answers(game) == [
        [(right, right, True, clues[right]), (missed, "house", False, clues[missed])]
    ]
    table = Table.load(game.pk)
    seen = json.dumps(replays.export(table, Viewer(0)), default=str)
    seen += client_of(member).get(game.get_absolute_url()).text
    assert {word for word in [*WORDS, word_list.key] if f'"{word}"' in seen} == {right, missed}
    assert list(replays.states(table, replays.stored_moves(game)))[-1] == table.state


def test_no_player_can_change_the_words(slug, host, member):
    kind = KINDS[slug]
    game = start(slug, [host, member], kind.deal_set_words(latest_options(kind, {})), "a")
    for change in ({"type": "topic", "topic": "set"}, {"type": "clues", "written_only": True}):
        with pytest.raises(Refusal):
            act(game, host, **change)


def test_no_words_are_refused(slug, db):
    with pytest.raises(Refusal) as refused:
        KINDS[slug].deal_set_words(latest_options(KINDS[slug], {}), [])
    assert refused.value.code == "no_words"

import pytest

from games.rules.codewords.forms import gives_away
from tests.games.rules.codewords.table import Table


def test_nobody_but_the_game_master_in_turn_can_act_before_the_hint():
    table = Table()
    assert table.waiting_on == [0]
    assert table.refusal(2, "vote", index=0).code == "no_hint"
    assert table.refusal(2, "end_turn").code == "no_hint"
    assert table.refusal(3, "vote", index=0).code == "not_your_turn"
    assert table.refusal(1, "hint", word="clue", count=1).code == "not_your_turn"
    assert table.refusal(2, "hint", word="clue", count=1).code == "not_master"


def test_a_turn_has_one_hint():
    assert Table().hint().refusal(0, "hint", word="more", count=1).code == "hint_given"


@pytest.mark.parametrize("count", [0, 1, 9, None])
def test_zero_and_unlimited_are_numbers_like_any_other(count):
    table = Table().hint(count)
    assert table.view()["hint"] == {"word": "clue", "count": count, "guesses": 0}
    assert table.waiting_on == [2]


@pytest.mark.parametrize("count", [-1, 65, 1.5, True, "2"])
def test_other_numbers_are_unreadable(count):
    assert Table().refusal(0, "hint", word="clue", count=count).code == "bad_action"


@pytest.mark.parametrize(
    ("word", "card"),
    [
        (" Apple ", "APPLE"),
        ("APPLES", "APPLE"),
        ("äpple", "APPLE"),
        ("app\u200ble", "APPLE"),
        ("ａｐｐｌｅ", "APPLE"),
        ("a-p-p-l-e", "APPLE"),
        ("apple’s", "APPLE"),
        ("apple-pie", "APPLE"),
        ("eagles", "EAGLE"),
        ("ice cream", "ICE CREAM"),
        ("icecreams", "ICE CREAM"),
        ("cream", "ICE CREAM"),
    ],
)
def test_an_unturned_card_in_any_plain_form_is_refused_by_name(word, card):
    refusal = Table().refusal(0, "hint", word=word, count=1)
    assert refusal.code == "hint_is_card"
    assert card in str(refusal)


def test_a_turned_card_may_be_a_hint():
    table = Table().hint()
    table.guess("hook")
    table.act(1, "hint", word="Hooks", count=1)
    assert table.state.hint.word == "hooks"


@pytest.mark.parametrize("word", ["", " ", "two words", "-", "a_b", "<b>", "top-", "🍎", "a\0b"])
def test_a_hint_is_one_word(word):
    assert Table().refusal(0, "hint", word=word, count=1).code == "not_one_word"


@pytest.mark.parametrize("word", ["o'clock", "x-ray", "007", "crème", "straße", "हिन्दी", "carpet"])
def test_a_word_may_have_digits_joints_and_any_script(word):
    assert Table().act(0, "hint", word=word, count=1).events[0]["word"] == word


def test_a_very_long_hint_is_refused_with_the_limit():
    assert "50" in str(Table().refusal(0, "hint", word="z" * 51, count=1))


FORMS = {
    "en": "box:boxes berry:berries knife:knives leaf:leaves mouse:mice drum:drumming dance:dancing"
    " fish:fished tie:tying spy:spied pilot:piloting glasses:glass bus:buses dice:die",
    "es": "luz:luces león:leones casa:casas rey:reyes árbol:arbol caña:cañas",
    "de": "apfel:äpfel haus:häuser katze:katzen fuß:füsse könig:koenige bus:busse koch:köchin"
    " gabel:gabeln königin:königinnen",
    "fr": "cheval:chevaux bateau:bateaux œil:yeux cœur:coeurs chou:choux clé:cles eau:l'eau",
}
STRANGERS = {
    "en": "car:carpet car:cares car:caring star:staring plan:planes corn:corner moth:mother"
    " wine:wing ear:earring ring:string be:bed",
    "es": "campana:campaña puerto:puerta mar:marco sol:solo",
    "de": "ball:ballon bau:baum ei:ein mark:markt",
    "fr": "port:porte chat:château pin:pince",
}


def pairs(table):
    return [(lang, *pair.split(":")) for lang, text in table.items() for pair in text.split()]


@pytest.mark.parametrize(("language", "card", "hint"), pairs(FORMS))
def test_plain_forms_give_a_card_away(language, card, hint):
    assert gives_away(hint, card, language)


@pytest.mark.parametrize(("language", "card", "hint"), pairs(STRANGERS))
def test_words_that_only_look_alike_do_not(language, card, hint):
    assert not gives_away(hint, card, language)

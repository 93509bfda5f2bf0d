import json

import pytest

from dictionary.lexicon.clues import MAX_CLUE_LENGTH, closest_sense, clue_from, mask, shorten


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("bake", "bake Baked BAKING bakes baker bakers bakery unbaked prebaked"),
        ("baker", "bakes baking"),
        ("run", "runs running runner ran runny"),
        ("cherry", "cherries cherrylike"),
        ("knife", "knives knifed penknife"),
        ("mouse", "mice mousetrap"),
        ("teeth", "tooth toothed"),
        ("cactus", "cacti cactuses"),
        ("potato", "potatoes"),
        ("ski", "skis skiing skier"),
        ("swimming", "swim swims swimmer swam"),
        ("fish", "fishes swordfish fishy"),
        ("cat", "cats catfish wildcats"),
        ("freezer", "frozen freezing"),
        ("café", "cafe cafés cafe\u0301s"),
        ("hair dryer", "hair hairs dryers drying hairdryer hairdryers"),
        ("zorblat", "zorblats zorblatted zorblating"),
        ("kaleidoscope", "kaleidoscopic"),
        ("garrulous", "garrulity"),
        ("whimsy", "whimsical"),
        ("кошка", "Кошка"),
    ],
)
def test_the_word_and_its_forms_become_asterisks(word, forms):
    assert set(mask(forms, word)) <= {"*", " "}


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("cat", "cattle category scatter cater"),
        ("ant", "plant and antenna"),
        ("car", "care caring carpet scar"),
        ("rain", "train grain brain"),
        ("ear", "early earth hear year"),
        ("chest of drawers", "a piece of furniture"),
        ("thermometer", "thermostat thermal"),
        ("plane", "planet plant"),
        ("c++", "(a language)"),
    ],
)
def test_words_that_only_look_alike_stay(word, text):
    assert mask(text, word) == text


def test_masking_keeps_the_sentence_around_the_word():
    assert mask("The baker's half-baked loaf.", "bake") == "The *****'s half-***** loaf."
    assert mask("An X-ray, or x ray.", "x-ray") == "An *****, or * ***."
    assert mask("这是一只猫吗", "猫") == "这是一只*吗"


def test_a_long_definition_is_cut_between_words():
    assert shorten("one two, three", 14) == "one two, three"
    assert shorten("one two, three", 13) == "one two…"
    assert shorten("x" * 50, 10) == "x" * 9 + "…"
    clue = clue_from("Something baked slowly. " * 30, "bake")
    assert len(clue) <= MAX_CLUE_LENGTH
    assert clue.split()[-1].rstrip("…") in {"Something", "*****", "slowly"}


MOUSE = [
    "A small device that moves a pointer on a screen.",
    "A quiet or shy person.",
    "Any of many rodents with long tails and pointed snouts.",
]


def test_the_sense_closest_to_the_written_clue_is_taken():
    assert closest_sense("mouse", "A small rodent with a thin tail.", MOUSE) == 2
    assert closest_sense("mouse", "You move it to point at things on the screen.", MOUSE) == 0


def test_no_sense_fits_on_vague_words_alone():
    assert closest_sense("mouse", "A small device for catching crumbs.", MOUSE) is None


def test_without_a_written_clue_the_first_fair_sense_is_taken():
    unfair = ["Alternative spelling of mows.", "plural of mous", "To mouse.", "A stupid bastard."]
    assert closest_sense("mouse", "", unfair) is None
    assert closest_sense("mouse", "", unfair + MOUSE) == 4


@pytest.mark.outside_data
def test_every_recorded_word_gets_a_clue_that_does_not_spell_it(outside_data):
    corpus = json.loads((outside_data / "free-dictionary/corpus_99_words.json").read_text())
    for word, body in corpus.items():
        meanings = [meaning for entry in body for meaning in entry["meanings"]]
        senses = [each["definition"] for meaning in meanings for each in meaning["definitions"]]
        assert closest_sense(word, "", senses) is not None, word
        assert not any(word in clue_from(sense, word).lower() for sense in senses), word


@pytest.mark.parametrize(
    ("word", "senses", "chosen"),
    [
        ("departure", ["The act of departing.", "A deviation from a plan or procedure."], 1),
        ("thirsty", ["(informal) Given to thirst.", "Parched."], 1),
        ("sailing", ["The act of sailing.", "Motion by sail.", "The time a ship leaves port."], 2),
        ("sailing", ["The act of sailing.", "Motion by sail."], 1),
        ("bat", ["A flying mammal; bats eat insects.", "A long club for hitting a hard ball."], 0),
        ("departure", ["The act of departing."], 0),
    ],
)
def test_a_sense_is_chosen_by_what_is_left_after_masking(word, senses, chosen):
    assert closest_sense(word, "", senses) == chosen

from games.rules.wheel.dealer import MAX_SKIPS, Deck, Senses
from tests.games.rules.wheel.table import Table, clued

BAT = [("bat", "A small nocturnal flying mammal.")]
CREDIT = {"name": "Wiktionary", "urls": ["https://en.wiktionary.org/wiki/bat"]}
SENSES = Senses(["A club for hitting a ball.", "Any flying mammal, such as fruit bats."], CREDIT)


def unclued(count):
    return [(f"word{number}", "") for number in range(count)]


def test_the_closest_sense_is_the_clue_and_its_link_waits_for_the_end_of_the_round():
    table = Table(own=BAT)
    table.look_up = lambda entry: SENSES
    assert table.spin()["clue"] == "Any flying mammal, such as fruit ****."
    assert table["clue_credit"] == {"name": "Wiktionary", "urls": []}
    assert table.solve()["clue_credit"] == CREDIT


def test_the_written_clue_serves_when_no_sense_fits_or_the_look_up_fails():
    for senses in (Senses(SENSES.texts[:1], CREDIT), Senses(failed=True), Senses()):
        table = Table(own=BAT)
        table.look_up = lambda entry, senses=senses: senses
        assert (table.spin()["clue"], table["clue_credit"]) == (BAT[0][1], None)


def test_written_clues_only_looks_nothing_up_and_leaves_out_words_without_one():
    table = Table(own=BAT + unclued(20))
    table.look_up = None
    table.act("clues", written_only=True)
    assert table.spin()["clue"] == BAT[0][1]
    assert table["topics"] == []


def test_written_clues_only_on_a_list_without_any_says_so():
    assert Table(written_only=True, own=unclued(3)).refusal("spin") == "no_written_clues"


def test_a_spin_skips_a_bounded_number_of_words_that_have_no_clue():
    table, asked = Table(own=unclued(30)), []
    table.look_up = lambda entry: asked.append(entry.word) or Senses()
    table.spin()
    assert len(asked) == MAX_SKIPS
    assert table.events == [{"type": "skipped", "seat": 0, "count": MAX_SKIPS}]
    assert (table["in_round"], table["topics"][0]["left"]) == (False, 30 - MAX_SKIPS)
    table.spin()
    assert len(set(asked)) == 2 * MAX_SKIPS


def test_an_outage_costs_neither_the_score_nor_a_word():
    table = Table(own=BAT + unclued(5))
    table.look_up = lambda entry: Senses(failed=True)
    assert table.spin().solve().word == "bat"
    assert table.refusal("spin") == "outage"
    table.act("timeout")
    assert (table["score"], table["topics"][0]["left"]) == (3, 5)
    table.look_up = lambda entry: Senses(["A unit of language."])
    assert table.spin()["clue"] == "A unit of language."


def test_words_are_dealt_in_the_order_foretold_which_depends_on_the_seed():
    deck, used = Deck(clued(*(word for word, _ in unclued(40)))), []
    foretold = [entry.word for entry in deck.upcoming("one", [], False)]
    for _ in range(40):
        used.append(deck.deal("one", used, False, lambda entry: Senses())["card"]["word"])
    assert used == foretold
    assert len(set(used)) == 40
    assert [entry.word for entry in deck.upcoming("two", [], False)] != foretold


def test_offensive_words_doubles_and_words_without_letters_are_not_dealt():
    deck = Deck(clued("bastard", "ice cream", "ice-cream", "?!"))
    assert [entry.word for entry in deck.upcoming("seed", [], False)] == ["ice cream"]

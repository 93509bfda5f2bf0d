import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from dictionary.lists import as_text
from dictionary.reader import Choice, preview, read_bytes
from dictionary.reader.reading import MAX_CLUE_LENGTH, is_word
from pwuca_core.refusals import Refusal

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

PIECES = [
    *("word", "clue", "Term", "back", "English", "owl", "OX", "é", "a b c", "1", "\u0301", "\0"),
    *("\n", "\n", "\n", "\r", "\t", "\t", ",", ",", ";", "|", " ", " - ", ":", '"', "#", "/S"),
    *("[n -S]", "<br>", "&#9;", "#separator:tab\n", "#html:true\n", "#deck column:1\n"),
    *("#columns:Front\tBack\n", "word,clue\n", "sep=;\n"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
columns = st.none() | st.integers(-1, 3)
choices = st.just(Choice()) | st.builds(Choice, columns, columns, st.none() | st.booleans())
words = st.text("abcdeéñ", min_size=1, max_size=8)
clues = st.lists(st.text('xyzé,;:"-', min_size=1, max_size=5), min_size=1, max_size=5).map(" ".join)


@seeded
@given(st.binary() | texts.map(str.encode), choices)
def test_anything_is_refused_or_read_as_a_list_that_survives_editing(data, choice):
    try:
        entries = read_bytes(data, choice).clues
    except Refusal:
        return
    assert entries and all(map(is_word, entries))
    assert all(len(clue) <= MAX_CLUE_LENGTH and "\t" not in clue for clue in entries.values())
    assert read_bytes(as_text(list(entries.items())).encode("utf-8-sig")).clues == entries


@seeded
@given(texts, choices)
def test_a_preview_sent_back_untouched_shows_the_same(text, choice):
    try:
        first = preview.of_text(text, choice, {})
    except Refusal:
        return
    mends = {fault.key: fault.text for fault in first.faults}
    assert preview.of_text(first.text.replace("\n", "\r\n"), choice, mends) == first


@seeded
@given(
    st.dictionaries(words, clues, min_size=1, max_size=8),
    st.sampled_from([("Term", "Definition"), ("MOTS", "Définitions"), ("wort", "hinweis")]),
    st.sampled_from(",;\t"),
    st.sampled_from([1, -1]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8-sig", "utf-16"]),
)
def test_a_saved_table_reads_as_it_was(entries, heading, separator, order, line_end, encoding):
    writer = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end)
    writer.writerows(row[::order] for row in [heading, *entries.items()])
    assert read_bytes(text.getvalue().encode(encoding)).clues == entries

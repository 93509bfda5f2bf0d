"""A stored list as text that reads back as the same list."""

import csv
import io

from dictionary.reader.layout import Layout
from dictionary.reader.recognising import recognise
from dictionary.reader.rows import TOP_ROWS


def as_text(lines: str) -> str:
    """`lines` has a word, a tab and a clue on each line."""
    if lines.count("\t\n") == lines.count("\n"):
        words = lines.replace("\t\n", "\n")
        if recognise(words.split("\n", TOP_ROWS)[:TOP_ROWS]).choice == Layout().choice:
            return words
    text = io.StringIO()
    text.write("word,clue\n")
    rows = (line[:-1].split("\t", 1) for line in io.StringIO(lines, newline="\n"))
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()

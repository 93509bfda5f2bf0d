import io
import itertools
import json
import string
import unicodedata

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from dictionary.lexicon.spelling import fold
from dictionary.reader import MAX_BYTES, read_bytes
from pwuca_core.refusals import Refusal


def read(text):
    return read_bytes(text.encode())


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_command_reports_words_in_order_and_what_it_skipped(tmp_path):
    (path := tmp_path / "list.txt").write_bytes(b"ice cream, Cat\r\ncat,")
    call_command("wordlist", path, "--json", stdout=(printed := io.StringIO()))
    report = json.loads(printed.getvalue())
    assert report["words"] == ["ice cream", "cat"]
    assert report["skipped"] == [{"line": 2, "text": "cat", "reason": "already in the list"}]
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("wordlist", tmp_path / "missing.txt")


@pytest.mark.parametrize(
    "text",
    [
        "café\nice cream\nowl",
        "café\rice cream\r\rowl\r",
        "café;ice cream;owl",
        "café\tice cream\n\t\nowl",
        " \"Café\" ,  “ICE\u00a0 cream”, 'owl' ",
        unicodedata.normalize("NFD", "café,ice cream,owl"),
        "1. café\n2) ice cream\n- owl",
        "# Comments, too\ncafé\nice cream\nowl",
        "Word\ncafé\nice cream\nowl",
        "Spellings for Friday\nword\ncafé\nice cream\nowl",
        "sep=;\nid;word;notes\n1;café;x\n2;ice cream;\n3;owl;y",
        "My list,,\n,,\n,Word,Clue\n,café,\n,ice cream,\n,owl,",
    ],
)
def test_lists_as_people_save_them_read_alike(text):
    assert list(read(text).clues) == ["café", "ice cream", "owl"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_encodings(encoding):
    reading = read_bytes("word;clue\r\nCœur;It beats – “thump”\r\n".encode(encoding))
    assert reading.clues == {"cœur": "It beats – “thump”"}


@pytest.mark.parametrize(
    "text",
    [
        'word,clue\nowl,"Hoots, at night"',
        "word,clue\nowl,Hoots, at night",
        'word, clue\nowl, "Hoots,\nat night"',
        "Clue\tWord\nHoots, at night\tOWL",
        "word;clue\nowl;Hoots, at night\nword;clue\n",
    ],
)
def test_clues(text):
    assert read(text).clues == {"owl": "Hoots, at night"}


@pytest.mark.parametrize("text", ["cat\nword\nowl", "cat,word,owl", "cat, word\nowl"])
def test_word_can_be_a_word(text):
    assert list(read(text).clues) == ["cat", "word", "owl"]


def test_a_workbook_reads_like_text():
    rows = [["Birds"], [], ["Word", "Clue"], [" Owl ", "Hoots"], [], [True], [7, "A number"]]
    reading = read_bytes(workbook([["Only notes here"]], rows))
    assert reading.clues == {"owl": "Hoots", "true": ""}
    assert [(skip.line, skip.reason) for skip in reading.skipped] == [
        (1, "above the header"),
        (7, "has digits or symbols"),
    ]


REFUSED = {
    "binary file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "Line 2 has a control character": "\ufefflantern\nowl\x1b[0m\nhedgehog".encode(),
    "type PDF": b"%PDF-1.7",
    "not a readable xlsx": b"PK\3\4 but no more",
    "each hold words": workbook([["cat"]], [["owl"]]),
    "No words": b" \n\n",
    "No words were found": b"Palabra;Pista\n",
    "has digits": b"123",
    "columns are a guess": b"word,word,clue\na,b,c",
    "looks like JSON": b'[\n{"word": "owl"},\n{"word": "cat"}\n]',
    "looks like a web page": b"<ul>\n<li>owl</li>\n<li>cat</li>\n</ul>",
    "Most of this is not words. It looks like numbers": b"total\n1200\n3400\n5600",
    "looks like sentences": b"The owl flew over the wood.\nThen it sat on a fence post.\nFin",
    "looks like code": b"def hoot():\n    print(1)\n    return\nhoot()",
    "line 2 and is never closed": b'word,clue\nowl,"hoots\ncat,purrs',
    "Line 1 has more than 200 columns": b"word,clue" + b",x" * 9000 + b"\nowl,hoots" * 20_000,
    "Line 2 has more than 200 columns": workbook([["owl"], {"XFD": "cat"}]),
    "Line 2 is too long": b"word,clue\nowl," + b"hoot " * 30_000,
    "longer than 60": ("a" + "\u0301\u0323" * 125_000).encode(),
    "clue is longer than 500": ("word,clue\nowl,a" + "\u0301\u0323" * 40_000).encode(),
    "most 500000 entries": b"a," * 600_000,
    "at most 10 MB": b"a" * (MAX_BYTES + 1),
    "at most 500000 entries": b"a\n" * 600_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_bytes(REFUSED[cause])


def test_300_000_words_in_over_5_mb_are_read():
    endings = itertools.islice(itertools.product(string.ascii_lowercase, repeat=4), 300_000)
    data = "\n".join("longish-words" + "".join(ending) for ending in endings).encode()
    assert len(data) > 5 * 2**20
    assert len(read_bytes(data).clues) == 300_000


def test_a_plain_list_may_be_one_long_line():
    words = ["".join(each) for each in itertools.product(string.ascii_lowercase, repeat=3)]
    assert list(read(", ".join(words * 2)).clues) == words


def test_empty_columns_after_a_heading_are_passed_over():
    assert read("word,clue" + "," * 9000 + "\nowl,hoots").clues == {"owl": "hoots"}


def test_a_run_of_accents_is_tidied_in_pieces():
    assert fold("E" + "\u0301\u0323" * 125_000 + " cafe\u0301") == "e cafe"

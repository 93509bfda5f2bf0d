import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from dictionary.reader import Choice, Unclear, read_bytes

CARDS = {"owl": "a bird that hoots", "fox": "red, sly hunter", "sea lion": "barks"}


def read(text, *choice):
    return read_bytes(text.encode(), Choice(*choice))


def cards(pattern, above=""):
    rows = (pattern.format(w=w, c=c, n=n) for n, (w, c) in enumerate(CARDS.items(), 1))
    return above + "\n".join(rows)


def command(path, *flags):
    call_command("wordlist", path, "--json", *flags, stdout=(printed := io.StringIO()))
    return json.loads(printed.getvalue())


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "heading",
    [
        *("Term/Definition", "FRONT/BACK", "vocabulary/meanings", "Words/Translations"),
        *("Palabras/Definiciones", "Término/Significado", "Anverso/Reverso", "vocablo/traduccion"),
        *(
            "Wörter/Übersetzungen",
            "Begriff/Erklärung",
            "Vorderseite/Rückseite",
            "Vokabel/Bedeutung",
        ),
        *("Mots/Définitions", "Terme/Sens", "Recto/Verso", "Vocabulaire/Traduction"),
        *("Spanish word/English meaning", "Word (English)/Hint:", "Animal/Description"),
        *("Answer/Clue", "Word/Deutsch", "Key terms/Definition(s)", "Word/What it is"),
    ],
)
def test_headings_in_either_order(heading, separator):
    word, clue = heading.split("/")
    assert read(cards(f'{{w}}{separator}"{{c}}"', f"{word}{separator}{clue}\n")).clues == CARDS
    assert read(cards(f'"{{c}}"{separator}{{w}}', f"{clue}{separator}{word}\n")).clues == CARDS


@pytest.mark.parametrize(
    "text",
    [
        *map(cards, ["{w}\t{c}", "{c}\t{w}", "{n}\t{w}\t{c}", "{w}\t{c}\tanimals", "{w} | {c}"]),
        *map(cards, ["{w} - {c}", "{w} – {c}", "{w}—{c}", "{w}: {c}", "{w} : {c}", "{w} = {c}"]),
        *map(cards, ["{n}. {w} - {c}", "- {w} -- {c}", "{w};{c}", '{w},"{c}"', "{c} - {w}"]),
        cards("{w} (n.) -{c}"),
        cards("{w}\t{c}", "Night animals\n\n"),
        cards("{w}\t<b>{c}</b>&nbsp;"),
        cards("{w} - {c}", "Term - Definition\n"),
        cards("{w} - {c}", "Vocabulary\n\n"),
        cards("{w}\t{c}", "# Week 3\n"),
        cards('{n},{w},noun,"{c}"', "Unit 4,,,\n,,,\nNo.,Term,Word type,Meaning\n"),
        cards("{c}\t{w}", "Front\tBack\n"),
        cards("{w}\t{c}\t", "#separator:tab\n#html:false\n#tags column:3\n"),
        cards(
            '"g#{n};x";Basic;Zoo::Night;{w};{c};wild',
            "#separator:Semicolon\n#guid column:1\n#notetype column:2\n#deck column:3\n"
            "#tags column:6\n",
        ),
        cards('{w},"<div class=""a"">{c}<br>\n</div>"', "#separator:comma\n#html:true\n"),
        cards("{w}[sound:{n}.mp3]|{c}<img src=x>", "#separator:Pipe\n#html:true\n"),
        cards('"{w}" "{c}"', "#separator:Space\n"),
        cards("noun\t{c}\t{w}", "#separator:tab\n#columns:Type\tMeaning\tTerm\n"),
    ],
)
def test_cards_as_people_and_programs_write_them(text):
    assert read(text).clues == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "3\nowl/SM\nfox\nswim/12,40",
        "3\n\tA comment\nowl/Nm\tpo:noun\nfox po:noun is:plural\nswim/G() po:verb",
        "3\nowl\nfox\nswim\n",
        "owl/SM\nfox/MS\nswim",
    ],
)
def test_hunspell(text):
    reading = read(text)
    assert (reading.clues, reading.skipped) == ({"owl": "", "fox": "", "swim": ""}, [])


@pytest.mark.parametrize(
    "text",
    [
        "OWL a night bird [n -S]\nOWLS <owl=n> [n]\nOX a cow, or a bull [n OXEN]",
        "OWL\ta night bird [n -S]\nOWLS\t<owl=n> [n]\nOX#\ta {cow=n}, or a bull [n OXEN]",
        "owl a night bird [n -S]\nowls <owl=n> [n]\nox a cow, or a bull [n OXEN]",
        "Club words, 2020 edition\n\nOWL a night bird\nOWLS\nOX  a cow, or a bull",
    ],
)
def test_lexicons(text):
    assert read(text).clues == {"owl": "a night bird", "owls": "", "ox": "a cow, or a bull"}


@pytest.mark.parametrize(
    "words",
    [
        "cat,dog\nowl,fox\nhen,ant",
        "cat, dog, piece of cake\nowl, fox, once in a while",
        "ice cream, hot dog\ncat, polar bear\nsea lion, owl",
        "cat\tdog\thare\nowl\tfox\tsea lion",
        "front, back, left, right\nup, down, in, out",
        "left,right\nfront,back\nup,down",
        "Left,Right\nFront,Back\nUp,Down",
        "cat\tpiece of cake\tdog",
        "term\nback\nmeaning",
        "cat, back\ndog, owl",
        "DNA test\nTV show\nUSB stick",
        "ICE CREAM\nPIECE OF CAKE\nONCE IN A WHILE",
        "mother-in-law\nwell-known saying",
    ],
)
def test_plain_lists_stay_plain(words):
    cells = words.lower().replace("\n", ",").replace("\t", ",").split(",")
    assert read(words).clues == {cell.strip(): "" for cell in cells}


@pytest.mark.parametrize("text", ["Palabras\nbúho\nzorro", "1,búho\n2,zorro", "búho\t90\nzorro\t8"])
def test_a_lone_column_of_words(text):
    assert read(text).clues == {"búho": "", "zorro": ""}


@pytest.mark.parametrize(
    "text",
    [
        "búho\towl\nzorro\tfox",
        "búho,owl\nzorro,fox\ngallina,hen",
        "owl,night bird\nfox,sly hunter\nhen,egg layer",
        "sea lion\tcat\nowl\tpiece of cake\npolar bear\then",
        "Spanish,English\nbúho,owl",
        "Animal\tFact\nowl\thoots at night\nfox\tlives in a den",
    ],
)
def test_a_guess_is_not_made_silently(text):
    with pytest.raises(Unclear):
        read(text)


def test_a_card_for_word_is_no_heading():
    assert read("word - a unit\nowl - a bird").clues == {"word": "a unit", "owl": "a bird"}


def test_the_command_names_the_flags_that_settle_a_guess(tmp_path):
    (path := tmp_path / "cards.txt").write_text("búho\towl\nzorro\tfox", "utf-8")
    with pytest.raises(CommandError, match="--word-column 1 --clue-column 2"):
        command(path)
    assert command(path, "--word-column=1")["clues"] == {"búho": "owl", "zorro": "fox"}
    assert command(path, "--word-column=2", "--heading")["clues"] == {"fox": "zorro"}
    assert command(path, "--clue-column=1")["clues"] == {"owl": "búho", "fox": "zorro"}
    assert command(path, "--clue-column=0")["words"] == ["búho", "zorro"]
    assert command(path, "--word-column=0")["words"] == ["búho", "owl", "zorro", "fox"]
    with pytest.raises(CommandError, match="no column 3"):
        command(path, "--word-column=3")
    with pytest.raises(CommandError, match="same column"):
        command(path, "--word-column=1", "--clue-column=1")
    path.write_text("Animal\tFact\nowl\thoots at night\nfox\tlives in a den")
    with pytest.raises(CommandError, match="--heading or --no-heading"):
        command(path)
    assert command(path, "--heading")["words"] == ["owl", "fox"]
    assert command(path, "--no-heading")["words"] == ["animal", "owl", "fox"]


@pytest.mark.outside_data
def test_the_samples(outside_data):
    folder = outside_data / "lists"
    samples = [*csv.reader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t")][1:]
    assert samples
    for name, words, clue in samples:
        clue, may_ask, _question = clue.partition(" (or a question")
        report = command(folder / name, *["--word-column=1"] * bool(may_ask))
        assert (name, report["words"], report["skipped"]) == (name, words.split(","), [])
        assert report["clues"].get(report["words"][0], "") == clue

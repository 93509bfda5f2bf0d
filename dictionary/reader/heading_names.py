"""What people call their columns, in English, Spanish, German and French."""

import re
from typing import Literal

from dictionary.lexicon.spelling import fold
from dictionary.reader.reading import bare

Role = Literal["word", "clue", "language", "other"]

# In the singular and without accents. Where two columns compete, the earlier name wins.
_WORD = """
    word palabra wort worter mot term termino begriff terme vocabulary vocab vocabulario vocablo
    vokabel vokabular wortschatz vocabulaire vocable headword keyword lemma lema lemme stichwort
    suchwort fachbegriff losungswort concept concepto phrase frase expression expresion ausdruck
    entry entrada eintrag entree front anverso frente delante vorderseite vorne recto avant devant
    answer respuesta antwort reponse solution solucion losung
"""
_CLUE = """
    clue pista hinweis umschreibung indice hint tipp definition definicion def meaning significado
    bedeutung sens signification translation traduccion ubersetzung uebersetzung traduction
    description descripcion beschreibung explanation explicacion erklarung erklaerung
    erlauterung explication gloss back reverso dorso detras ruckseite rueckseite hinten verso dos
    arriere question pregunta frage synonym sinonimo synonyme
"""
_LANGUAGE = """
    english ingles inglesa englisch anglais spanish espanol espanola castellano spanisch espagnol
    german aleman alemana deutsch allemand french frances francesa franzosisch francais italian
    italiano italienisch italien latin latein portuguese portugues portugiesisch portugais dutch
"""
_OTHER = """
    id no nr num number numero nummer note nota notiz comment tag etiqueta example sentence ejemplo
    beispiel beispielsatz exemple level nivel niveau category categoria kategorie categorie topic
    tema thema theme unit lesson type tipo class pos part speech wortart gender genero genre count
    frequency pronunciation pronunciacion aussprache prononciation image audio deck page
"""
_FILLER = "the of in or a key new my target la el le les de en du das die der clave cle"
_ROLES: list[tuple[Role | None, str]] = [
    (None, _FILLER),
    ("other", _OTHER),
    ("clue", _CLUE),
    ("word", _WORD),
    ("language", _LANGUAGE),
]
_NAMES = {
    name + ending: (role, rank)
    for ending in ("s", "es", "e", "n", "en", "")
    for role, names in _ROLES
    for rank, name in enumerate(names.split())
    if (role and len(name) > 2) or not ending
}
_ASIDE = re.compile(r"\([^()]*\)")

WORD_HEADINGS = {"word", "words"}
CLUE_HEADINGS = {"clue", "clues"}
LONE_HEADINGS = {"palabra", "palabras", "wort", "worter", "mot", "mots", "vokabel", "vokabeln"} | {
    *("vocab", "vocabulary", "vocabulario", "vocabulaire", "wortschatz")
}
"""Above a single column, these are hardly its first word."""


def name_of(cell: str) -> str:
    return fold(_ASIDE.sub("", bare(cell))).strip(" :*.#")


def role_of(name: str) -> tuple[Role | None, int]:
    """What a heading names, and its rank. "Spanish word" heads words, "word meaning" clues."""
    parts = [_NAMES.get(part) for part in re.split("[ /_-]+", name)]
    known = [part for part in parts if part]
    if len(known) == len(parts):
        for role, _names in _ROLES[1:]:
            if ranks := [rank for own, rank in known if own == role]:
                return role, min(ranks)
    return None, 0

"""Which English words are forms of one another: BAKE, baked, baking, baker and unbaked are."""

import re
from functools import lru_cache

from dictionary.lexicon.english import is_listed

_VOWEL_ENDINGS = ("ed", "ing", "er", "est", "or", "y", "ish", "able", "al", "ist", "ery", "ion")
_CONSONANT_ENDINGS = ("ful", "less", "like", "ness", "ment", "hood", "ship")
_PREFIXES = ("un", "re", "non", "pre", "mis", "dis")
_SHORT_SYLLABLE = re.compile(r"(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$")

_IRREGULAR_ROWS = """
    child children, foot feet, goose geese, louse lice, mouse mice, ox oxen, person people,
    tooth teeth, die dice dying, lie lay lain lying, tie tying, begin began begun, bend bent,
    bite bit bitten, bleed bled, blow blew blown, break broke broken, bring brought, build built,
    burn burnt, buy bought, catch caught, choose chose chosen, come came, creep crept, deal dealt,
    dig dug, do did done, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven,
    eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
    fly flew flown, forget forgot forgotten, freeze froze frozen, get got, give gave given,
    go went gone, grind ground, grow grew grown, hang hung, hear heard, hide hid hidden,
    hold held, keep kept, kneel knelt, know knew known, lay laid, lead led, learn learnt,
    leave left, lend lent, light lit, lose lost, make made, mean meant, meet met, pay paid,
    ride rode ridden, ring rang rung, rise rose risen, run ran, saw sawn, say said, see saw seen,
    seek sought, sell sold, send sent, sew sewn, shake shook shaken, shine shone, shoot shot,
    show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, sleep slept,
    slide slid, speak spoke spoken, spend spent, spin spun, spring sprang sprung, stand stood,
    steal stole stolen, stick stuck, sting stung, strike struck, swear swore sworn, sweep swept,
    swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told,
    think thought, throw threw thrown, wake woke woken, wear wore worn, weave wove woven,
    weep wept, win won, write wrote written, good better best, bad worse worst
"""
_IRREGULAR = {row.split()[0]: row.split()[1:] for row in _IRREGULAR_ROWS.split(",")}
_IRREGULAR_ROOTS = {form: root for root, forms in _IRREGULAR.items() for form in forms}
_PLURAL_ENDINGS = {"f": "ves", "fe": "ves", "man": "men", "us": "i", "um": "a", "is": "es"}


def gives_away(token: str, word: str) -> bool:
    """Whether `token` is `word`, a form of it, or a compound of it. Both are folded."""
    if not roots(word).isdisjoint(roots(token)) or (len(word) > 2 and token in _forms(word)):
        return True
    if _share_a_long_stem(token, word) or any(
        token.startswith(prefix) and word in roots(token.removeprefix(prefix))
        for prefix in _PREFIXES
        if len(word) > 3
    ):
        return True
    halves = ((token[:cut], token[cut:]) for cut in range(3, len(token) - 2))
    # Two three-letter halves meet by chance too often: a carpet is no pet.
    return len(token) > 6 and any(
        (left == word and is_listed(right, "everyday"))
        or (is_listed(left, "everyday") and word in roots(right))
        for left, right in halves
    )


@lru_cache(maxsize=4096)
def roots(word: str) -> frozenset[str]:
    """`word` and the words that it is made from by endings: bakers, baker and bake."""
    found = {word}
    if word in _IRREGULAR_ROOTS:
        found.add(_IRREGULAR_ROOTS[word])
    for cut in range(max(2, len(word) - 5), len(word)):
        for root in (word[:cut] + end for end in ("", "e", "y", *_PLURAL_ENDINGS)):
            # A topic may hold words that our lists lack, and their plurals must not slip through.
            is_word = word == root + "s" or is_listed(root, "standard")
            if is_word and len(root) > 2 and word in _forms(root):
                found |= roots(root) if len(root) < len(word) else {root}
    return frozenset(found)


def _share_a_long_stem(one: str, other: str) -> bool:
    """Catches relatives whose endings follow no simple rule: garrulous and garrulity."""
    shorter = min(len(one), len(other))
    stem = 5 if shorter == 6 else max(6, shorter - 3)
    return shorter >= 6 and one[:stem] == other[:stem]


def _forms(root: str) -> set[str]:
    """What the rules of spelling make of `root`, whether or not these are words."""
    ends_in_y = root.endswith("y") and root[-2] not in "aeiou"
    stems = {root}
    if root.endswith("e"):
        stems = {root[:-1]}
    elif ends_in_y:
        stems = {root[:-1] + "i", root}
    elif _SHORT_SYLLABLE.search(root):
        one_syllable = len(re.findall(r"[aeiouy]+", root)) == 1
        stems = {root + root[-1]} | (set() if one_syllable else {root})
    forms = {stem + ending for stem in stems for ending in _VOWEL_ENDINGS}
    soft = root[:-1] + "i" if ends_in_y else root
    forms |= {soft + ending for ending in _CONSONANT_ENDINGS}
    forms |= {root + "s", root + "like"}
    if root.endswith(("ee", "oe", "ye", "ge")):
        forms.add(root + "ing")
    if len(root) > 3:
        forms.add(soft + "ly")
    if ends_in_y or root.endswith(("s", "x", "z", "ch", "sh", "o")):
        forms.add(soft + "es")
    for ending, plural in _PLURAL_ENDINGS.items():
        if root.endswith(ending):
            forms.add(root.removesuffix(ending) + plural)
    return forms

"""Whether a name or a title would offend."""

import re

from dictionary.lexicon.english import unfit_name_words

_LEET = str.maketrans("013457@$", "oieastas")
# Only what stands inside no innocent word or name: "cunt" would refuse Scunthorpe.
_ANYWHERE = re.compile(
    "fuck|nigger(?!t)|faggot|asshole|arsehole|cocksuck|dickhead|shithead|bullshit"
)
_INNOCENT = re.compile("snigger")


def is_unfit_name(text: str) -> bool:
    """Whether a name is offensive. Its accents and look-alike letters are ASCII already."""
    split_at_capitals = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()
    for reading in (text.lower(), split_at_capitals, split_at_capitals.translate(_LEET)):
        words = re.findall("[a-z]+", reading)
        spelt_out = "".join(word if len(word) == 1 else " " for word in words).split()
        for word in (*words, *spelt_out):
            if word in unfit_name_words() or _ANYWHERE.search(_INNOCENT.sub(" ", word)):
                return True
    return False

"""Reading the names that a teacher pastes. Pure."""

import re

from pwuca_core.text import one_line

_BULLET = re.compile(r"^(\d+[.):]?\s+|\d+[.)]|[-*•·–]\s*)")
_ADDRESS = re.compile(r"\S+@\S+")
_HEADINGS = {
    *("name", "names", "first name", "first name last name", "pupil", "pupils", "student"),
    *("students", "nombre", "nombres", "alumno", "alumnos", "vorname", "vorname nachname"),
    *("schüler", "nom", "prénom", "nom prénom", "élève", "élèves"),
}


def names_in(pasted: str) -> list[str]:
    """One a line, as a register or a spreadsheet has them, or all on one line with commas.

    Numbers, bullets, email addresses and a heading are left out.
    """
    lines = [line for line in pasted.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split("[,;\t]", lines[0])
    names = (_BULLET.sub("", one_line(_ADDRESS.sub("", line))).strip(' ,;"') for line in lines)
    found = [name for name in names if name]
    return found[1:] if found and found[0].casefold() in _HEADINGS else found

"""A saved file as text."""

from django.utils.translation import gettext as _

from dictionary.reader import spreadsheet
from dictionary.reader.reading import MAX_BYTES, Unreadable, too_large
from pwuca_core.decoding import decode

_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "xls/doc",
    b"\x1f\x8b": "gzip",
}


def to_text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(b"PK\3\4"):
        return spreadsheet.to_text(data)
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            message = _("This is a file of type %(type)s. Save it as text, CSV or xlsx.")
            raise Unreadable(message % {"type": name})
    if (text := decode(data)) is None:
        raise Unreadable(_("This is a binary file, not text. Save the list as text, CSV or xlsx."))
    return text

"""Turns a saved file back into text."""

import codecs
import re

from django.utils.translation import gettext as _

from dictionary.reader.reading import Unreadable

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "xls/doc",
    b"\x1f\x8b": "gzip",
}
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]")


def decode(data: bytes) -> str:
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            message = _("This is a file of type %(type)s. Save it as text, CSV or xlsx.")
            raise Unreadable(message % {"type": name})
    try:
        text = data.decode(_encoding(data)).rstrip("\x1a\0")
    except UnicodeDecodeError:
        text = "\0"
    if (found := _CONTROL.search(text)) and len(_CONTROL.findall(text[:2000])) * 8 < len(
        text[:2000]
    ):
        message = _("Line %(line)s has a control character, as binary files do. Save it as text.")
        raise Unreadable(message % {"line": text.count("\n", 0, found.start()) + 1})
    if found:
        raise Unreadable(_("This is a binary file, not text. Save the list as text, CSV or xlsx."))
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    if start[1::2].count(0) * 4 > len(start):
        return "utf-16-le"
    if start[::2].count(0) * 4 > len(start):
        return "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if _UTF8_ACCENT.search(data) and b"\0" not in data:
            message = _(
                "Line %(line)s is in another encoding than the rest. Save the file as UTF-8."
            )
            raise Unreadable(message % {"line": data.count(b"\n", 0, error.start) + 1}) from None
        return "cp1252"
    return "utf-8"

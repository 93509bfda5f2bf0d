"""Bring the translations up to date with the source: .venv/bin/python -m scripts.messages [NEW...]

It adds new messages to the .po files, drops old ones, and compiles what the site reads. That is
committed, so only this script needs gettext. An argument is the code of a language to begin.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "pwuca_site" / "locale"
SOURCES = ["accounts", "dictionary", "events", "friends", "games", "lobbies", "moderation"]
SOURCES += ["pwuca_core", "pwuca_site", "templates"]
DOMAINS = {"django": "html,txt,py", "djangojs": "js"}
WIDTH = 1000


def extract(language: str = "xx") -> dict[str, polib.POFile]:
    """Each domain's messages, as the source has them now, with Django's plural rule."""
    with tempfile.TemporaryDirectory() as name:
        # In a copy, because Django writes beside the files that it reads.
        folder = Path(name)
        left_out = shutil.ignore_patterns("__pycache__", "data", "locale", "messages", "migrations")
        for source in SOURCES:
            shutil.copytree(ROOT / source, folder / source, ignore=left_out)
        (folder / "locale").mkdir()
        env = {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}
        for domain, endings in DOMAINS.items():
            command = [sys.executable, "-P", "-m", "django", "makemessages", "--add-location=file"]
            command += ["-l", language, f"--domain={domain}", f"--extension={endings}", "-v0"]
            subprocess.run(command, cwd=folder, env=env, check=True)
        found = folder / "locale" / language / "LC_MESSAGES"
        return {domain: polib.pofile(found / f"{domain}.po") for domain in DOMAINS}


def catalogues() -> Iterator[tuple[str, str, polib.POFile]]:
    """Each language, domain and file."""
    for path in sorted(LOCALE.glob("*/LC_MESSAGES/*.po")):
        yield path.parent.parent.name, path.stem, polib.pofile(path, wrapwidth=WIDTH)


def forms(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def plural_rule(catalogue: polib.POFile) -> tuple[int, str]:
    """How many forms there are, and which one `n` takes. gettext's C is JavaScript too."""
    header = catalogue.metadata.get("Plural-Forms", "")
    if not (rule := re.fullmatch(r"nplurals=(\d); *plural=([n\d ()<>=!&|%?:]+);?", header)):
        sys.exit(f"{catalogue.fpath} needs a Plural-Forms header.")
    return int(rule[1]), rule[2]


def compiled(language: str, domain: str, catalogue: polib.POFile) -> tuple[Path, bytes]:
    if domain == "django":
        return LOCALE / language / "LC_MESSAGES" / "django.mo", catalogue.to_binary()
    messages = {
        "\0".join(filter(None, [entry.msgid, entry.msgid_plural])): forms(entry)
        for entry in catalogue.translated_entries()
    }
    text = json.dumps(messages, ensure_ascii=False, separators=(",\n", ":"))
    script = f"// Made by scripts/messages.py.\nglobalThis.translations = {text};\n"
    script += f"globalThis.pluralForm = (n) => Number({plural_rule(catalogue)[1]});\n"
    path = ROOT / "pwuca_site" / "static" / "site" / "messages" / f"{language}.js"
    return path, script.encode()


def begin(language: str) -> None:
    folder = LOCALE / language / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain, catalogue in extract(language).items():
        catalogue.metadata["Language"] = language
        catalogue.save(str(folder / f"{domain}.po"))


def main(*new_languages: str) -> None:
    for language in new_languages:
        begin(language)
    wanted = extract()
    for language, domain, catalogue in catalogues():
        catalogue.merge(wanted[domain])
        catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
        numbers = range(plural_rule(catalogue)[0])
        for entry in (entry for entry in catalogue if entry.msgid_plural):
            entry.msgstr_plural = {each: entry.msgstr_plural.get(each, "") for each in numbers}
        catalogue.sort(key=lambda entry: (entry.occurrences[0], entry.msgid))
        catalogue.save()
        path, content = compiled(language, domain, catalogue)
        path.write_bytes(content)
        if missing := len(catalogue.untranslated_entries()):
            print(f"{missing} to translate in {catalogue.fpath}")


if __name__ == "__main__":
    main(*sys.argv[1:])

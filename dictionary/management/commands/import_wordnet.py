import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from dictionary import wordnet
from dictionary.lexicon.wordnet_files import UnreadableWordNet
from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Load WordNet as offline definitions. It is safe to run again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="/usr/share/wordnet on Debian")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        try:
            count = wordnet.import_folder(folder, lambda batches: tqdm(batches, "WordNet"))
        except UnreadableWordNet as error:
            raise CommandError(f"{error} Name the folder that holds WordNet's data.noun.") from None
        self.stdout.write(json.dumps({"words": count}) if options["json"] else f"{count} words.")

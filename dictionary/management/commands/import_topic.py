import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from accounts.management.base import DatabaseCommand
from dictionary import lists
from dictionary.models import WordList
from dictionary.reader import read_path


class Command(DatabaseCommand):
    help = "Make a topic from a word list file, or replace the words of the topic with that name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, name: str, file: Path, **options: Any) -> None:
        reading = read_path(file)
        name = lists.clean_name(name)
        topic = WordList.objects.topics().filter(name__iexact=name).first() or WordList(name=name)
        lists.save_list(topic, reading)
        if options["json"]:
            skipped = [asdict(skip) for skip in reading.skipped]
            self.stdout.write(
                json.dumps({"key": topic.key, "size": topic.size, "skipped": skipped})
            )
        else:
            self.stdout.write(f"{topic.name}: {topic.size} words, {len(reading.skipped)} skipped.")

import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dictionary import lists
from dictionary.management.list_files import add_file_arguments, read_file
from dictionary.models import WordList
from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Make a topic from a word list file, or replace the words of the topic with that name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        add_file_arguments(parser)

    def handle(self, *args: Any, name: str, file: Path, **options: Any) -> None:
        reading = read_file(file, options)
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

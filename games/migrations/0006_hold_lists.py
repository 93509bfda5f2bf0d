"""Word Wheel used to keep every list on its menu for good. Now a game holds those that it plays.

A version that a Crossword game used stays for good, and so does one that no game names: another
program dealt it. Pruning drops whatever is left with no list and no hold.
"""

from typing import Any

from django.db import migrations


def hold_lists(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(alias)
    versions = apps.get_model("dictionary", "ListVersion").objects.using(alias)
    holds = apps.get_model("dictionary", "ListHold").objects.using(alias)
    stored, on_a_menu = set(versions.values_list("pk", flat=True)), set()
    wheels = games.filter(kind="wheel").values_list("pk", "status", "state")
    for game_id, status, state in wheels.iterator(100):
        for topic in state["topics"]:
            key, _colon, version = topic["source"].partition(":")
            if not version or int(version) not in stored:
                continue
            on_a_menu.add(int(version))
            is_played = topic["slug"] == state["topic"] or topic["left"] != topic["size"]
            if status == "playing" and is_played:
                holds.create(version_id=int(version), holder=game_id, list_key=key)
    materials = games.filter(kind="crossword").values_list("material", flat=True)
    for version in on_a_menu - {each.get("list_version") for each in materials.iterator()}:
        versions.filter(pk=version).update(was_dealt=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_labels"), ("dictionary", "0005_drop_whole_lists")]

    operations = [migrations.RunPython(hold_lists, migrations.RunPython.noop)]

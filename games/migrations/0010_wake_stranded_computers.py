from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def wake(apps: Apps, schema_editor: Any) -> None:
    """Computer players who were left alone in a round of Codewords get a turn, to end it."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    idle = games.filter(kind="codewords", status="playing", bot_due_at=None, paused_at=None)
    rounds = idle.filter(seats__bot_level__isnull=False).values_list("pk", "state")
    for key in {key for key, state in rounds if state["gone"]}:
        games.filter(pk=key).update(bot_due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("games", "0009_faces")]
    operations = [migrations.RunPython(wake, migrations.RunPython.noop)]

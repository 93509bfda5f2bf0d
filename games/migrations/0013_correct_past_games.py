"""Finish earlier annulments, and take deleted accounts' list names out of their games."""

from typing import Any

from django.db import migrations

from games.kinds.wheel import past_games


def _rows(apps: Any, schema_editor: Any, *models: str) -> list[Any]:
    alias = schema_editor.connection.alias
    return [apps.get_model(model).objects.using(alias) for model in models]


def finish_annulments(apps: Any, schema_editor: Any) -> None:
    games, seats, bests = _rows(apps, schema_editor, "games.Game", "games.Seat", "games.WheelBest")
    # Nothing else left people who finished a game online with ranks and no results.
    unjudged = seats.filter(result="", game__status="finished", game__mode="online")
    found = games.filter(pk__in=unjudged.exclude(rank=None).values("game"))
    found = found.exclude(seats__bot_level__gt=0).exclude(seats__result__gt="")
    for game in found.iterator(chunk_size=20):
        games.filter(pk=game.pk).update(is_annulled=True)
        game.seats.update(rank=None)
        game.word_attempts.all().delete()
        if game.kind == "wheel":
            past_games.take_back_bests(game, bests, seats)


def unname_lists(apps: Any, schema_editor: Any) -> None:
    games, seats = _rows(apps, schema_editor, "games.Game", "games.Seat")
    [lists] = _rows(apps, schema_editor, "dictionary.WordList")
    left = seats.filter(kind="wheel", user=None, name="Deleted player")
    for game in games.filter(pk__in=left.values("game")).iterator(chunk_size=20):
        past_games.unname_lists(game, lists)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_annulled_games"), ("dictionary", "0001_initial")]

    operations = [
        migrations.RunPython(finish_annulments, migrations.RunPython.noop),
        migrations.RunPython(unname_lists, migrations.RunPython.noop),
    ]

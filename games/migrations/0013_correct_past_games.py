"""Finish earlier annulments, and take deleted accounts' list names out of their games."""

from typing import Any

from django.db import migrations

from games.kinds.wheel import past_games


def finish_annulments(apps: Any, _editor: Any) -> None:
    games, seats = (apps.get_model("games", name).objects for name in ("Game", "Seat"))
    # Nothing else left people who finished a game online with ranks and no results.
    unjudged = seats.filter(result="", game__status="finished", game__mode="online")
    found = games.filter(pk__in=unjudged.exclude(rank=None).values("game"))
    found = found.exclude(seats__bot_level__gt=0).exclude(seats__result__gt="")
    for game in found.iterator(chunk_size=20):
        games.filter(pk=game.pk).update(is_annulled=True)
        game.seats.update(rank=None)
        game.word_attempts.all().delete()
        if game.kind == "wheel":
            past_games.take_back_bests(game, apps.get_model("games", "WheelBest").objects, seats)


def unname_lists(apps: Any, _editor: Any) -> None:
    games, seats = (apps.get_model("games", name).objects for name in ("Game", "Seat"))
    left = seats.filter(kind="wheel", user=None, name="Deleted player")
    for game in games.filter(pk__in=left.values("game")).iterator(chunk_size=20):
        past_games.unname_lists(game, apps.get_model("dictionary", "WordList").objects)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_annulled_games"), ("dictionary", "0001_initial")]

    operations = [
        migrations.RunPython(finish_annulments, migrations.RunPython.noop),
        migrations.RunPython(unname_lists, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def ask_for_totals(apps, schema_editor):
    """Each player's row begins stale. The server counts it, so an upgrade waits for no history."""
    alias, totals = schema_editor.connection.alias, apps.get_model("games", "Totals")
    seats = apps.get_model("games", "Seat").objects.using(alias).exclude(user=None)
    players = seats.order_by().values_list("user", flat=True).distinct()
    totals.objects.using(alias).bulk_create((totals(user_id=key) for key in players), 1000)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_barred_sign_ons"),
        ("games", "0016_best_play_puzzles"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Totals",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "by_kind",
                    models.JSONField(
                        default=dict, help_text="The fields of a `counting.Tally` for each."
                    ),
                ),
                (
                    "last_ended_at",
                    models.DateTimeField(help_text="Of the games that are counted.", null=True),
                ),
                (
                    "is_stale",
                    models.BooleanField(default=True, help_text="With the user's rivalries."),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_stale", True)), fields=["user"], name="stale_totals"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField()),
                ("ahead", models.PositiveIntegerField()),
                ("behind", models.PositiveIntegerField()),
                ("latest", models.DateTimeField(help_text="When their latest game began.")),
                (
                    "rival",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["user", "-games", "rival"], name="most_met")],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "rival"), name="one_rivalry")
                ],
            },
        ),
        migrations.RunPython(ask_for_totals, migrations.RunPython.noop),
    ]

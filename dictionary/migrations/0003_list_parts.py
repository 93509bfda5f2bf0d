import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0002_labels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ListIndex",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="dictionary.listversion",
                    ),
                ),
                ("starts", models.BinaryField()),
                ("traits", models.BinaryField()),
                ("digests", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="listversion",
            name="byte_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="listversion",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="list_versions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="listversion",
            name="was_dealt",
            field=models.BooleanField(default=False, help_text="It is kept for good."),
        ),
        migrations.CreateModel(
            name="ListHold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("holder", models.CharField(db_index=True, max_length=40)),
                ("list_key", models.CharField(blank=True, max_length=16)),
                ("until", models.DateTimeField(null=True)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holds",
                        to="dictionary.listversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ListPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "start",
                    models.PositiveIntegerField(help_text="How many entries come before these."),
                ),
                ("lines", models.TextField(help_text="Each is a word, a tab and a clue.")),
                (
                    "version",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="dictionary.listversion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("version", "start"), name="one_list_part")
                ],
            },
        ),
    ]

from django.conf import settings
from django.db import migrations, models

import dictionary.models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0005_drop_whole_lists"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="appeal",
            name="one_open_appeal",
        ),
        migrations.AddField(
            model_name="appeal",
            name="language",
            field=models.CharField(
                choices=dictionary.models.language_choices,
                default="en",
                max_length=2,
                verbose_name="language",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="language",
            field=models.CharField(
                choices=dictionary.models.language_choices,
                default="en",
                max_length=2,
                verbose_name="language",
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="word",
            field=models.CharField(max_length=60, verbose_name="word"),
        ),
        migrations.AddConstraint(
            model_name="appeal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")),
                fields=("word", "language", "user"),
                name="one_open_appeal",
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(fields=("word", "language"), name="one_ruling"),
        ),
    ]

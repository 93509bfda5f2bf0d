from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0011_puzzles")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_annulled",
            field=models.BooleanField(default=False, verbose_name="Annulled"),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("friends", "0002_friendships_and_challenges"),
    ]

    operations = [
        migrations.AddField(
            model_name="place",
            name="language",
            field=models.CharField(default="en", max_length=2),
        ),
    ]

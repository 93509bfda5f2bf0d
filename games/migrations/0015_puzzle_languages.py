from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_clocks"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzletry",
            name="language",
            field=models.CharField(default="en", max_length=2),
        ),
    ]

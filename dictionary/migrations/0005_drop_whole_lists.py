from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("dictionary", "0004_split_lists")]

    operations = [migrations.RemoveField(model_name="listversion", name="entries")]

from django.db import migrations

from pwuca_core.text import name_key


def fill(apps, schema_editor):
    """Of accounts whose names look alike, one that has the key keeps it, or else the oldest gets it."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    for user in list(users.filter(name_key="").order_by("pk")):
        key = name_key(user.username)
        if (
            user.is_guest
            or not users.filter(is_guest=False, name_key=key).exclude(name_key="").exists()
        ):
            users.filter(pk=user.pk).update(name_key=key)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_notice_links")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

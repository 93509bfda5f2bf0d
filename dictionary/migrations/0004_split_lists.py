from dataclasses import asdict
from typing import Any

from django.db import migrations

from dictionary.lexicon.list_index import as_lines, index_of, parts_of


def split(apps: Any, schema_editor: Any) -> None:
    versions, word_lists, parts, indexes = (
        apps.get_model("dictionary", name).objects.using(schema_editor.connection.alias)
        for name in ("ListVersion", "WordList", "ListPart", "ListIndex")
    )
    owners = dict(word_lists.values_list("version", "owner"))
    for pk in list(versions.values_list("pk", flat=True)):
        lines, start = as_lines(versions.get(pk=pk).entries), 0
        for part in parts_of(lines):
            parts.create(version_id=pk, start=start, lines=part)
            start += part.count("\n")
        indexes.create(version_id=pk, **asdict(index_of(lines)))
        versions.filter(pk=pk).update(
            entries=[], owner=owners.get(pk), byte_count=len(lines.encode())
        )


class Migration(migrations.Migration):
    dependencies = [("dictionary", "0003_list_parts")]

    operations = [migrations.RunPython(split)]

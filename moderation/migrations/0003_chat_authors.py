"""Find who wrote the chat in stored reports, and erase what deleted accounts left there."""

from typing import Any

from django.conf import settings
from django.db import migrations, models


def find_authors(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for report in apps.get_model("moderation", "Report").objects.using(alias).iterator():
        lines = [(line, _author(apps, alias, report, *line)) for line in report.chat]
        kept = [(line, by) for line, by in lines if by or _is_evidence(report, line[0])]
        report.chat, report.chat_authors = [line for line, _ in kept], [by for _, by in kept]
        report.save(update_fields=["chat", "chat_authors"])


def _author(apps: Any, alias: str, report: Any, name: str, text: str) -> int | None:
    if report.about == "person":
        return report.person_id  # type: ignore[no-any-return]
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.using(alias)
    named = models.Q(username=name) | models.Q(is_guest=True, guest_name=name)
    said = apps.get_model("lobbies", "Message").objects.using(alias).filter(text=text)
    if report.game_id:
        said = said.filter(lobby__played__game=report.game_id)
    else:
        said = said.filter(lobby=report.lobby_id)
    speakers = users.filter(pk__in=said.filter(sent_at__lte=report.created_at).values("author"))
    # Someone who is quoted under their present name did not also say this under another.
    others = [each for each, _text in report.chat if each != name]
    renamed = speakers.exclude(username__in=others).exclude(guest_name__in=others)
    # Old chat is pruned, and then only the name is left to go by.
    namesakes = users.filter(named, is_active=True, date_joined__lte=report.created_at)
    found = speakers.filter(named).first() or renamed.first() or namesakes.first()
    return found.pk if found else None


def _is_evidence(report: Any, name: str) -> bool:
    """Whether an open report is about this deleted author."""
    is_about_them = report.about == "person" or report.text.startswith(f"{name}: ")
    return report.is_open and report.person_id is None and is_about_them


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_labels"), ("lobbies", "0003_labels")]

    operations = [
        migrations.AddField(
            model_name="report",
            name="chat_authors",
            field=models.JSONField(default=list, help_text="The user's id for each line of chat."),
        ),
        migrations.RunPython(find_authors, migrations.RunPython.noop),
    ]

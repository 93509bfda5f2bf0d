from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import limits
from dictionary import lexicon_files, lexicons
from dictionary.lexicon import languages
from dictionary.models import Lexicon
from moderation.admin.base import BaseAdmin
from pwuca_core.forms import refusal_shown_in
from pwuca_core.uploads import parse_apart


class LexiconForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), help_text=_("The name of an existing lexicon makes its next edition.")
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [(code, _(each.name)) for code, each in languages.installed().items()],
    )
    file = forms.FileField(
        label=_("File"),
        help_text=_("A word a line, with or without its definition. Over 12 MB, gzip it first."),
    )


@admin.register(Lexicon)
class LexiconAdmin(BaseAdmin):
    list_display = ["name", "language", "edition", "size", "is_offered"]
    readonly_fields = ["name", "language", "edition", "size"]
    fields = [*readonly_fields, "is_offered"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Games refer to it. It can be taken out of the menus."""
        return False

    def save_model(self, request: HttpRequest, obj: Lexicon, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_offered"])  # An import may have made an edition meanwhile.

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Not the stock view, which would read and store the file in one long transaction."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = LexiconForm(request.POST or None, request.FILES or None)
        if form.is_valid():
            with refusal_shown_in(form):
                self._import(request, **form.cleaned_data)
                return redirect("admin:dictionary_lexicon_changelist")
        context = {"title": gettext("Import a lexicon"), "opts": self.opts, "form": form}
        context |= self.admin_site.each_context(request)
        return render(request, "moderation/lexicon.html", context)

    def _import(self, request: HttpRequest, name: str, language: str, file: Any) -> None:
        name = lexicons.checked_name(name, language)
        read = parse_apart(lexicon_files.read, file.read(), language, owner=limits.owner(request))
        lexicon = lexicons.save_edition(name, language, read)
        text = gettext("Words read: %(size)s. Skipped: %(skipped)s.")
        text %= {"size": lexicon.size, "skipped": read.skipped_count}
        self.log_addition(request, lexicon, text)
        messages.success(request, text)
        for skip in read.skipped:
            line = {"line": skip.line, "reason": f"{skip.text} ({skip.reason})"}
            messages.warning(request, gettext("Line %(line)s: %(reason)s") % line)

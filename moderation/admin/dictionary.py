from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.access import person
from dictionary import appeals, lists
from dictionary.definitions import checked_word, word_url
from dictionary.forms import WordListForm
from dictionary.lexicon import languages
from dictionary.models import Appeal, Lookup, Ruling, Topic
from moderation import actions
from moderation.admin.base import BaseAdmin, ReadOnlyAdmin
from moderation.authority import check_may_judge
from moderation.models import MODERATE
from pwuca_core.refusals import Refusal


@transaction.atomic
def _decide(
    request: HttpRequest, cases: Iterable[Appeal | Ruling], decision: str, reason: str
) -> int:
    """Gives the number of words for which that changed anything."""
    moderator = person(request)
    words = sorted({(case.word, case.language) for case in cases})
    words = [each for each in words if _would_change(*each, decision)]
    for word, language in words:
        check_may_judge(moderator, *moderator.appeals.filter(word=word, language=language))
        if decision == "dismiss":
            appeals.dismiss(word, language)
        else:
            appeals.rule(moderator, word, decision == "allow", language)
        actions.log(moderator, f"{decision} word", appeals.labelled(word, language), reason)
    return len(words)


def _would_change(word: str, language: str, decision: str) -> bool:
    filed = Appeal.objects.filter(word=word, language=language)
    if decision == "dismiss":
        return filed.filter(status=Appeal.Status.OPEN).exists()
    status = Appeal.Status.ALLOWED if decision == "allow" else Appeal.Status.DENIED
    ruled = Ruling.objects.filter(word=word, language=language, is_allowed=decision == "allow")
    return not ruled.exists() or filed.exclude(status=status).exists()


@admin.register(Appeal)
class AppealAdmin(ReadOnlyAdmin):
    list_display = [
        "word",
        "language",
        "should_count",
        "note",
        "listed_in",
        "user",
        "status",
        "created_at",
    ]
    list_select_related = ["user"]
    list_filter = ["status", "language", "should_count"]
    search_fields = ["word"]
    actions = ["allow", "deny", "dismiss"]
    change_form_template = "moderation/appeal.html"

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MODERATE)

    @admin.display(description=_("Lists"))
    def listed_in(self, appeal: Appeal) -> str:
        language = languages.installed().get(appeal.language)
        holding = ", ".join(language.words.lists_holding(appeal.word) if language else ())
        url = word_url(appeal.word, appeal.language)
        return format_html('<a href="{}">{}</a>', url, holding or gettext("none"))

    @admin.action(description=_("Allow: it counts as a word"), permissions=["moderate"])
    def allow(self, request: HttpRequest, queryset: QuerySet[Appeal]) -> None:
        self._answer(request, queryset, "allow")

    @admin.action(description=_("Deny: it does not count as a word"), permissions=["moderate"])
    def deny(self, request: HttpRequest, queryset: QuerySet[Appeal]) -> None:
        self._answer(request, queryset, "deny")

    @admin.action(description=_("Dismiss: leave the word as it is"), permissions=["moderate"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Appeal]) -> None:
        self._answer(request, queryset, "dismiss")

    def _answer(self, request: HttpRequest, queryset: QuerySet[Appeal], decision: str) -> None:
        try:
            count = _decide(request, queryset, decision, "appeal")
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return
        if count:
            text = ngettext("%(count)s word decided.", "%(count)s words decided.", count)
            messages.success(request, text % {"count": count})
        else:
            messages.error(request, gettext("That has been done already, or does not apply."))


class RulingForm(forms.ModelForm[Ruling]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "language" in self.fields:
            self.fields["language"].required = False

    def clean_language(self) -> str:
        return self.cleaned_data["language"] or languages.DEFAULT

    def clean_word(self) -> str:
        language = self.cleaned_data.get("language", languages.DEFAULT)
        try:
            return checked_word(self.cleaned_data["word"], language)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


@admin.register(Ruling)
class RulingAdmin(BaseAdmin):
    form = RulingForm
    list_display = ["word", "language", "is_allowed", "decided_by", "decided_at"]
    list_select_related = ["decided_by"]
    list_filter = ["language", "is_allowed"]
    search_fields = ["word"]

    def get_readonly_fields(self, request: HttpRequest, obj: Ruling | None = None) -> list[str]:
        return ["language", "word"] if obj else []

    def save_model(self, request: HttpRequest, obj: Ruling, form: Any, change: bool) -> None:
        _decide(request, [obj], "allow" if obj.is_allowed else "deny", "ruling")
        obj.pk = Ruling.objects.get(word=obj.word, language=obj.language).pk

    def delete_model(self, request: HttpRequest, obj: Ruling) -> None:
        self.delete_queryset(request, Ruling.objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Ruling]) -> None:
        moderator = person(request)
        for ruling in queryset:
            word, language = ruling.word, ruling.language
            check_may_judge(moderator, *moderator.appeals.filter(word=word, language=language))
            actions.log(moderator, "withdraw ruling", appeals.labelled(word, language), "ruling")
            appeals.withdraw(ruling)


@admin.register(Lookup)
class LookupAdmin(ReadOnlyAdmin):
    list_display = ["word", "found", "fetched_at"]
    list_filter = ["found"]
    search_fields = ["^word"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting one makes the site ask again."""
        return person(request).is_superuser


@admin.register(Topic)
class TopicAdmin(BaseAdmin):
    list_display = ["name", "size"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return Topic.objects.topics()

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        """Use the players' form: the stock view has no preview, and reads in a transaction."""
        topic = self.get_object(request, object_id) if object_id else Topic()
        if topic is None:
            raise Http404
        if not (self.has_change_permission if object_id else self.has_add_permission)(request):
            if object_id and request.method == "GET" and self.has_view_permission(request):
                return redirect(topic)
            raise PermissionDenied
        form = WordListForm(request, topic)
        if form.save_if_confirmed():
            text = gettext("Words read: %(size)s. Skipped: %(skipped)s.")
            text %= {"size": topic.size, "skipped": form.preview and form.preview.skipped_count}
            (self.log_change if object_id else self.log_addition)(request, topic, text)
            messages.success(request, text)
            return redirect("admin:dictionary_topic_changelist")
        context = self.admin_site.each_context(request) | {
            "title": topic.name if object_id else gettext("A new word list"),
            "opts": self.opts,
            "form": form,
            "can_delete": object_id and self.has_delete_permission(request),
        }
        return render(request, "moderation/topic.html", context)

    def delete_model(self, request: HttpRequest, obj: Topic) -> None:
        lists.delete_lists([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Topic]) -> None:
        lists.delete_lists(queryset)

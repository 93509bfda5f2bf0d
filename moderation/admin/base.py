"""What the admin's pages share."""

from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import person
from moderation import actions
from moderation.forms import ActionForm
from moderation.models import MODERATE, Report
from pwuca_core.forms import valid_data
from pwuca_core.refusals import Refusal
from pwuca_core.text import name_key

MOST_COUNTED = 10_000


def admin_url(thing: Model) -> str:
    return reverse(
        f"admin:{thing._meta.app_label}_{thing._meta.model_name}_change", args=[thing.pk]
    )


def link_to(thing: Model | None) -> str:
    return format_html('<a href="{}">{}</a>', admin_url(thing), thing) if thing else "-"


class CappedPaginator(Paginator[Any]):
    """Stops counting at a cap: a million rows are slow to count, and nobody pages that far."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MOST_COUNTED].count())


class BaseAdmin(admin.ModelAdmin[Any]):
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    ordering = ["-pk"]
    searched_name_key = ""
    """The path to an account's `name_key`, by which a search finds it too."""

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, and ?seed__startswith= would spell out a secret.
        return lookup.removesuffix("__exact") in self.list_filter

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search_term.replace("\0", "")
        found, has_duplicates = super().get_search_results(request, queryset, term)
        if self.searched_name_key and (key := name_key(term)):
            found |= queryset.filter(**{f"{self.searched_name_key}__contains": key})
        return found, has_duplicates


class ReadOnlyAdmin(BaseAdmin):
    """Read-only for superusers too."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class WithActions(BaseAdmin):
    """Puts a reason box, and a button for each action that applies, on an object's page."""

    change_form_template = "moderation/change_form.html"

    def targets(self, obj: Any) -> list[Any]:
        return [obj]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.act))
        name = f"{self.opts.app_label}_{self.opts.model_name}_act"
        return [path("<slug:object_id>/act/", view, name=name), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (obj := kwargs.get("obj")) and request.user.has_perm(MODERATE):
            offers = self._offers(request, obj)
            context["offers"] = [(name, actions.ACTIONS[name].label) for name in offers]
            form = ActionForm(initial={"reason": request.session.pop("unused_reason", "")})
            if "mute" not in offers:
                del form.fields["hours"], form.fields["name"]
            context["action_form"] = form
        return super().render_change_form(request, context, *args, **kwargs)

    def act(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not request.user.has_perm(MODERATE):
            raise PermissionDenied
        obj, name = self.get_object(request, object_id), request.POST.get("do", "")
        if obj is None:
            raise Http404
        try:
            if name not in (offers := self._offers(request, obj)):
                raise Refusal("not_applicable", _("That has been done already, or does not apply."))
            order = actions.Order(**valid_data(ActionForm(request.POST)))
            report = obj if isinstance(obj, Report) else None
            actions.perform(person(request), name, offers[name], order, report)
            messages.success(
                request, _("Done: %(action)s.") % {"action": actions.ACTIONS[name].label}
            )
        except (Refusal, ValidationError) as error:
            messages.error(request, error.message)
            request.session["unused_reason"] = request.POST.get("reason", "")[:500]
        return redirect(admin_url(obj))

    def _offers(self, request: HttpRequest, obj: Any) -> dict[str, Any]:
        return {
            name: target
            for name, action in actions.ACTIONS.items()
            if person(request).is_superuser or not action.is_for_superusers
            for target in self.targets(obj)
            if isinstance(target, action.model) and action.applies(target)
        }

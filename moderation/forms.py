from django import forms
from django.utils.translation import gettext_lazy as _

from moderation.models import Report
from pwuca_core.text import one_line


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["complaint"]
        labels = {"complaint": _("What is wrong?")}
        widgets = {"complaint": forms.Textarea({"rows": 4})}


class ActionForm(forms.Form):
    reason = forms.CharField(label=_("Reason, which the person will read"), max_length=500)
    hours = forms.TypedChoiceField(
        label=_("Length of a mute or suspension"),
        coerce=int,
        required=False,
        initial=24,
        choices=[
            (1, _("An hour")),
            (24, _("A day")),
            (24 * 7, _("A week")),
            (24 * 30, _("30 days")),
            (24 * 365, _("A year")),
        ],
    )
    name = forms.CharField(label=_("New name, for renaming"), max_length=100, required=False)

    def clean_reason(self) -> str:
        if reason := one_line(self.cleaned_data["reason"]):
            return reason
        raise forms.ValidationError(_("Give a reason."))

    def clean_hours(self) -> int:
        return int(self.cleaned_data["hours"] or 24)

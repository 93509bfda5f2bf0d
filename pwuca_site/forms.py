from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Gives every form, allauth's included, the site's look."""

    form_template_name = "site/form.html"

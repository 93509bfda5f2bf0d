import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """An inline picture. Always dark on white, which is what cameras read best."""
    code = segno.make_qr(url)
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", dark="#000", light="#fff"))


@register.filter
def split(text: str) -> list[str]:
    return text.split()

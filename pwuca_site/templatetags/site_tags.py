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


@register.filter
def device_name(user_agent: str) -> str:
    """Name a browser and its system. User agents name older ones too, so the order matters."""
    browsers = {"Edg": "Edge", "Firefox": "Firefox", "Chrom": "Chrome", "Safari": "Safari"}
    systems = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")}
    found = [
        next((each[key] for key in each if key in user_agent), "") for each in (browsers, systems)
    ]
    return " · ".join(found) if all(found) else user_agent

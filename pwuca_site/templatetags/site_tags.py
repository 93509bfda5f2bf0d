from datetime import datetime
from functools import lru_cache

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from accounts.faces import shapes_of
from pwuca_core.times import in_readers_zone

register = template.Library()


@register.filter
def time_tag(time: datetime) -> SafeString:
    return format_html('<time datetime="{}">{}</time>', time.isoformat(), in_readers_zone(time))


@register.simple_tag
@lru_cache(maxsize=256)  # Making one takes longer than the rest of most pages.
def qr_code(url: str) -> SafeString:
    """An inline picture. Always dark on white, which is what cameras read best."""
    code = segno.make_qr(url)
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", dark="#000", light="#fff"))


@register.simple_tag
def face(code: str) -> SafeString:
    return _drawn_face(code, static("site/faces.svg"))


@lru_cache(maxsize=5000)  # Room for every face. A page can hold hundreds.
def _drawn_face(code: str, sprite: str) -> SafeString:
    parts = format_html_join("", '<use href="{}#{}"/>', ((sprite, id) for id in shapes_of(code)))
    markup = '<svg class="face colour-{}" viewBox="0 0 64 64" aria-hidden="true">{}</svg>'
    return format_html(markup, code[0] if code.isdecimal() else "own", parts)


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

from datetime import datetime

from django.utils.formats import date_format


def in_utc(time: datetime) -> str:
    return f"{date_format(time)}, {time:%H:%M}\u00a0UTC"

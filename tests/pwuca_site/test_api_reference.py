import re

from django.utils import translation
from django.utils.html import strip_tags
from ninja import NinjaAPI

from pwuca_site.api import api


def test_every_route_and_type_is_listed_and_every_link_leads_to_one(client, db):
    schema, page = client.get("/api/v1/openapi.json").json(), client.get("/api/v1/docs").text
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            assert f"<h3>{method.upper()} {path}</h3>" in page.replace("<wbr>", "")
            assert operation["description"]
    shapes = set(re.findall(r'<section id="([A-Z]\w+)"', page))
    assert shapes == set(schema["components"]["schemas"])
    assert {"Snapshot", "SeatOut"} <= set(re.findall(r'href="#([A-Z]\w+)"', page)) <= shapes


def test_fields_show_their_types_and_bounds(client, db):
    text = " ".join(strip_tags(client.get("/api/v1/docs").text).split())
    assert "key string minLength: 1, maxLength: 100" in text
    bounded = "turn_seconds? integer | null The time for each turn. minimum: 2, maximum: 1209600"
    assert bounded in text
    assert "seats SeatOut[]" in text
    assert "RequestSubmission ResponseSnapshot" in text


def test_the_schema_is_built_once_and_is_the_same_in_every_language():
    with translation.override("de"):
        german = NinjaAPI.get_openapi_schema(api)
    assert api.get_openapi_schema() is api.get_openapi_schema() == german

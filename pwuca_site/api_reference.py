"""The OpenAPI schema as a page. Swagger UI, the stock one, does not meet WCAG."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from games.rules.contract import Json

_BOUNDS = ("default", "minimum", "maximum", "minLength", "maxLength")


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema(path_params=kwargs)
        shapes = schema["components"]["schemas"]
        context = {
            "routes": [
                _route(f"{method.upper()} {path}", operation)
                for path, operations in schema["paths"].items()
                for method, operation in operations.items()
            ],
            "shapes": {name: _fields(shapes[name]) for name in sorted(shapes)},
        }
        return render(request, "site/api/reference.html", context)


def _route(title: str, operation: Json) -> Json:
    def carried_by(message: Json | None) -> Json | None:
        return message and _type(message["content"]["application/json"]["schema"])

    return {
        "title_parts": title.split("/"),
        "description": operation.get("description"),
        "parameters": [
            _field(each["name"], each["schema"], each["required"])
            for each in operation["parameters"]
        ],
        "body": carried_by(operation.get("requestBody")),
        "answer": carried_by(operation["responses"][200]),
    }


def _fields(shape: Json) -> list[Json]:
    required = shape.get("required", [])
    return [_field(name, each, name in required) for name, each in shape["properties"].items()]


def _field(name: str, schema: Json, is_required: bool) -> Json:
    parts = [schema, *schema.get("anyOf", [])]
    return {
        "name": name if is_required else f"{name}?",
        "type": _type(schema),
        "description": schema.get("description"),
        "bounds": [
            f"{key}: {json.dumps(part[key])}" for part in parts for key in _BOUNDS if key in part
        ],
    }


def _type(schema: Json) -> Json:
    """Its `text`, as TypeScript would write it, and the `shape` that it is made of, if any."""
    match schema:
        case {"$ref": reference}:
            return dict.fromkeys(["text", "shape"], reference.rpartition("/")[2])
        case {"anyOf": choices}:
            types = [_type(choice) for choice in choices]
            return types[0] | {"text": " | ".join(each["text"] for each in types)}
        case {"items": item}:
            inner = _type(item)
            return inner | {"text": f"{inner['text']}[]"}
        case {"enum": values}:
            return {"text": " | ".join(map(json.dumps, values))}
        case _:
            return {"text": schema.get("type", "any")}

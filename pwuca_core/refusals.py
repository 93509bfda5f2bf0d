"""The one way that a service says no."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render


class Refusal(Exception):
    """`code` is for programs; `message` is for people, and is already translated."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.retry_after: int | None = None

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, str, int]]:
        """So that one raised in a worker process arrives whole."""
        return Refusal, (self.code, self.message, self.status)

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = (
        JsonResponse({"error": refusal.as_json()}, status=refusal.status)
        if wants_json(request)
        else render(request, "site/refusal.html", {"refusal": refusal}, status=refusal.status)
    )
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response

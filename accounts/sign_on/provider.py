"""Who the provider says that someone is."""

from typing import Any

from allauth.socialaccount.providers.base import ProviderException
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider

ID = "sso"
"""allauth's name for the provider. It is stored with each link, and is part of the callback."""


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    def extract_uid(self, data: dict[str, Any]) -> str:
        """With the issuer, so that another provider's user 1 never gets this one's account."""
        token = data.get("id_token", {})
        if not token.get("sub") or data["userinfo"].get("sub") != token["sub"]:
            raise ProviderException("The ID token is missing, or is about someone else.")
        return f"{token['iss']} {token['sub']}"

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, str]:
        """Only enough for its owner to recognise the link. No token or other claim is kept."""
        claims = data["userinfo"]
        label = claims.get("preferred_username") or claims.get("email") or claims["sub"]
        return {"label": str(label)[:200]}

    def _on_login_processed(self, *args: Any) -> None:
        """allauth would keep the ID token in the session, for signing out at the provider."""

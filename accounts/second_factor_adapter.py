import io

import segno
from allauth.mfa.adapter import DefaultMFAAdapter


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    def build_totp_svg(self, url: str) -> str:
        """On white: allauth's is transparent, and no camera reads that on the dark theme."""
        picture = io.BytesIO()
        segno.make_qr(url).save(picture, kind="svg", light="white", omitsize=True)
        return picture.getvalue().decode()

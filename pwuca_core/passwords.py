"""Password hashing that a crowd of sign-ins cannot turn into a lack of memory."""

from django.contrib.auth.hashers import Argon2PasswordHasher

from pwuca_core.workers.pool import Pool

# Each hash takes 100 MB, and all the cores that it can get.
_hashing = Pool("passwords", 1)


class QueuedArgon2Hasher(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _hashing.call(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.call(super().verify, password, encoded)

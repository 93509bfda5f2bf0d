from pwuca_core.refusals import Refusal, refusal_response, wants_json

__all__ = ["Refusal", "refusal_response", "wants_json"]

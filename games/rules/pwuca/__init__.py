"""PWUCA: grow a fragment at either end without finishing a word."""

from games.rules.pwuca.rules import Pwuca, PwucaWithVariants

__all__ = ["Pwuca", "PwucaWithVariants"]

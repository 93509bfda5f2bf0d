"""PWUCA: grow a fragment at either end without finishing a word."""

from games.rules.pwuca.rules import Pwuca

__all__ = ["Pwuca"]

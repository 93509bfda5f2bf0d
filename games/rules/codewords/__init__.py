"""Codewords: two teams find their cards from their game masters' one-word hints."""

from games.rules.codewords.forfeits import CodewordsWithForfeits
from games.rules.codewords.rules import Codewords

__all__ = ["Codewords", "CodewordsWithForfeits"]

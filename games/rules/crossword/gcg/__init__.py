"""GCG, the text format in which crossword games are recorded."""

from games.rules.crossword.gcg.reading import MAX_BYTES, read
from games.rules.crossword.gcg.record import BadRecord, Record
from games.rules.crossword.gcg.rescoring import Rescored, rescore
from games.rules.crossword.gcg.writing import record_of, write

__all__ = ["MAX_BYTES", "BadRecord", "Record", "Rescored", "read", "record_of", "rescore", "write"]

"""An engine for Hnefatafl and the other tafl games.

`Rules` says what is played. A `Game` holds the moves and referees them, and an `Engine`
searches its position within a `Limit` and gives a `Report`.

>>> game = Game("brandubh", "7/7/7/k6/a6/7/7 d")
>>> game.play(Engine().search(game, Limit(depth=3)).best_move)
>>> print(game.outcome())
defenders king-escaped

`read_records` and `write_records` are for files of games, `review` finds the mistakes
in a game, and `analyse_many` searches many positions on all cores.
"""

from hnefi import _native
from hnefi._native import Game, Move, Rules
from hnefi.board import Call, Outcome, Piece, Reason, Side, SquareKind
from hnefi.engine import Analysis, Engine, Level
from hnefi.errors import (
    EngineError,
    Error,
    IllegalMoveError,
    InvalidMoveError,
    NetworkError,
    PositionError,
    RecordError,
    RecordWarning,
    RulesError,
)
from hnefi.files import parse_records, read_records, write_records
from hnefi.limits import Limit
from hnefi.records import Note, Record, Variation
from hnefi.reports import Line, Report, Score, Wdl
from hnefi.reviews import Judgement, Review, Summary, Verdict, analyse_many, review

__version__ = _native.VERSION

__all__ = [
    "Analysis",
    "Call",
    "Engine",
    "EngineError",
    "Error",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Judgement",
    "Level",
    "Limit",
    "Line",
    "Move",
    "NetworkError",
    "Note",
    "Outcome",
    "Piece",
    "PositionError",
    "Reason",
    "Record",
    "RecordError",
    "RecordWarning",
    "Report",
    "Review",
    "Rules",
    "RulesError",
    "Score",
    "Side",
    "SquareKind",
    "Summary",
    "Variation",
    "Verdict",
    "Wdl",
    "analyse_many",
    "parse_records",
    "read_records",
    "review",
    "write_records",
]

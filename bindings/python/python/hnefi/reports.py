"""What a search finds."""

import functools
from dataclasses import dataclass, field
from typing import NamedTuple

from hnefi import _native
from hnefi._native import Move
from hnefi.board import Side


@functools.total_ordering
@dataclass(frozen=True)
class Score:
    """What a position is worth to one side. `-score` is its worth to the other.

    It has either `cp` or `mate`. A better score is greater.

    >>> Score(mate=-1) < Score(mate=-5) < Score(cp=35) < Score(mate=5) < Score(mate=1)
    True
    """

    cp: int | None = None
    """An estimate, in centipawns. `expectation` says what it is worth."""
    mate: int | None = None
    """A proven result, in moves of the winner: negative for a loss."""

    def __post_init__(self) -> None:
        if (self.cp is None) == (self.mate is None) or self.mate == 0:
            raise ValueError("a score has either cp, or a mate other than 0")

    def expectation(self) -> float:
        """The share of the point to expect, from 0 to 1, with a draw as half."""
        if self.mate is not None:
            return float(self.mate > 0)
        return _native.expectation(self.cp or 0)

    def __neg__(self) -> "Score":
        return Score(self.cp and -self.cp, self.mate and -self.mate)

    def __lt__(self, other: "Score") -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        return self._rank() < other._rank()

    def __str__(self) -> str:
        return f"cp {self.cp}" if self.mate is None else f"mate {self.mate}"

    def __repr__(self) -> str:
        return f"Score({str(self).replace(' ', '=')})"

    def _rank(self) -> tuple[int, int]:
        if self.mate is None:
            return 0, self.cp or 0
        return 1 if self.mate > 0 else -1, -self.mate


class Wdl(NamedTuple):
    """The chances of each result, in thousandths that add up to 1000."""

    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Line:
    """A first move and the play expected after it, as the side to move sees it."""

    moves: tuple[Move, ...]
    """Legal in order, and never empty."""
    score: Score
    wdl: Wdl
    depth: int
    """The iteration that found it."""


@dataclass(frozen=True)
class Report:
    """What a search has found. Two that differ only in their time are equal."""

    turn: Side
    """The side to move, which the scores are for."""
    lines: tuple[Line, ...]
    """Best first. There are none if the game is over."""
    nodes: int
    time: float = field(compare=False)
    """In seconds."""

    @property
    def best_move(self) -> Move | None:
        """The move to play, unless the game is over."""
        return self.lines[0].moves[0] if self.lines else None

    @property
    def score(self) -> Score | None:
        """The best line's score for the side to move, unless the game is over."""
        return self.lines[0].score if self.lines else None

    @property
    def depth(self) -> int:
        """The best line's depth, or 0 if the game is over."""
        return self.lines[0].depth if self.lines else 0

    def score_for(self, side: Side | str) -> Score | None:
        """The best line's score for either side, unless the game is over."""
        is_own = Side(side) is self.turn
        return self.score if is_own or self.score is None else -self.score

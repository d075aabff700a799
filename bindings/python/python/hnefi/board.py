"""The plain values that describe a game. Later releases may add members to them."""

import enum
from dataclasses import dataclass

from hnefi._support import Word


class Side(Word):
    """One of the two players. Ask `Game.turn` whose move it is: either may start."""

    ATTACKERS = "attackers"
    DEFENDERS = "defenders"

    @property
    def opponent(self) -> "Side":
        """The other side."""
        return Side.DEFENDERS if self is Side.ATTACKERS else Side.ATTACKERS


class Piece(enum.IntEnum):
    """A kind of piece. Its value stands for it in `Game.board_array`."""

    ATTACKER = 1
    DEFENDER = 2
    KING = 3
    COMMANDER = 4
    KNIGHT = 5

    @property
    def side(self) -> Side:
        """The side that moves it."""
        return _SIDES[self]

    def __str__(self) -> str:
        return self.name.lower()


_SIDES = {
    Piece.ATTACKER: Side.ATTACKERS,
    Piece.DEFENDER: Side.DEFENDERS,
    Piece.KING: Side.DEFENDERS,
    Piece.COMMANDER: Side.ATTACKERS,
    Piece.KNIGHT: Side.DEFENDERS,
}


class SquareKind(Word):
    """What a square is. `Rules.explanation` says what each kind does."""

    PLAIN = "plain"
    THRONE = "throne"
    CORNER = "corner"
    ATTACKERS_CAMP = "attackers-camp"
    DEFENDERS_CAMP = "defenders-camp"


class Call(Word):
    """A warning that the king has one clear path to escape, or more than one."""

    RAICHI = "raichi"
    TUICHU = "tuichu"


class Reason(Word):
    """The rule that ends a game."""

    KING_CAPTURED = "king-captured"
    KING_ESCAPED = "king-escaped"
    EXIT_FORT = "exit-fort"
    ENCIRCLED = "encircled"
    REPETITION = "repetition"
    NO_MOVES = "no-moves"
    MOVE_LIMIT = "move-limit"


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: Side | None
    """`None` for a draw."""
    reason: Reason

    def __str__(self) -> str:
        return f"{self.winner or 'draw'} {self.reason}"

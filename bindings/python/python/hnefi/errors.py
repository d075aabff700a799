"""Hnefi's exceptions. The message of each names its cause."""


class Error(Exception):
    """The base of all of them."""


class RulesError(Error, ValueError):
    """Text that is neither a preset nor a valid rules string."""


class PositionError(Error, ValueError):
    """A FEN that is malformed, or is no position under the rules."""


class InvalidMoveError(Error, ValueError):
    """Text that is not a move."""


class IllegalMoveError(Error, ValueError):
    """A move that cannot be played in the position."""


class NetworkError(Error, ValueError):
    """A network that is damaged, or is for another board."""


class EngineError(Error, RuntimeError):
    """A search that cannot be made, as when the engine is busy with another."""


class RecordError(Error, ValueError):
    """A game that cannot be read, or a change that a record cannot take."""

    line: int | None = None
    """Where the fault is in the file, counted from 1."""


class RecordWarning(UserWarning):
    """Something odd about a game that could still be read."""

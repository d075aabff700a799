"""What the other modules share."""

import enum
import numbers
import operator
import os
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]

_MAX_SECONDS = 10**9


class Word(str, enum.Enum):
    """A member that is also its own text. `enum.StrEnum` needs Python 3.11."""

    def __str__(self) -> str:
        return str(self.value)

    @classmethod
    def _missing_(cls, value: object) -> "Word":
        for member in cls:
            if member == str(value).lower():
                return member
        raise ValueError(f"{value!r} is not a {cls.__name__}: give {', '.join(cls)}")


def whole(name: str, value: int, least: int = 1, most: int = 2**31 - 1) -> int:
    """Checks an argument that counts something."""
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    if value > most:
        raise ValueError(f"{name} must be at most {most}")
    return operator.index(value)


def seconds(name: str, value: float) -> None:
    """Checks an argument that is a time."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be in seconds, not {type(value).__name__}")
    if not 0 <= value <= _MAX_SECONDS:
        raise ValueError(f"{name} must be from 0 to {_MAX_SECONDS} s, not {value}")


def expect(name: str, value: object, kind: type) -> None:
    """Checks an argument's class."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")

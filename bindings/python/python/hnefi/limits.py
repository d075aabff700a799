"""When a search stops."""

from dataclasses import dataclass, fields
from typing import Any

from hnefi._support import seconds, whole


@dataclass(frozen=True, kw_only=True, repr=False)
class Limit:
    """When a search stops: at the first of these that it reaches. Times are in seconds.

    >>> Limit(depth=12, time=0.5)
    Limit(time=0.5, depth=12)
    """

    time: float | None = None
    """The time for this search."""
    depth: int | None = None
    """The last iteration, in plies."""
    nodes: int | None = None
    """Exact on one thread."""
    mate: int | None = None
    """Stop on proving a win in this many moves or fewer, or that there is none."""
    clock: float | None = None
    """What is left on the clock of the side to move. The engine spends a share."""
    increment: float = 0
    """What each move adds to the clock."""
    byoyomi: float = 0
    """The time for each move once the clock has run out."""
    moves_to_go: int | None = None
    """The moves to make before the clock gets more time."""
    overhead: float = 0
    """How much of the clock to keep back for delays outside the engine."""

    def __post_init__(self) -> None:
        given = self._given()
        for name, value in given.items():
            if name == "nodes":
                whole(name, value, most=2**64 - 1)
            elif name in ("depth", "mate", "moves_to_go"):
                whole(name, value)
            else:
                seconds(name, value)
        for name in ("increment", "byoyomi", "moves_to_go", "overhead"):
            if name in given and self.clock is None:
                raise ValueError(f"{name} needs a clock, which may be 0")

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._given().items())
        return f"Limit({', '.join(given)})"

    def _given(self) -> dict[str, Any]:
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

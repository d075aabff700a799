"""A game and what is written about it, whatever the file format."""

from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from hnefi import _native
from hnefi._native import Game, Move, Rules
from hnefi.board import Side

Format: TypeAlias = Literal["pgn", "otg", "json", "fen"]
_State: TypeAlias = tuple[Game, list[tuple[str, str]], dict[int, "Note"]]


@dataclass(frozen=True)
class Note:
    """What is written about one move."""

    comment: str = ""
    mark: str | None = None
    """One of `!`, `?`, `!!`, `??`, `!?` and `?!`."""
    variations: Sequence["Variation"] = ()
    """What might have been played in its place."""

    def __post_init__(self) -> None:
        # However they were given, equal notes must compare equal.
        object.__setattr__(self, "variations", tuple(self.variations))


@dataclass(frozen=True)
class Variation:
    """Legal moves, from the position before the move that they replace."""

    moves: Sequence[Move | str]
    notes: Sequence[Note] = ()
    """One for each move, from the first. Those that are left out are empty."""

    def __post_init__(self) -> None:
        if isinstance(self.moves, str):
            raise TypeError("moves must be a list of moves, not str")
        moves, notes = tuple(map(Move, self.moves)), tuple(self.notes)
        object.__setattr__(self, "moves", moves)
        object.__setattr__(self, "notes", notes + (Note(),) * (len(moves) - len(notes)))


class Record:
    """A game with its tags, comments and variations. `str` gives its PGN.

    It keeps a copy of `game`, and has its result if it is over.

    >>> record = Record(Game("brandubh"), {"Black": "Ragnhild"})
    >>> record.tags
    {'attackers': 'Ragnhild'}
    """

    __slots__ = ("_record",)

    def __init__(self, game: Game, tags: Mapping[str, str] | None = None) -> None:
        self._record = _native.Record(game)
        self.tags.update(tags or {})

    @classmethod
    def _wrap(cls, native: _native.Record) -> "Record":
        record = cls.__new__(cls)
        record._record = native
        return record

    def game(self) -> Game:
        """A new game, at the record's last position."""
        return self._record.game()

    def positions(self) -> Iterator[Game]:
        """A new game for each position of the main line, from the first to the last."""
        whole = self.game()
        game = whole.root()
        for move in whole.moves:
            yield game.copy()
            game.play(move, past_repetition=True)
        yield game

    @property
    def rules(self) -> Rules:
        """The game's rules. If they are a guess, the tag `rules-note` says why."""
        return self.game().rules

    @property
    def moves(self) -> tuple[Move, ...]:
        """The main line."""
        return self.game().moves

    @property
    def tags(self) -> MutableMapping[str, str]:
        """The tags, which may be changed in place.

        They are listed by OpenTafl's names, and PGN's work too: `attackers` is `Black`.
        `result` takes `1-0` and the like, but gives OpenTafl's code, so read `winner`.
        """
        return _Tags(self._record)

    @property
    def has_result(self) -> bool:
        """Whether the record gives a winner or a draw."""
        return self._record.result()[0]

    @property
    def winner(self) -> Side | None:
        """The side that the record says has won, or `None` if neither has."""
        return self._record.result()[1]

    def set_result(self, winner: Side | str | None) -> None:
        """Sets the winner, as after a resignation. `None` is a draw."""
        self._record.set_winner(None if winner is None else Side(winner))

    @property
    def notes(self) -> tuple[Note, ...]:
        """One for each move. `set_note` changes them."""
        return self._record.notes()

    def set_note(self, index: int, note: Note) -> None:
        """Replaces the note on `moves[index]`. A bad one raises `RecordError`."""
        try:
            index = range(self._record.move_count())[index]
        except IndexError:
            raise IndexError(f"the record has no move with index {index}") from None
        self._record.set_note(index, note)

    def export(self, format: Format = "pgn") -> str:
        """The record as text, which the next one's may follow directly.

        `otg` is OpenTafl's format, `json` is one line, and `fen` is only the positions.
        """
        return self._record.export(format)

    def __str__(self) -> str:
        return self.export().rstrip()

    def __repr__(self) -> str:
        return f"<Record of {self._record.move_count()} moves under {self.rules!r}>"

    def _repr_svg_(self) -> str:
        return self.game().svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        parts = [(side.game(), side.tags, side.notes) for side in (self, other)]
        return parts[0] == parts[1]

    def __getstate__(self) -> _State:
        empty = Note()
        notes = {index: note for index, note in enumerate(self.notes) if note != empty}
        return self.game(), self._record.tags(), notes

    def __setstate__(self, state: _State) -> None:
        game, tags, notes = state
        self._record = _native.Record(game, tags)
        for index, note in notes.items():
            self._record.set_note(index, note)


class _Tags(MutableMapping[str, str]):
    """A view of a record's tags."""

    def __init__(self, record: _native.Record) -> None:
        self._record = record

    def __getitem__(self, name: str) -> str:
        value = self._record.tag(name)
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: str) -> None:
        self._record.set_tag(name, value)

    def __delitem__(self, name: str) -> None:
        if self._record.remove_tag(name) is None:
            raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._record.tags())

    def __len__(self) -> int:
        return len(self._record.tags())

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[type, tuple[list[tuple[str, str]]]]:
        return dict, (self._record.tags(),)

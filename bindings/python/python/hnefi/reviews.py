"""Searching many positions at once, each on one thread."""

import collections
import copy
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass

from hnefi import _native
from hnefi._native import Game, Move
from hnefi._support import StrPath, Word, expect, whole
from hnefi.board import Side
from hnefi.limits import Limit
from hnefi.records import Record
from hnefi.reports import Report

# The positions that wait for each thread, so that one slow search idles no other.
_READ_AHEAD = 32


class Verdict(Word):
    """How bad a move is, by the share of the point that it gives away."""

    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Judgement:
    """What a move has cost the side that played it."""

    move: Move
    side: Side
    loss: float
    """The share of the point that it gives away, from 0 to 1."""
    verdict: Verdict | None
    """`None` for a sound move."""
    missed_win: int | None
    """The length in moves of a forced win that it lets go."""
    better: Move | None
    """The move to prefer, if it has a verdict or misses a win."""


@dataclass(frozen=True)
class Summary:
    """How one side has played."""

    accuracy: float | None
    """A percentage, or `None` for a side that has not moved."""
    inaccuracies: int
    mistakes: int
    blunders: int
    missed_wins: int


@dataclass(frozen=True)
class Review:
    """A game with all that the engine has to say about it."""

    reports: tuple[Report, ...]
    """One for each position, from the first to the last."""
    judgements: tuple[Judgement, ...]
    """One for each move. Its position's report has the same index."""
    summaries: Mapping[Side, Summary]
    record: Record
    """The game with scores, marks and better lines beside any notes that it had."""


def review(
    game: Game | Record,
    limit: Limit,
    *,
    lines: int = 1,
    threads: int | None = None,
    hash: int | None = None,
    network: StrPath = "built-in",
    on_progress: Callable[[int], object] | None = None,
) -> Review:
    """Finds the mistakes in a game, and annotates a copy of it.

    Each position is searched as by `analyse_many`. `on_progress` gets the number of
    positions that are done, which ends at one more than there are moves.
    """
    record = copy.copy(game) if isinstance(game, Record) else Record(game)
    workers = _start_workers(limit, lines, threads, hash, network)
    found = workers.submit(record.game(), is_whole=True).wait(on_progress)
    found.annotate(record._record)
    summaries = {side: found.summary(side) for side in Side}
    return Review(found.reports(), found.judgements(), summaries, record)


def analyse_many(
    games: Iterable[Game],
    limit: Limit,
    *,
    lines: int = 1,
    threads: int | None = None,
    hash: int | None = None,
    network: StrPath = "built-in",
) -> Generator[Report, None, None]:
    """Searches the current position of each game, and yields the reports in order.

    It uses every core, or so many `threads`. Each has a table of `hash` megabytes, or
    one that suits the limit. Every search starts afresh, so under a limit of depth or
    nodes the results do not depend on the threads. `network` is as for `Engine`.

    `games` is read only a little ahead, and may be endless. Closing or dropping the
    generator stops the searches, and so does Ctrl-C.
    """
    return _analyse(_start_workers(limit, lines, threads, hash, network), iter(games))


def _start_workers(
    limit: Limit, lines: int, threads: int | None, hash: int | None, network: StrPath
) -> _native.Workers:
    expect("limit", limit, Limit)
    threads = None if threads is None else whole("threads", threads)
    hash = None if hash is None else whole("hash", hash)
    return _native.Workers(limit, whole("lines", lines), threads, hash, network)


def _analyse(
    workers: _native.Workers, games: Iterator[Game]
) -> Generator[Report, None, None]:
    queue: collections.deque[_native.Pending] = collections.deque()

    def results(keep: int) -> Iterator[Report]:
        while len(queue) > keep:
            yield from queue.popleft().wait().reports()

    try:
        while True:
            try:
                queue.append(workers.submit(next(games), is_whole=False))
            except StopIteration:
                break
            except Exception:
                # Bad input is raised in its turn, and costs no report before it.
                yield from results(keep=0)
                raise
            yield from results(keep=workers.threads * _READ_AHEAD)
        yield from results(keep=0)
    finally:
        # A traceback would keep the queue, and so its searches, alive.
        queue.clear()

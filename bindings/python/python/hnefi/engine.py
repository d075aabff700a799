"""Searching one position."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, final

from hnefi import _native
from hnefi._native import Game, Move
from hnefi._support import StrPath, Word, expect, whole
from hnefi.limits import Limit
from hnefi.reports import Line, Report

_NO_LIMIT = Limit()


class Level(Word):
    """How well an `Engine` plays. Below `MAX` it needs no limit."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MAX = "max"


@final
class Analysis:
    """A search in the background, as `Engine.analysis` starts it.

    Iterating gives a `Report` for each depth, and the last has the lines that `wait`
    gives. Leaving a `with` block stops the search, as does dropping the analysis.
    """

    def __init__(self, search: _native.Search) -> None:
        self._search = search
        self._last_lines: tuple[Line, ...] | None = None

    def stop(self) -> None:
        """Ends the search, from any thread. It still gives a move."""
        self._search.stop()

    def wait(self) -> Report:
        """Waits for the end of the search, and returns its result."""
        with self:
            return self._search.wait()

    def __iter__(self) -> "Analysis":
        return self

    def __next__(self) -> Report:
        try:
            report = self._search.next_report()
        except BaseException:
            # After Ctrl-C a notebook keeps the traceback, and with it this analysis.
            self.stop()
            raise
        if report is None:
            report = self.wait()
            if report.lines == self._last_lines:
                raise StopIteration
        self._last_lines = report.lines
        return report

    def __enter__(self) -> "Analysis":
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()


class Engine:
    """A player, which remembers what it has learned from one search to the next.

    `threads` all search the one position, and share a table of `hash` megabytes.
    `level` weakens `search`, and with a `seed` a weaker level always plays the same.
    `network` is `"built-in"`, the path of one that you have trained, or `"none"` for
    the hand-written evaluation.

    A search releases the GIL, and Ctrl-C stops it. Threads that share an engine take
    turns, so give each its own. A copy or a pickle has the settings but no memory.
    """

    # So that `engine.level = "easy"` is an error, and not a setting that does nothing.
    __slots__ = ("__weakref__", "_engine", "_settings", "_turn")

    def __init__(
        self,
        *,
        threads: int = 1,
        hash: int = 16,
        level: Level | str = Level.MAX,
        seed: int | None = None,
        network: StrPath = "built-in",
    ) -> None:
        threads, hash = whole("threads", threads), whole("hash", hash)
        seed = None if seed is None else whole("seed", seed, 0, 2**64 - 1)
        level = Level(level).value
        self._engine = _native.Engine(threads, hash, level, seed, network)
        if network not in ("built-in", "none"):
            network = str(Path(network).absolute())
        self._settings = {
            "threads": threads,
            "hash": hash,
            "level": level,
            "seed": seed,
            "network": network,
        }
        self._turn = threading.RLock()
        _engines.add(self)

    def search(
        self,
        game: Game,
        limit: Limit = _NO_LIMIT,
        *,
        lines: int = 1,
        root_moves: Iterable[Move | str] | None = None,
        on_progress: Callable[[Report], object] | None = None,
    ) -> Report:
        """Finds the best move, or the best few `lines`, among any `root_moves`.

        `on_progress` gets a report for each depth, and an exception from it ends the
        search. On one thread, a search by depth or nodes repeats exactly after
        `new_game`.
        """
        task = _task(game, limit, lines, root_moves)
        with self._turn:
            search = self._engine.start(*task, tells_progress=on_progress is not None)
            with Analysis(search) as analysis:
                if on_progress is not None:
                    for report in analysis:
                        on_progress(report)
                return analysis.wait()

    def analysis(
        self,
        game: Game,
        limit: Limit = _NO_LIMIT,
        *,
        lines: int = 1,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Analysis:
        """Starts a search at full strength, whatever the level, and returns at once.

        Without a limit it runs until it is stopped. Meanwhile any other use of the
        engine raises `EngineError`, but the game is free to change.
        """
        task = _task(game, limit, lines, root_moves)
        with self._turn:
            return Analysis(self._engine.start(*task, is_analysis=True))

    def evaluate(self, game: Game) -> int | None:
        """The side to move's centipawns without a search, unless the game is over."""
        with self._turn:
            return self._engine.evaluate(game)

    def new_game(self) -> None:
        """Forgets all that earlier searches have learned."""
        with self._turn:
            self._engine.new_game()

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in self._settings.items())
        return f"Engine({', '.join(settings)})"

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Engine.__init__(self, **settings)


def _task(
    game: Game, limit: Limit, lines: int, root_moves: Iterable[Move | str] | None
) -> tuple[Game, Limit, int, list[Move | str]]:
    """The arguments of a search, checked."""
    expect("game", game, Game)
    expect("limit", limit, Limit)
    if isinstance(root_moves, str):
        raise TypeError("root_moves must be a list of moves, not str")
    moves = [] if root_moves is None else list(root_moves)
    if root_moves is not None and not moves and not game.is_game_over():
        raise ValueError("root_moves is empty")
    return game, limit, whole("lines", lines), moves


_engines: "weakref.WeakSet[Engine]" = weakref.WeakSet()


def _release_engines() -> None:
    """A forked child lacks the threads that were taking their turns."""
    for engine in _engines:
        engine._turn = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_release_engines)

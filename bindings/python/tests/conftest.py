import os
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import pytest

import hnefi

# A game of brandubh whose last move takes d3.
MOVES = ["d2e2", "c4c5", "f4f5", "d4c4", "e2e3", "e4e5", "b4b3", "c5b5", "b3c3"]


@pytest.fixture
def played():
    game = hnefi.Game("brandubh")
    for move in MOVES:
        game.play(move)
    return game


@pytest.fixture
def repeated():
    """A game that has gone on after a repetition ended it."""
    game = hnefi.Game("brandubh")
    for move in ["d2e2", "c4c5", "e2d2", "c5c4"] * 3 + ["d2c2"]:
        game.play(move, past_repetition=True)
    return game


@pytest.fixture
def repository():
    return Path(__file__).parents[3]


@pytest.fixture
def command():
    return Path(sysconfig.get_path("scripts"), "hnefi")


@pytest.fixture
def program(command):
    """Gives what the installed command prints."""

    def run(*arguments, text=""):
        return subprocess.check_output(
            [command, *arguments], input=text, encoding="utf-8", timeout=60
        )

    return run


@pytest.fixture
def interrupt():
    """Gives a function that runs endless work, and expects Ctrl-C to end it."""
    if sys.platform == "win32":
        pytest.skip("Windows cannot send Ctrl-C to one process")

    def run(work):
        timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])

        def start():
            timer.start()
            work()

        # A shell makes its background jobs ignore the signal.
        earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with pytest.raises(KeyboardInterrupt) as caught:
                start()
        finally:
            timer.cancel()
            signal.signal(signal.SIGINT, earlier)
        return caught

    return run

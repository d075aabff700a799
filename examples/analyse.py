#!/usr/bin/env python3
"""Prints Hnefi's score and best move for each position of a game.

It shows how to drive the protocol over a pipe, as a host in any language would. With
the package `hnefi`, Python needs none of this: see docs/python.md.

For example: analyse.py --variant brandubh --depth 8 d1c1 d3e3 c1c3
"""

import argparse
import subprocess
import sys


class EngineError(Exception):
    """The engine refused a command, or ended."""


class Engine:
    """Hnefi's protocol, over the pipes of a process."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def ask(self, command: str, last: str) -> list[list[str]]:
        """Returns the words of each reply, up to the one that starts with `last`."""
        print(command, file=self.input, flush=True)
        replies = []
        for line in self.output:
            if line.startswith("info string error: "):
                raise EngineError(line.removeprefix("info string error: ").strip())
            replies.append(line.split())
            if line.startswith(last):
                return replies
        raise EngineError("the engine has ended")

    def tell(self, *words: str) -> None:
        """Sends a command that has no reply, and waits in case it is refused."""
        # A line break among the words would begin another command.
        self.ask(" ".join(" ".join(words).split()) + "\nisready", "readyok")

    def judge(self, moves: list[str], depth: int) -> str:
        """Describes the position after the moves."""
        self.tell("position startpos moves", *moves)
        _, *status = self.ask("query status", "response")[-1]
        if status != ["ongoing"]:
            return " ".join(status)
        *_, info, best = self.ask(f"go depth {depth}", "bestmove")
        unit, score = info[info.index("score") + 1 :][:2]
        return f"best {best[1]}, {unit} {score} for the side to move"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="hnefi", help="the program to run")
    parser.add_argument("--variant", default="hnefatafl", help="a preset or rules")
    parser.add_argument("--depth", type=int, default=8, help="in plies")
    parser.add_argument("moves", nargs="*", help="the game, from its start")
    arguments = parser.parse_args()

    pipe = subprocess.PIPE
    with subprocess.Popen([arguments.engine], stdin=pipe, stdout=pipe, text=True) as p:
        engine = Engine(p)
        engine.tell("setoption name Rules value", arguments.variant)
        for plies, name in enumerate(["start", *arguments.moves]):
            print(f"{name:8}", engine.judge(arguments.moves[:plies], arguments.depth))


if __name__ == "__main__":
    try:
        main()
    except (EngineError, OSError) as error:
        sys.exit(f"error: {error}")

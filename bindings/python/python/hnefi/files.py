"""Reading and writing files of records."""

import contextlib
import errno
import io
import os
import shutil
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, get_args

from hnefi import _native
from hnefi._native import Game, Rules
from hnefi._support import StrPath
from hnefi.errors import RecordError, RecordWarning
from hnefi.records import Format, Record

_CHUNK_SIZE = 1 << 16


def read_records(
    file: StrPath | IO[bytes] | IO[str],
    rules: Rules | str | None = None,
    *,
    positions: bool = False,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Reads the games in a file, given by its path or open, one at a time.

    The format is told from the content: PGN, OpenTafl's, JSON, a spreadsheet, lists of
    moves or FENs. Without `rules`, those of games that name none are inferred from the
    whole file. With `positions`, FENs in a row are never joined into one game.

    A game that cannot be read raises `RecordError`. Given `on_error`, that is called
    with the error instead, and the other games still come. Anything odd about a game,
    such as rules that had to be assumed, is a `RecordWarning`.
    """
    with contextlib.ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            file = stack.enter_context(Path(file).open("rb"))
        elif not hasattr(file, "read"):
            raise TypeError(f"expected a path or a file, not {type(file).__name__}")
        name = getattr(file, "name", None)
        place = f"{name}:" if isinstance(name, str) else "line "
        is_empty = True
        for record, problems in _native.Reader(_chunks_of(file), rules, positions):
            is_empty = False
            for line, cause in problems:
                if record is None:
                    _report(f"{place}{line}: {cause}", line, on_error)
                else:
                    warnings.warn(
                        f"{place}{line}: {cause}", RecordWarning, stacklevel=2
                    )
            if record is not None:
                yield Record._wrap(record)
        if is_empty:
            _report(f"{place}1: there is no game or position in it", 1, on_error)


def parse_records(
    text: str | bytes,
    rules: Rules | str | None = None,
    *,
    positions: bool = False,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Reads the games in some text, as `read_records` does those in a file.

    >>> [record] = parse_records("1. d2-e2 c4-c5", "brandubh")
    >>> record.moves
    (Move('d2e2'), Move('c4c5'))
    """
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected text or bytes, not {type(text).__name__}")
    file = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    return read_records(file, rules, positions=positions, on_error=on_error)


def write_records(
    path: StrPath,
    records: Iterable[Record | Game] | Record | Game,
    format: Format | None = None,
    *,
    overwrite: bool = False,
) -> None:
    """Writes games to a file in UTF-8, in the format that its suffix names by default.

    A file that exists raises `FileExistsError`, unless `overwrite` is true. It is then
    replaced only once all is written, so it may be the file that is being read. To add
    to a file that is open, write `Record.export` to it.
    """
    path = Path(path)
    format = _format_of(path, format)
    games = [records] if isinstance(records, Record | Game) else records
    if path.exists() and not overwrite:
        raise FileExistsError(errno.EEXIST, "overwrite=True would replace", str(path))
    texts = (
        (game if isinstance(game, Record) else Record(game)).export(format)
        for game in games
    )
    with _opened(path, overwrite) as file:
        file.writelines(texts)


def _chunks_of(file: IO[bytes] | IO[str]) -> Callable[[], bytes]:
    # Unlike `read`, `read1` does not wait for a pipe to fill the whole chunk.
    read = getattr(file, "read1", file.read)

    def next_chunk() -> bytes:
        chunk: bytes | str = read(_CHUNK_SIZE)
        return chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else chunk

    return next_chunk


def _report(
    message: str, line: int, on_error: Callable[[RecordError], object] | None
) -> None:
    error = RecordError(message)
    error.line = line
    if on_error is None:
        raise error
    on_error(error)


def _format_of(path: Path, given: Format | None) -> Format:
    suffix = path.suffix.lower().removeprefix(".").replace("jsonl", "json")
    formats: tuple[Format, ...] = get_args(Format)
    for format in formats:
        if format == (given or suffix):
            return format
    cause = f"{given!r} is not a format" if given else f"{path.name!r} names no format"
    raise ValueError(f"{cause}: give one of {', '.join(formats)}")


@contextlib.contextmanager
def _opened(path: Path, overwrite: bool) -> Iterator[IO[str]]:
    if not (overwrite and path.is_file()):
        is_new = not path.exists()
        with path.open("x" if is_new else "w", encoding="utf-8", newline="") as file:
            try:
                yield file
            except BaseException:
                # Some of the games would look like all, and be in the next try's way.
                if is_new:
                    file.close()
                    path.unlink()
                raise
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".hnefi-draft-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("x", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        draft.replace(path)

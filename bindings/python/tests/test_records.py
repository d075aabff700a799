import copy
import io
import pickle

import pytest

import hnefi
from hnefi import Game, Note, Record, RecordError, RecordWarning, Side, Variation

PGN = '[Variant "Brandubh"]\n[Black "Þóra"]\n\n1. d2-e2 {Hm} c4-c5?! (c4-c3) 1-0\n'


def parse(text, rules=None):
    [record] = hnefi.parse_records(text, rules)
    return record


def test_a_record_gives_its_parts():
    record = parse(PGN)
    assert (record.rules.name, record.moves) == ("brandubh", ("d2e2", "c4c5"))
    assert (record.has_result, record.winner) == (True, Side.DEFENDERS)
    assert record.tags["Black"] == record.tags["attackers"] == "Þóra"
    assert record.notes == (Note("Hm"), Note("", "?!", [Variation(["c4c3"])]))
    assert [game.ply() for game in record.positions()] == [0, 1, 2]


@pytest.mark.parametrize("format", ["pgn", "otg", "json", "fen"])
def test_it_is_written_as_by_the_program(format, program):
    assert parse(PGN).export(format) == program("convert", "--to", format, text=PGN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_it_was_saved_or_opened(encoding, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(PGN, encoding, newline="\r\n")
    with path.open("rb") as binary, path.open(encoding=encoding) as text:
        for file in (path, str(path), binary, text):
            assert list(hnefi.read_records(file)) == [parse(PGN)]


def test_a_bad_game_raises_or_goes_to_the_callback(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("1. d2-e2\n\n1. d2-d6\n\n1. d2-c2\n")
    with pytest.raises(RecordError, match=r"games\.txt:3: .*d3 is in the way"):
        list(hnefi.read_records(path, "brandubh"))
    errors = []
    records = hnefi.read_records(path, "brandubh", on_error=errors.append)
    assert [record.moves for record in records] == [("d2e2",), ("d2c2",)]
    assert [pickle.loads(pickle.dumps(error)).line for error in errors] == [3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no game"), ("Dear Bo,", "no game"), (b"\0\1", "zero byte")],
)
def test_input_without_games_is_an_error(text, cause):
    with pytest.raises(RecordError, match=cause):
        parse(text)


def test_an_exception_from_the_file_arrives_as_it_is():
    class Failing(io.StringIO):
        def read(self, size):
            return super().read(size) or 1 / 0

    for text in ("", "1. d2-e2\n\n" * 3):
        with pytest.raises(ZeroDivisionError):
            list(hnefi.read_records(Failing(text)))


def test_assumed_rules_are_told_of_once_and_never_become_a_fact():
    with pytest.warns(
        RecordWarning, match="line 1: the rules are hnefatafl, ass"
    ) as told:
        record, _ = hnefi.parse_records("1. d1-d3\n\n1. d1-d2\n")
    assert [warning.filename for warning in told] == [__file__]
    assert "[Rules " not in pickle.loads(pickle.dumps(record)).export()


def test_fens_in_a_row_are_one_game_or_many_positions(played):
    fens = Record(played).export("fen")
    assert parse(fens, "brandubh").game() == played
    positions = hnefi.parse_records(fens, "brandubh", positions=True)
    assert [record.game().fen() for record in positions] == fens.splitlines()


def test_an_edited_record_reads_back_and_its_copy_stands_apart(played):
    record = Record(played, {"White": "Eir", "Event": "Yule"})
    assert not record.has_result
    record.set_result(None)
    del record.tags["Event"]
    record.set_note(-1, Note("Takes", "!", [Variation(["b3b2"], [Note("Slow")])]))
    assert record.tags == {"defenders": "Eir", "result": "0"}
    assert (record.has_result, record.winner) == (True, None)
    assert parse(str(record)) == parse(record.export("json")) == record
    twin = copy.copy(record)
    assert twin == record
    twin.tags["Round"] = "2"
    assert "Round" not in record.tags


def test_what_could_not_be_written_is_refused(played):
    record = Record(played)
    deep = Note()
    for _ in range(100):
        deep = Note(variations=[Variation(["d2c2"], [deep])])
    for index, note, error, cause in [
        (9, Note(), IndexError, "no move with index 9"),
        (0, "Good", TypeError, "expected a Note, not str"),
        (0, Note(mark="!!!"), RecordError, "is not a mark"),
        (0, Note(variations=[Variation(["d2d6"])]), RecordError, "in the way"),
        (0, deep, RecordError, "nested at most"),
    ]:
        with pytest.raises(error, match=cause):
            record.set_note(index, note)
    with pytest.raises(RecordError, match="comes from the game"):
        record.tags["FEN"] = played.fen()
    assert record == Record(played)


@pytest.mark.parametrize("name", ["a.pgn", "a.OTG", "a.json", "a.jsonl"])
def test_written_games_read_back(name, played, tmp_path):
    hnefi.write_records(tmp_path / name, [played, parse(PGN)])
    first, second = hnefi.read_records(tmp_path / name)
    assert (first.game(), second.tags["Black"]) == (played, "Þóra")


def test_a_write_that_fails_leaves_no_file(played, tmp_path):
    with pytest.raises(TypeError):
        hnefi.write_records(tmp_path / "games.pgn", [played, played, None])
    assert not list(tmp_path.iterdir())


def test_a_file_is_replaced_only_when_asked_and_only_whole(played, tmp_path):
    path = tmp_path / "games.pgn"
    hnefi.write_records(path, played)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        hnefi.write_records(path, Game())
    with pytest.raises(TypeError):
        hnefi.write_records(path, [Game(), None], overwrite=True)
    with pytest.raises(ValueError, match="names no format"):
        hnefi.write_records(tmp_path / "games.txt", played)
    with pytest.raises(FileNotFoundError):
        hnefi.write_records(tmp_path / "new.pgn", hnefi.read_records(tmp_path / "none"))
    hnefi.write_records(path, hnefi.read_records(path), "json", overwrite=True)
    assert path.read_text() == Record(played).export("json")
    assert list(tmp_path.iterdir()) == [path]

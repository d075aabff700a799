import itertools
import pickle

import pytest

import hnefi
from hnefi import Engine, Game, Limit, Note, Record, Side

ENDLESS = Limit(depth=100)


def test_a_missed_win_is_found():
    game, done = Game("brandubh", "7/7/7/k6/a6/7/1a5 d"), []
    game.play("a4b4")
    review = hnefi.review(game, Limit(depth=1), on_progress=done.append)
    [judgement] = review.judgements
    assert (judgement.move, judgement.better, judgement.missed_win) == (
        "a4b4",
        "a4a7",
        1,
    )
    assert [report.turn for report in review.reports] == [
        Side.DEFENDERS,
        Side.ATTACKERS,
    ]
    assert review.summaries[Side.DEFENDERS].missed_wins == 1
    assert review.summaries[Side.ATTACKERS].accuracy is None
    assert done == [1, 2]


def test_a_copy_of_the_record_is_annotated_as_by_the_program(played, program):
    record = Record(played, {"Black": "Anne"})
    record.set_note(0, Note("Mine"))
    text = record.export()
    review = hnefi.review(record, Limit(nodes=2000))
    assert review.record.export() == program(
        "analyze", "--nodes=2000", "--to=pgn", text=text
    )
    assert record.export() == text
    verdicts = [judgement.verdict for judgement in review.judgements]
    assert verdicts.count("blunder") == review.record.export("json").count(
        '"mark":"??"'
    )
    assert pickle.loads(pickle.dumps(review)) == review


def test_many_positions_come_in_order_whatever_the_threads(played):
    games, limit = list(Record(played).positions()), Limit(depth=2)
    expected = [Engine().search(game, limit, lines=2) for game in games]
    for threads in (1, 3):
        assert (
            list(hnefi.analyse_many(games, limit, lines=2, threads=threads)) == expected
        )


def test_endless_input_is_read_only_a_little_ahead():
    reports = hnefi.analyse_many(itertools.repeat(Game("brandubh")), Limit(nodes=10))
    assert [report.nodes for report in itertools.islice(reports, 100)] == [10] * 100


def test_bad_input_comes_after_the_reports_before_it():
    reports = hnefi.analyse_many(map(Game, ["brandubh", "chess"]), Limit(nodes=10))
    assert next(reports).nodes == 10
    with pytest.raises(hnefi.RulesError):
        next(reports)


def test_bad_arguments_are_refused_before_any_game_is_read():
    with pytest.raises(ValueError, match="would never end"):
        hnefi.analyse_many([], Limit())
    with pytest.raises(ValueError, match="threads must be at least 1"):
        hnefi.analyse_many([], ENDLESS, threads=0)


def test_an_exception_from_the_callback_ends_a_review(played):
    with pytest.raises(ZeroDivisionError):
        hnefi.review(played, Limit(depth=1), on_progress=lambda _: 1 / 0)


def test_ctrl_c_stops_the_workers(interrupt):
    interrupt(lambda: hnefi.review(Game(), ENDLESS))
    interrupt(lambda: list(hnefi.analyse_many([Game()] * 10, ENDLESS)))

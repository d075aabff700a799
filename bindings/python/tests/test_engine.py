import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import hnefi
from hnefi import Engine, Game, Limit, Score, Side

ENDLESS = Limit(depth=100)
WIN_IN_TWO = "7/7/7/2k4/7/5a1/7 d"


def test_a_search_finds_what_the_program_does(played, program):
    report = Engine().search(played, Limit(depth=4))
    position = "position startpos moves " + " ".join(map(str, played.moves))
    said = program("--variant=brandubh", text=f"{position}\ngo depth 4\n").splitlines()
    assert f"score {report.score} nodes {report.nodes} " in said[-2]
    assert said[-2].endswith(" pv " + " ".join(map(str, report.lines[0].moves)))
    assert said[-1] == f"bestmove {report.best_move}"


def test_several_lines_come_best_first():
    report = Engine().search(Game("brandubh", WIN_IN_TWO), Limit(mate=2), lines=3)
    assert len({line.moves[0] for line in report.lines}) == 3
    assert (report.score, report.lines[0].wdl) == (Score(mate=2), (1000, 0, 0))
    assert report.score == max(line.score for line in report.lines)
    assert report.score_for(Side.ATTACKERS) == Score(mate=-2)
    assert report.score_for("defenders").expectation() == 1
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_score_in_centipawns_has_an_expectation():
    assert Score(cp=100).expectation() == pytest.approx(0.58, abs=0.005)
    assert (-Score(cp=100), -Score(cp=0)) == (Score(cp=-100), Score(cp=0))


@pytest.mark.parametrize(
    "limit",
    [
        Limit(time=0),
        Limit(time=0.01),
        Limit(clock=0.1, increment=0.01, moves_to_go=10, overhead=0.01),
        Limit(clock=0, byoyomi=0.01),
        Limit(nodes=1, depth=2**31 - 1, mate=2**31 - 1, time=1e9, clock=1e9),
    ],
    ids=repr,
)
def test_any_limit_ends_a_search(limit):
    assert Engine().search(Game(), limit).best_move in Game().legal_moves


def test_a_search_repeats_after_new_game():
    engine, limit = Engine(), Limit(depth=5)
    first = engine.search(Game("brandubh"), limit)
    assert engine.search(Game("brandubh"), limit).nodes < first.nodes
    engine.new_game()
    assert engine.search(Game("brandubh"), limit) == first


def test_a_finished_game_has_no_move_and_no_score():
    game = Game("brandubh", "k6/7/7/7/a6/7/7 a")
    report = Engine().search(game, Limit(depth=1))
    assert (report.best_move, report.score, Engine().evaluate(game)) == (None,) * 3
    assert list(Engine().analysis(game)) == [report]


def test_root_moves_are_obeyed_or_refused():
    def search(moves):
        return Engine().search(Game(), Limit(depth=1), root_moves=moves)

    assert search({"d1c1"}).best_move == "d1c1"
    with pytest.raises(hnefi.IllegalMoveError, match="d1e1 is not legal"):
        search(["d1c1", "d1e1"])
    with pytest.raises(ValueError, match="empty"):
        search([])


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Limit(depth=0), ValueError, "depth must be at least 1"),
        (lambda: Limit(nodes=1e6), TypeError, "nodes must be a whole number"),
        (lambda: Limit(time=float("nan")), ValueError, "time must be from 0"),
        (lambda: Limit(time="1"), TypeError, "time must be in seconds"),
        (lambda: Limit(increment=1), ValueError, "increment needs a clock"),
        (lambda: Engine(threads=5000), ValueError, "from 1 to 1024"),
        (lambda: Engine(hash=-1), ValueError, "hash must be at least 1"),
        (lambda: Engine(level="best"), ValueError, "easy, medium, hard, max"),
        (lambda: Engine(network="missing.net"), FileNotFoundError, "missing.net"),
        (lambda: Engine(network=__file__), hnefi.NetworkError, "not a Hnefi network"),
        (lambda: Engine().search(Game()), ValueError, "would never end"),
        (lambda: Engine().search(Game(), 5), TypeError, "limit must be a Limit"),
        (lambda: Engine().search("d1d3", ENDLESS), TypeError, "game must be a Game"),
    ],
)
def test_bad_arguments_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_weak_level_needs_no_limit_and_repeats_with_a_seed():
    def move(seed):
        return Engine(level="easy", seed=seed).search(Game()).best_move

    assert move(1) == move(1)
    assert len({move(seed) for seed in range(10)}) > 1


def test_a_network_is_used_only_where_it_fits(repository):
    engine, game = Engine(network=repository / "networks/tablut.net"), Game("tablut")
    assert engine.evaluate(game) == Engine().evaluate(game)
    assert engine.evaluate(game) != Engine(network="none").evaluate(game)
    with pytest.raises(hnefi.NetworkError, match="for a board of 9x9"):
        engine.search(Game(), Limit(depth=1))


def test_progress_comes_by_callback_or_by_iterator():
    game, told = Game("brandubh"), []
    report = Engine().search(game, Limit(depth=3), on_progress=told.append)
    assert [progress.depth for progress in told] == [1, 2, 3]
    analysis = Engine(level="easy").analysis(game, Limit(depth=3))
    assert list(analysis) == told
    assert (analysis.wait(), list(analysis)) == (report, [])


def test_an_exception_from_the_callback_ends_the_search():
    engine = Engine()
    with pytest.raises(ZeroDivisionError):
        engine.search(Game(), ENDLESS, on_progress=lambda _: 1 / 0)
    assert engine.search(Game(), Limit(depth=1)).depth == 1


def test_an_analysis_holds_the_engine_until_it_is_left_or_dropped():
    engine, game = Engine(threads=2), Game()
    with engine.analysis(game) as analysis:
        game.play(next(analysis).best_move)
        with pytest.raises(hnefi.EngineError, match="is searching"):
            engine.search(game, Limit(depth=1))
    assert analysis.wait().best_move in Game().legal_moves
    for _ in engine.analysis(game):
        break
    assert engine.search(game, Limit(depth=1)).best_move in game.legal_moves


def test_other_threads_run_during_a_search():
    analysis = Engine().analysis(Game())
    threading.Timer(0.1, analysis.stop).start()
    assert analysis.wait().best_move in Game().legal_moves


def test_threads_that_share_an_engine_take_turns():
    engine, game = Engine(), Game("brandubh")
    with ThreadPoolExecutor(4) as pool:
        reports = pool.map(lambda _: engine.search(game, Limit(nodes=500)), range(12))
        assert [report.nodes for report in reports] == [500] * 12


def test_ctrl_c_stops_a_search_and_frees_the_engine(interrupt):
    engine, game = Engine(), Game()
    for work in (
        lambda: engine.search(game, ENDLESS),
        lambda: engine.analysis(game).wait(),
        lambda: list(engine.analysis(game)),
    ):
        # A notebook keeps the traceback, as this does.
        _caught = interrupt(work)
        assert engine.search(game, Limit(depth=1)).depth == 1


def test_an_engine_and_its_game_go_to_another_process(played):
    engine = Engine(level="medium", seed=7)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(engine.search, [played]) == engine.search(played)
        with pytest.raises(hnefi.IllegalMoveError, match="no piece on a1"):
            pool.apply(played.play, ["a1a2"])


@pytest.mark.skipif(sys.platform != "linux", reason="forking is unsafe elsewhere")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_use_an_engine_whose_threads_it_lacks():
    engine = Engine(threads=2)
    child = multiprocessing.get_context("fork").Process(
        target=engine.search, args=[Game(), Limit(depth=2)], daemon=True
    )
    with engine.analysis(Game()) as analysis:
        next(analysis)
        child.start()
    child.join(60)
    assert child.exitcode == 0


def test_the_interpreter_exits_while_searches_run():
    script = """
import threading, hnefi
game, limit, started = hnefi.Game(), hnefi.Limit(depth=100), threading.Event()
analysis = hnefi.Engine().analysis(game)
def search():
    hnefi.Engine().search(game, limit, on_progress=lambda _: started.set())
threading.Thread(target=hnefi.review, args=[game, limit], daemon=True).start()
threading.Thread(target=search, daemon=True).start()
started.wait()
"""
    ended = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=60
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
